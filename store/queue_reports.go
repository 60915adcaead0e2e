package store

import (
	"context"
	"iter"
	"time"

	"bowerbird/internal/schema"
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

	Pending schema.Pending `json:"pending,omitempty"` // why a picture has no score
}

// Fates returns what became of a canonical URL in each topic that has met it.
func (s *Store) Fates(ctx context.Context, url string) ([]Fate, error) {
	return read(ctx, s, func(db *session) []Fate {
		return all(db, func(f *Fate) []any {
			return []any{
				&f.URL, &f.Topic, &f.Kind, &f.Outcome, &f.Reason, &f.Detail, (*orEmpty)(&f.Via), &f.Depth, &f.Priority, &f.Attempts,
				(*millis)(&f.Due), (*millis)(&f.Visited), (*orEmpty)(&f.Redirect), &f.ImageID, &f.Score, &f.Accepted, &f.Pending,
			}
		}, `SELECT u.url, t.name, q.kind, coalesce(nullif(q.outcome, ''), 'waiting'), q.reason, q.detail, (SELECT url FROM urls WHERE id = q.via_id),
				q.depth, q.priority, q.attempts, iif(q.outcome = '' AND q.strikes = 0, nullif(q.due, 0), NULL), q.visited_at,
				(SELECT url FROM urls WHERE id = u.redirect_id), coalesce(u.image_id, 0),
				(SELECT score FROM `+verdicts+` WHERE topic_id = t.id AND image_id = u.image_id),
				coalesce((SELECT accepted FROM `+verdicts+` WHERE topic_id = t.id AND image_id = u.image_id), 0),
				coalesce((SELECT iif(skipped, ?2, ?3) FROM backlog WHERE topic_id = t.id AND image_id = u.image_id), '')
			FROM urls u CROSS JOIN topics t CROSS JOIN queue q ON q.topic_id = t.id AND q.url_id = u.id
			WHERE u.key = ?1 ORDER BY t.name`, weburl.Key(url), schema.Unlikely, schema.Unjudged)
	})
}

// A Prospect is a page that waits to be fetched.
type Prospect struct {
	URL      string  `json:"url"`
	Anchor   string  `json:"anchor"` // the text of a link to it
	Priority float64 `json:"priority"`
}

// Prospects returns the waiting pages that a topic's crawl expects most of.
func (s *Store) Prospects(ctx context.Context, topicID int64, limit int) ([]Prospect, error) {
	return read(ctx, s, func(db *session) []Prospect {
		return all(db, func(p *Prospect) []any { return []any{&p.URL, (*orEmpty)(&p.Anchor), &p.Priority} },
			`SELECT u.url, (SELECT anchor FROM links WHERE to_id = u.id AND anchor != ''), q.priority FROM (
				SELECT url_id, class, priority FROM queue INDEXED BY queue_waiting
				WHERE topic_id = ?1 AND outcome = '' AND kind = 'page' AND host_id NOT IN (SELECT value FROM json_each(?3))
				ORDER BY class DESC, priority DESC, url_id LIMIT ?2
			) q JOIN urls u ON u.id = q.url_id ORDER BY q.class DESC, q.priority DESC, u.id`, topicID, limit, jsonArray(blockedHostIDs(db, topicID)))
	})
}

// A Tally counts a topic's URLs that share a fate.
type Tally struct {
	Host    string  `json:"host,omitempty"`
	Kind    Kind    `json:"kind"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	Count   int     `json:"count"`
}

// Tallies counts all of a topic's URLs by host, kind, outcome and reason.
func (s *Store) Tallies(ctx context.Context, topicID int64) ([]Tally, error) {
	return read(ctx, s, func(db *session) []Tally {
		return all(db, func(t *Tally) []any { return []any{&t.Host, &t.Kind, &t.Outcome, &t.Reason, &t.Count} },
			`SELECT h.name, q.kind, q.outcome, q.reason, q.n FROM (
				SELECT host_id, kind, outcome, reason, count(*) AS n FROM queue WHERE topic_id = ? GROUP BY 1, 2, 3, 4
			) q JOIN hosts h ON h.id = q.host_id`, topicID)
	})
}

// LostURLs yields a topic's URLs that have the given outcome or reason, in the order in which they were met.
func (s *Store) LostURLs(ctx context.Context, topic schema.TopicID, cause string) iter.Seq2[schema.Loss, error] {
	return func(yield func(schema.Loss, error) bool) {
		var after int64 // each row moves it on
		inBatches(ctx, s, yield, func(db *session) []schema.Loss {
			return all(db, func(l *schema.Loss) []any {
				return []any{&after, &l.URL, &l.Outcome, &l.Reason, &l.Detail, (*orEmpty)(&l.Via)}
			}, `SELECT q.url_id, u.url, q.outcome, q.reason, q.detail, (SELECT url FROM urls WHERE id = q.via_id)
				FROM queue q CROSS JOIN urls u ON u.id = q.url_id
				WHERE q.topic_id = ?1 AND q.url_id > ?2 AND ?3 IN (q.outcome, q.reason)
					AND (q.outcome IN ('junk', 'failed', 'forbidden', 'skipped') OR ?3 = 'needs_script')
				ORDER BY q.url_id LIMIT 1000`, topic, after, cause)
		})
	}
}
