package store

import (
	"context"

	"bowerbird/internal/schema"
)

// A Seed is a URL that a topic's crawl starts from.
type Seed struct {
	URL   string
	Typed bool // by a person; otherwise it was found, or a seed redirected to it
	Found schema.Discovery
}

// AddSeeds adds canonical URLs to a topic's seeds and returns how many were
// new. A running crawl picks them up.
func (s *Store) AddSeeds(ctx context.Context, topicID int64, urls []string) (added int, err error) {
	err = s.changeSteering(ctx, topicID, func(db *session) {
		for _, url := range urls {
			added += int(db.exec(`INSERT INTO seeds VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET typed = 1 WHERE typed != 1`, topicID, url))
		}
	})
	return added, err
}

// RemoveSeeds removes URLs from a topic's seeds and returns how many there were.
func (s *Store) RemoveSeeds(ctx context.Context, topicID int64, urls []string) (removed int, err error) {
	err = s.changeSteering(ctx, topicID, func(db *session) {
		removed = int(db.exec(`DELETE FROM seeds WHERE topic_id = ? AND url IN (SELECT value FROM json_each(?))`, topicID, jsonArray(urls)))
	})
	return removed, err
}

// Seeds returns a topic's seeds in the order in which they were added.
func (s *Store) Seeds(ctx context.Context, topicID int64) ([]Seed, error) {
	return read(ctx, s, func(db *session) []Seed {
		return all(db, func(s *Seed) []any { return []any{&s.URL, &s.Typed, &s.Found} },
			`SELECT url, typed = 1, iif(typed = 1, 0, typed) FROM seeds WHERE topic_id = ? ORDER BY rowid`, topicID)
	})
}

// SaveSeedRedirect remembers where a seed led, which is part of the crawl's scope.
func (tx *CrawlTx) SaveSeedRedirect(url string) {
	tx.db.exec(`INSERT INTO seeds VALUES (?, ?, 0) ON CONFLICT DO NOTHING`, tx.topicID, url)
}

// SaveFoundSeed adds a seed that a search has found, and reports whether it is new.
// A running crawl picks it up.
func (tx *CrawlTx) SaveFoundSeed(url string, how schema.Discovery) bool {
	known := value[bool](tx.db, `SELECT EXISTS (SELECT 1 FROM seeds WHERE topic_id = ? AND url = ? AND typed != 0)`, tx.topicID, url)
	tx.db.exec(`INSERT INTO seeds VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET typed = max(typed, ?3) WHERE typed != 1`, tx.topicID, url, int(how))
	raiseSteering(tx.db, tx.topicID)
	return !known
}

// changeSteering makes a change that a running crawl must notice.
func (s *Store) changeSteering(ctx context.Context, topicID int64, change func(*session)) error {
	return s.writeDurably(ctx, func(db *session) {
		change(db)
		raiseSteering(db, topicID)
	})
}

func raiseSteering(db *session, topicID int64) {
	db.exec(`UPDATE topics SET steering_revision = steering_revision + 1 WHERE id = ?`, topicID)
}
