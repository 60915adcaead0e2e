package crawler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"bowerbird/internal/curate"
	"bowerbird/store"
)

const (
	// tick is how often the crawl reports, and looks for other processes' changes.
	tick = 250 * time.Millisecond
	// patience is how long a crawl waits for retries when there is nothing else to do.
	patience = 30 * time.Second
	// linger is how long an ended visit waits for others, to be committed with them.
	linger = 4 * time.Millisecond
)

// run coordinates until there is a reason to stop, and then tidies up.
func (c *crawl) run(parent context.Context) error {
	ctx, cancel := context.WithCancelCause(parent)
	if c.MaxTime > 0 {
		timer := time.AfterFunc(time.Until(c.began.Add(c.MaxTime)), func() { cancel(stopped(TimeBudget)) })
		defer timer.Stop()
	}
	keeperDone := make(chan struct{})
	go func() {
		defer close(keeperDone)
		cancel(c.keeper.run(ctx))
	}()
	cancel(c.coordinate(ctx))
	<-keeperDone

	err := context.Cause(ctx)
	if stop, ok := errors.AsType[stopped](err); ok {
		c.progress.Stop, err = Stop(stop), nil
	} else if parent.Err() != nil {
		c.progress.Stop, err = Interrupted, nil
	}
	if c.progress.Stop == DiskFull {
		err = errDiskFull
	}
	return errors.Join(err, c.close(context.WithoutCancel(ctx)))
}

// stopped carries the reason for an orderly end through the paths of errors.
type stopped Stop

func (s stopped) Error() string { return string(s) }

func (c *crawl) coordinate(ctx context.Context) error {
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	var lastTick time.Time
	for ctx.Err() == nil {
		ended, err := c.await(ctx, alarm)
		if err != nil {
			return err
		}
		if c.now = time.Now(); c.now.Sub(lastTick) >= tick {
			lastTick = c.now
			err = c.tick(ctx)
		}
		// What has been fetched is recorded even when the run is about to stop.
		if err := errors.Join(c.turn(ctx, ended, err == nil), err); err != nil {
			return err
		}
		if c.drained() {
			if err := c.wrapUp(ctx); err != nil {
				return err
			}
			alarm.Reset(0)
			continue
		}
		alarm.Reset(c.sleep(lastTick.Add(tick)))
	}
	return ctx.Err()
}

// await returns the visits that have ended, once there is anything to do.
func (c *crawl) await(ctx context.Context, alarm *time.Timer) (ended []*task, err error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.keeper.rescored:
		return nil, c.relearn(ctx)
	case <-alarm.C:
	case t := <-c.done:
		ended = append(ended, t)
	}
	// A commit costs as much as several visits' rows, so give others a moment to join it.
	alarm.Reset(linger)
	for len(ended) > 0 && 2*len(ended) < len(c.inFlight) || len(c.done) > 0 {
		select {
		case t := <-c.done:
			ended = append(ended, t)
		case <-alarm.C:
			return ended, nil
		}
	}
	return ended, nil
}

// turn records ended visits and claims new ones in one transaction, and starts
// them once the claims are committed.
func (c *crawl) turn(ctx context.Context, ended []*task, goOn bool) error {
	var claimed []*task
	var faults []error
	err := c.store.Crawl(context.WithoutCancel(ctx), c.topic.ID, func(tx *store.CrawlTx) {
		for _, t := range ended {
			if t.err == nil {
				c.record(tx, t)
			}
			faults = append(faults, t.err)
		}
		c.settle(tx)
		if faults = append(faults, c.disk.check(c.MaxDisk)); goOn && errors.Join(faults...) == nil {
			claimed = c.claim(tx)
		}
	})
	if err != nil {
		return fmt.Errorf("record the crawl: %w", err)
	}
	for _, t := range claimed {
		go c.perform(ctx, c.visitor, t)
	}
	return cmp.Or(faults...)
}

// sleep returns the time until the coordinator has work, if no visit ends first.
func (c *crawl) sleep(nextTick time.Time) time.Duration {
	if c.unfinished {
		return 0
	}
	// With every slot taken the frontier is not consulted, so its alarm is past.
	if wake, ok := c.frontier.Wake(); ok && wake.After(c.now) && wake.Before(nextTick) {
		return time.Until(wake)
	}
	return time.Until(nextTick)
}

// drained reports whether nothing is in flight or worth waiting for.
func (c *crawl) drained() bool {
	horizon := c.now.Add(patience)
	if deadline := c.began.Add(c.MaxTime); deadline.After(horizon) {
		horizon = deadline
	}
	return len(c.inFlight) == 0 && !c.unfinished && !c.frontier.WorkBy(horizon)
}

// wrapUp ends a drained run, unless a last fit of the topic gives it more to do.
func (c *crawl) wrapUp(ctx context.Context) error {
	if c.pending.count() > 0 { // their pictures are not for this run
		c.pending.giveUp()
		return nil
	}
	if err := c.keeper.refresh(ctx, curate.AtRest); err != nil {
		return err
	}
	if len(c.keeper.rescored) > 0 {
		<-c.keeper.rescored
		return c.relearn(ctx)
	}
	if queued, err := c.queueOriginals(ctx); queued || err != nil {
		return err
	}
	if queued, err := c.shortenPaths(ctx); queued || err != nil {
		return err
	}
	_, retriesLeft := c.frontier.Wake()
	switch {
	case c.imagesSpent():
		return stopped(ImageBudget)
	case c.pagesSpent() && c.progress.Waiting > 0:
		return stopped(PageBudget)
	case retriesLeft:
		return stopped(RetriesLeft)
	default:
		return stopped(Exhausted)
	}
}

// close takes back the claims of the visits that were abandoned, and publishes the outcome.
func (c *crawl) close(ctx context.Context) error {
	c.now = time.Now()
	err := c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		for t := range c.inFlight {
			if t.robots == nil {
				tx.Release(t.entry.ID)
			}
		}
		if c.progress.Stop == ImageBudget || c.progress.Stop == TimeBudget || c.progress.Stop == DiskBudget {
			tx.KeepModel() // a refit would accept pictures whose files can no longer be fetched
		}
		tx.SaveProgress(c.runID, c.snapshot(), c.now)
	})
	if err != nil || c.progress.Stop == "" || c.progress.Stop == Interrupted || c.mode != crawling {
		return err
	}
	return c.checkSeeds(ctx)
}
