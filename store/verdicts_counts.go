package store

import (
	"context"

	"bowerbird/internal/schema"
)

// firstPlaces has a row for each distinct picture that the topic ?1 accepts from
// the web, with the page or URL where its first accepted copy was found. SQLite
// takes a bare column from the row that has the minimum.
var firstPlaces = `(SELECT coalesce(i.page_id, i.url_id) AS place_id, min(i.id) FROM ` + verdicts + ` v JOIN images i ON i.id = v.image_id
	WHERE v.topic_id = ?1 AND v.accepted AND i.url_id IS NOT NULL GROUP BY v.group_id)`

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
			WITH finds AS (SELECT place_id AS page_id, count(*) AS pictures FROM `+firstPlaces+` GROUP BY 1),
			visits AS (
				SELECT ntile(?2) OVER (ORDER BY q.visited_at, q.url_id) AS stretch, coalesce(f.pictures, 0) AS pictures
				FROM queue q LEFT JOIN finds f ON f.page_id = q.url_id
				WHERE q.topic_id = ?1 AND q.kind = 'page' AND q.outcome = 'fetched')
			SELECT sum(count(*)) OVER so_far, sum(sum(pictures)) OVER so_far
			FROM visits GROUP BY stretch WINDOW so_far AS (ORDER BY stretch) ORDER BY stretch`, topicID, milestones)
	})
}

// A Yield is the number of distinct accepted pictures that a page or host showed first.
type Yield struct {
	Place    string `json:"place"`
	Accepted int    `json:"accepted"`
}

// Yields returns the pages and the hosts that yielded most for a topic, best
// first. A negative limit returns all.
func (s *Store) Yields(ctx context.Context, topicID int64, limit int) (pages, hosts []Yield, err error) {
	by := func(db *session, place string) []Yield {
		return all(db, func(y *Yield) []any { return []any{&y.Place, &y.Accepted} },
			`SELECT `+place+`, count(*) FROM `+firstPlaces+` JOIN urls u ON u.id = place_id JOIN hosts h ON h.id = u.host_id
			GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?2`, topicID, limit)
	}
	err = withSession(ctx, s.readers, func(db *session) { pages, hosts = by(db, "u.url"), by(db, "h.name") })
	return pages, hosts, err
}

// Accepted returns the number of distinct pictures, counting near-duplicates
// once, that a topic accepts and that were first stored after the given id.
func (s *Store) Accepted(ctx context.Context, topicID, after int64) (int, error) {
	return read(ctx, s, func(db *session) int {
		return value[int](db, `SELECT count(DISTINCT group_id) FROM `+verdicts+` v
			WHERE topic_id = ?1 AND image_id > ?2 AND accepted AND (group_id > ?2 OR NOT EXISTS (
				SELECT 1 FROM images WHERE group_id = v.group_id AND id <= ?2 AND state = 'listed'))`, topicID, after)
	})
}

// AcceptedAt returns how many distinct pictures a topic would accept at another threshold.
func (s *Store) AcceptedAt(ctx context.Context, topic schema.TopicID, threshold float64) (int, error) {
	return read(ctx, s, func(db *session) int {
		return value[int](db, `SELECT count(DISTINCT group_id) FROM `+verdictsAt("?2")+` WHERE topic_id = ?1 AND accepted`, topic, threshold)
	})
}

// GroupVerdicts returns, for the group of each of some pictures, whether the topic
// accepts any copy in it, whether any waits in its backlog, and whether it has skipped them.
func (s *Store) GroupVerdicts(ctx context.Context, topic schema.TopicID, imageIDs []int64) ([]schema.Verdict, error) {
	return read(ctx, s, func(db *session) []schema.Verdict {
		return all(db, func(v *schema.Verdict) []any { return []any{&v.Group, &v.Accepted, &v.Unjudged, &v.Skipped} },
			`SELECT i.group_id,
				EXISTS (SELECT 1 FROM images copy CROSS JOIN `+verdicts+` v ON v.topic_id = ?1 AND v.image_id = copy.id
					WHERE copy.group_id = i.group_id AND v.accepted),
				EXISTS (SELECT 1 FROM images copy CROSS JOIN backlog b ON b.topic_id = ?1 AND b.image_id = copy.id
					WHERE copy.group_id = i.group_id AND NOT b.skipped),
				`+groupSkipped("i.group_id")+`
			FROM (SELECT DISTINCT group_id FROM json_each(?2) wanted CROSS JOIN images ON images.id = wanted.value AND state = 'listed') i`,
			topic, jsonArray(imageIDs))
	})
}

// A ScoreBand sums up the distinct pictures whose scores round down to one hundredth.
type ScoreBand struct {
	Hundredths int // 100 holds the pictures labelled yes
	Pictures   int
	Sum        float64 // of their scores: how many are expected to belong to the topic
}

// ScoreBands returns the bands that hold any of a topic's scores, lowest first.
// It leaves out the unlabelled pictures that no threshold would admit.
func (s *Store) ScoreBands(ctx context.Context, topicID int64) ([]ScoreBand, error) {
	return read(ctx, s, func(db *session) []ScoreBand {
		return all(db, func(b *ScoreBand) []any { return []any{&b.Hundredths, &b.Pictures, &b.Sum} },
			`SELECT CAST(100 * score AS INTEGER), count(*), total(score)
			FROM (SELECT max(score) AS score FROM `+verdictsAt("0")+` WHERE topic_id = ? AND (accepted OR NOT liked) GROUP BY group_id)
			GROUP BY 1 ORDER BY 1`, topicID)
	})
}

// Population counts a topic's pictures by label and score. One that has a labelled copy counts as labelled.
func (s *Store) Population(ctx context.Context, topic schema.TopicID) (schema.Population, error) {
	return read(ctx, s, func(db *session) (p schema.Population) {
		type count struct{ band, pictures int }
		for _, c := range all(db, func(c *count) []any { return []any{&c.band, &c.pictures} },
			`SELECT iif(liked, -1, min(CAST(?2 * score AS INTEGER), ?2 - 1)), count(*)
			FROM (SELECT max(score) AS score, max(liked) AS liked FROM `+verdictsAt("0")+`
				WHERE topic_id = ?1 AND accepted GROUP BY group_id)
			GROUP BY 1`, topic, schema.Bands) {
			if c.band < 0 {
				p.Yes = c.pictures
			} else {
				p.Unlabelled[c.band] = c.pictures
			}
		}
		return p
	})
}
