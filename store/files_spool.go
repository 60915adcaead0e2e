package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"bowerbird/internal/schema"
)

// spoolFolder holds, in a folder for each topic, the originals of its backlog. One
// that is lost costs only a second request, so they are not made durable.
const spoolFolder = "spool"

func (s *Store) spoolPath(topic schema.TopicID, digest Digest) string {
	return filepath.Join(s.dir, spoolFolder, strconv.FormatInt(int64(topic), 10), string(digest))
}

// Spool holds on to an original until a topic has judged it. Call it before AddToBacklog.
func (s *Store) Spool(topic schema.TopicID, digest Digest, data []byte) error {
	path := s.spoolPath(topic, digest)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return fmt.Errorf("store a picture: %w", err)
	}
	// Without truncating, since the same bytes may be there already, and being read.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err == nil {
		_, err = file.Write(data)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("store a picture: %w", err)
	}
	return nil
}

// Spooled returns an original from any topic's spool, or nil if none has it whole.
func (s *Store) Spooled(digest schema.Digest) []byte {
	root := filepath.Join(s.dir, spoolFolder)
	topics, _ := os.ReadDir(root) // without the folder, nothing is spooled
	for _, topic := range topics {
		if data, err := os.ReadFile(filepath.Join(root, topic.Name(), string(digest))); err == nil && DigestOf(data) == Digest(digest) {
			return data
		}
	}
	return nil
}

// ClearSpool removes a topic's spool, with whatever a killed crawl has left in it.
// While the topic exists, only the holder of its lock may call it.
func (s *Store) ClearSpool(topic schema.TopicID) error { return os.RemoveAll(s.spoolPath(topic, "")) }

// sweepSpools removes the spools of removed topics that no process can bring back.
func (s *Store) sweepSpools(ctx context.Context) (err error) {
	folders, _ := os.ReadDir(filepath.Join(s.dir, spoolFolder)) // without the folder, nothing is spooled
	for _, folder := range folders {
		if id, _ := strconv.ParseInt(folder.Name(), 10, 64); id > 0 {
			err = errors.Join(err, s.sweepSpool(ctx, id))
		}
	}
	return err
}

func (s *Store) sweepSpool(ctx context.Context, topicID int64) error {
	removed := func(db *session) bool {
		// An id that was never given out is no removed topic's: the folder may be a person's own.
		return value[bool](db, `SELECT seq >= ?1 AND ?1 NOT IN (SELECT id FROM topics) FROM sqlite_sequence WHERE name = 'topics'`, topicID)
	}
	if gone, err := read(ctx, s, removed); err != nil || !gone {
		return err
	}
	if held, err := s.Crawling(topicID); err != nil || held {
		return err
	}
	// An undo may have brought the topic back just before it let go of the lock.
	if gone, err := read(ctx, s, removed); err != nil || !gone {
		return err
	}
	return s.ClearSpool(schema.TopicID(topicID))
}
