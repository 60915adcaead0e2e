package store

import "context"

// A Milestone says how many distinct pictures, of those that a topic accepts
// now, its crawl had found after some number of pages.
type Milestone struct {
	Pages    int `json:"pages"`
	Accepted int `json:"accepted"`
}

// Harvest returns up to the given number of milestones, evenly spread over all
// of a topic's runs.
func (s *Store) Harvest(ctx context.Context, topicID int64, milestones int) ([]Milestone, error) {
	return read(ctx, s, func(db *session) []Milestone {
		return all(db, func(m *Milestone) []any { return []any{&m.Pages, &m.Accepted} }, `
			WITH finds AS (
				SELECT page_id, count(*) AS pictures FROM (
					SELECT i.page_id, min(i.id) FROM verdicts v JOIN images i ON i.id = v.image_id
					WHERE v.topic_id = ?1 AND v.accepted AND i.page_id IS NOT NULL GROUP BY v.group_id)
				GROUP BY page_id),
			visits AS (
				SELECT ntile(?2) OVER (ORDER BY q.visited_at, q.url_id) AS stretch, coalesce(f.pictures, 0) AS pictures
				FROM queue q LEFT JOIN finds f ON f.page_id = q.url_id
				WHERE q.topic_id = ?1 AND q.kind = 'page' AND q.outcome = 'fetched')
			SELECT sum(count(*)) OVER so_far, sum(sum(pictures)) OVER so_far
			FROM visits GROUP BY stretch WINDOW so_far AS (ORDER BY stretch) ORDER BY stretch`, topicID, milestones)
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
				SELECT url_id, priority FROM queue INDEXED BY queue_waiting
				WHERE topic_id = ?1 AND outcome = '' AND kind = 'page' AND host_id NOT IN (
					SELECT h.id FROM blocked_hosts b JOIN hosts h ON h.name = b.host WHERE b.topic_id = ?1)
				ORDER BY priority DESC, url_id LIMIT ?2
			) q JOIN urls u ON u.id = q.url_id ORDER BY q.priority DESC, u.id`, topicID, limit)
	})
}
