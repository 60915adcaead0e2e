package store

import (
	"context"
	"errors"
	"time"

	"bowerbird/internal/schema"
)

// ErrLastExample refuses a change that would leave a topic nothing to look for.
var ErrLastExample = errors.New("a topic needs a description, or a picture labelled yes: add another first")

// A Label is a curator's word on a picture.
type Label struct {
	ImageID int64
	Liked   bool
	Example string // the name of its file, if it was given as an example
}

// setLabel returns 1 if it changed anything.
func setLabel(db *session, topicID, imageID int64, liked bool, exampleName string) int64 {
	// A verdict needs a score, and the label must count before the next refit.
	db.exec(`INSERT OR IGNORE INTO scores VALUES (?, ?, 0, 0)`, topicID, imageID)
	return db.exec(`INSERT INTO labels VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
		SET liked = excluded.liked, labelled_at = excluded.labelled_at WHERE liked != excluded.liked`,
		topicID, imageID, liked, time.Now().UnixMilli(), exampleName)
}

// keepingEvidence makes a change, and fails if that leaves a topic nothing to look for.
func keepingEvidence(db *session, change func()) {
	const withEvidence = `SELECT id FROM topics t WHERE about != '' OR EXISTS (SELECT 1 FROM labels WHERE topic_id = t.id AND liked)`
	before := column[int64](db, withEvidence)
	change()
	if value[bool](db, `SELECT 1 FROM json_each(?) WHERE value NOT IN (`+withEvidence+`)`, jsonArray(before)) {
		db.fail(ErrLastExample)
	}
}

// SetLabels labels pictures, all or none, or clears their labels if liked is
// nil. It only records the fact; the topic's model catches up later.
func (s *Store) SetLabels(ctx context.Context, topicID int64, liked *bool, imageIDs []int64) error {
	return s.writeDurably(ctx, func(db *session) {
		var changes int64
		keepingEvidence(db, func() {
			for _, id := range imageIDs {
				requirePicture(db, id)
				if liked == nil {
					changes += db.exec(`DELETE FROM labels WHERE topic_id = ? AND image_id = ?`, topicID, id)
				} else {
					changes += setLabel(db, topicID, id, *liked, "")
				}
			}
		})
		passLabelsOf(db, imageIDs...)
		db.exec(`UPDATE topics SET revision = revision + (? > 0) WHERE id = ?`, changes, topicID)
	})
}

// Labels returns a topic's labels, in order of picture id.
func (s *Store) Labels(ctx context.Context, topicID int64) ([]Label, error) {
	return read(ctx, s, func(db *session) []Label {
		return all(db, func(l *Label) []any { return []any{&l.ImageID, &l.Liked, &l.Example} },
			`SELECT image_id, liked, example FROM labels WHERE topic_id = ? ORDER BY image_id`, topicID)
	})
}

// LabelOf returns whether a topic likes the picture with that digest, or nil if it has no label.
func (s *Store) LabelOf(ctx context.Context, topicID int64, digest Digest) (liked *bool, err error) {
	return read(ctx, s, func(db *session) *bool {
		return value[*bool](db, `SELECT l.liked FROM images i JOIN labels l ON l.topic_id = ? AND l.image_id = i.id WHERE i.sha256 = ?`,
			topicID, string(digest))
	})
}

// HasExamples reports whether any picture is labelled yes in a topic.
func (s *Store) HasExamples(ctx context.Context, topic schema.TopicID) (bool, error) {
	return read(ctx, s, func(db *session) bool {
		return value[bool](db, `SELECT 1 FROM labels WHERE topic_id = ? AND liked`, topic)
	})
}

// UnembeddedLabels returns those of a topic's labelled pictures that lack the descriptor's vector.
func (s *Store) UnembeddedLabels(ctx context.Context, topic schema.TopicID, descriptor schema.DescriptorID) ([]int64, error) {
	return read(ctx, s, func(db *session) []int64 {
		return column[int64](db, `SELECT i.id FROM labels l CROSS JOIN images i ON i.id = l.image_id
			WHERE l.topic_id = ?2 AND `+lacksVector, descriptor, topic)
	})
}
