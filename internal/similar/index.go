// Package similar finds the pictures that look like given ones, among vectors
// that a features.Space has projected.
//
// Vectors have unit length, so ordering by dot product is ordering by Euclidean
// distance. A ranking depends only on the index, the examples and the filter:
// never on the limit, so pages of results fit together.
package similar

import (
	"fmt"
	"slices"
)

// An Index holds vectors at one byte a value, which moves a dot product by
// about 0.001. Any number of goroutines may read it at once, but Add and
// UnmarshalBinary need it to themselves.
type Index struct {
	ids     []int64 // ascending; an id's position is its row in vectors
	vectors table
}

// NewIndex returns an empty index for vectors of the given length.
func NewIndex(dimensions int) *Index {
	return &Index{vectors: table{width: dimensions}}
}

// Add appends a vector. It panics if the vector has the wrong length or if id
// is not above every id added before.
func (x *Index) Add(id int64, projected []float32) {
	x.mustFit(projected)
	if n := len(x.ids); n > 0 && id <= x.ids[n-1] {
		panic(fmt.Sprintf("similar: id %d added after %d", id, x.ids[n-1]))
	}
	x.ids = append(x.ids, id)
	x.vectors.add(projected)
}

// Len is the number of vectors.
func (x *Index) Len() int { return len(x.ids) }

// LastID is the highest id, or 0 if the index is empty.
func (x *Index) LastID() int64 {
	if len(x.ids) == 0 {
		return 0
	}
	return x.ids[len(x.ids)-1]
}

// Vector returns the vector added under id, as rounded for storage, or nil if
// there is none.
func (x *Index) Vector(id int64) []float32 {
	row, found := slices.BinarySearch(x.ids, id)
	if !found {
		return nil
	}
	return x.vectors.vector(row)
}

func (x *Index) mustFit(vector []float32) {
	if len(vector) != x.vectors.width {
		panic(fmt.Sprintf("similar: vector of %d values in an index of %d", len(vector), x.vectors.width))
	}
}
