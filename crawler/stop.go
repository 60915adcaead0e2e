package crawler

import (
	"cmp"
	"context"
	"errors"
	"time"

	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// stopped carries the reason for an orderly end through the paths of errors.
type stopped Stop

func (s stopped) Error() string { return string(s) }

// run does the plan's work until there is a reason to stop, and then tidies up.
func (c *crawl) run(parent context.Context) (Progress, error) {
	ctx, cancel := context.WithCancelCause(parent)
	if c.options.MaxTime > 0 {
		timer := time.AfterFunc(time.Until(c.began.Add(c.options.MaxTime)), func() { cancel(stopped(TimeBudget)) })
		defer timer.Stop()
	}
	cancel(c.plan.work(ctx, c))
	c.visits.running.Wait()
	c.review.abandon()

	stop, err := stopOf(parent, context.Cause(ctx))
	progress, closeErr := c.close(context.WithoutCancel(ctx), stop)
	if err = errors.Join(err, closeErr); err == nil && c.plan.seeds && stop != Interrupted {
		err = c.checkSeeds(parent)
	}
	return progress, err
}

func stopOf(parent context.Context, cause error) (Stop, error) {
	stop, orderly := errors.AsType[stopped](cause)
	switch {
	case Stop(stop) == DiskFull:
		return DiskFull, errors.New("the disk is nearly full: free some space, then run the same command")
	case orderly:
		return Stop(stop), nil
	case parent.Err() != nil:
		return Interrupted, nil //nolint:nilerr // being asked to stop is no failure
	}
	return "", cause
}

// wrapUp ends a drained run, unless a last fit of the topic gives it more to do.
func (c *crawl) wrapUp(ctx context.Context) error {
	if c.ranker.Pending() > 0 { // their pictures are not for this run
		c.ranker.GiveUp()
		return nil
	}
	rescored, err := c.scores.Settle(ctx)
	if err != nil {
		return err
	}
	reopened, err := c.reconsiderSkips(ctx)
	if err != nil {
		return err
	}
	if rescored || reopened {
		return c.reviewNow(ctx)
	}
	if queued, err := c.queueLeftovers(ctx); queued || err != nil {
		return err
	}
	_, retriesLeft := c.queue.Hosts.Wake()
	switch {
	case c.budget.PicturesSpent():
		return stopped(ImageBudget)
	case c.budget.PagesSpent() && c.queue.Counts().Waiting > 0:
		return stopped(PageBudget)
	case retriesLeft:
		return stopped(RetriesLeft)
	default:
		return stopped(Exhausted)
	}
}

// queueLeftovers queues the files that are still missing, and the pages that were
// too deep by the path on which they were found but are not by one found since.
// It reports whether there were any.
func (c *crawl) queueLeftovers(ctx context.Context) (queued bool, err error) {
	missing, err := c.missingOriginals(ctx)
	if err != nil {
		return false, err
	}
	err = c.write(ctx, func(tx *store.CrawlTx) {
		c.queueOriginals(tx, missing)
		depth := c.options.MaxDepth
		shortened := depth != nil && c.leastClass() == schema.Link && tx.ReopenWithinDepth(string(reason.TooDeep), *depth)
		if shortened {
			c.queue.Reload(tx)
		}
		queued = shortened || len(missing) > 0
	})
	return queued, err
}

// close takes back the claims of the visits that were abandoned, and publishes the outcome.
func (c *crawl) close(ctx context.Context, stop Stop) (progress Progress, err error) {
	// From here on, a refit would accept pictures whose files are not fetched.
	c.scores.Hold(true)
	c.closeBacklog(ctx, stop)
	c.collection.Refresh(ctx, c.topic)
	s, topic := c.collection.Store, schema.TopicID(c.topic.ID)
	recount, err := runSteps(ctx, c.budget.RecountBacklog(s, topic), c.budget.Found.Recount(s, topic))
	if err != nil {
		return c.progress(stop), err
	}
	err = c.write(ctx, func(tx *store.CrawlTx) {
		for t := range c.visits.inFlight {
			if t.robots == nil {
				tx.Release(t.Entry.ID)
			}
		}
		recount(tx)
		progress = c.progress(stop)
		tx.KeepModel()
		c.publish(tx, progress)
	})
	if err == nil && progress.Unjudged == 0 {
		err = s.ClearSpool(topic)
	}
	return progress, cmp.Or(err, c.collection.CatchUpCaptions(ctx))
}
