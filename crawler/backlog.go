package crawler

import (
	"cmp"
	"context"
	"time"

	"bowerbird/internal/curate"
	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// Requests wait for a costly descriptor only once it is this far behind.
const maxBacklogPictures, maxBacklogBytes = 20_000, 2 << 30

// lastVerdicts is how long a run whose time is up waits for the rest of its backlog.
const lastVerdicts = 5 * time.Second

// takeUpBacklog counts what earlier runs have left unjudged as this run's finds.
func (c *crawl) takeUpBacklog(ctx context.Context) error {
	ids, err := c.collection.BacklogIDs(ctx, schema.TopicID(c.topic.ID))
	if err != nil {
		return err
	}
	return c.write(ctx, func(tx *store.CrawlTx) {
		for _, id := range ids {
			c.budget.Found.Add(id, tx.Verdict(id))
		}
	})
}

// workOnBacklog keeps the costly descriptor busy, if there is one, and returns its failure.
func (c *crawl) workOnBacklog() error {
	if c.backlog == nil {
		return nil
	}
	c.backlog.Work(c.budget.Backlog.Pictures)
	c.budget.Bytes += c.backlog.TakeStored()
	return c.backlog.Err()
}

// backlogIsFull reports whether one more picture could overrun a limit before those in hand are judged.
func (c *crawl) backlogIsFull() bool {
	waiting, o := c.budget.Backlog, c.options
	if c.backlog == nil || waiting.Pictures == 0 {
		return false
	}
	return waiting.Pictures >= maxBacklogPictures || waiting.Bytes >= maxBacklogBytes ||
		c.budget.MayBeSpent(len(c.visits.inFlight)-c.visits.pages) ||
		c.disk.check(c.budget.Bytes+waiting.Bytes, o.MaxDisk) != nil ||
		o.MaxTime > 0 && time.Since(c.began)+time.Duration(waiting.Pictures)*c.backlog.Pace() >= o.MaxTime
}

// steersBlind reports whether a scarce page would be spent before the verdicts that should choose it.
func (c *crawl) steersBlind() bool {
	left := c.budget.MaxPages - c.budget.Pages
	if c.backlog == nil || c.options.Settings.Strategy == glossary.BreadthFirst || c.queue.Counts().Waiting <= left {
		return false
	}
	return c.budget.Backlog.Pictures > curate.CostlySlice()+left/20 || c.backlog.Reading()
}

// heedReads is the step that follows the ranker's, which knows all that has been read so far.
func (c *crawl) heedReads() step {
	done := c.backlog.Heed()
	return func(context.Context) (func(*store.CrawlTx), error) {
		return func(*store.CrawlTx) { done() }, nil
	}
}

// drainBacklog waits for all verdicts. It is for when nothing is in flight.
func (c *crawl) drainBacklog(ctx context.Context) error {
	for c.budget.Backlog.Pictures > 0 || c.review != nil {
		_, err := c.await(ctx, time.Now().Add(tickInterval))
		if err == nil {
			err = cmp.Or(c.workOnBacklog(), c.tick(ctx))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reconsiderSkips reports whether all that is known by now has put skipped pictures back in the backlog.
func (c *crawl) reconsiderSkips(ctx context.Context) (reopened bool, err error) {
	if c.backlog == nil || c.budget.PicturesSpent() {
		return false, nil
	}
	return c.backlog.Reconsider(ctx)
}

// finishBacklog is drainBacklog for the end of a run that has no loop.
func (c *crawl) finishBacklog(ctx context.Context) error {
	for {
		reopened, err := c.reconsiderSkips(ctx)
		if err != nil || !reopened {
			return err
		}
		if err := c.reviewNow(ctx); err != nil {
			return err
		}
		if err := c.drainBacklog(ctx); err != nil {
			return err
		}
	}
}

// closeBacklog judges the little that a run has left at its deadline.
func (c *crawl) closeBacklog(ctx context.Context, stop Stop) {
	if c.backlog != nil && stop == TimeBudget {
		ctx, cancel := context.WithTimeout(ctx, lastVerdicts)
		defer cancel()
		c.backlog.Finish(ctx)
	}
}
