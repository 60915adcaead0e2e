package collection

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"bowerbird/internal/background"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A Subscription keeps a crawl's topic current, and tells the crawl of new scores.
// Scorer and Backlog are safe for concurrent use; the other methods are for the crawl's loop.
type Subscription struct {
	collection *Collection
	state      *topicState
	rescored   chan struct{}
	scorer     atomic.Pointer[curate.Scorer]
	backlog    atomic.Pointer[Backlog]
	held       atomic.Bool // growth alone causes no refit
	resting    atomic.Bool // the next refit is for a person to see

	scoring *background.Round[*curate.Scorer]
	chores  []*chore
}

// Subscribe catches a topic up for the crawl that holds its lock. Close the
// subscription, even after an error. Unless it may skip, a costly descriptor also sees what earlier crawls skipped.
func (c *Collection) Subscribe(ctx context.Context, t store.Topic, maySkip bool) (*Subscription, error) {
	s := &Subscription{collection: c, state: c.state(t), rescored: make(chan struct{}, 1), chores: c.crawlChores()}
	s.state.subscriber.Store(s)
	if stop := s.state.stopDescribing.Load(); stop != nil {
		(*stop)()
	}
	if _, err := s.Settle(ctx); err != nil {
		return s, err
	}
	d := s.Scorer().Descriptor
	if d.Missing != nil || !d.Costly() {
		return s, d.Missing
	}
	backlog, err := newBacklog(ctx, s, maySkip)
	s.backlog.Store(backlog)
	return s, err
}

// Backlog returns nil if the topic's descriptor is cheap enough for a visit to run it.
func (s *Subscription) Backlog() *Backlog { return s.backlog.Load() }

// Close says that the crawl has ended.
func (s *Subscription) Close() {
	if b := s.Backlog(); b != nil {
		b.group.Stop()
	}
	s.state.subscriber.Store(nil)
}

// Scorer returns the topic's latest model.
func (s *Subscription) Scorer() *curate.Scorer { return s.scorer.Load() }

// Rescored has a value when stored pictures' verdicts, or the hints that steer, may have changed.
func (s *Subscription) Rescored() <-chan struct{} { return s.rescored }

// Hold says whether only labels, and not growth, may cause a refit.
func (s *Subscription) Hold(held bool) { s.held.Store(held) }

// Poll asks for a round of catching up, with new pictures and with any process's
// labels, unless one is under way. It returns the failure of the last.
func (s *Subscription) Poll() error {
	scored, err := s.scoring.Ended()
	if scored {
		s.scoring = s.state.scoring.Request()
	}
	for _, chore := range s.chores {
		err = errors.Join(err, chore.poll())
	}
	return err
}

// CatchUp is Poll for a crawl that would outrun the model. It reports whether
// there are new scores, in place of Rescored.
func (s *Subscription) CatchUp(ctx context.Context) (rescored bool, err error) {
	_, err = s.state.scoring.Request().Wait(ctx)
	select {
	case <-s.rescored:
		return true, err
	default:
		return false, err
	}
}

// Settle is CatchUp to the model that a person would be shown after the crawl.
func (s *Subscription) Settle(ctx context.Context) (rescored bool, err error) {
	s.resting.Store(true)
	defer s.resting.Store(false)
	return s.CatchUp(ctx)
}

func (s *Subscription) refitGrowth() float64 {
	switch {
	case s.held.Load():
		return math.Inf(1)
	case s.resting.Load():
		return atRest
	}
	return whileCrawling
}

// adopt hands a scorer to the subscriber, if there is one. It returns a function
// that tells it of new scores, if the scorer gives any.
func (s *Subscription) adopt(scorer *curate.Scorer) (notify func()) {
	if s == nil || scorer.SameVerdicts(s.scorer.Swap(scorer)) {
		return func() {}
	}
	return s.notify
}

func (s *Subscription) notify() {
	select {
	case s.rescored <- struct{}{}:
	default:
	}
}

// settled tells the subscriber, if there is one, of pictures that have left its backlog.
func (s *Subscription) settled(ctx context.Context, done schema.Backlog) error {
	if s == nil || s.Backlog() == nil {
		return nil
	}
	b := s.Backlog()
	b.stored.Add(done.Bytes)
	if done.Pictures > 0 {
		s.notify()
		return nil
	}
	// The crawl's own count can run ahead of the store's.
	left, err := s.collection.Backlog(ctx, b.topicID)
	if err == nil && left.Pictures == 0 && b.awaited.Swap(false) {
		s.notify()
	}
	return err
}

func (c *Collection) hasSubscriber() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, state := range c.topics {
		if state.subscriber.Load() != nil {
			return true
		}
	}
	return false
}
