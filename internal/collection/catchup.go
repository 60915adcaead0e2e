package collection

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"
	"time"

	"bowerbird/internal/background"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// By how much a collection must have grown for a topic to be fitted again.
const (
	whileCrawling = 2.0 // the crawl will soon outgrow the fit anyway
	atRest        = 1.2 // for results that a person is about to see
)

// patience is how long a page waits for a refit before it shows the last one.
const patience = 2 * time.Second

// A topicState is what a process keeps about one topic.
type topicState struct {
	scoring     *background.Loop[*curate.Scorer]
	describing  *background.Loop[struct{}]
	summarizing *background.Loop[Standing]
	standing    atomic.Pointer[Standing]
	outdated    atomic.Bool // the standing is, whatever its stamp says
	subscriber  atomic.Pointer[Subscription]

	stopDescribing atomic.Pointer[context.CancelFunc]
	unscored       atomic.Bool // a vector may be, though their number has not changed
	scored         scoredWith  // belongs to the scoring loop
}

// scoredWith is a model's version, and the number of vectors that it has been through.
type scoredWith struct{ version, described int64 }

func (c *Collection) state(t store.Topic) *topicState {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.topics[t.ID]
	if s == nil {
		s = &topicState{}
		s.scoring = background.NewLoop(c.group, func(ctx context.Context) (*curate.Scorer, error) { return c.score(ctx, t, s) })
		s.describing = background.NewLoop(c.group, func(ctx context.Context) (struct{}, error) { return struct{}{}, c.describe(ctx, t, s) })
		s.summarizing = background.NewLoop(c.group, func(ctx context.Context) (Standing, error) { return c.summarize(ctx, t, s) })
		c.topics[t.ID] = s
	}
	return s
}

// TopicChanged has a topic catch up with its labels and settings, in the background.
func (c *Collection) TopicChanged(t store.Topic) {
	s := c.state(t)
	s.outdated.Store(true)
	s.scoring.Request()
	s.describing.Request()
}

// CrawlEnded has the pictures described that were added while the topic's crawl had the model.
func (c *Collection) CrawlEnded(t store.Topic) { c.state(t).describing.Request() }

// CatchUp waits until a topic's model and all its scores are up to date. What a
// costly descriptor has yet to judge is left to the topic's crawl, if one is running,
// and what that has skipped stays so unless the topic has changed.
func (c *Collection) CatchUp(ctx context.Context, name string) (*curate.Scorer, error) {
	t, err := c.Topic(ctx, name)
	if err != nil {
		return nil, err
	}
	if _, err := c.state(t).describing.Request().Wait(ctx); err != nil {
		return nil, err
	}
	return c.Scorer(ctx, t)
}

// Scorer is CatchUp without the pictures that a costly descriptor has yet to describe.
func (c *Collection) Scorer(ctx context.Context, t store.Topic) (*curate.Scorer, error) {
	return c.state(t).scoring.Request().Wait(ctx)
}

// Refresh is Scorer for figures that are worth showing even if they are behind:
// it waits only a little, and leaves a failure to whoever needs the model.
func (c *Collection) Refresh(ctx context.Context, topics ...store.Topic) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for _, t := range topics {
		_, _ = c.Scorer(ctx, t)
	}
}

// score is the one place where a topic is refitted and rescored.
func (c *Collection) score(ctx context.Context, t store.Topic, state *topicState) (*curate.Scorer, error) {
	subscriber := state.subscriber.Load()
	crawling, err := c.crawled(t, state)
	if err != nil {
		return nil, err
	}
	scorer, err := c.Curator.Scorer(ctx, t.Name, refitGrowth(subscriber, crawling))
	if err != nil {
		return nil, err
	}
	if _, err := c.Curator.CheckSkips(ctx, scorer); err != nil {
		return nil, err
	}
	if err := c.rescore(ctx, scorer, state, subscriber.adopt(scorer)); err != nil {
		return nil, err
	}
	if subscriber == nil && crawling { // the crawl counts the files that it stores
		return scorer, nil
	}
	settled, err := c.SettleBacklog(ctx, schema.TopicID(t.ID))
	return scorer, cmp.Or(err, subscriber.settled(ctx, settled))
}

func (c *Collection) rescore(ctx context.Context, scorer *curate.Scorer, state *topicState, notify func()) error {
	defer notify()
	described, err := c.CountDescribed(ctx, schema.DescriptorID(scorer.Descriptor.ID))
	now := scoredWith{scorer.Version, described}
	// With gaps among the vectors, even finding that none is unscored takes a scan.
	unchanged := !state.unscored.Swap(false) && now == state.scored
	if err != nil || unchanged && scorer.Descriptor.Costly() && state.subscriber.Load() != nil {
		return err
	}
	// The newest pictures are scored first, and they are the ones that steer: in a
	// large collection the crawl can turn long before the rest are done.
	const enoughToSteer = 5000
	err = c.Curator.Rescore(ctx, scorer, func(done int) {
		if done == enoughToSteer {
			notify()
		}
	})
	if err == nil {
		state.scored = now
	}
	return err
}

// crawled reports whether any process is crawling the topic.
func (c *Collection) crawled(t store.Topic, state *topicState) (bool, error) {
	if state.subscriber.Load() != nil {
		return true, nil
	}
	return c.Crawling(t.ID)
}

// refitGrowth leaves it to a running crawl, in whichever process, to say when
// growth calls for a refit: it has a budget to keep, and files to fetch.
func refitGrowth(subscriber *Subscription, crawling bool) float64 {
	switch {
	case subscriber != nil:
		return subscriber.refitGrowth()
	case crawling:
		return math.Inf(1)
	}
	return atRest
}
