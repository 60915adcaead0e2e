package collection

import (
	"context"
	"sync"

	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
)

// skipping is a Backlog's means to spare the model the pictures that cheap evidence rules out.
type skipping struct {
	allowed bool

	mu      sync.Mutex      // held while pictures are skipped or put back
	skipper *curate.Skipper // nil until it is first needed
}

// nextSlice returns the most promising pictures that wait, and skips the unlikely ones
// that it meets on the way. So each is decided on as late, and on as much evidence, as can be.
func (b *Backlog) nextSlice(ctx context.Context, scorer *curate.Scorer) ([]int64, error) {
	c := b.subscription.collection
	b.skipping.mu.Lock()
	defer b.skipping.mu.Unlock()
	for {
		ids, err := c.MostPromising(ctx, b.topicID, schema.DescriptorID(scorer.Descriptor.ID), curate.CostlySlice())
		if err != nil || len(ids) == 0 || !b.skipping.allowed {
			return ids, err
		}
		described, err := c.CountDescribed(ctx, schema.DescriptorID(scorer.Descriptor.ID))
		if err == nil && b.skipping.skipper.Outdated(b.subscription.Scorer(), described) {
			err = b.refitSkipper(ctx)
		}
		if err != nil {
			return nil, err
		}
		rest, err := c.Curator.SkipUnlikely(ctx, b.skipping.skipper, ids, b.Affinity)
		if err != nil || len(rest) == len(ids) {
			return rest, err
		}
		b.subscription.notify()
	}
}

// refitSkipper also puts back what the new skipper would not have skipped.
func (b *Backlog) refitSkipper(ctx context.Context) error {
	c := b.subscription.collection
	scorer, err := b.subscription.state.scoring.Request().Wait(ctx) // for the scores of all that is described
	if err != nil {
		return err
	}
	skipper, reopened, err := c.reconsider(ctx, scorer, b.Affinity)
	b.skipping.skipper = skipper
	if reopened > 0 {
		b.subscription.notify()
	}
	return err
}

// Reconsider holds the skipped pictures against all that is known by now, as a crawl
// should before it ends. It reports whether any picture waits for a verdict then.
func (b *Backlog) Reconsider(ctx context.Context) (waiting bool, _ error) {
	c := b.subscription.collection
	b.skipping.mu.Lock()
	defer b.skipping.mu.Unlock()
	grounds, err := c.SkipGrounds(ctx, b.topicID)
	if err == nil && grounds != (schema.Grounds{}) {
		err = b.refitSkipper(ctx)
	}
	if err != nil {
		return false, err
	}
	left, err := c.Backlog(ctx, b.topicID)
	return left.Pictures > 0, err
}
