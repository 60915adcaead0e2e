package store

import (
	"context"

	"bowerbird/internal/schema"
)

// A Score is a model's probability that a picture belongs to its topic.
type Score struct {
	ImageID int64
	Value   float64
}

// Unscored returns the vectors of up to limit pictures, newest first and with
// ids up to through, that a version of the topic's model has not scored. It
// returns none once that version has been replaced.
func (s *Store) Unscored(ctx context.Context, topicID, modelVersion, through int64, limit int) ([]Vector, error) {
	return read(ctx, s, func(db *session) []Vector {
		return all(db, (*Vector).fields, `SELECT v.image_id, v.data FROM models m
			CROSS JOIN vectors v ON v.descriptor_id = m.descriptor_id AND v.image_id > m.scored_through AND v.image_id <= ?2
			WHERE m.topic_id = ?1 AND m.version = ?4 AND NOT EXISTS (
				SELECT 1 FROM scores WHERE topic_id = ?1 AND image_id = v.image_id AND model_version = m.version)
			ORDER BY v.image_id DESC LIMIT ?3`, topicID, through, limit, modelVersion)
	})
}

// SaveScores stores scores by a version of the topic's model.
func (s *Store) SaveScores(ctx context.Context, topicID, modelVersion int64, scores []Score) error {
	return s.write(ctx, func(db *session) {
		for _, score := range scores {
			saveScore(db, topicID, modelVersion, score)
		}
		countScoring(db, topicID)
	})
}

func countScoring(db *session, topicID int64) {
	db.exec(`UPDATE models SET scorings = scorings + 1 WHERE topic_id = ?`, topicID)
}

// SaveScore stores a picture's score by a version of the topic's model.
func (tx *CrawlTx) SaveScore(modelVersion int64, s Score) {
	saveScore(tx.db, tx.topicID, modelVersion, s)
}

func saveScore(db *session, topicID, modelVersion int64, s Score) {
	db.exec(`INSERT INTO scores VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
		SET score = excluded.score, model_version = excluded.model_version WHERE model_version <= excluded.model_version`,
		topicID, s.ImageID, s.Value, modelVersion)
}

// FinishScoring records that a version of the model has scored all pictures up to
// an id, or up to the first that has yet to get its vector or its score.
func (s *Store) FinishScoring(ctx context.Context, topicID, modelVersion, through int64) error {
	const reached = `min(?3, coalesce((SELECT embedded_through FROM descriptors WHERE id = m.descriptor_id), ?3), coalesce((
			SELECT v.image_id - 1 FROM vectors v WHERE v.descriptor_id = m.descriptor_id AND v.image_id > m.scored_through
			AND NOT EXISTS (SELECT 1 FROM scores WHERE topic_id = ?1 AND image_id = v.image_id AND model_version = m.version)
			ORDER BY v.image_id LIMIT 1), ?3))`
	type span struct{ from, to int64 }
	scored, err := read(ctx, s, func(db *session) span {
		found, _ := one(db, func(s *span) []any { return []any{&s.from, &s.to} },
			`SELECT scored_through, `+reached+` FROM models m WHERE topic_id = ?1 AND version = ?2`, topicID, modelVersion, through)
		return found
	})
	if scored.to <= scored.from {
		return err
	}
	// The long scan is kept off the writer, so a vector may have been withdrawn since.
	return s.write(ctx, func(db *session) {
		db.exec(`UPDATE models SET scored_through = min(?4, coalesce((SELECT embedded_through FROM descriptors WHERE id = descriptor_id), ?4))
			WHERE topic_id = ?1 AND version = ?2 AND scored_through = ?3`, topicID, modelVersion, scored.from, scored.to)
	})
}

// rescoreFrom has every model look again for unscored pictures, from an id on.
func rescoreFrom(db *session, imageID int64) {
	db.exec(`UPDATE models SET scored_through = min(scored_through, ?)`, imageID-1)
}

// metBy holds for a picture i that the crawl of a topic has fetched.
func metBy(topicID string) string {
	return `EXISTS (SELECT 1 FROM urls u CROSS JOIN queue q ON q.topic_id = ` + topicID + ` AND q.url_id = u.id WHERE u.image_id = i.id)`
}

// SaveScoresByOrigin is SaveScores for a topic that has nothing to go by: what its
// crawl has fetched scores 1, and all else 0.
func (s *Store) SaveScoresByOrigin(ctx context.Context, topic schema.TopicID, modelVersion int64, imageIDs []int64) error {
	return s.write(ctx, func(db *session) {
		for _, id := range imageIDs {
			saveScore(db, int64(topic), modelVersion, Score{id, value[float64](db, `SELECT `+metBy("?1")+` FROM images i WHERE id = ?2`, topic, id)})
		}
		countScoring(db, int64(topic))
	})
}
