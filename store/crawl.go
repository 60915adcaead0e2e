package store

import (
	"context"

	"bowerbird/internal/schema"
)

// A CrawlTx is one transaction of a topic's crawl. Its methods return no errors:
// after the first, they do nothing and return zero values, and Store.Crawl
// rolls back and reports it.
type CrawlTx struct {
	db      *session
	store   *Store
	topicID int64
	orphans []string // files to remove once the transaction is committed

	lastHost struct { // most of a page's links are to one host
		name string
		id   int64
	}
}

// Crawl runs fn in a transaction. It must do nothing slow.
func (s *Store) Crawl(ctx context.Context, topicID int64, fn func(*CrawlTx)) error {
	tx := &CrawlTx{store: s, topicID: topicID}
	if err := s.write(ctx, func(db *session) { tx.db = db; fn(tx) }); err != nil {
		return err
	}
	for _, path := range tx.orphans {
		if err := removeFile(path); err != nil {
			return err
		}
	}
	return nil
}

// ReadCrawl is Crawl for queries alone. It holds up no writer, so it may take long.
func (s *Store) ReadCrawl(ctx context.Context, topic schema.TopicID, fn func(*CrawlTx)) error {
	return withSession(ctx, s.readers, func(db *session) { fn(&CrawlTx{db: db, store: s, topicID: int64(topic)}) })
}

// Failed reports whether a statement has failed, so that loops can end.
func (tx *CrawlTx) Failed() bool { return tx.db.err != nil }

// DatabaseBytes returns the size of the database.
func (tx *CrawlTx) DatabaseBytes() int64 { return databaseBytes(tx.db) }
