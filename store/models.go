package store

import "context"

// A Model is a topic's stored model, and what it was fitted on.
type Model struct {
	Version      int64 // 0 before the first fit
	Revision     int64 // the topic's
	DescriptorID int64
	Size         int64 // how many pictures had vectors
	Threshold    float64
	Data         []byte
}

// Model returns a topic's model, without its data if the caller already has that version.
func (s *Store) Model(ctx context.Context, topicID, have int64) (Model, error) {
	return read(ctx, s, func(db *session) Model {
		model, _ := one(db, func(m *Model) []any {
			return []any{&m.Version, &m.Revision, &m.DescriptorID, &m.Size, &m.Threshold, &m.Data}
		}, `SELECT version, revision, descriptor_id, max(size, kept_through), threshold,
				(SELECT data FROM model_data WHERE topic_id = ?1 AND version != ?2)
			FROM models WHERE topic_id = ?1`, topicID, have)
		return model
	})
}

// SaveModel stores the next version of a model, unless another process was first.
func (s *Store) SaveModel(ctx context.Context, topicID int64, m Model) error {
	return s.write(ctx, func(db *session) {
		if value[int64](db, `SELECT version FROM models WHERE topic_id = ?`, topicID) == m.Version-1 {
			db.exec(`INSERT OR REPLACE INTO models VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0)`,
				topicID, m.Version, m.Revision, m.DescriptorID, m.Size, m.Threshold)
			db.exec(`INSERT OR REPLACE INTO model_data VALUES (?, ?)`, topicID, m.Data)
		}
	})
}

// KeepModel treats the topic's model as if it had been fitted on the collection
// as it is now, so that what it accepts stays put until the next crawl, or until
// there is more to learn.
func (tx *CrawlTx) KeepModel() {
	tx.db.exec(`UPDATE models SET kept_through = coalesce((SELECT described FROM vector_counts c WHERE c.descriptor_id = models.descriptor_id), 0)
		WHERE topic_id = ?`, tx.topicID)
}

// Training holds the vectors that a topic is fitted on.
type Training struct {
	Like, Unlike []Vector    // in order of picture id
	Background   [][]float32 // a sample of the unlabelled pictures
}

// Training returns a topic's labelled vectors and up to background others.
func (s *Store) Training(ctx context.Context, topicID, descriptorID int64, background int) (Training, error) {
	const labelled = `SELECT v.image_id, v.data FROM labels l JOIN vectors v ON v.image_id = l.image_id
		WHERE l.topic_id = ? AND v.descriptor_id = ? AND l.liked = ? ORDER BY l.image_id`
	return read(ctx, s, func(db *session) Training {
		// One picture per group, and none of a labelled picture's, or copies would count twice.
		unlabelled := column[int64](db, `SELECT min(id) FROM images WHERE state = 'listed' AND group_id NOT IN (
				SELECT i.group_id FROM labels l JOIN images i ON i.id = l.image_id WHERE l.topic_id = ?)
			AND EXISTS (SELECT 1 FROM vectors WHERE descriptor_id = ? AND image_id = images.id)
			GROUP BY group_id ORDER BY group_id`+scattered+`LIMIT ?`, topicID, descriptorID, background)
		return Training{
			Like:       all(db, (*Vector).fields, labelled, topicID, descriptorID, true),
			Unlike:     all(db, (*Vector).fields, labelled, topicID, descriptorID, false),
			Background: vectorValues(db, descriptorID, unlabelled),
		}
	})
}
