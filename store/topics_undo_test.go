package store_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"bowerbird/internal/collectiontest"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

var waitingOriginal = []byte("an original")

// withSpool returns a collection with a topic, in whose spool one original waits.
func withSpool(t *testing.T) (*collectiontest.Collection, store.Topic) {
	c := withCopies(t, 1)
	topic, err := c.ChangeTopic(t.Context(), "t", store.TopicChange{Descriptor: "classic"})
	c.Must(err)
	c.Must(c.Spool(schema.TopicID(topic.ID), store.DigestOf(waitingOriginal), waitingOriginal))
	c.Must(c.Store.Crawl(t.Context(), topic.ID, func(tx *store.CrawlTx) {
		tx.AddToBacklog(schema.Guess{ImageID: 1, Score: 0.5}, len(waitingOriginal))
	}))
	return c, topic
}

func isSpooled(c *collectiontest.Collection) bool {
	return bytes.Equal(c.Spooled(schema.Digest(store.DigestOf(waitingOriginal))), waitingOriginal)
}

func TestARestoredTopicHasItsSpoolAndCanBeCrawled(t *testing.T) {
	c, topic := withSpool(t)
	undo, err := c.RemoveTopicUndoably(t.Context(), topic)
	c.Must(err)
	collectiontest.Open(t, c.Dir()) // as another command would meanwhile
	c.Must(undo.Restore(t.Context()))
	unlock, err := c.LockTopic(t.Context(), topic)
	c.Must(err)
	c.Must(unlock())
	c.Must(undo.Discard(t.Context()))
	backlog, err := c.Backlog(t.Context(), schema.TopicID(topic.ID))
	c.Must(err)
	if want := (schema.Backlog{Pictures: 1, Bytes: int64(len(waitingOriginal))}); backlog != want || !isSpooled(c) {
		t.Errorf("the backlog is %+v, want %+v; its original is there: %t", backlog, want, isSpooled(c))
	}
}

func TestARemovedTopicsSpoolLastsAsLongAsItsUndo(t *testing.T) {
	c, topic := withSpool(t)
	undo, err := c.RemoveTopicUndoably(t.Context(), topic)
	c.Must(err)
	_, err = c.ChangeTopic(t.Context(), topic.Name, store.TopicChange{Descriptor: "classic"})
	c.Must(err)
	if err := undo.Restore(t.Context()); !errors.Is(err, schema.ErrNameTaken) || !isSpooled(collectiontest.Open(t, c.Dir())) {
		t.Fatalf("a refused undo gave %v, or gave up the spool", err)
	}
	c.Must(undo.Discard(t.Context()))
	if isSpooled(c) {
		t.Error("the spool is still there")
	}
}

func TestOpeningSweepsOnlyTheSpoolsOfRemovedTopics(t *testing.T) {
	c, _ := withSpool(t)
	left, foreign := filepath.Join(c.Dir(), "spool", "2"), filepath.Join(c.Dir(), "spool", "2024")
	// What a process leaves if it ends while it could still undo a removal.
	c.SQL(`INSERT INTO topics (name, descriptor) VALUES ('removed', 'classic')`, `DELETE FROM topics WHERE id = 2`)
	c.Must(c.Spool(2, "left", []byte("another original")))
	c.Must(os.Mkdir(foreign, 0o755))
	if c = c.Reopen(); onDisk(left) || !onDisk(foreign) || !isSpooled(c) {
		t.Errorf("on the disk: the removed topic's %t, a person's folder %t, the live topic's %t", onDisk(left), onDisk(foreign), isSpooled(c))
	}
}
