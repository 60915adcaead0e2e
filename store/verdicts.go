package store

import (
	"context"
	"fmt"

	"bowerbird/internal/schema"
)

// acceptance is the one definition of what a topic accepts. It speaks of a
// picture i with the score s, the label p that a copy passes to it, which overrides
// the score, and its own label l, which overrides all.
func acceptance(threshold string) string {
	return `coalesce(l.liked, coalesce(p.liked, s.score >= ` + threshold + `) AND min(i.width, i.height) >= t.min_size)`
}

// thresholdInForce is that of a topic t with the model m.
const thresholdInForce = `coalesce(t.threshold, m.threshold)`

// verdictsAt is a table of what the topics make of each scored, listed picture.
func verdictsAt(threshold string) string {
	return `(SELECT s.topic_id, s.image_id, i.group_id, l.liked, coalesce(l.liked, p.liked, s.score) AS score, ` + acceptance(threshold) + ` AS accepted
		FROM scores s CROSS JOIN images i ON i.id = s.image_id AND i.state = 'listed'
		JOIN topics t ON t.id = s.topic_id JOIN models m ON m.topic_id = s.topic_id
		LEFT JOIN labels l ON l.topic_id = s.topic_id AND l.image_id = s.image_id
		LEFT JOIN passed_labels p ON p.topic_id = s.topic_id AND p.image_id = s.image_id)`
}

var verdicts = verdictsAt(thresholdInForce)

// scoreOrGuess is what a crawl of the topic ?1 steers by for a picture. It is NULL if there is neither.
func scoreOrGuess(imageID string) string {
	return `coalesce((SELECT score FROM ` + verdicts + ` WHERE topic_id = ?1 AND image_id = ` + imageID + `),
		(SELECT guess FROM backlog WHERE topic_id = ?1 AND image_id = ` + imageID + `))`
}

// Judge returns a topic's verdict on a picture with the given score.
func (s *Store) Judge(ctx context.Context, topic schema.TopicID, c schema.Candidate) (schema.Verdict, error) {
	return read(ctx, s, func(db *session) schema.Verdict {
		v, _ := one(db, func(v *schema.Verdict) []any { return []any{&v.Score, &v.Threshold, &v.Accepted, &v.Passed} },
			`SELECT coalesce(l.liked, p.liked, s.score), `+thresholdInForce+`, `+acceptance(thresholdInForce)+`, p.liked IS NOT NULL
			FROM (SELECT ?2 AS score) s, (SELECT ?3 AS width, ?4 AS height) i, topics t JOIN models m ON m.topic_id = t.id
			LEFT JOIN images stored ON stored.sha256 = ?5
			LEFT JOIN labels l ON l.topic_id = t.id AND l.image_id = stored.id
			LEFT JOIN passed_labels p ON p.topic_id = t.id AND p.image_id = stored.id
			WHERE t.id = ?1`, topic, c.Score, c.Width, c.Height, c.Digest)
		return v
	})
}

// Verdict returns the topic's verdict on a listed picture, without the threshold.
func (tx *CrawlTx) Verdict(imageID int64) schema.Verdict {
	v, _ := one(tx.db, func(v *schema.Verdict) []any { return []any{&v.Group, &v.Score, &v.Accepted, &v.Unjudged, &v.Skipped} },
		`SELECT i.group_id, coalesce(v.score, 0), coalesce(v.accepted, 0), b.skipped IS 0, b.skipped IS 1
		FROM images i LEFT JOIN backlog b ON b.topic_id = ?1 AND b.image_id = ?2
		LEFT JOIN (SELECT * FROM `+verdicts+` WHERE topic_id = ?1 AND image_id = ?2) v WHERE i.id = ?2`, tx.topicID, imageID)
	return v
}

// VerdictsVersion is VerdictsStamp in parts.
func (s *Store) VerdictsVersion(ctx context.Context, topic schema.TopicID) (schema.VerdictsVersion, error) {
	return read(ctx, s, func(db *session) schema.VerdictsVersion {
		v, _ := one(db, func(v *schema.VerdictsVersion) []any { return []any{&v.Rules, &v.ScoredThrough, &v.Scorings} },
			`SELECT json_array(t.revision, t.threshold, t.min_size, m.version, (SELECT epoch FROM search_state)),
				coalesce(m.scored_through, 0), coalesce(m.scorings, 0)
			FROM topics t LEFT JOIN models m ON m.topic_id = t.id WHERE t.id = ?`, topic)
		return v
	})
}

// A Verdict is what a topic makes of a listed picture.
type Verdict struct {
	ImageID            int64
	Score              float32 // 1 or 0 if it is labelled
	Accepted, Labelled bool
}

// VerdictsStamp returns a string that changes when a topic's verdicts do.
func (s *Store) VerdictsStamp(ctx context.Context, topicID int64) (string, error) {
	version, err := s.VerdictsVersion(ctx, schema.TopicID(topicID))
	return fmt.Sprint(version), err
}

// Verdicts returns a topic's verdicts on those of the pictures that it accepts
// or that are labelled.
func (s *Store) Verdicts(ctx context.Context, topicID int64, imageIDs []int64) ([]Verdict, error) {
	return read(ctx, s, func(db *session) []Verdict {
		return all(db, func(v *Verdict) []any { return []any{&v.ImageID, &v.Score, &v.Accepted, &v.Labelled} },
			`SELECT v.image_id, v.score, v.accepted, v.liked IS NOT NULL
			FROM json_each(?2) wanted CROSS JOIN `+verdicts+` v ON v.topic_id = ?1 AND v.image_id = wanted.value
			WHERE v.accepted OR v.liked IS NOT NULL`, topicID, jsonArray(imageIDs))
	})
}

// VerdictsByGroup returns a topic's verdict on each group of which it has scored a copy.
func (s *Store) VerdictsByGroup(ctx context.Context, topic schema.TopicID) ([]schema.GroupVerdict, error) {
	return read(ctx, s, func(db *session) []schema.GroupVerdict {
		return all(db, func(v *schema.GroupVerdict) []any { return []any{&v.Group, &v.Score, &v.Accepted, &v.Liked} },
			`SELECT group_id, max(score), max(accepted), iif(max(accepted), nullif(max(liked), 0), max(liked))
			FROM `+verdicts+` WHERE topic_id = ? GROUP BY group_id`, topic)
	})
}

// AcceptedAlone reports whether the topic accepts a picture and none of its near-duplicates.
func (tx *CrawlTx) AcceptedAlone(imageID int64) bool {
	return value[bool](tx.db, `SELECT accepted AND NOT EXISTS (
			SELECT 1 FROM images copy CROSS JOIN `+verdicts+` other ON other.topic_id = ?1 AND other.image_id = copy.id
			WHERE copy.group_id = v.group_id AND copy.id != ?2 AND other.accepted)
		FROM `+verdicts+` v WHERE topic_id = ?1 AND image_id = ?2`, tx.topicID, imageID)
}

// MissingOriginals returns the entries of pictures whose files should be kept
// but are not: those that a topic accepts, or all that it has met. It picks a URL
// that has not failed or changed since, and leaves out what is queued already.
func (s *Store) MissingOriginals(ctx context.Context, topicID int64, everything bool) ([]Entry, error) {
	return read(ctx, s, func(db *session) []Entry {
		return all(db, (*Entry).fields, `SELECT `+entryColumns+` FROM `+verdicts+` v
			JOIN images i ON i.id = v.image_id AND NOT i.kept
			JOIN urls u ON u.id = (
				SELECT id FROM urls LEFT JOIN queue ON topic_id = ?1 AND url_id = id
				WHERE image_id = i.id AND `+lasting+`
				AND (coalesce(outcome, '') IN ('', 'stored', 'duplicate') OR outcome = 'redirected' AND kind != 'original')
				ORDER BY kind IS NOT 'original', id LIMIT 1)
			LEFT JOIN queue q ON q.topic_id = v.topic_id AND q.url_id = u.id
			WHERE v.topic_id = ?1 AND (v.accepted OR ?2 AND q.kind IS NOT NULL) AND q.outcome IS NOT ''
			AND NOT EXISTS (SELECT 1 FROM backlog WHERE topic_id = ?1 AND image_id = i.id AND spooled)`, topicID, everything)
	})
}
