package store

import "context"

// Founders returns, for each group of near-duplicates, the digest of its oldest
// picture. It names the group by content, and stays when more copies arrive or
// that picture is deleted.
func (s *Store) Founders(ctx context.Context, groups []int64) ([]Digest, error) {
	return read(ctx, s, func(db *session) []Digest {
		return column[Digest](db, `SELECT coalesce((SELECT sha256 FROM images WHERE id = wanted.value), wanted.value)
			FROM json_each(?) wanted ORDER BY wanted.key`, jsonArray(groups))
	})
}
