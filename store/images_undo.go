package store

import (
	"context"
	"errors"
	"os"

	"bowerbird/internal/schema"
)

// DeleteImageUndoably is DeleteImage with a way back.
func (s *Store) DeleteImageUndoably(ctx context.Context, id schema.ImageID, withDuplicates bool) ([]int64, schema.Undo, error) {
	b := newBin()
	ids, err := s.deleteImage(ctx, int64(id), withDuplicates, func(db *session, doomed []Record) { keepImages(db, b, doomed) })
	return ids, schema.Undo{
		Restore: func(ctx context.Context) error {
			if err := s.restoreOriginals(ctx, b, ids); err != nil {
				return err
			}
			return s.writeDurably(ctx, func(db *session) { restoreImages(db, b, ids) })
		},
		Discard: func(ctx context.Context) error { return s.emptyBin(ctx, b) },
	}, err
}

func keepImages(db *session, b *bin, doomed []Record) {
	var ids []int64
	for _, r := range doomed {
		ids = append(ids, r.ID)
	}
	const among = ` IN (SELECT value FROM json_each(?))`
	b.keep(db, "images", `SELECT id, sha256, format, state, kept, title, description, tags, NULL AS original FROM images WHERE id`+among, jsonArray(ids))
	b.keep(db, "queue", `SELECT topic_id, url_id, outcome, reason FROM queue WHERE `+servingAny, jsonArray(ids))
	for _, rows := range withdrawnRows {
		b.keep(db, rows.table, `SELECT * FROM `+rows.table+` WHERE `+rows.condition+` AND image_id`+among, jsonArray(ids))
	}
	for _, r := range doomed {
		if original, err := os.ReadFile(r.File); !errors.Is(err, os.ErrNotExist) {
			db.fail(err)
			db.exec(`UPDATE `+b.of("images")+` SET original = ? WHERE id = ?`, original, r.ID)
		}
	}
}

func (s *Store) restoreOriginals(ctx context.Context, b *bin, ids []int64) error {
	for _, id := range ids {
		var o original
		var data []byte
		err := withSession(ctx, s.writer, func(db *session) {
			o, _ = one(db, func(o *original) []any { return []any{&o.digest, &o.format, &data} },
				`SELECT sha256, format, original FROM `+b.of("images")+` WHERE id = ?`, id)
		})
		if err == nil && data != nil {
			err = s.WriteOriginal(o.digest, o.format, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func restoreImages(db *session, b *bin, ids []int64) {
	db.exec(`UPDATE images SET (state, kept, title, description, tags) = (old.state, old.kept, old.title, old.description, old.tags)
		FROM ` + b.of("images") + ` old WHERE images.id = old.id AND images.state = 'deleted'`)
	db.exec(`UPDATE queue SET (outcome, reason) = (old.outcome, old.reason) FROM ` + b.of("queue") + ` old
		WHERE queue.topic_id = old.topic_id AND queue.url_id = old.url_id AND queue.reason = 'deleted'`)
	for _, rows := range withdrawnRows {
		b.putBack(db, rows.table, rows.condition)
	}
	db.exec(`UPDATE topics SET revision = revision + 1 WHERE id IN (SELECT topic_id FROM ` + b.of("labels") + `)`)
	for _, id := range ids {
		saveBands(db, id)
		// Models and descriptors that came meanwhile have passed it over.
		rescoreFrom(db, id)
		embedFrom(db, id)
		realignVariant(db, id)
	}
	passLabelsOf(db, ids...)
}
