package collection

import (
	"context"
	"fmt"
	"sync/atomic"

	"bowerbird/internal/background"
	"bowerbird/internal/schema"
)

// A skippedDescriber runs a model on the pictures that crawls have kept from it, for searches
// by meaning. It goes on when a search stops waiting, so that the next one covers more.
type skippedDescriber struct {
	collection *Collection
	progress   func(done, total int)
	loop       *background.Loop[struct{}]
	descriptor atomic.Pointer[string] // for the next round
}

func (c *Collection) newSkippedDescriber(progress func(done, total int)) *skippedDescriber {
	s := &skippedDescriber{collection: c, progress: ignoreProgress}
	if progress != nil {
		s.progress = progress
	}
	s.loop = background.NewLoop(c.group, func(ctx context.Context) (struct{}, error) {
		if err := s.round(ctx); err != nil && ctx.Err() == nil {
			c.log.Warn(fmt.Sprintf("The skipped pictures could not be judged: %v", err))
		}
		return struct{}{}, nil
	})
	return s
}

// await returns once the pictures have been described, or that has failed, or ctx ends.
func (s *skippedDescriber) await(ctx context.Context, descriptor string) {
	s.descriptor.Store(&descriptor)
	_, _ = s.loop.Request().Wait(ctx) // the search says what it has not covered
}

func (s *skippedDescriber) round(ctx context.Context) error {
	c := s.collection
	d, err := c.Curator.Descriptor(ctx, *s.descriptor.Load())
	if err != nil {
		return err
	}
	ids, err := c.Skipped(ctx, schema.DescriptorID(d.ID))
	if err != nil || len(ids) == 0 {
		return err
	}
	if err := c.Curator.EmbedListed(ctx, d, ids, s.progress); err != nil {
		return err
	}
	topics, err := c.Topics(ctx)
	for _, t := range topics {
		if t.Descriptor == d.Name() {
			c.Refresh(ctx, t)
		}
	}
	return err
}
