package store

import "context"

// A Verdict is what a topic makes of a listed picture.
type Verdict struct {
	ImageID            int64
	Score              float32 // 1 or 0 if it is labelled
	Accepted, Labelled bool
}

// VerdictsStamp returns a string that changes when a topic's verdicts do, other
// than by a crawl's storing pictures.
func (s *Store) VerdictsStamp(ctx context.Context, topicID int64) (string, error) {
	return read(ctx, s, func(db *session) string {
		return value[string](db, `SELECT json_array(t.revision, t.threshold, t.min_size, m.version, m.scored_through)
			FROM topics t LEFT JOIN models m ON m.topic_id = t.id WHERE t.id = ?`, topicID)
	})
}

// Verdicts returns a topic's verdicts on those of the pictures that it accepts
// or that are labelled.
func (s *Store) Verdicts(ctx context.Context, topicID int64, imageIDs []int64) ([]Verdict, error) {
	return read(ctx, s, func(db *session) []Verdict {
		return all(db, func(v *Verdict) []any { return []any{&v.ImageID, &v.Score, &v.Accepted, &v.Labelled} },
			`SELECT v.image_id, v.score, v.accepted, v.liked IS NOT NULL
			FROM json_each(?2) wanted CROSS JOIN verdicts v ON v.topic_id = ?1 AND v.image_id = wanted.value
			WHERE v.accepted OR v.liked IS NOT NULL`, topicID, jsonArray(imageIDs))
	})
}
