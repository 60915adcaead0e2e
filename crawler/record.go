package crawler

import (
	"bowerbird/crawler/internal/frontier"
	"bowerbird/store"
)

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
	c.release(tx, t.entry.HostID, t.entry.URL, reply)
	if t.lenderID != 0 {
		c.release(tx, t.lenderID, t.job.URL, reply)
	}
}

// release lets the host of a URL be asked again, after the pause that it is owed.
func (c *crawl) release(tx *store.CrawlTx, hostID int64, url string, reply frontier.Reply) {
	reply.Delay = max(c.Settings.Delay, c.robots.delay(url))
	if reply.RetryAfter > 0 {
		tx.RestHost(hostID, reply.At.Add(reply.RetryAfter))
	}
	c.frontier.Finish(hostID, reply)
}

func (c *crawl) recordEntry(tx *store.CrawlTx, t *task, s setback) {
	e, r := t.entry, t.result
	e.Reason = ""
	if e.Kind == store.Page {
		c.pagesInFlight--
		if r.Format != "" || r.Sitemap != nil || c.mode == importing && r.Page == nil { // only pages count against the budget
			c.progress.Pages--
		}
	}
	switch {
	case s.reason != "":
		c.recordSetback(tx, e, s, t.endedAt)
	case r.Location != "":
		c.recordRedirect(tx, e, t)
	case r.Format != "":
		c.recordPicture(tx, t)
	case r.Sitemap != nil:
		c.recordSitemap(tx, e, r.Sitemap)
	case r.Page != nil && e.Kind == store.Page:
		c.recordPage(tx, e, r)
	case r.Page != nil && !e.Revisit:
		c.recordDisguised(tx, e, t)
	case e.Kind == store.Page:
		e.Outcome, e.Reason = store.Skipped, otherType
		c.finish(tx, e, r.Header.Get("Content-Type"))
		c.ranker.learn(tx, e)
	default:
		e.Outcome, e.Reason = store.Failed, notImage
		c.finish(tx, e, r.Header.Get("Content-Type"))
	}
}

func (c *crawl) recordPicture(tx *store.CrawlTx, t *task) {
	e, rejection := t.entry, t.result.Rejection
	if c.imagesSpent() && e.Kind != store.Original { // it is for the next run
		tx.Release(e.ID)
		return
	}
	e.Kind = store.Image
	c.disguises.sawPicture(e.URL)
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
	if t.entry.Kind == store.Page {
		adoptLinks(tx, t.entry.ID)
	}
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
	if a.First {
		c.credit(tx, t.entry.ViaID)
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

// adoptLinks gives a picture that was taken for a page, having no extension, the
// pages that link to it and their words.
func adoptLinks(tx *store.CrawlTx, id int64) {
	for _, link := range tx.Inlinks(id) {
		tx.SaveOccurrence(store.Occurrence{URLID: id, PageID: link.FromID, Tag: "link", Anchor: link.Anchor})
	}
}
