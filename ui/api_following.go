package ui

import (
	"fmt"
	"net/http"
	"slices"
	"time"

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
	err := readJSON(r, &change)
	if every := change.EverySeconds; err == nil && every != nil {
		if *every < 0 || *every > year {
			return schema.Following{}, badRequest("the time between looks must be from 0, for none, to a year")
		}
		err = c.collection.SetFollowing(r.Context(), schema.TopicID(t.ID), *every)
	}
	if err == nil && change.SeenThrough != nil {
		err = c.collection.MarkSeen(r.Context(), schema.TopicID(t.ID), *change.SeenThrough)
	}
	if err != nil {
		return schema.Following{}, err
	}
	return c.following(r, t)
}

// A pace is a choice of how often to look for new pictures.
type pace struct {
	Seconds int
	Name    string
}

// pacesWith returns the usual choices, and the present one if the API has set another.
func pacesWith(seconds int) []pace {
	const hour = 3600
	paces := []pace{{0, "Never"}, {hour, "Every hour"}, {6 * hour, "Every 6 hours"}, {24 * hour, "Every day"}, {7 * 24 * hour, "Every week"}}
	if !slices.ContainsFunc(paces, func(p pace) bool { return p.Seconds == seconds }) {
		paces = append(paces, pace{seconds, fmt.Sprintf("Every %s", time.Duration(seconds)*time.Second)})
	}
	return paces
}
