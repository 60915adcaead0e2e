package store

import (
	"context"
	"encoding/binary"
	"math"

	"bowerbird/internal/schema"
)

// A Vector is what a descriptor made of a picture.
type Vector struct {
	ImageID int64
	Values  []float32
}

func (v *Vector) fields() []any { return []any{&v.ImageID, (*floats)(&v.Values)} }

// floats scans a blob of little-endian float32 values.
type floats []float32

func (f *floats) Scan(src any) error {
	blob, _ := src.([]byte)
	*f = make(floats, len(blob)/4)
	for i := range *f {
		(*f)[i] = math.Float32frombits(binary.LittleEndian.Uint32(blob[4*i:]))
	}
	return nil
}

// blob is the form that Scan reads.
func (f floats) blob() []byte {
	blob := make([]byte, 0, 4*len(f))
	for _, x := range f {
		blob = binary.LittleEndian.AppendUint32(blob, math.Float32bits(x))
	}
	return blob
}

func saveVector(db *session, descriptorID int64, v Vector) {
	if len(v.Values) > 0 {
		db.exec(`INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)`, descriptorID, v.ImageID, floats(v.Values).blob())
	}
}

// SaveVector stores a picture's vector by a second descriptor.
func (tx *CrawlTx) SaveVector(descriptor schema.DescriptorID, v Vector) {
	saveVector(tx.db, int64(descriptor), v)
}

// lacksVector holds for a picture i that should have a vector of the descriptor ?1, and does not.
const lacksVector = `state IN ('listed', 'example')
	AND NOT EXISTS (SELECT 1 FROM vectors WHERE descriptor_id = ?1 AND image_id = i.id)
	AND NOT EXISTS (SELECT 1 FROM thumbnail_vectors WHERE descriptor_id = ?1 AND image_id = i.id AND unreadable)`

// embedFrom has every descriptor look again for pictures that lack its vector, from an id on.
func embedFrom(db *session, imageID int64) {
	db.exec(`UPDATE descriptors SET embedded_through = min(embedded_through, ?)`, imageID-1)
}

// CountUnembedded returns how many pictures lack the descriptor's vector.
func (s *Store) CountUnembedded(ctx context.Context, descriptorID int64) (int, error) {
	return read(ctx, s, func(db *session) int {
		return value[int](db, `SELECT count(*) FROM images i
			WHERE id > (SELECT embedded_through FROM descriptors WHERE id = ?1) AND `+lacksVector, descriptorID)
	})
}

// Unembedded returns the next pictures that lack the descriptor's vector, and
// the id up to which it looked, to be passed to SaveVectors. That id is 0 when
// there is nothing left to look at.
func (s *Store) Unembedded(ctx context.Context, descriptorID int64, limit int) (ids []int64, through int64, err error) {
	err = withSession(ctx, s.readers, func(db *session) {
		done, last := value[int64](db, `SELECT embedded_through FROM descriptors WHERE id = ?`, descriptorID), lastImageID(db)
		if done >= last {
			return
		}
		ids = column[int64](db, `SELECT id FROM images i WHERE id > ?2 AND id <= ?3 AND `+lacksVector+`
			ORDER BY id LIMIT ?4`, descriptorID, done, last, limit)
		through = last
		if len(ids) == limit {
			through = ids[limit-1]
		}
	})
	return ids, through, err
}

// SaveVectors stores the vectors of the pictures that Unembedded returned.
func (s *Store) SaveVectors(ctx context.Context, descriptorID int64, vectors []Vector, through int64) error {
	return s.write(ctx, func(db *session) {
		for _, v := range vectors {
			saveVector(db, descriptorID, v)
		}
		db.exec(`UPDATE descriptors SET embedded_through = max(embedded_through, ?) WHERE id = ?`, through, descriptorID)
	})
}

// SaveEmbedded stores vectors, in any order, and notes up to which picture none is
// missing. One whose pixels are lost has been marked by MarkFromThumbnail.
func (s *Store) SaveEmbedded(ctx context.Context, descriptor schema.DescriptorID, vectors []Vector) error {
	return s.write(ctx, func(db *session) {
		for _, v := range vectors {
			saveVector(db, int64(descriptor), v)
		}
		db.exec(`UPDATE descriptors SET embedded_through = coalesce((SELECT i.id - 1 FROM images i
				WHERE i.id > embedded_through AND `+lacksVector+` ORDER BY i.id LIMIT 1), ?2) WHERE id = ?1`, descriptor, lastImageID(db))
	})
}

// Vectors returns up to limit vectors of pictures after the given id, in order.
func (s *Store) Vectors(ctx context.Context, descriptorID, after int64, limit int) ([]Vector, error) {
	return read(ctx, s, func(db *session) []Vector {
		return all(db, (*Vector).fields, `SELECT image_id, data FROM vectors
			WHERE descriptor_id = ? AND image_id > ? ORDER BY image_id LIMIT ?`, descriptorID, after, limit)
	})
}

// VectorOf returns the descriptor's vector of a content, or nil if none was made from those bytes.
func (s *Store) VectorOf(ctx context.Context, descriptorID int64, digest Digest) ([]float32, error) {
	return read(ctx, s, func(db *session) []float32 {
		return value[floats](db, `SELECT v.data FROM images i JOIN vectors v ON v.descriptor_id = ? AND v.image_id = i.id
			WHERE i.sha256 = ? AND NOT `+fromThumbnail, descriptorID, digest)
	})
}

// scattered orders ids evenly and repeatably, by Knuth's multiplicative hash.
const scattered = ` * 2654435761 % 4294967296 `

// SampleVectors returns up to limit vectors from all over the collection.
func (s *Store) SampleVectors(ctx context.Context, descriptorID int64, limit int) ([][]float32, error) {
	return read(ctx, s, func(db *session) [][]float32 {
		return vectorValues(db, descriptorID, column[int64](db, `SELECT image_id FROM vectors
			WHERE descriptor_id = ? ORDER BY image_id`+scattered+`LIMIT ?`, descriptorID, limit))
	})
}

func vectorValues(db *session, descriptorID int64, ids []int64) (values [][]float32) {
	for _, v := range vectorsOf(db, descriptorID, ids) {
		values = append(values, v.Values)
	}
	return values
}

// Described reports whether the picture with that digest has the descriptor's vector.
func (s *Store) Described(ctx context.Context, descriptorID int64, digest Digest) (bool, error) {
	return read(ctx, s, func(db *session) bool {
		return value[bool](db, `SELECT 1 FROM images i JOIN vectors v ON v.descriptor_id = ? AND v.image_id = i.id
			WHERE i.sha256 = ?`, descriptorID, string(digest))
	})
}

// VectorsOf returns the descriptor's vectors of those pictures that have one.
func (s *Store) VectorsOf(ctx context.Context, descriptor schema.DescriptorID, imageIDs []int64) ([]Vector, error) {
	return read(ctx, s, func(db *session) []Vector { return vectorsOf(db, int64(descriptor), imageIDs) })
}

func vectorsOf(db *session, descriptorID int64, imageIDs []int64) []Vector {
	return all(db, (*Vector).fields, `SELECT v.image_id, v.data FROM json_each(?) wanted
		CROSS JOIN vectors v ON v.descriptor_id = ? AND v.image_id = wanted.value`, jsonArray(imageIDs), descriptorID)
}

// UnembeddedCopies returns the pictures that lack the descriptor's vector in each
// variant of some pictures, the largest first. An edited copy shows something else.
func (s *Store) UnembeddedCopies(ctx context.Context, descriptor schema.DescriptorID, imageIDs []int64) ([][]int64, error) {
	return read(ctx, s, func(db *session) [][]int64 {
		return all(db, func(ids *[]int64) []any { return []any{fromJSON{ids}} },
			`SELECT json_group_array(i.id ORDER BY width * height DESC, id) FROM images i
			WHERE variant_id IN (SELECT variant_id FROM json_each(?2) wanted CROSS JOIN images ON images.id = wanted.value)
			AND `+lacksVector+` GROUP BY variant_id`, descriptor, jsonArray(imageIDs))
	})
}

// VectorOfCopy returns the descriptor's vector of a picture's largest resized copy that
// has one, or nil if that has a shorter side under leastSide. A vector that was
// made from a stored thumbnail does not count.
func (s *Store) VectorOfCopy(ctx context.Context, descriptor schema.DescriptorID, imageID int64, leastSide int) ([]float32, error) {
	return read(ctx, s, func(db *session) []float32 {
		return value[floats](db, `SELECT v.data FROM images i JOIN vectors v ON v.descriptor_id = ?1 AND v.image_id = i.id
			WHERE i.variant_id = (SELECT variant_id FROM images WHERE id = ?2) AND min(i.width, i.height) >= ?3
			AND NOT `+fromThumbnail+`
			ORDER BY i.width * i.height DESC LIMIT 1`, descriptor, imageID, leastSide)
	})
}
