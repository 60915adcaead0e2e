package store

import (
	"context"
	"time"

	"bowerbird/internal/weburl"
)

// A Fate is what became of one URL in one topic's crawl.
type Fate struct {
	URL      string    `json:"url"`
	Topic    string    `json:"topic"`
	Kind     Kind      `json:"kind"`
	Outcome  Outcome   `json:"outcome"` // or "waiting"
	Reason   string    `json:"reason,omitempty"`
	Detail   string    `json:"detail,omitempty"`
	Via      string    `json:"via,omitempty"` // the page that first led to it
	Depth    int       `json:"depth"`
	Priority float64   `json:"priority"`
	Attempts int       `json:"attempts"`
	Due      time.Time `json:"due,omitzero"` // the next attempt, if it must wait for one
	Visited  time.Time `json:"visited,omitzero"`
	Redirect string    `json:"redirect,omitempty"`
	ImageID  int64     `json:"image_id,omitempty"`
	Score    *float64  `json:"score,omitempty"`
	Accepted bool      `json:"accepted,omitempty"`
}

// Fates returns what became of a canonical URL in each topic that has met it.
func (s *Store) Fates(ctx context.Context, url string) ([]Fate, error) {
	return read(ctx, s, func(db *session) []Fate {
		return all(db, func(f *Fate) []any {
			return []any{
				&f.URL, &f.Topic, &f.Kind, &f.Outcome, &f.Reason, &f.Detail, (*orEmpty)(&f.Via), &f.Depth, &f.Priority, &f.Attempts,
				(*millis)(&f.Due), (*millis)(&f.Visited), (*orEmpty)(&f.Redirect), &f.ImageID, &f.Score, &f.Accepted,
			}
		}, `SELECT u.url, t.name, q.kind, coalesce(nullif(q.outcome, ''), 'waiting'), q.reason, q.detail, (SELECT url FROM urls WHERE id = q.via_id),
				q.depth, q.priority, q.attempts, iif(q.outcome = '' AND q.strikes = 0, nullif(q.due, 0), NULL), q.visited_at,
				(SELECT url FROM urls WHERE id = u.redirect_id), coalesce(u.image_id, 0),
				(SELECT score FROM verdicts WHERE topic_id = t.id AND image_id = u.image_id),
				coalesce((SELECT accepted FROM verdicts WHERE topic_id = t.id AND image_id = u.image_id), 0)
			FROM urls u CROSS JOIN topics t CROSS JOIN queue q ON q.topic_id = t.id AND q.url_id = u.id
			WHERE u.key = ? ORDER BY t.name`, weburl.Key(url))
	})
}
