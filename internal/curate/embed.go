package curate

import (
	"context"
	"errors"
	"fmt"
	"os"

	"bowerbird/features"
	"bowerbird/store"
)

// Embed gives every picture the descriptor's vector.
func (c *Curator) Embed(ctx context.Context, d Descriptor) error {
	const slice = 64
	for {
		ids, through, err := c.store.Unembedded(ctx, d.ID, slice)
		if err != nil || through == 0 {
			return err
		}
		records, err := c.store.Records(ctx, 0, ids)
		if err != nil {
			return err
		}
		vectors, err := inParallel(ctx, records, func(r store.Record) (store.Vector, error) {
			picture, err := c.Reanalyze(ctx, r, d)
			return store.Vector{ImageID: r.ID, Values: picture.Vector}, err
		})
		if err != nil {
			return err
		}
		if err := c.store.SaveVectors(ctx, d.ID, vectors, through); err != nil {
			return err
		}
	}
}

// Reanalyze analyses a stored picture: its original or, if that is not kept or
// no longer readable, its thumbnail.
func (c *Curator) Reanalyze(ctx context.Context, r store.Record, d Descriptor) (features.Picture, error) {
	options := features.Options{Descriptor: d.Descriptor}
	if data, err := os.ReadFile(r.File); err == nil {
		picture, err := features.Analyze(ctx, data, options)
		if _, unreadable := errors.AsType[*features.Rejection](err); !unreadable {
			return picture, err
		}
	}
	thumbnail, err := c.store.Thumbnail(ctx, r.ID)
	if err != nil {
		return features.Picture{}, err
	}
	picture, err := features.Analyze(ctx, thumbnail, options)
	if err != nil {
		return features.Picture{}, fmt.Errorf("describe picture %d: %w", r.ID, err)
	}
	return picture, nil
}
