package crawler

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bowerbird/crawler/internal/extract"
	"bowerbird/internal/glossary"
	"bowerbird/store"
)

// steer reads the topic's seeds and blocked hosts, at the start and whenever any
// process has changed them, and queues what follows from them.
func (c *crawl) steer(ctx context.Context) error {
	seeds, err := c.store.Seeds(ctx, c.topic.ID)
	if err != nil {
		return err
	}
	blocked, err := c.store.BlockedHosts(ctx, c.topic.ID)
	if err != nil {
		return err
	}
	if c.scope, err = newScope(c.Settings, c.MaxDepth, seeds, blocked); err != nil {
		return err
	}
	return c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		lapsed, sown := []string{blockedHost}, false
		for _, seed := range seeds {
			sown = seed.Typed && c.mode == crawling && c.sow(tx, seed.URL) || sown
		}
		if sown && c.Settings.Scope != "web" {
			lapsed = append(lapsed, outOfScope)
		}
		tx.Reopen(lapsed, 0)
		c.survey(tx)
	})
}

// survey shows the frontier the whole queue, after changes in bulk.
func (c *crawl) survey(tx *store.CrawlTx) {
	var hosts []int64
	hosts, c.progress.Waiting = tx.WaitingHosts()
	for _, id := range hosts {
		c.frontier.Touch(id)
	}
}

// sow puts a seed at the front of the queue, unless it has been fetched or is
// being tried. It reports whether it did.
func (c *crawl) sow(tx *store.CrawlTx, url string) bool {
	e := destination(tx, tx.Locate(url))
	if e.Kind == store.Page && e.Depth > 0 {
		tx.MarkSeed(e.ID)
	}
	if reached(e) || e.Outcome == store.Waiting && (e.Attempts > 0 || e.Strikes > 0 || e.Priority >= seedPriority) {
		return false
	}
	e.Kind, e.Depth, e.Priority, e.Outcome, e.Reason = store.Page, 0, seedPriority, store.Waiting, ""
	if extract.LooksLikeImage(e.URL) {
		e.Kind, e.Priority = store.Image, imagePriority
	}
	if c.RetryFailed {
		e.Priority = max(e.Priority, retryPriority)
	}
	tx.Put(e)
	return true
}

// followSeed takes the place to which a seed has moved into the scope.
func (c *crawl) followSeed(tx *store.CrawlTx, seed, target string) {
	if !c.scope.covers(target) {
		c.Log.Info(fmt.Sprintf("%s has moved to %s, which is now in scope.", seed, target))
	}
	c.scope.extend(target)
	tx.SaveSeedRedirect(target)
}

// destination follows the redirects that the topic has met.
func destination(tx *store.CrawlTx, e store.Entry) store.Entry {
	for range maxHops {
		if e.Outcome != store.Redirected || e.RedirectID == 0 {
			break
		}
		e = tx.Entry(e.RedirectID)
	}
	return e
}

func reached(e store.Entry) bool {
	return e.Outcome == store.Fetched || e.Outcome == store.Stored || e.Outcome == store.Duplicate || e.Outcome == store.Junk
}

// checkSeeds fails if there was nowhere to start: no seed given to this run (or,
// without any, none of the topic's) could be read.
func (c *crawl) checkSeeds(ctx context.Context) error {
	urls := c.Seeds
	if len(urls) == 0 {
		seeds, err := c.store.Seeds(ctx, c.topic.ID)
		if err != nil {
			return err
		}
		for _, seed := range seeds {
			urls = append(urls, seed.URL)
		}
	}
	if len(urls) == 0 {
		if len(c.asked) > 0 {
			return nil
		}
		return fmt.Errorf("topic %q has no seeds: give the URL of a page to start from", c.topic.Name)
	}
	var lost []store.Entry
	err := c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		for _, url := range urls {
			if e := destination(tx, tx.Locate(url)); !reached(e) && e.Outcome != store.Waiting {
				lost = append(lost, e)
			}
		}
	})
	if err != nil {
		return err
	}
	if len(lost) == len(urls) {
		return errors.New("no seed could be crawled; check the addresses, or give others:" + listLosses(lost))
	}
	if len(lost) > 0 {
		c.Log.Warn("some seeds could not be crawled:" + listLosses(lost))
	}
	return nil
}

func listLosses(entries []store.Entry) string {
	const most = 10
	var list strings.Builder
	for _, e := range entries[:min(len(entries), most)] {
		if e.Outcome == store.Redirected {
			e.Reason = redirectLoop
		}
		fmt.Fprintf(&list, "\n  %s: %s", e.URL, glossary.Explain(e.Reason))
	}
	if len(entries) > most {
		fmt.Fprintf(&list, "\n  and %d more", len(entries)-most)
	}
	return list.String()
}
