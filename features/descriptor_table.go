package features

import (
	"context"
	"errors"
	"image"

	"gonum.org/v1/gonum/blas/blas32"
)

// A blockTable defines a descriptor. S is the form in which its blocks share
// the picture.
type blockTable[S any] []blockRow[S]

type blockRow[S any] struct {
	Block

	// spread is the block's standard deviation over assorted photos. Values are
	// divided by it, which gives FitSpace the variance that it assumes when it
	// has few vectors.
	spread float32

	// measure fills out, which is zeroed and has the block's size.
	measure func(source S, out []float32)
}

func (t blockTable[S]) blocks() []Block {
	blocks := make([]Block, len(t))
	for i, row := range t {
		blocks[i] = row.Block
	}
	return blocks
}

func (t blockTable[S]) measure(source S) []float32 {
	vector := make([]float32, totalSize(t.blocks()))
	rest := vector
	for _, row := range t {
		out := rest[:row.Size:row.Size]
		row.measure(source, out)
		blas32.Scal(1/row.spread, asBLAS(out))
		rest = rest[row.Size:]
	}
	return vector
}

func checkDescribable(ctx context.Context, picture *image.NRGBA) error {
	if picture.Rect.Empty() {
		return errors.New("describe: the picture has no pixels")
	}
	return ctx.Err()
}
