// Package crawler runs a topic's crawl: it follows the links that lead to the
// topic's pictures, and stores what it finds.
//
// One goroutine, the coordinator, makes every decision. In each turn, a single
// transaction records the visits that have ended and claims the next ones, so the
// process may die at any moment and lose only the requests in flight. Visits run
// in goroutines of their own and decide nothing.
package crawler

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"bowerbird/crawler/internal/gate"
	"bowerbird/crawler/internal/queue"
	"bowerbird/crawler/internal/rank"
	"bowerbird/crawler/internal/record"
	"bowerbird/crawler/internal/trap"
	"bowerbird/internal/collection"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A plan is the job of a run: to crawl, import or recheck.
type plan struct {
	least schema.Class // lower classes of work are left to another run
	seeds bool         // it starts from the topic's seeds
	work  func(context.Context, *crawl) error
}

// A crawl holds the parts of one run. Each owns its state.
type crawl struct {
	options    Options
	plan       plan
	collection *collection.Collection
	scores     *collection.Subscription
	backlog    *collection.Backlog // nil unless the topic's descriptor is costly
	topic      store.Topic
	runID      int64
	began      time.Time

	gate     *gate.Gate
	budget   *gate.Budget
	queue    *queue.Queue
	ranker   *rank.Ranker
	recorder *record.Recorder
	visits   *dispatcher
	renders  *renders
	review   *review   // nil unless one is under way
	rested   time.Time // when the next review may start
	disk     diskUse
}

// Run crawls a topic until a budget is spent, nothing is left to fetch or ctx
// ends. None of those is an error, and the next Run goes on from there.
func Run(ctx context.Context, s *store.Store, o Options) (Progress, error) {
	p := plan{seeds: true, work: func(ctx context.Context, c *crawl) error { return c.loop(ctx) }}
	if o.RetryFailed {
		p.least = schema.Retry
	}
	return execute(ctx, s, o, p)
}

// Recheck revisits, by a crawl's rules and with conditional requests, a topic's seeds,
// feeds, sitemaps and index pages, and follows what is new on them. Unless the options
// say NewOnly, it also revisits those of its pictures and productive pages that were
// last seen before the given time. A stored picture stays, whatever has become of its URL.
func Recheck(ctx context.Context, s *store.Store, o Options, seenBefore time.Time) (Progress, error) {
	return execute(ctx, s, o, plan{least: schema.Retry, work: func(ctx context.Context, c *crawl) error {
		seeds, err := s.Seeds(ctx, c.topic.ID)
		if err != nil {
			return err
		}
		err = c.write(ctx, func(tx *store.CrawlTx) {
			c.recorder.StartRecheck(tx, seeds)
			if !o.NewOnly {
				tx.ReopenStale(seenBefore, schema.Retry)
			}
			c.queue.Reload(tx)
		})
		if err != nil {
			return err
		}
		return c.loop(ctx)
	}})
}

// execute carries out a plan while it holds the topic's lock.
func execute(ctx context.Context, s *store.Store, o Options, p plan) (_ Progress, err error) {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if o.Collection == nil {
		o.Collection = collection.New(s, collection.Options{Descriptors: o.Descriptors, Log: o.Log})
		defer o.Collection.Stop()
	}
	c, err := newCrawl(ctx, o, p)
	if err != nil {
		return Progress{}, err
	}
	unlock, err := s.LockTopic(ctx, c.topic)
	if err != nil {
		return Progress{}, err
	}
	defer func() { err = errors.Join(err, unlock()) }()

	c.scores, err = c.collection.Subscribe(ctx, c.topic, o.Settings.maySkip())
	defer c.scores.Close()
	if err != nil {
		return Progress{}, err
	}
	c.backlog = c.scores.Backlog()
	if c.backlog != nil {
		c.recorder.Backlog, c.queue.Known = c.backlog, c.recorder.AwaitVerdict
		c.ranker.ReadAnchors(c.backlog)
	}
	if c.visits, err = newDispatcher(ctx, o, c.scores, c.mayRender()); err != nil {
		return Progress{}, err
	}
	defer func() { err = errors.Join(err, c.visits.close()) }()

	if err := c.prepare(ctx); err != nil {
		return Progress{}, err
	}
	return c.run(ctx)
}

func newCrawl(ctx context.Context, o Options, p plan) (*crawl, error) {
	rules, err := o.rules()
	if err != nil {
		return nil, err
	}
	traps := new(trap.Detector)
	c := &crawl{
		options: o, plan: p, collection: o.Collection, began: time.Now(), renders: newRenders(o.Settings.Render),
		gate: gate.New(rules, traps), budget: &gate.Budget{MaxPages: o.MaxPages, MaxPictures: o.MaxImages},
	}
	c.queue = queue.New(c.gate.Admit)
	c.ranker = rank.New(rank.Options{Strategy: o.Settings.Strategy, Traps: traps, Hosts: c.queue.Hosts, Seeds: c.gate})
	c.queue.Done = c.ranker.Done
	c.recorder = record.New(record.Options{
		Queue: c.queue, Gate: c.gate, Budget: c.budget, Ranker: c.ranker, Traps: traps, Log: o.Log,
		MinSide: o.Settings.Junk.MinSide, BulletUses: o.Settings.BulletUses, PlaceholderPaths: o.Settings.PlaceholderPaths,
	})
	c.topic, err = c.collection.Topic(ctx, o.Topic)
	return c, err
}

// write runs fn in a transaction of the topic's crawl.
func (c *crawl) write(ctx context.Context, fn func(*store.CrawlTx)) error {
	return c.collection.Crawl(ctx, c.topic.ID, fn)
}
