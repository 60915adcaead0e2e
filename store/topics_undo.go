package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bowerbird/internal/schema"
)

// RemoveTopicUndoably is RemoveTopic with a way back. The topic's spool may hold gigabytes, so
// it stays where it is until that is discarded. Meanwhile the topic's lock keeps sweepSpools away.
func (s *Store) RemoveTopicUndoably(ctx context.Context, t Topic) (schema.Undo, error) {
	unlock, err := s.LockTopic(ctx, t)
	if err != nil {
		return schema.Undo{}, err
	}
	b := newBin()
	err = s.writeDurably(ctx, func(db *session) {
		keepTopic(db, b, t.ID)
		db.exec(`DELETE FROM topics WHERE id = ?`, t.ID)
	})
	if err != nil {
		return schema.Undo{}, errors.Join(err, unlock())
	}
	return schema.Undo{
		Restore: func(ctx context.Context) error {
			if err := s.writeDurably(ctx, func(db *session) { restoreTopic(db, b, t) }); err != nil {
				return err
			}
			return unlock()
		},
		Discard: func(ctx context.Context) error {
			return errors.Join(unlock(), s.emptyBin(ctx, b), s.sweepSpools(ctx))
		},
	}, nil
}

// keepTopic asks the schema what goes with a topic, so that no later table can be forgotten.
func keepTopic(db *session, b *bin, id int64) {
	b.keep(db, "topics", `SELECT * FROM topics WHERE id = ?`, id)
	for _, table := range column[string](db, `SELECT t.name FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
		WHERE t.type = 'table' AND k."table" = 'topics'`) {
		// A row's own id may be given out again meanwhile. Only their order matters.
		columns := column[string](db, `SELECT name FROM pragma_table_info(?) WHERE name != 'id'`, table)
		order := value[string](db, `SELECT iif(wr, '', 'ORDER BY rowid') FROM pragma_table_list(?)`, table)
		b.keep(db, table, fmt.Sprintf(`SELECT %s FROM %s WHERE topic_id = ? %s`, strings.Join(columns, ", "), table, order), id)
	}
}

func restoreTopic(db *session, b *bin, t Topic) {
	if value[bool](db, `SELECT 1 FROM topics WHERE name = ?`, t.Name) {
		db.fail(fmt.Errorf("cannot bring back %q: %w", t.Name, schema.ErrNameTaken))
	}
	for _, table := range b.tables {
		b.putBack(db, table, "true")
	}
	// Pictures may have been deleted or regrouped meanwhile.
	const withdrawn = ` WHERE topic_id = ? AND image_id IN (SELECT id FROM images WHERE state IN ('placeholder', 'deleted'))`
	if db.exec(`DELETE FROM labels`+withdrawn, t.ID) > 0 {
		db.exec(`UPDATE topics SET revision = revision + 1 WHERE id = ?`, t.ID)
	}
	db.exec(`DELETE FROM scores`+withdrawn, t.ID)
	db.exec(`DELETE FROM passed_labels WHERE topic_id = ?`, t.ID)
	passLabelsOf(db, column[int64](db, `SELECT image_id FROM labels WHERE topic_id = ?`, t.ID)...)
}
