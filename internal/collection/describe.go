package collection

import (
	"context"

	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// describe runs a topic's costly descriptor on all pictures that lack its vector and that it
// has not skipped, unless the topic is being crawled: a crawl describes its own, and those first.
func (c *Collection) describe(parent context.Context, t store.Topic, state *topicState) error {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	state.stopDescribing.Store(&stop)
	if crawling, err := c.crawled(t, state); crawling || err != nil {
		return err
	}
	t, err := c.Topic(ctx, t.Name)
	if err == nil {
		err = c.embedAll(ctx, t, state)
	}
	if ctx.Err() != nil { // a crawl has begun, or the process is ending
		return parent.Err()
	}
	return err
}

func (c *Collection) embedAll(ctx context.Context, t store.Topic, state *topicState) error {
	d, err := c.Curator.StoredDescriptor(ctx, t.Descriptor)
	if err != nil || !d.Costly() {
		return err
	}
	grounds, err := c.SkipGrounds(ctx, schema.TopicID(t.ID))
	if err != nil {
		return err
	}
	if grounds != (schema.Grounds{}) {
		return c.embedAroundSkips(ctx, state)
	}
	missing, err := c.CountUnembedded(ctx, d.ID)
	if err != nil {
		return err
	}
	if missing > 0 {
		defer state.scoring.Request()
	}
	return c.Curator.Embed(ctx, d)
}

// embedAroundSkips is embedAll for a topic that has skipped pictures. If its labels or settings have
// changed since, it takes those up that are likely now, until their verdicts make no others so.
func (c *Collection) embedAroundSkips(ctx context.Context, state *topicState) error {
	scorer, err := state.scoring.Request().Wait(ctx)
	if err != nil {
		return err
	}
	changed, err := c.Curator.CheckSkips(ctx, scorer)
	for err == nil {
		var embedded, reopened int
		if embedded, err = c.Curator.EmbedUnskipped(ctx, scorer); err == nil && embedded > 0 {
			scorer, err = state.scoring.Request().Wait(ctx)
		}
		if err != nil || !changed {
			break
		}
		if _, reopened, err = c.reconsider(ctx, scorer, nil); reopened == 0 {
			break
		}
	}
	return err
}

// reconsider fits a skipper, and puts back in the backlog what that would not have skipped.
func (c *Collection) reconsider(ctx context.Context, scorer *curate.Scorer, affinity curate.Affinity) (_ *curate.Skipper, reopened int, _ error) {
	skipper, err := c.Curator.Skipper(ctx, scorer)
	if err == nil {
		reopened, err = c.Curator.Reconsider(ctx, skipper, affinity)
	}
	return skipper, reopened, err
}
