package crawler

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bowerbird/crawler/internal/queue"
	"bowerbird/internal/glossary"
	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// readSeeds reads the topic's seeds and blocked hosts, at the start and whenever any
// process has changed them, and queues what follows from them.
func (c *crawl) readSeeds(ctx context.Context) error {
	seeds, err := c.collection.Seeds(ctx, c.topic.ID)
	if err != nil {
		return err
	}
	blocked, err := c.collection.BlockedHosts(ctx, c.topic.ID)
	if err != nil {
		return err
	}
	c.gate.SetSeeds(seeds, blocked)
	return c.write(ctx, func(tx *store.CrawlTx) {
		lapsed, queued := []reason.Code{reason.BlockedHost}, false
		for _, seed := range seeds {
			given := seed.Typed || seed.Found != schema.NotFound
			if given && c.plan.seeds && c.queue.OfferSeed(tx, seed.URL, max(schema.Seed, c.plan.least)) {
				queued = true
			}
		}
		if queued && c.options.Settings.Scope != glossary.Web {
			lapsed = append(lapsed, reason.OutOfScope)
		}
		tx.ReopenFor(lapsed...)
		c.queue.Reload(tx)
	})
}

// checkSeeds fails if there was nowhere to start: no seed given to this run (or,
// without any, none of the topic's) could be read.
func (c *crawl) checkSeeds(ctx context.Context) error {
	urls := c.options.Seeds
	if len(urls) == 0 {
		seeds, err := c.collection.Seeds(ctx, c.topic.ID)
		if err != nil {
			return err
		}
		for _, seed := range seeds {
			urls = append(urls, seed.URL)
		}
	}
	if len(urls) == 0 {
		if len(c.visits.asked) > 0 {
			return nil
		}
		return fmt.Errorf("topic %q has no seeds: give the URL of a page to start from, or find some with --from commons", c.topic.Name)
	}
	var lost []store.Entry
	err := c.write(ctx, func(tx *store.CrawlTx) {
		for _, url := range urls {
			if e := queue.Destination(tx, tx.Locate(url)); !queue.Reached(e) && e.Outcome != store.Waiting {
				lost = append(lost, e)
			}
		}
	})
	if err != nil {
		return err
	}
	if len(lost) == len(urls) {
		return fmt.Errorf("%w:%s", errNoSeedCrawled, listLosses(lost))
	}
	if len(lost) > 0 {
		c.options.Log.Warn("some seeds could not be crawled:" + listLosses(lost))
	}
	return nil
}

var errNoSeedCrawled = errors.New("no seed could be crawled; check the addresses, or give others")

func listLosses(entries []store.Entry) string {
	const most = 10
	var list strings.Builder
	for _, e := range entries[:min(len(entries), most)] {
		if e.Outcome == store.Redirected {
			e = e.Because(reason.RedirectLoop)
		}
		fmt.Fprintf(&list, "\n  %s: %s", e.URL, e.Cause().Explain())
	}
	if len(entries) > most {
		fmt.Fprintf(&list, "\n  and %d more", len(entries)-most)
	}
	return list.String()
}
