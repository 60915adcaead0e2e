package ui

import (
	"context"
	"net/http"

	"bowerbird/internal/schema"
	"bowerbird/store"
)

func (c *console) undo(r *http.Request) (nothing, error) {
	ctx := context.WithoutCancel(r.Context())
	if err := c.undos.take(ctx, r.PathValue("key")); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.collection.PicturesChanged(ctx)
}

// offerTopicUndo is for a change within a topic, which may be gone by the time that it is undone.
func (c *console) offerTopicUndo(r *http.Request, t store.Topic, restore func(context.Context) error) {
	c.undos.offer(r, schema.Undo{Restore: func(ctx context.Context) error {
		now, err := c.collection.Topic(ctx, t.Name)
		if err != nil {
			return err
		}
		if now.ID != t.ID {
			return refuse(http.StatusConflict, "that was a change to an earlier topic named %q", t.Name)
		}
		return restore(ctx)
	}})
}

// offerSettingsUndo goes back in just what differs between two states of a topic. That
// includes the descriptor, which a first description changes.
func (c *console) offerSettingsUndo(r *http.Request, before, after store.Topic) {
	back := store.TopicChange{
		About: ifChanged(before.About, after.About), NotAbout: ifChanged(before.NotAbout, after.NotAbout),
		Words: ifChanged(before.Words, after.Words), MinSize: ifChanged(before.MinSize, after.MinSize),
	}
	if before.Descriptor != after.Descriptor {
		back.Descriptor = before.Descriptor
	}
	back.Threshold = ifChanged(thresholdOf(before), thresholdOf(after))
	c.offerTopicUndo(r, before, func(ctx context.Context) error {
		_, err := c.collection.ChangeTopic(ctx, before.Name, back)
		return err
	})
}

func ifChanged[T comparable](before, after T) *T {
	if before == after {
		return nil
	}
	return &before
}

// thresholdOf is negative for one that is left to the model, as in a store.TopicChange.
func thresholdOf(t store.Topic) float64 {
	if t.Threshold == nil {
		return -1
	}
	return *t.Threshold
}
