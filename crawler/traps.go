package crawler

import (
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// A URL pattern is barren after a run of pages without a new picture. Real
// sites have long runs of text, so it is dropped only long after it is demoted.
const (
	demoteAfter  = 25
	dropAfter    = 150
	demotedShare = 0.1
)

// traps cuts off calendars, site searches and other endless supplies of pages.
type traps struct {
	barren map[string]int // a cache of the store's counts
}

func (t *traps) run(tx *store.CrawlTx, pattern string) int {
	const maxCached = 50_000
	pages, cached := t.barren[pattern]
	if !cached {
		if t.barren == nil || len(t.barren) == maxCached {
			t.barren = map[string]int{}
		}
		pages = tx.Barren(pattern)
		t.barren[pattern] = pages
	}
	return pages
}

// note counts a visited page.
func (t *traps) note(tx *store.CrawlTx, url string, hadNewPicture bool) {
	pattern := weburl.Pattern(url)
	before, now := t.run(tx, pattern), 0
	if !hadNewPicture {
		now = before + 1
	}
	if now != before {
		t.barren[pattern] = now
		tx.SaveBarren(pattern, now)
	}
}

// credit is for a new picture. It counts for the page that shows it, however
// late it comes, and for the list of text that led to that page.
func (c *crawl) credit(tx *store.CrawlTx, pageID int64) {
	for range 2 {
		page := tx.Entry(pageID)
		if page.Kind != store.Page {
			return
		}
		wasDropped := c.traps.run(tx, weburl.Pattern(page.URL)) >= dropAfter
		if c.traps.note(tx, page.URL, true); wasDropped {
			tx.Reopen([]string{trap}, 0)
			c.survey(tx)
		}
		pageID = page.ViaID
	}
}

// caught reports whether a page should not be fetched at all.
func (t *traps) caught(tx *store.CrawlTx, url string) bool {
	return weburl.Looping(url) || t.run(tx, weburl.Pattern(url)) >= dropAfter
}

// share returns the factor for a page's priority.
func (t *traps) share(tx *store.CrawlTx, url string) float64 {
	if t.run(tx, weburl.Pattern(url)) >= demoteAfter {
		return demotedShare
	}
	return 1
}
