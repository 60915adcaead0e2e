package crawler

import (
	"net/http"
	"slices"
	"time"

	"bowerbird/crawler/internal/queue"
	"bowerbird/crawler/internal/record"
	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// maxRefusals keeps a turn short when a long queue is refused entry by entry.
const maxRefusals = 1000

// claim takes from the frontier all that may be requested now. It reports whether it was cut short.
func (c *crawl) claim(tx *store.CrawlTx, now time.Time) (claimed []*task, more bool) {
	c.scores.Hold(c.budget.NearlySpent())
	for refusals := 0; c.visits.hasRoom() && !tx.Failed(); {
		c.queue.Narrow(c.leastClassNow())
		e, found := c.queue.Next(tx, now)
		switch {
		case refusals == maxRefusals || !found:
			return claimed, found
		case c.refuse(tx, e, now) || c.leaveToOthers(tx, e, now) || c.recorder.RequeueAsPage(tx, e):
			refusals++
		case c.mustWait(e, now):
			return claimed, false
		default:
			if t := c.claimOrAskRobots(tx, e, now); t != nil {
				claimed = append(claimed, t)
			}
		}
	}
	return claimed, false
}

// leastClass narrows the run to what its plan and its budget allow.
func (c *crawl) leastClass() schema.Class { return max(c.plan.least, c.budget.Least()) }

// leastClassNow takes no new work on while the backlog is full.
func (c *crawl) leastClassNow() schema.Class {
	if c.backlogIsFull() {
		return max(c.leastClass(), schema.Original)
	}
	return c.leastClass()
}

// refuse closes an entry that must not be requested, and reports whether it did.
func (c *crawl) refuse(tx *store.CrawlTx, e store.Entry, now time.Time) bool {
	why, detail := c.gate.Check(tx, e, now)
	if why == "" && c.ranker.Drops(e) {
		why = reason.TooFar
	}
	if why != "" {
		c.queue.Close(tx, e.Because(why), detail)
	}
	return why != ""
}

// leaveToOthers closes a picture that another topic has fetched since it was queued, or puts it
// off while one is fetching it. It reports whether it did either.
func (c *crawl) leaveToOthers(tx *store.CrawlTx, e store.Entry, now time.Time) bool {
	if e.Kind != store.Image || e.Revisit || e.Attempts > 0 {
		return false
	}
	if e.ImageID != 0 {
		e.Outcome = store.Duplicate
		c.queue.Close(tx, e, "")
		c.queue.Known(tx, e.ImageID)
		return true
	}
	underWay := slices.ContainsFunc(tx.Claimants(e.ID), func(topic schema.TopicID) bool {
		crawling, _ := c.collection.Crawling(int64(topic)) // if in doubt, fetch it
		return crawling
	})
	if underWay {
		tx.Postpone(e.ID, now.Add(tickInterval), "", "")
		c.queue.Hosts.Touch(e.HostID)
	}
	return underWay
}

// mustWait reports whether the frontier's best entry should not go out yet.
func (c *crawl) mustWait(e store.Entry, now time.Time) bool {
	idle := len(c.visits.inFlight) == 0
	if e.Strikes >= queue.SuspectStrikes {
		return !idle
	}
	if c.budget.MaxPages == 0 || e.Kind != store.Page || e.Class != schema.Link {
		return false
	}
	if c.steersBlind() {
		return true
	}
	// With a page budget, an idle host is no reason to spend a page on it. Wait for
	// better links, or for what the pages under way will teach, if that comes soon.
	const soon = 5 * time.Second
	if wake, ok := c.queue.Hosts.Wake(); idle && (!ok || wake.Sub(now) > c.options.Settings.Delay+soon) {
		return false
	}
	// The more budget and seed hosts there are, the more can be under way at once.
	breadth := c.gate.SeedHosts() + (c.budget.MaxPages-c.budget.Pages)/50
	// A page gives way sooner than that to better ones, which wait for their hosts.
	return c.visits.pages+c.ranker.Pending() > breadth || c.ranker.Outranked(e.Priority, breadth/4+1)
}

// claimOrAskRobots claims an entry or, if its site's robots.txt is not known, asks for
// that first. It returns nil if that file has moved to a host that may not be asked yet.
func (c *crawl) claimOrAskRobots(tx *store.CrawlTx, e store.Entry, now time.Time) (t *task) {
	file := c.gate.RobotsWanted(e.URL, now)
	if file == nil {
		t = c.claimEntry(tx, e, now)
	} else {
		t = &task{Visit: record.Visit{Entry: e, Job: c.gate.RobotsJob(file)}, robots: file}
		if weburl.Host(file.URL) != weburl.Host(e.URL) {
			t.lenderID = tx.Locate(file.URL).HostID
			if !c.queue.Hosts.Borrow(e.HostID, t.lenderID, now) {
				return nil
			}
		}
	}
	c.queue.Hosts.Start(e.HostID)
	c.visits.add(t)
	return t
}

func (c *crawl) claimEntry(tx *store.CrawlTx, e store.Entry, now time.Time) *task {
	t := &task{Visit: record.Visit{Entry: e, FollowUp: c.queue.Claim(tx, e, now)}, via: tx.URL(e.ViaID)}
	purpose, referer := visit.ForContent, ""
	switch e.Kind {
	case store.Page:
		t.Barred = e.Depth > 0 && e.ViaID != 0 && tx.Entry(e.ViaID).Cause() == reason.OptOut
		c.budget.Pages++
		c.ranker.Claimed(e.ID)
		if e.Depth == 0 {
			purpose = visit.ForSeed
		}
	case store.Sitemap:
		purpose = visit.ForSitemap
	case store.Original:
		c.budget.Files++
		fallthrough
	case store.Image:
		referer = t.via
	}
	t.Job = c.gate.Job(e.URL, purpose, referer)
	t.FollowUp.Apply(&t.Job)
	if e.Kind == store.Page && c.mayRender() {
		t.Job.Gate = c.renders.gateFor(t)
	}
	if e.Revisit {
		makeConditional(t.Job.Header, tx.Validators(e.ID))
	}
	return t
}

func makeConditional(header http.Header, v store.Validators) {
	if v.ETag != "" {
		header.Set("If-None-Match", v.ETag)
	}
	if v.LastModified != "" {
		header.Set("If-Modified-Since", v.LastModified)
	}
}
