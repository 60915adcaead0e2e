package crawler

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"bowerbird/crawler/internal/queue"
	"bowerbird/crawler/internal/queue/frontier"
	"bowerbird/store"
)

const (
	// tickInterval is how often the crawl reports, and looks for other processes' changes.
	tickInterval = 250 * time.Millisecond
	// idleInterval is how soon an idle crawl goes on with reordering its frontier.
	idleInterval = 15 * time.Millisecond
	// patience is how long a crawl waits for retries when there is nothing else to do.
	patience = 30 * time.Second
	// linger is how long an ended visit waits for others, to be committed with them.
	linger = 20 * time.Millisecond
)

// loop claims, dispatches and records until it has a reason to stop, which it returns.
func (c *crawl) loop(ctx context.Context) error {
	for nextTick, wake := time.Now(), time.Now(); ; {
		ended, stop := c.await(ctx, wake)
		if stop == nil && !time.Now().Before(nextTick) {
			nextTick, stop = time.Now().Add(tickInterval), c.tick(ctx)
		}
		// What has been fetched is recorded even when the run is about to stop.
		more, err := c.turn(ctx, ended, stop == nil)
		err = cmp.Or(err, stop, c.workOnBacklog())
		if err == nil && !more && c.drained() {
			more, err = true, c.wrapUp(ctx)
		}
		if err != nil {
			return err
		}
		wake = c.nextWake(nextTick)
		if more {
			wake = time.Now()
		}
	}
}

// await returns the visits that have ended, once there is anything to do.
func (c *crawl) await(ctx context.Context, wake time.Time) (ended []*task, err error) {
	rescored := c.scores.Rescored()
	if c.review != nil || time.Now().Before(c.rested) {
		rescored = nil
	}
	select {
	case <-ctx.Done():
	case <-time.After(time.Until(wake)):
	case <-rescored:
		c.startReview(ctx)
	case <-c.review.ended():
		err = c.finishReview(ctx)
	case q := <-c.renders.asked:
		c.renders.open = append(c.renders.open, q)
	case t := <-c.visits.done:
		ended = c.visits.gather(t, linger)
	}
	return ended, cmp.Or(ctx.Err(), err)
}

// turn records ended visits and claims new ones in one transaction, and starts them
// once the claims are committed. It reports whether it was cut short.
func (c *crawl) turn(ctx context.Context, ended []*task, goOn bool) (more bool, fault error) {
	var claimed []*task
	err := c.write(context.WithoutCancel(ctx), func(tx *store.CrawlTx) {
		for _, t := range ended {
			if t.err == nil {
				c.record(tx, t)
			}
			fault = cmp.Or(fault, t.err)
		}
		c.ranker.Settle(tx)
		if len(ended) == 0 {
			c.ranker.CatchUp(tx)
		}
		fault = cmp.Or(fault, c.disk.check(c.budget.Bytes, c.options.MaxDisk))
		if goOn && fault == nil {
			now := time.Now()
			c.answerRenders(tx, now)
			claimed, more = c.claim(tx, now)
		}
	})
	if err != nil {
		return false, fmt.Errorf("record the crawl: %w", err)
	}
	for _, t := range claimed {
		c.visits.start(ctx, t, c.visits.visitor)
	}
	return more, fault
}

// record takes in a visit, and lets its host be asked again.
func (c *crawl) record(tx *store.CrawlTx, t *task) {
	c.visits.remove(t)
	if c.endRender(tx, t) { // its host was released when the page came in
		c.recorder.Record(tx, &t.Visit)
		return
	}
	setback := queue.SetbackOf(t.Result, t.EndedAt)
	reply := frontier.Reply{At: t.EndedAt, Trouble: setback.HostTrouble, RetryAfter: setback.RetryAfter, Repeated: t.Entry.Attempts > 0}
	if t.robots != nil {
		reply.Trouble = t.robots.Take(t.Result, t.EndedAt)
		c.recorder.Sitemaps(tx, t.Entry.URL, t.robots)
	} else {
		c.recorder.Record(tx, &t.Visit)
	}
	reply.Delay = c.gate.Delay(t.Entry.URL)
	c.queue.Release(tx, t.Entry.HostID, reply)
	if t.lenderID != 0 {
		reply.Delay = c.gate.Delay(t.Job.URL)
		c.queue.Release(tx, t.lenderID, reply)
	}
}

// nextWake returns when the coordinator has work, if no visit ends first.
func (c *crawl) nextWake(nextTick time.Time) time.Time {
	wakes := []time.Time{nextTick}
	if c.ranker.Behind() {
		wakes = append(wakes, time.Now().Add(idleInterval))
	}
	if !c.renders.wake.IsZero() {
		wakes = append(wakes, c.renders.wake)
	}
	// With every slot taken the frontier is not consulted, so its alarm is past.
	if wake, ok := c.queue.Hosts.Wake(); ok && c.visits.hasRoom() {
		wakes = append(wakes, wake)
	}
	return slices.MinFunc(wakes, time.Time.Compare)
}

// drained reports whether nothing is in flight, unjudged or worth waiting for.
func (c *crawl) drained() bool {
	horizon := time.Now().Add(patience)
	if deadline := c.began.Add(c.options.MaxTime); deadline.After(horizon) {
		horizon = deadline
	}
	return len(c.visits.inFlight) == 0 && c.review == nil && c.budget.Backlog.Pictures == 0 && !c.queue.Hosts.WorkBy(horizon)
}
