package store

import (
	"context"

	"bowerbird/internal/schema"
)

const (
	labelsAsJSON = `SELECT json_group_array(json_array(image_id, liked, labelled_at, example))`
	chosenLabels = ` FROM labels WHERE topic_id = ? AND image_id IN (SELECT value FROM json_each(?))`
)

// RememberLabels returns a way back to the labels that some pictures have now, or
// lack. It keeps their times, which order them, and the names of examples.
func (s *Store) RememberLabels(ctx context.Context, topic schema.TopicID, ids schema.ImageIDs) (schema.Undo, error) {
	rows, err := read(ctx, s, func(db *session) string { return value[string](db, labelsAsJSON+chosenLabels, topic, jsonArray(ids)) })
	return s.labelsUndo(topic, ids, rows), err
}

// LabelUndoably returns a way back from the labels that a change gives, to pictures that are not known beforehand.
func (s *Store) LabelUndoably(ctx context.Context, topic schema.TopicID, change func() error) (schema.Undo, error) {
	rows, err := read(ctx, s, func(db *session) string {
		return value[string](db, labelsAsJSON+` FROM labels WHERE topic_id = ?`, topic)
	})
	if err == nil {
		err = change()
	}
	if err != nil {
		return schema.Undo{}, err
	}
	ids, err := read(ctx, s, func(db *session) []int64 {
		return column[int64](db, `SELECT image_id FROM labels WHERE topic_id = ?
			AND json_array(image_id, liked, labelled_at, example) NOT IN (SELECT value FROM json_each(?))`, topic, rows)
	})
	return s.labelsUndo(topic, ids, rows), err
}

func (s *Store) labelsUndo(topic schema.TopicID, ids []int64, rows string) schema.Undo {
	return schema.Undo{Restore: func(ctx context.Context) error {
		return s.writeDurably(ctx, func(db *session) {
			keepingEvidence(db, func() {
				db.exec(`DELETE`+chosenLabels, topic, jsonArray(ids))
				db.exec(`INSERT INTO labels SELECT ?, i.id, old.value ->> 1, old.value ->> 2, old.value ->> 3
					FROM json_each(?) old CROSS JOIN images i ON i.id = old.value ->> 0 AND i.state IN ('listed', 'example')
					WHERE i.id IN (SELECT value FROM json_each(?))`, topic, rows, jsonArray(ids))
			})
			passLabelsOf(db, ids...)
			db.exec(`UPDATE topics SET revision = revision + 1 WHERE id = ?`, topic)
		})
	}}
}
