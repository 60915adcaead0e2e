package store

import (
	"context"
	"time"
)

// A Click is a searcher's opening of a hit.
type Click struct {
	ImageID  int64
	Position int // in the results, from 1
}

// SaveClick records a click on a listed picture, under a query's normal form.
func (s *Store) SaveClick(ctx context.Context, query string, c Click) error {
	return s.write(ctx, func(db *session) {
		if db.exec(`INSERT INTO clicks SELECT ?, id, ?, ? FROM images WHERE id = ? AND state = 'listed'`,
			query, c.Position, time.Now().UnixMilli(), c.ImageID) == 0 {
			db.fail(noPicture(c.ImageID))
		}
	})
}

// Clicks returns the latest thousand clicks for a query.
func (s *Store) Clicks(ctx context.Context, query string) ([]Click, error) {
	return read(ctx, s, func(db *session) []Click {
		return all(db, func(c *Click) []any { return []any{&c.ImageID, &c.Position} },
			`SELECT image_id, position FROM clicks WHERE query = ? ORDER BY clicked_at DESC LIMIT 1000`,
			query)
	})
}
