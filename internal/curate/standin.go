package curate

import (
	"cmp"
	"context"
	"image"

	"bowerbird/features"
)

// StoredDescriptor is Descriptor, except that one which the collection has used
// is returned even if its model is not installed. Its stored vectors then still
// serve, and whatever needs a new one fails with the reason in Missing.
func (c *Curator) StoredDescriptor(ctx context.Context, name string) (Descriptor, error) {
	d, missing := c.Descriptor(ctx, name)
	if missing == nil {
		return d, nil
	}
	id, err := c.store.NewestDescriptorID(ctx, name)
	if err != nil || id == 0 {
		return Descriptor{}, cmp.Or(err, missing)
	}
	return Descriptor{Descriptor: standIn{name, missing}, ID: id, Missing: missing, store: c.store}, nil
}

type standIn struct {
	name    string
	missing error
}

func (s standIn) Name() string           { return s.name }
func (standIn) Version() string          { return "" }
func (standIn) Blocks() []features.Block { return nil }
func (standIn) MinSide() int             { return 0 }

func (s standIn) Describe(context.Context, *image.NRGBA) ([]float32, error) { return nil, s.missing }
