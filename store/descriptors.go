package store

import (
	"context"

	"bowerbird/internal/schema"
)

// DescriptorID returns the id under which one version of a descriptor keeps its
// vectors, apart from all others.
func (s *Store) DescriptorID(ctx context.Context, name, version string) (int64, error) {
	find := func(db *session) int64 {
		return value[int64](db, `SELECT id FROM descriptors WHERE name = ? AND version = ?`, name, version)
	}
	id, err := read(ctx, s, find)
	if id != 0 || err != nil {
		return id, err
	}
	err = s.write(ctx, func(db *session) {
		db.exec(`INSERT OR IGNORE INTO descriptors (name, version) VALUES (?, ?)`, name, version)
		id = find(db)
	})
	return id, err
}

// NewestDescriptorID returns the id of the last version of a descriptor that the collection has met, or 0.
func (s *Store) NewestDescriptorID(ctx context.Context, name string) (int64, error) {
	return read(ctx, s, func(db *session) int64 {
		return value[int64](db, `SELECT id FROM descriptors WHERE name = ? ORDER BY id DESC LIMIT 1`, name)
	})
}

// A Space is a descriptor's stored PCA basis.
type Space struct {
	Version int64 // 0 before the first fit
	Size    int64 // how many pictures had vectors at the fit
	Data    []byte
}

// Space returns the descriptor's basis, without its data if the caller already
// has that version.
func (s *Store) Space(ctx context.Context, descriptorID, have int64) (Space, error) {
	return read(ctx, s, func(db *session) Space {
		space, _ := one(db, func(s *Space) []any { return []any{&s.Version, &s.Size, &s.Data} },
			`SELECT space_version, space_size, iif(space_version = ?, NULL, space) FROM descriptors WHERE id = ?`,
			have, descriptorID)
		return space
	})
}

// SaveSpace stores the next version of a basis, unless another process was first.
func (s *Store) SaveSpace(ctx context.Context, descriptorID int64, space Space) error {
	return s.write(ctx, func(db *session) {
		db.exec(`UPDATE descriptors SET space_version = ?1, space_size = ?2, space = ?3 WHERE id = ?4 AND space_version = ?1 - 1`,
			space.Version, space.Size, space.Data, descriptorID)
	})
}

// CommonestDescriptor names the descriptor that has described the most pictures, if any has.
func (s *Store) CommonestDescriptor(ctx context.Context) (string, error) {
	return read(ctx, s, func(db *session) string {
		return value[string](db, `SELECT name FROM descriptors d WHERE EXISTS (SELECT 1 FROM vectors WHERE descriptor_id = d.id)
			ORDER BY (SELECT count(*) FROM vectors WHERE descriptor_id = d.id) DESC, id DESC LIMIT 1`)
	})
}

// CountDescribed returns how many pictures have the descriptor's vector, at no cost.
func (s *Store) CountDescribed(ctx context.Context, descriptor schema.DescriptorID) (int64, error) {
	return read(ctx, s, func(db *session) int64 {
		return value[int64](db, `SELECT described FROM vector_counts WHERE descriptor_id = ?`, descriptor)
	})
}
