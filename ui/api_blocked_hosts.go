package ui

import (
	"context"
	"net/http"
	"slices"

	"bowerbird/store"
)

func (c *console) blockHost(r *http.Request, t store.Topic) (nothing, error) {
	var request struct {
		Host string `json:"host"`
	}
	if err := readJSON(r, &request); err != nil {
		return nothing{}, err
	}
	_, err := c.collection.Block(r.Context(), t, request.Host)
	return nothing{}, err
}

func (c *console) unblockHost(r *http.Request, t store.Topic) (nothing, error) {
	_, err := c.collection.Unblock(r.Context(), t, r.URL.Query().Get("host"))
	return nothing{}, err
}

// withHostsUndo gives a way back from whatever a handler does to a topic's blocked hosts.
func withHostsUndo[T any](c *console, change func(*http.Request, store.Topic) (T, error)) func(*http.Request, store.Topic) (T, error) {
	return func(r *http.Request, t store.Topic) (result T, err error) {
		before, err := c.collection.BlockedHosts(r.Context(), t.ID)
		if err != nil {
			return result, err
		}
		if result, err = change(r, t); err != nil {
			return result, err
		}
		after, err := c.collection.BlockedHosts(r.Context(), t.ID)
		if err == nil {
			c.offerTopicUndo(r, t, func(ctx context.Context) error { return c.restoreHosts(ctx, t, before, after) })
		}
		return result, err
	}
}

func (c *console) restoreHosts(ctx context.Context, t store.Topic, before, after []string) error {
	for _, host := range slices.Concat(before, after) {
		if was := slices.Contains(before, host); was != slices.Contains(after, host) {
			if err := c.collection.BlockHost(ctx, t.ID, host, was); err != nil {
				return err
			}
		}
	}
	return nil
}
