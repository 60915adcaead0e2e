package curate

import (
	"context"
	"errors"
	"fmt"
	"os"

	"bowerbird/features"
	"bowerbird/store"
)

// Embed gives the descriptor's vector to every picture that has an original or a thumbnail.
func (c *Curator) Embed(ctx context.Context, d Descriptor) error {
	const slice = 64
	for done, total := 0, 0; ; {
		ids, through, err := c.store.Unembedded(ctx, d.ID, slice)
		if err != nil || through == 0 {
			return err
		}
		if c.Embedding != nil && len(ids) > 0 {
			if done+len(ids) > total { // at first, and when a crawl has added more
				left, err := c.store.CountUnembedded(ctx, d.ID)
				if err != nil {
					return err
				}
				total = done + left
			}
			c.Embedding(d.Name(), done, total)
		}
		if err := c.embedSlice(ctx, d, ids, through); err != nil {
			return err
		}
		done += len(ids)
	}
}

func (c *Curator) embedSlice(ctx context.Context, d Descriptor, ids []int64, through int64) error {
	records, err := c.store.Records(ctx, 0, ids)
	if err != nil {
		return err
	}
	vectors, err := inParallel(ctx, records, func(r store.Record) (store.Vector, error) {
		picture, err := c.Reanalyze(ctx, r, d)
		if rejected(err) || errors.Is(err, store.ErrNotFound) {
			err = nil // Its pixels are lost, or it was just deleted. That must not stop the others.
		}
		return store.Vector{ImageID: r.ID, Values: picture.Vector}, err
	})
	if err != nil {
		return err
	}
	return c.store.SaveVectors(ctx, d.ID, vectors, through)
}

// Analyze is features.Analyze for a person's file. If the collection has the
// vector of those bytes it takes that, and spares the costly step.
func (d Descriptor) Analyze(ctx context.Context, data []byte) (features.Picture, error) {
	stored, err := d.store.VectorOf(ctx, d.ID, store.DigestOf(data))
	if err != nil {
		return features.Picture{}, err
	}
	if stored == nil {
		return features.Analyze(ctx, data, features.Options{Descriptor: d.Descriptor})
	}
	picture, err := features.Analyze(ctx, data, features.Options{})
	picture.Vector = stored
	return picture, err
}

// Reanalyze analyses a stored picture: its original or, if that is not kept or
// no longer readable, its thumbnail.
func (c *Curator) Reanalyze(ctx context.Context, r store.Record, d Descriptor) (features.Picture, error) {
	options := features.Options{Descriptor: d.Descriptor}
	if data, err := os.ReadFile(r.File); err == nil {
		picture, err := features.Analyze(ctx, data, options)
		if !rejected(err) {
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
