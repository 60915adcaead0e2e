package store

import (
	"context"
	"os"

	"bowerbird/internal/schema"
)

// skips is a table of the listed pictures that topics have skipped, and that can still be described.
const skips = `(SELECT b.topic_id, b.image_id, m.descriptor_id, i.group_id FROM models m
	CROSS JOIN backlog b ON b.topic_id = m.topic_id AND b.skipped = 1 CROSS JOIN images i ON i.id = b.image_id AND i.state = 'listed'
	WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE descriptor_id = m.descriptor_id AND image_id = i.id)
	AND NOT EXISTS (SELECT 1 FROM thumbnail_vectors WHERE descriptor_id = m.descriptor_id AND image_id = i.id AND unreadable))`

// groupSkipped holds for a group of copies that the topic ?1 has skipped: it has scored none, and none waits.
func groupSkipped(groupID string) string {
	return `(SELECT coalesce(min(b.skipped), 0) AND max(s.score) IS NULL FROM images copy
		LEFT JOIN backlog b ON b.topic_id = ?1 AND b.image_id = copy.id LEFT JOIN scores s ON s.topic_id = ?1 AND s.image_id = copy.id
		WHERE copy.group_id = ` + groupID + `)`
}

// CountSkipped returns how many distinct pictures a topic has skipped.
func (s *Store) CountSkipped(ctx context.Context, topic schema.TopicID) (int, error) {
	return read(ctx, s, func(db *session) int {
		return value[int](db, `SELECT count(DISTINCT group_id) FROM `+skips+` k WHERE topic_id = ?1 AND `+groupSkipped("k.group_id"), topic)
	})
}

// SkippedBy returns the pictures that a topic has skipped.
func (s *Store) SkippedBy(ctx context.Context, topic schema.TopicID) ([]int64, error) {
	return read(ctx, s, func(db *session) []int64 {
		return column[int64](db, `SELECT image_id FROM `+skips+` WHERE topic_id = ?`, topic)
	})
}

// Skipped returns the pictures that any topic has kept from a descriptor, newest first.
func (s *Store) Skipped(ctx context.Context, descriptor schema.DescriptorID) ([]int64, error) {
	return read(ctx, s, func(db *session) []int64 {
		return column[int64](db, `SELECT DISTINCT image_id FROM `+skips+` WHERE descriptor_id = ? ORDER BY image_id DESC`, descriptor)
	})
}

// Unskipped returns the pictures that lack the descriptor's vector, but for those that a topic has skipped.
func (s *Store) Unskipped(ctx context.Context, topic schema.TopicID, descriptor schema.DescriptorID) ([]int64, error) {
	return read(ctx, s, func(db *session) []int64 {
		return column[int64](db, `SELECT id FROM images i WHERE id > (SELECT embedded_through FROM descriptors WHERE id = ?1) AND `+lacksVector+`
			AND NOT EXISTS (SELECT 1 FROM backlog WHERE topic_id = ?2 AND image_id = i.id AND skipped) ORDER BY id`, descriptor, topic)
	})
}

// Skip marks pictures of a topic's backlog as skipped, and drops their spooled
// originals. From then on they steer as rejected ones do.
func (s *Store) Skip(ctx context.Context, topic schema.TopicID, imageIDs []int64, g schema.Grounds) error {
	var digests []Digest
	err := s.write(ctx, func(db *session) {
		saveGrounds(db, topic, g)
		digests = column[Digest](db, `UPDATE backlog SET skipped = 1, guess = 0, spooled = 0
			WHERE topic_id = ?1 AND image_id IN (SELECT value FROM json_each(?2))
			AND NOT EXISTS (SELECT 1 FROM scores WHERE topic_id = ?1 AND image_id = backlog.image_id)
			RETURNING (SELECT sha256 FROM images WHERE id = image_id)`, topic, jsonArray(imageIDs))
	})
	for _, digest := range digests {
		if err == nil {
			err = os.RemoveAll(s.spoolPath(topic, digest))
		}
	}
	return err
}

// Unskip has some skipped pictures wait for a verdict again, and records on what grounds the others stay skipped.
func (s *Store) Unskip(ctx context.Context, topic schema.TopicID, imageIDs []int64, g schema.Grounds) error {
	return s.write(ctx, func(db *session) {
		db.exec(`UPDATE backlog SET skipped = 0 WHERE topic_id = ? AND image_id IN (SELECT value FROM json_each(?))`, topic, jsonArray(imageIDs))
		saveGrounds(db, topic, g)
	})
}

func saveGrounds(db *session, topic schema.TopicID, g schema.Grounds) {
	db.exec(`INSERT OR REPLACE INTO skip_grounds VALUES (?, ?, ?, ?, ?, ?)`, topic, g.Descriptor, g.About, g.NotAbout, g.Revision, g.Threshold)
}

// UnskipAll has all that a topic has skipped wait for a verdict again.
func (s *Store) UnskipAll(ctx context.Context, topic schema.TopicID) error {
	return s.write(ctx, func(db *session) {
		db.exec(`UPDATE backlog SET skipped = 0 WHERE topic_id = ? AND skipped = 1`, topic)
	})
}

// SkipGrounds returns the zero value for a topic that has skipped nothing.
func (s *Store) SkipGrounds(ctx context.Context, topic schema.TopicID) (schema.Grounds, error) {
	return read(ctx, s, func(db *session) schema.Grounds {
		g, _ := one(db, func(g *schema.Grounds) []any {
			return []any{&g.Descriptor, &g.About, &g.NotAbout, &g.Revision, &g.Threshold}
		}, `SELECT descriptor_id, about, not_about, revision, threshold FROM skip_grounds
			WHERE topic_id = ?1 AND EXISTS (SELECT 1 FROM backlog WHERE topic_id = ?1 AND skipped = 1)`, topic)
		return g
	})
}
