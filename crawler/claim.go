package crawler

import (
	"time"

	"bowerbird/crawler/internal/steer"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

const (
	// lease hides a claimed entry for longer than any visit takes.
	lease = 24 * time.Hour
	// An entry that was in flight when the process died this often is tried alone,
	// and given up if it then dies twice more.
	suspectStrikes = 2
	fatalStrikes   = 4
	// maxRefusals keeps a turn short when a long queue is refused entry by entry.
	maxRefusals = 1000
)

// claim takes from the frontier all that may be requested now.
func (c *crawl) claim(tx *store.CrawlTx) (claimed []*task) {
	source := func(hostID int64) (store.Entry, bool, time.Time) { return tx.Head(hostID, c.floor, c.now) }
	c.unfinished = false
	for refusals := 0; len(c.inFlight) < c.Settings.Concurrency && !c.alone && !tx.Failed(); {
		c.updateFloor()
		e, ok := c.frontier.Next(c.now, source)
		if !ok {
			break
		}
		if c.refuse(tx, e) || c.unmask(tx, e) {
			if refusals++; refusals == maxRefusals {
				c.unfinished = true
				break
			}
			continue
		}
		if c.mustWait(e) {
			break
		}
		if t := c.start(tx, e); t != nil {
			claimed = append(claimed, t)
		}
	}
	return claimed
}

func (c *crawl) pagesSpent() bool { return c.MaxPages > 0 && c.progress.Pages >= c.MaxPages }

func (c *crawl) imagesSpent() bool { return c.MaxImages > 0 && c.progress.Accepted >= c.MaxImages }

// updateFloor narrows the run to what its budgets still allow.
func (c *crawl) updateFloor() {
	var floor float64
	switch {
	case c.imagesSpent():
		floor = originalPriority
	case c.mode == importing:
		floor = listPriority
	case c.pagesSpent():
		floor = imagePriority
	case c.RetryFailed || c.mode == rechecking:
		floor = retryPriority
	}
	if floor != c.floor {
		c.floor = floor
		c.frontier.TouchAll()
	}
	// A refit this close to the goal could leap past it.
	c.keeper.frozen.Store(c.MaxImages > 0 && 2*c.progress.Accepted >= c.MaxImages)
}

// refuse closes an entry that must not be requested, and reports whether it did.
// The rules are applied again here because they change while an entry waits.
func (c *crawl) refuse(tx *store.CrawlTx, e store.Entry) bool {
	var detail string
	if e.Outcome, e.Reason = c.admit(tx, e); e.Outcome == store.Waiting {
		e.Outcome, e.Reason, detail = c.robots.verdict(e.URL, c.now)
	}
	switch {
	case e.Outcome != store.Waiting:
	case e.Strikes >= fatalStrikes:
		e.Outcome, e.Reason = store.Failed, crashes
	case e.Priority == steer.Drop && c.Settings.Strategy == "paper":
		e.Outcome, e.Reason = store.Skipped, tooFar
	default:
		return false
	}
	c.finish(tx, e, detail)
	c.frontier.Touch(e.HostID)
	return true
}

// admit applies the crawl's own rules to an entry.
func (c *crawl) admit(tx *store.CrawlTx, e store.Entry) (store.Outcome, string) {
	if reason := c.scope.refusal(e); reason != "" {
		return store.Skipped, reason
	}
	if e.Kind == store.Page && e.Depth > 0 && !e.Revisit && c.traps.caught(tx, e.URL) {
		return store.Skipped, trap
	}
	return store.Waiting, ""
}

// mustWait reports whether the frontier's best entry should not go out yet.
func (c *crawl) mustWait(e store.Entry) bool {
	if e.Strikes >= suspectStrikes {
		return len(c.inFlight) > 0
	}
	if c.MaxPages == 0 || e.Kind != store.Page || e.Priority >= seedPriority {
		return false
	}
	// With a page budget, an idle host is no reason to spend a page on it. Wait for
	// better links, or for what the pages under way will teach, if that comes soon.
	const soon = 5 * time.Second
	if wake, ok := c.frontier.Wake(); len(c.inFlight) == 0 && (!ok || wake.Sub(c.now) > c.Settings.Delay+soon) {
		return false
	}
	// The more budget and seed hosts there are, the more can be under way at once.
	breadth := len(c.scope.typed) + (c.MaxPages-c.progress.Pages)/50
	return c.pagesInFlight+c.pending.count() > breadth || c.ranker.outranked(e.Priority, breadth+1)
}

// start claims an entry or, if its site's robots.txt is not known, asks for that
// first. It returns nil if that file has moved to a host that may not be asked yet.
func (c *crawl) start(tx *store.CrawlTx, e store.Entry) *task {
	var t *task
	if file := c.robots.wanted(weburl.Origin(e.URL), c.now); file != nil {
		t = &task{entry: e, robots: file, job: c.robotsJob(file.url)}
		if weburl.Host(file.url) != weburl.Host(e.URL) {
			if t.lenderID = tx.Locate(file.url).HostID; !c.frontier.Borrow(e.HostID, t.lenderID, c.now) {
				return nil
			}
		}
	} else {
		t = c.claimEntry(tx, e)
		c.alone = e.Strikes >= suspectStrikes
	}
	c.frontier.Start(e.HostID)
	c.inFlight[t], c.asked[e.HostID] = true, true
	return t
}

func (c *crawl) claimEntry(tx *store.CrawlTx, e store.Entry) *task {
	tx.Claim(e.ID, c.now.Add(lease))
	t := &task{entry: e, via: tx.URL(e.ViaID), followUp: c.followUps[e.ID]}
	delete(c.followUps, e.ID)
	t.job = c.contentJob(e, t.via)
	t.followUp.apply(&t.job)
	if e.Revisit {
		makeConditional(t.job.Header, tx.Validators(e.ID))
	}
	if e.Kind == store.Page {
		t.barred = e.Depth > 0 && e.ViaID != 0 && tx.Entry(e.ViaID).Reason == optOut
		c.progress.Pages++
		c.pagesInFlight++
		c.ranker.forget(e.ID)
	}
	return t
}

// finish closes an entry that was waiting.
func (c *crawl) finish(tx *store.CrawlTx, e store.Entry, detail string) {
	if e.Revisit {
		e = c.finishRevisit(tx, e)
	} else {
		c.progress.lose(e, 1)
	}
	tx.Close(e, detail, c.now)
	c.progress.Waiting--
	c.pending.resolve(e.ID)
	c.ranker.forget(e.ID)
}
