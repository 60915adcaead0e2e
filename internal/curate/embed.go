package curate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"bowerbird/features"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// Embed gives the descriptor's vector to every picture that has an original or a thumbnail.
func (c *Curator) Embed(ctx context.Context, d Descriptor) error {
	slice := 64
	if d.Costly() {
		slice = CostlySlice()
	}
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
		if err := c.EmbedPictures(ctx, d, ids); err != nil {
			return err
		}
		if len(ids) < slice {
			return nil // a crawl's later pictures are for the next call
		}
		done += len(ids)
	}
}

// EmbedUnskipped is Embed without the pictures that a scorer's topic has skipped. It returns how many it took.
func (c *Curator) EmbedUnskipped(ctx context.Context, s *Scorer) (int, error) {
	ids, err := c.store.Unskipped(ctx, s.key(), s.Descriptor.key())
	if err != nil {
		return 0, err
	}
	return len(ids), c.EmbedListed(ctx, s.Descriptor, ids, func(done, total int) {
		if c.Embedding != nil {
			c.Embedding(s.Descriptor.Name(), done, total)
		}
	})
}

// EmbedListed is EmbedPictures for a long list, which it saves in slices.
func (c *Curator) EmbedListed(ctx context.Context, d Descriptor, ids []int64, progress func(done, total int)) error {
	done := 0
	for slice := range slices.Chunk(ids, CostlySlice()) {
		progress(done, len(ids))
		if err := c.EmbedPictures(ctx, d, slice); err != nil {
			return err
		}
		done += len(slice)
	}
	return nil
}

// CostlySlice returns how many pictures keep all cores busy for about a second.
func CostlySlice() int { return 2 * runtime.GOMAXPROCS(0) }

// EmbedPictures gives some pictures the descriptor's vector.
func (c *Curator) EmbedPictures(ctx context.Context, d Descriptor, ids []int64) error {
	if d.Costly() && len(ids) > 0 {
		return c.embedGroups(ctx, d, ids)
	}
	records, err := c.store.Records(ctx, 0, ids)
	if err != nil {
		return err
	}
	vectors, err := inParallel(ctx, records, func(r store.Record) (store.Vector, error) {
		values, _, err := c.embed(ctx, d, r)
		return store.Vector{ImageID: r.ID, Values: values}, err
	})
	if err != nil {
		return err
	}
	return c.store.SaveEmbedded(ctx, d.key(), vectors)
}

// embed returns no values for a picture whose pixels are lost: that must not stop the others.
func (c *Curator) embed(ctx context.Context, d Descriptor, r store.Record) (values []float32, fromThumbnail bool, err error) {
	fromThumbnail, err = c.analyzeStored(ctx, r, func(data []byte) error {
		picture, err := features.Analyze(ctx, data, features.Options{Descriptor: d.Descriptor})
		values = picture.Vector
		return err
	})
	if fromThumbnail && (err == nil || errors.Is(err, errNoPixels)) {
		err = c.store.MarkFromThumbnail(ctx, d.key(), r.ID, err != nil)
	}
	return values, fromThumbnail, err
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

var errNoPixels = errors.New("it has neither a readable original nor a thumbnail")

// analyzeStored passes a picture's original to analyze or, if that is neither kept nor
// spooled, or is no longer sound, its thumbnail.
func (c *Curator) analyzeStored(ctx context.Context, r store.Record, analyze func(data []byte) error) (fromThumbnail bool, err error) {
	if r.File != "" {
		if data, sound := readOriginal(r); sound {
			if err := analyze(data); !rejected(err) {
				return false, err
			}
		}
		c.Log.Warn(fmt.Sprintf("The file of picture %d is missing or damaged, so its thumbnail stands in until `bowerbird check --repair` restores it.", r.ID))
	}
	if data := c.store.Spooled(schema.Digest(r.SHA256)); data != nil {
		return false, analyze(data)
	}
	thumbnail, err := c.store.Thumbnail(ctx, r.ID)
	if err == nil {
		err = analyze(thumbnail)
	}
	if rejected(err) || errors.Is(err, store.ErrNotFound) {
		err = errNoPixels
	}
	return true, err
}

// readOriginal reports whether a picture's file is there and unaltered.
func readOriginal(r store.Record) (data []byte, sound bool) {
	data, err := os.ReadFile(r.File)
	return data, err == nil && store.DigestOf(data) == r.SHA256
}

func rejected(err error) bool {
	_, is := errors.AsType[*features.Rejection](err)
	return is
}
