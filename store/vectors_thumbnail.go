package store

import (
	"context"

	"bowerbird/internal/schema"
)

// fromThumbnail holds for a vector v that was not made from its picture's original.
const fromThumbnail = `EXISTS (SELECT 1 FROM thumbnail_vectors WHERE image_id = v.image_id AND descriptor_id = v.descriptor_id)`

// MarkFromThumbnail records that a picture's vector cannot be made from its
// original, and perhaps not at all. It is made again once that is on the disk.
func (s *Store) MarkFromThumbnail(ctx context.Context, descriptor schema.DescriptorID, imageID int64, unreadable bool) error {
	return s.write(ctx, func(db *session) {
		db.exec(`INSERT OR REPLACE INTO thumbnail_vectors VALUES (?, ?, ?)`, imageID, descriptor, unreadable)
	})
}

// keepOriginal records that a picture's file is on the disk, and sound.
func keepOriginal(db *session, id int64) {
	db.exec(`UPDATE images SET kept = 1 WHERE id = ? AND NOT kept`, id)
	for _, descriptorID := range column[int64](db, `DELETE FROM thumbnail_vectors WHERE image_id = ? RETURNING descriptor_id`, id) {
		forgetVector(db, descriptorID, id)
	}
}

// forgetVector has a vector made again, with all that was derived from it.
func forgetVector(db *session, descriptorID, imageID int64) {
	const users = `SELECT topic_id FROM models WHERE descriptor_id = ?1`
	for _, statement := range []string{
		`DELETE FROM vectors WHERE descriptor_id = ?1 AND image_id = ?2`,
		`UPDATE descriptors SET embedded_through = min(embedded_through, ?2 - 1) WHERE id = ?1`,
		`UPDATE models SET scored_through = min(scored_through, ?2 - 1) WHERE descriptor_id = ?1`,
		`UPDATE scores SET model_version = 0 WHERE topic_id IN (` + users + `) AND image_id = ?2`,
		`UPDATE topics SET revision = revision + 1 WHERE id IN (SELECT topic_id FROM labels WHERE topic_id IN (` + users + `) AND image_id = ?2)`,
	} {
		db.exec(statement, descriptorID, imageID)
	}
	db.exec(`UPDATE search_state SET epoch = random()`) // caches of vectors only grow at their end
}

// keepSoundOriginals is keepOriginal for files that were put back behind the collection's back.
func (s *Store) keepSoundOriginals(ctx context.Context, imageIDs []int64) error {
	return s.write(ctx, func(db *session) {
		for _, id := range column[int64](db, `SELECT id FROM images WHERE kept AND id IN (
				SELECT image_id FROM thumbnail_vectors WHERE image_id IN (SELECT value FROM json_each(?)))`, jsonArray(imageIDs)) {
			keepOriginal(db, id)
		}
	})
}
