package crawler

import (
	"context"
	"errors"
	"fmt"

	"bowerbird/store"
)

// tick does the chores that need not follow every visit.
func (c *crawl) tick(ctx context.Context) error {
	before := c.topic
	var err error
	if c.topic, err = c.store.Topic(ctx, before.Name); err != nil {
		c.topic = before
		return err
	}
	switch {
	case c.topic.PauseRequests != before.PauseRequests:
		return stopped(Paused)
	case c.topic.Descriptor != before.Descriptor:
		return fmt.Errorf("the topic's descriptor was changed to %s: run the crawl again to go on with it", c.topic.Descriptor)
	case c.topic.SteeringRevision != before.SteeringRevision:
		if err := c.steer(ctx); err != nil {
			return err
		}
	}
	if c.disk.free, err = c.store.FreeBytes(); err != nil {
		return err
	}
	progress := c.snapshot()
	if c.Progress != nil {
		c.Progress(progress)
	}
	return c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		c.disk.database = tx.DatabaseBytes()
		c.ranker.catchUp(tx)
		tx.SaveProgress(c.runID, progress, c.now)
	})
}

// relearn follows up on new scores: it counts again, fetches the files of
// pictures that are now accepted, and reorders the frontier.
func (c *crawl) relearn(ctx context.Context) (err error) {
	if c.progress.Accepted, err = c.store.Accepted(ctx, c.topic.ID, c.firstImage); err != nil {
		return err
	}
	if _, err := c.queueOriginals(ctx); err != nil {
		return err
	}
	judge := c.keeper.judge.Load()
	return c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		// A topic's name is most often a word for it too.
		c.ranker.restart(tx, judge.Topic.Name+" "+judge.Topic.Words, judge.Threshold(), c.pending.has)
	})
}

// queueOriginals queues the pictures whose files should be kept and are not. It
// reports whether there were any.
func (c *crawl) queueOriginals(ctx context.Context) (bool, error) {
	missing, err := c.store.MissingOriginals(ctx, c.topic.ID, c.Settings.KeepAll)
	if len(missing) == 0 {
		return false, err
	}
	return true, c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		for _, e := range missing {
			c.requeue(tx, e, store.Original, originalPriority)
		}
	})
}

// shortenPaths queues the pages that were too deep by the path on which they were
// found, but are not by one found since. It reports whether there were any.
func (c *crawl) shortenPaths(ctx context.Context) (queued bool, err error) {
	if c.MaxDepth == nil || c.floor > 0 {
		return false, nil
	}
	err = c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		if queued = tx.ReopenWithinDepth(tooDeep, *c.MaxDepth); queued {
			c.survey(tx)
		}
	})
	return queued, err
}

// diskReserve is left free: enough for the pictures in flight and the database's log.
const diskReserve = 256 << 20

var errDiskFull = errors.New("the disk is nearly full: free some space, then run the same command")

// diskUse holds sizes in bytes.
type diskUse struct{ originals, database, free int64 }

func (d diskUse) check(budget int64) error {
	switch {
	case d.free < diskReserve:
		return stopped(DiskFull)
	case budget > 0 && d.originals+d.database >= budget:
		return stopped(DiskBudget)
	}
	return nil
}
