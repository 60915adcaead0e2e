package pixels

import (
	"image"
	"sync"
)

// maxPooledBytes covers a picture decoded for a thumbnail. Larger ones are too
// rare to be worth keeping.
const maxPooledBytes = 4 << 20

// A Pool recycles scratch pictures of about one size. The zero value is ready.
type Pool struct{ free sync.Pool }

// Get returns a picture with arbitrary contents.
func (p *Pool) Get(size image.Point) *image.NRGBA {
	bounds, length := image.Rectangle{Max: size}, 4*size.X*size.Y
	m, ok := p.free.Get().(*image.NRGBA)
	if !ok || cap(m.Pix) < length {
		return image.NewNRGBA(bounds)
	}
	*m = image.NRGBA{Pix: m.Pix[:length], Stride: 4 * size.X, Rect: bounds}
	return m
}

// Put takes back a picture that nothing refers to any more.
func (p *Pool) Put(m *image.NRGBA) {
	if cap(m.Pix) <= maxPooledBytes {
		p.free.Put(m)
	}
}
