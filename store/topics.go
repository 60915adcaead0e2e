package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bowerbird/internal/schema"
)

// A Topic is what a curator is collecting.
type Topic struct {
	ID         int64
	Name       string
	Descriptor string
	About      string // what its pictures show, one description a line
	NotAbout   string // and what they do not
	Words      string
	Threshold  *float64 // nil leaves it to the model
	MinSize    int      // the least shorter side that is accepted, in pixels
	Settings   string   // JSON that the crawler keeps here

	// Counters that a running crawl polls.
	Revision         int64 // of labels, descriptions, words and descriptor
	SteeringRevision int64 // of seeds and blocked hosts
	PauseRequests    int64
}

const selectTopics = `SELECT id, name, descriptor, about, not_about, words, threshold, min_size, settings,
	revision, steering_revision, pause_requests FROM topics `

func (t *Topic) fields() []any {
	return []any{
		&t.ID, &t.Name, &t.Descriptor, &t.About, &t.NotAbout, &t.Words, &t.Threshold, &t.MinSize, &t.Settings,
		&t.Revision, &t.SteeringRevision, &t.PauseRequests,
	}
}

// Topics returns all topics, by name.
func (s *Store) Topics(ctx context.Context) ([]Topic, error) {
	return read(ctx, s, func(db *session) []Topic { return all(db, (*Topic).fields, selectTopics+`ORDER BY name`) })
}

// Topic returns the topic of that name, in any letter case.
func (s *Store) Topic(ctx context.Context, name string) (Topic, error) {
	return read(ctx, s, func(db *session) Topic { return findTopic(db, name) })
}

func findTopic(db *session, name string) Topic {
	t, found := one(db, (*Topic).fields, selectTopics+`WHERE name = ?`, name)
	if !found {
		known := "there are no topics yet"
		if names := column[string](db, `SELECT name FROM topics ORDER BY name LIMIT 20`); len(names) > 0 {
			known = fmt.Sprintf("the topics are %s", strings.Join(names, ", "))
		}
		db.fail(fmt.Errorf("topic %q %w; %s", name, ErrNotFound, known))
	}
	return t
}

// A TopicChange lists what to change in a topic. Nil and empty fields stay as they are.
type TopicChange struct {
	Descriptor string
	About      *string
	NotAbout   *string
	Words      *string
	Threshold  *float64 // negative leaves it to the model again
	MinSize    *int
	Settings   string
	Examples   []Example
}

// An Example is a picture that a person gives to define a topic. It is not
// listed in the collection until it is also crawled or added.
type Example struct {
	LocalImage
	Liked bool
}

// ChangeTopic applies a change, all or nothing. Given a descriptor, it creates
// the topic if there is none of that name.
func (s *Store) ChangeTopic(ctx context.Context, name string, change TopicChange) (t Topic, err error) {
	err = s.writeDurably(ctx, func(db *session) {
		if change.Descriptor != "" {
			db.exec(`INSERT INTO topics (name, descriptor) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM topics WHERE name = ?1)`,
				name, change.Descriptor)
		}
		id := findTopic(db, name).ID
		changes := db.exec(`UPDATE topics SET descriptor = ?2 WHERE id = ?1 AND ?2 NOT IN ('', descriptor)`, id, change.Descriptor)
		changes += db.exec(`UPDATE topics SET words = ?2 WHERE id = ?1 AND words != ?2`, id, change.Words)
		keepingEvidence(db, func() {
			changes += db.exec(`UPDATE topics SET about = ?2 WHERE id = ?1 AND about != ?2`, id, change.About)
			changes += db.exec(`UPDATE topics SET not_about = ?2 WHERE id = ?1 AND not_about != ?2`, id, change.NotAbout)
			changes += saveExamples(db, id, change.Examples)
		})
		db.exec(`UPDATE topics SET revision = revision + (?2 > 0),
			threshold = iif(?3 < 0, NULL, coalesce(?3, threshold)),
			min_size = coalesce(?4, min_size), settings = coalesce(nullif(?5, ''), settings)
			WHERE id = ?1`, id, changes, change.Threshold, change.MinSize, change.Settings)
		t = findTopic(db, name)
	})
	return t, err
}

// saveExamples returns how many labels it changed.
func saveExamples(db *session, topicID int64, examples []Example) (changes int64) {
	var ids []int64
	for _, e := range examples {
		id := restoreContent(db, e.Content, example)
		changes += setLabel(db, topicID, id, e.Liked, e.Source)
		ids = append(ids, id)
	}
	passLabelsOf(db, ids...)
	return changes
}

// RemoveTopic forgets a topic with its labels, seeds and queue. Its pictures stay.
func (s *Store) RemoveTopic(ctx context.Context, t Topic) error {
	unlock, err := s.LockTopic(ctx, t)
	if err != nil {
		return err
	}
	err = s.writeDurably(ctx, func(db *session) { db.exec(`DELETE FROM topics WHERE id = ?`, t.ID) })
	if err == nil {
		err = s.ClearSpool(schema.TopicID(t.ID))
	}
	return errors.Join(err, unlock())
}

// RequestPause asks the topic's running crawl, in whichever process, to stop.
func (s *Store) RequestPause(ctx context.Context, topicID int64) error {
	return s.write(ctx, func(db *session) {
		db.exec(`UPDATE topics SET pause_requests = pause_requests + 1 WHERE id = ?`, topicID)
	})
}
