package features

import (
	"context"
	"image"
)

// A Descriptor turns a picture into a raw feature vector. Implementations are
// safe for concurrent use.
type Descriptor interface {
	// Name is the short name by which users select the descriptor.
	Name() string

	// Version changes whenever the same picture would give a different vector.
	// Vectors are comparable only if both name and version are equal.
	Version() string

	// Blocks lists the consecutive parts of the raw vector.
	Blocks() []Block

	// MinSide is the shorter side, in pixels, below which a picture should not
	// be reduced before Describe. Zero means that the thumbnail's pixels (longer
	// side at most 256) are enough.
	MinSide() int

	// Describe returns the raw vector of an upright, opaque picture of any size
	// from 1x1. It does not modify the picture.
	Describe(ctx context.Context, picture *image.NRGBA) ([]float32, error)
}

// A Block is one part of a raw vector, such as a colour histogram. Its total
// variance over assorted pictures should be about 1, as that of a unit-length
// embedding is: [FitSpace] assumes so until it has enough vectors to measure it.
type Block struct {
	Name string
	Size int // number of values

	// Weight is the block's importance relative to the others, once each has
	// been scaled to the same variance.
	Weight float32
}
