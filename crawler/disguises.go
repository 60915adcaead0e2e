package crawler

import (
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// disguisedAfter is how many links in a row must end like a picture and serve a
// page before their kind is taken for pages. One may be a "not found" page.
const disguisedAfter = 2

// disguises counts those links by the pattern of their folder, so that the rest
// can wait their turn as pages, within the page budget.
type disguises map[string]int

func folderPattern(url string) string { return weburl.Pattern(weburl.Folder(url)) }

func (d disguises) sawPicture(url string) {
	if len(d) > 0 {
		delete(d, folderPattern(url))
	}
}

// unmask queues a linked picture as a page if its like have been pages, and
// reports whether it did. One that would be out of scope is still tried as a picture.
func (c *crawl) unmask(tx *store.CrawlTx, e store.Entry) bool {
	if e.Kind != store.Image || len(c.disguises) == 0 || c.disguises[folderPattern(e.URL)] < disguisedAfter {
		return false
	}
	e.Kind = store.Page
	if outcome, _ := c.admit(tx, e); outcome != store.Waiting || !tx.Relink(e.ID) {
		return false
	}
	c.ranker.rank(tx, c.requeue(tx, e, store.Page, c.ranker.provisional(tx, e.URL)))
	c.pending.resolve(e.ID)
	return true
}

// recordDisguised deals with a page that was served where a picture was expected.
// It is read as a page only if a seed or a link leads to it.
func (c *crawl) recordDisguised(tx *store.CrawlTx, e store.Entry, t *task) {
	if e.Depth > 0 && !tx.Relink(e.ID) && !tx.Linked(e.ID) {
		e.Outcome, e.Reason = store.Failed, notImage
		c.finish(tx, e, t.result.Header.Get("Content-Type"))
		return
	}
	c.disguises[folderPattern(e.URL)]++
	e.Kind = store.Page
	switch e.Outcome, e.Reason = c.admit(tx, e); {
	case e.Outcome != store.Waiting:
		c.finish(tx, e, "")
	case c.pagesSpent():
		c.requeue(tx, e, store.Page, seedPriority)
		c.pending.resolve(e.ID)
	default:
		c.progress.Pages++
		c.recordPage(tx, e, t.result)
	}
}
