package onnx

import (
	"io"
	"strconv"
)

// alignment is a cache line, so that the runtime can compute with constants where they lie.
const alignment = 64

// An externalFile takes a graph's weights. It keeps its first error.
type externalFile struct {
	name string
	w    io.Writer
	size int
	err  error
}

// StoreApart has the Floats and Int8s that follow written to w, which must
// become a file of that name beside the model. The graph then does not hold
// them in memory, and the runtime maps them instead of parsing them.
func (g *Graph) StoreApart(name string, w io.Writer) { g.external = externalFile{name: name, w: w} }

// Err returns the first failure to store a constant apart.
func (g *Graph) Err() error { return g.external.err }

// store returns the fields of a TensorProto that say where its data is.
func (f *externalFile) store(data []byte) message {
	const externalLocation = 1
	f.write(make([]byte, padding(f.size)))
	offset := f.size
	f.write(data)
	return message{}.
		bytes(13, pair("location", f.name)).
		bytes(13, pair("offset", strconv.Itoa(offset))).
		bytes(13, pair("length", strconv.Itoa(len(data)))).
		int(14, externalLocation)
}

func (f *externalFile) write(data []byte) {
	if f.err == nil {
		_, f.err = f.w.Write(data)
		f.size += len(data)
	}
}

func padding(offset int) int { return (alignment - offset%alignment) % alignment }

// Stored gives back the constants that a graph of Floats stored apart, in their order.
type Stored struct {
	r      io.Reader
	offset int
}

// ReadStored reads what was written for [Graph.StoreApart].
func ReadStored(r io.Reader) *Stored { return &Stored{r: r} }

// Next returns the next constant, whose shape the caller must know.
func (s *Stored) Next(shape ...int) ([]byte, error) {
	size := 4 // of a float32
	for _, side := range shape {
		size *= side
	}
	skipped := padding(s.offset)
	data := make([]byte, skipped+size)
	_, err := io.ReadFull(s.r, data)
	s.offset += len(data)
	return data[skipped:], err
}

func pair(key, value string) message { return message{}.text(1, key).text(2, value) }
