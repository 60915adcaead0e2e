package store

import "context"

// SearchModel returns one of search's fitted models and its stamp, which is 0 if
// there is none. It leaves out the data if the caller already has that stamp.
func (s *Store) SearchModel(ctx context.Context, name string, have int64) (stamp int64, data []byte, err error) {
	err = withSession(ctx, s.readers, func(db *session) {
		one(db, func(*struct{}) []any { return []any{&stamp, &data} },
			`SELECT stamp, CASE WHEN stamp != ? THEN data END FROM search_models WHERE name = ?`, have, name)
	})
	return stamp, data, err
}

// SaveSearchModel replaces one of search's fitted models.
func (s *Store) SaveSearchModel(ctx context.Context, name string, data []byte) error {
	return s.write(ctx, func(db *session) {
		db.exec(`INSERT OR REPLACE INTO search_models VALUES (?, random() | 1, ?)`, name, data)
	})
}
