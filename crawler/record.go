package crawler

import (
	"bowerbird/crawler/internal/frontier"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

const maxHops = 10

// record takes in the result of a visit.
func (c *crawl) record(tx *store.CrawlTx, t *task) {
	delete(c.inFlight, t)
	c.alone = false
	setback := setbackOf(t.result, t.endedAt)
	reply := frontier.Reply{At: t.endedAt, Trouble: setback.hostTrouble, RetryAfter: setback.retryAfter, Repeated: t.entry.Attempts > 0}
	if t.robots != nil {
		reply.Trouble = c.recordRobots(tx, t, setback)
	} else {
		c.recordEntry(tx, t, setback)
	}
	reply.Delay = max(c.Settings.Delay, c.robots.delay(t.entry.URL))
	c.frontier.Finish(t.entry.HostID, reply)
}

func (c *crawl) recordEntry(tx *store.CrawlTx, t *task, s setback) {
	e, r := t.entry, t.result
	e.Reason = ""
	if e.Kind == store.Page {
		c.pagesInFlight--
		if r.Format != "" || r.Sitemap != nil { // only pages count against the budget
			c.progress.Pages--
		}
	}
	switch {
	case s.reason != "":
		c.recordSetback(tx, e, s, t.endedAt)
	case r.Location != "":
		c.recordRedirect(tx, e, r.Location)
	case r.Format != "":
		c.recordPicture(tx, t)
	case r.Sitemap != nil:
		c.recordSitemap(tx, e, r.Sitemap)
	case r.Page != nil && (e.Kind == store.Page || c.adoptAsPage(tx, &e)):
		if e.Kind == store.Page {
			c.recordPage(tx, e, r)
		}
	case e.Kind == store.Page:
		e.Outcome, e.Reason = store.Skipped, otherType
		c.finish(tx, e, r.Header.Get("Content-Type"))
		c.ranker.learn(tx, e)
	default:
		e.Outcome, e.Reason = store.Failed, notImage
		c.finish(tx, e, r.Header.Get("Content-Type"))
	}
}

// recordRedirect queues the target in the entry's place, where it meets every check again.
func (c *crawl) recordRedirect(tx *store.CrawlTx, e store.Entry, location string) {
	target := tx.Locate(location)
	if e.Hops >= maxHops || destination(tx, target).ID == e.ID {
		e.Outcome, e.Reason = store.Failed, redirectLoop
		c.finish(tx, e, "")
		return
	}
	if e.Kind == store.Page && e.Depth == 0 {
		c.scope.extend(location)
		tx.SaveSeedRedirect(location)
	}
	if e.Revisit && e.ImageID != 0 && tx.SaveFailure(e.ID, deadAfter(""), c.now) && target.ImageID == 0 {
		c.progress.Dead++ // unless the target turns out to be a picture, which takes the failure back
	}
	tx.SaveRedirect(e.ID, target.ID)
	if target.ImageID != 0 {
		tx.SaveAlias(e.ID, target.ImageID, c.Settings.PlaceholderPaths)
	}
	if c.offer(tx, target, lead{kind: e.Kind, viaID: e.ViaID, depth: e.Depth, hops: e.Hops + 1, priority: e.Priority}) {
		c.pending.redirect(e.ID, target.ID)
	}
	e.Outcome = store.Redirected
	c.finish(tx, e, "")
}

func (c *crawl) recordPicture(tx *store.CrawlTx, t *task) {
	e, rejection := t.entry, t.result.Rejection
	if c.imagesSpent() && e.Kind != store.Original { // it is for the next run
		tx.Release(e.ID)
		return
	}
	e.Kind = store.Image
	switch {
	case t.optedOut():
		e.Outcome, e.Reason = store.Forbidden, optOut
		c.finish(tx, e, "")
	case rejection != nil:
		e.Outcome, e.Reason = store.Failed, rejection.Reason
		if rejection.Junk {
			e.Outcome = store.Junk
		}
		if e.Reason == "unsupported" { // counted by type, so that a user sees what is missed
			e.Reason += "_" + t.result.Format
		}
		c.finish(tx, e, rejection.Error())
	default:
		arrival := c.storePicture(tx, t)
		e.Outcome, e.Reason = arrival.Outcome, arrival.Reason
		c.finish(tx, e, "")
	}
}

func (c *crawl) storePicture(tx *store.CrawlTx, t *task) store.Arrival {
	tx.SaveAnswer(t.entry.ID, validators(t.result.Header), c.now)
	a := tx.SaveImage(t.entry, t.content, c.Settings.PlaceholderPaths)
	if a.Outcome == store.Junk {
		return a
	}
	if t.modelVersion != 0 {
		tx.SaveScore(t.modelVersion, store.Score{ImageID: a.ImageID, Value: t.score})
	}
	if a.First && tx.AcceptedAlone(a.ImageID) {
		c.progress.Accepted++
	}
	if a.NewFile {
		c.disk.originals += int64(t.content.Bytes)
	}
	switch {
	case a.NewGroup:
		if c.distinct++; c.distinct%16 == 0 {
			signal(c.keeper.nudged)
		}
	case a.ImageID == t.entry.ImageID && t.entry.Revisit:
		c.progress.Unchanged++
	case t.entry.Kind != store.Original:
		c.progress.Duplicates++
	}
	return a
}

// adoptAsPage deals with a link that ends like a picture but serves a page, and
// reports whether the entry is one. It leaves the entry a Page only if its
// content may be used now.
func (c *crawl) adoptAsPage(tx *store.CrawlTx, e *store.Entry) bool {
	if e.Depth > 0 && !tx.Relink(e.ID) {
		return false
	}
	c.pageFolders[weburl.Folder(e.URL)] = true
	page := *e
	page.Kind, page.Priority = store.Page, seedPriority
	if page.Outcome, page.Reason = c.admit(tx, page); page.Outcome != store.Waiting {
		c.finish(tx, page, "")
	} else if c.pagesSpent() {
		tx.Put(page)
	} else {
		c.progress.Pages++
		*e = page
	}
	return true
}
