package ui

import (
	"net/http"

	"bowerbird/internal/schema"
	"bowerbird/store"
)

func (c *console) following(r *http.Request, t store.Topic) (schema.Following, error) {
	return c.collection.Following(r.Context(), schema.TopicID(t.ID))
}

func (c *console) changeFollowing(r *http.Request, t store.Topic) (schema.Following, error) {
	const year = 366 * 24 * 3600
	var change struct {
		EverySeconds *int   `json:"follow_every_seconds"`
		SeenThrough  *int64 `json:"seen_through"`
	}
	if err := readJSON(r, &change); err != nil {
		return schema.Following{}, err
	}
	if every := change.EverySeconds; every != nil {
		if *every < 0 || *every > year {
			return schema.Following{}, badRequest("the time between looks must be from 0, for none, to a year")
		}
		if err := c.collection.SetFollowing(r.Context(), schema.TopicID(t.ID), *every); err != nil {
			return schema.Following{}, err
		}
	}
	if change.SeenThrough != nil {
		if err := c.collection.MarkSeen(r.Context(), schema.TopicID(t.ID), *change.SeenThrough); err != nil {
			return schema.Following{}, err
		}
	}
	return c.following(r, t)
}
