package collection

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"bowerbird/internal/background"
	"bowerbird/internal/curate"
	"bowerbird/internal/meaning"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// usualPace is what a picture is taken to cost until one has been timed.
const usualPace = 300 * time.Millisecond

// captionsFrom is the length of backlog from which its order is worth reading captions for.
const captionsFrom = 64

// A Backlog runs a topic's costly descriptor beside its crawl: on the stored
// pictures, the most promising first and the unlikely not at all, and on a few of the texts that could steer.
// It is safe for concurrent use.
type Backlog struct {
	subscription *Subscription
	topicID      schema.TopicID
	group        *background.Group
	working      *background.Loop[struct{}]

	guide  atomic.Pointer[curate.Guide]
	reader atomic.Pointer[meaning.Reader] // nil without a description
	about  string                         // what the reader compares with

	skipping skipping

	pace    atomic.Int64 // nanoseconds for each picture
	stored  atomic.Int64 // bytes of spooled originals that were accepted, since last taken
	awaited atomic.Bool  // the crawl must hear when nothing is left
	long    atomic.Bool

	// Slices of texts that have been begun, have ended, and that the crawl's priorities take account of.
	readsBegun, readsEnded, readsHeeded atomic.Int64

	failure atomic.Pointer[error] // the first
}

func newBacklog(ctx context.Context, s *Subscription, maySkip bool) (*Backlog, error) {
	scorer := s.Scorer()
	b := &Backlog{subscription: s, topicID: schema.TopicID(scorer.Topic.ID), group: background.NewGroup(context.Background())}
	b.working = background.NewLoop(b.group, func(ctx context.Context) (struct{}, error) {
		if err := b.work(ctx); err != nil {
			b.failure.CompareAndSwap(nil, &err)
		}
		return struct{}{}, nil
	})
	b.pace.Store(int64(usualPace))
	if b.skipping.allowed = maySkip; !maySkip {
		if err := s.collection.UnskipAll(ctx, b.topicID); err != nil {
			return nil, err
		}
	}
	if err := s.collection.BacklogUnembedded(ctx, b.topicID, schema.DescriptorID(scorer.Descriptor.ID)); err != nil {
		return nil, err
	}
	return b, b.follow(ctx, scorer)
}

// CheapDescriptor returns the descriptor whose vectors Guess takes.
func (b *Backlog) CheapDescriptor() curate.Descriptor { return b.guide.Load().Descriptor }

// Guess returns the probability that a picture will be accepted.
func (b *Backlog) Guess(vector []float32, texts []store.Text) float64 {
	return b.guide.Load().Guess(vector, texts, b.Affinity)
}

// Affinity says how near a text is to the topic's description, from -1 to 1, or 0 if it has not been read.
func (b *Backlog) Affinity(text string) float64 { return b.reader.Load().Affinity(text) }

// OfferAnchor proposes a link's text for reading.
func (b *Backlog) OfferAnchor(text string, priority float64) {
	b.reader.Load().Offer(text, priority, 0)
}

// OfferCaption proposes a waiting picture's text for reading.
func (b *Backlog) OfferCaption(text string, g schema.Guess) {
	if b.long.Load() {
		b.reader.Load().Offer(text, g.Score, g.ImageID)
	}
}

// Reading reports whether texts are about to be read, or have been and are not heeded yet.
func (b *Backlog) Reading() bool {
	return b.reader.Load().Due() || b.readsBegun.Load() > b.readsHeeded.Load()
}

// Heed returns a function to call once priorities have been worked out anew from here.
func (b *Backlog) Heed() (done func()) {
	ended := b.readsEnded.Load()
	return func() { b.readsHeeded.Store(ended) }
}

// Pace returns how long a picture takes.
func (b *Backlog) Pace() time.Duration { return time.Duration(b.pace.Load()) }

// TakeStored returns the bytes of the originals that were stored since the last call.
func (b *Backlog) TakeStored() int64 { return b.stored.Swap(0) }

// Work says how many pictures the crawl knows to be waiting, and has them worked off.
func (b *Backlog) Work(waiting int) {
	b.long.Store(waiting >= captionsFrom)
	if waiting > 0 {
		b.awaited.Store(true)
	}
	if waiting > 0 || b.reader.Load().Due() {
		b.working.Request()
	}
}

// Err returns what has stopped the work, if anything has.
func (b *Backlog) Err() error { return *cmp.Or(b.failure.Load(), new(error)) }

// Finish waits until nothing is left, or ctx ends.
func (b *Backlog) Finish(ctx context.Context) {
	b.reader.Store(nil)
	_, _ = b.working.Request().Wait(ctx) // what is left stays in the store
}

// work goes on until there is nothing to describe or read.
func (b *Backlog) work(ctx context.Context) error {
	for {
		scorer := b.subscription.Scorer()
		if err := b.follow(ctx, scorer); err != nil {
			return err
		}
		described, err := b.describeSlice(ctx, scorer)
		if err != nil {
			return err
		}
		read, err := b.readSlice(ctx)
		if err != nil || !described && !read {
			return err
		}
	}
}

// follow keeps the guide and the reader in step with the topic.
func (b *Backlog) follow(ctx context.Context, scorer *curate.Scorer) error {
	c, last := b.subscription.collection, b.guide.Load()
	if about := scorer.Topic.About; about != b.about {
		reader, err := c.Curator.Reader(ctx, scorer)
		if err != nil {
			return err
		}
		b.about = about
		b.reader.Store(reader)
	}
	guide, err := c.Curator.Guide(ctx, scorer, last)
	if err != nil || guide == last {
		return err
	}
	b.guide.Store(guide)
	waiting, err := c.BacklogIDs(ctx, b.topicID)
	if err != nil {
		return err
	}
	return c.Curator.Reguess(ctx, guide, waiting, b.Affinity)
}

func (b *Backlog) describeSlice(ctx context.Context, scorer *curate.Scorer) (worked bool, _ error) {
	ids, err := b.nextSlice(ctx, scorer)
	c, began := b.subscription.collection, time.Now()
	if err == nil && len(ids) > 0 {
		err = c.Curator.EmbedPictures(ctx, scorer.Descriptor, ids)
	}
	// Even with nothing to describe: what waits may have got its vector elsewhere.
	if len(ids) > 0 || b.awaited.Load() {
		b.subscription.state.unscored.Store(true)
		b.subscription.state.scoring.Request()
	}
	if err != nil || len(ids) == 0 {
		return false, err
	}
	b.pace.Store(int64(7*b.Pace()+time.Since(began)/time.Duration(len(ids))) / 8)
	return true, nil
}

// readSlice reads as many texts as a slice has pictures, which takes a third as long.
func (b *Backlog) readSlice(ctx context.Context) (worked bool, _ error) {
	if !b.reader.Load().Due() {
		return false, nil
	}
	b.readsBegun.Add(1)
	captioned, err := b.reader.Load().Read(ctx, curate.CostlySlice())
	if err == nil {
		err = b.subscription.collection.Curator.Reguess(ctx, b.guide.Load(), captioned, b.Affinity)
	}
	b.readsEnded.Add(1)
	b.subscription.notify()
	return true, err
}
