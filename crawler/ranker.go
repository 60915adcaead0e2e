package crawler

import (
	"cmp"
	"maps"
	"slices"

	"bowerbird/crawler/internal/frontier"
	"bowerbird/crawler/internal/steer"
	"bowerbird/store"
)

// The work of reordering is bounded for each page, whatever the frontier's size.
const (
	windowSize    = 4096 // links whose clues are held in memory
	revisionStep  = 256  // of those reconsidered for each page judged, on average
	rotationStep  = 2    // entries read from disk for each page judged
	catchUpStep   = 400  // and for each tick, after the scores have changed
	materialShift = 1.1  // a priority is rewritten once it is off by this factor
)

// A ranker keeps the priorities of waiting pages in step with what the strategy
// has learned. It often reconsiders a window of the best links, and slowly
// rotates through the rest on disk. What it learned is not stored: it is learned
// again from the latest visits, which also takes new labels into account.
type ranker struct {
	strategyName string
	frontier     *frontier.Frontier
	traps        *traps
	seedSite     func(url string) bool

	strategy  steer.Strategy // nil for breadth-first
	threshold float64
	window    map[int64]*candidate
	unrevised int   // pages judged since the window was last reconsidered
	cursor    int64 // of the rotation
	behind    bool  // the rotation has not been round since the last restart
}

type candidate struct {
	id, hostID int64
	clues      *steer.Clues
	share      float64 // left by the traps
	priority   float64 // as stored
}

// restart forgets what was learned, and learns it again by the present scores.
func (r *ranker) restart(tx *store.CrawlTx, words string, threshold float64, pending func(pageID int64) bool) {
	r.strategy, _ = steer.New(r.strategyName, words) // the name has been validated
	r.threshold, r.window, r.cursor, r.behind = threshold, map[int64]*candidate{}, 0, true
	if r.strategy == nil {
		return
	}
	for _, page := range tx.RecentPages(steer.Memory) {
		if !pending(page.ID) {
			r.learn(tx, page)
		}
	}
	for _, e := range tx.BestPages(windowSize / 2) {
		r.rank(tx, e)
	}
}

func (r *ranker) clues(tx *store.CrawlTx, e store.Entry) *steer.Clues {
	c := &steer.Clues{URL: e.URL, Depth: e.Depth, SeedSite: r.seedSite(e.URL), Inlinks: tx.Inlinks(e.ID)}
	for i, link := range c.Inlinks {
		if link.Thumbnail >= 0 {
			c.Inlinks[i].Thumbnail = steer.Confidence(link.Thumbnail, r.threshold)
		}
	}
	return c
}

// learn judges a fetched page by its pictures, and tells the strategy.
func (r *ranker) learn(tx *store.CrawlTx, page store.Entry) steer.Yield {
	yield := steer.Assess(tx.Sightings(page.ID), r.threshold)
	if r.strategy == nil {
		return yield
	}
	clues := r.clues(tx, page)
	r.strategy.Learn(steer.Visit{ID: page.ID, ViaID: page.ViaID, Title: tx.Title(page.ID), Clues: clues, Yield: yield})
	distance := clues.Distance()
	if yield.Relevant {
		distance = 0
	}
	tx.SaveAppraisal(page.ID, yield.Relevance, distance)
	return yield
}

// provisional returns the priority of a link on a page that is not judged yet.
func (r *ranker) provisional(tx *store.CrawlTx, url string) float64 {
	if r.strategy == nil {
		return steer.Neutral * r.traps.share(tx, url)
	}
	return 1e-9
}

// unlinked returns the priority of a page that only a sitemap lists.
func (r *ranker) unlinked(tx *store.CrawlTx, url string) float64 {
	if r.strategy == nil {
		return r.provisional(tx, url)
	}
	return r.strategy.Priority(&steer.Clues{URL: url, Depth: 1, SeedSite: r.seedSite(url)}) * r.traps.share(tx, url)
}

// rank gives a waiting page its priority, from clues read afresh.
func (r *ranker) rank(tx *store.CrawlTx, e store.Entry) {
	if r.strategy == nil {
		return
	}
	c := &candidate{id: e.ID, hostID: e.HostID, clues: r.clues(tx, e), share: r.traps.share(tx, e.URL)}
	r.window[e.ID] = c
	r.write(tx, c, r.strategy.Priority(c.clues)*c.share)
	if len(r.window) > windowSize {
		best := slices.SortedFunc(maps.Values(r.window), func(a, b *candidate) int { return cmp.Compare(b.priority, a.priority) })
		for _, c := range best[windowSize*3/4:] {
			r.forget(c.id)
		}
	}
}

func (r *ranker) write(tx *store.CrawlTx, c *candidate, priority float64) {
	if c.priority = priority; tx.Prioritize(c.id, priority) {
		r.frontier.Touch(c.hostID)
	} else {
		r.forget(c.id)
	}
}

// forget drops a page from the window.
func (r *ranker) forget(id int64) { delete(r.window, id) }

// revise passes on what some newly judged pages have taught.
func (r *ranker) revise(tx *store.CrawlTx, pages int) {
	if r.strategy == nil || pages == 0 {
		return
	}
	r.rotate(tx, pages*rotationStep)
	if r.unrevised += pages; r.unrevised*revisionStep < len(r.window) {
		return
	}
	r.unrevised = 0
	for _, c := range r.window {
		if to := r.strategy.Priority(c.clues) * c.share; to > c.priority*materialShift || to*materialShift < c.priority {
			r.write(tx, c, to)
		}
	}
}

// catchUp hurries the rotation until it has been round once.
func (r *ranker) catchUp(tx *store.CrawlTx) {
	if r.behind {
		r.rotate(tx, catchUpStep)
	}
}

func (r *ranker) rotate(tx *store.CrawlTx, entries int) {
	next := tx.EntriesAfter(r.cursor, entries)
	for _, e := range next {
		r.cursor = e.ID
		switch {
		case e.Kind != store.Page || e.Outcome != store.Waiting || e.Strikes > 0:
		case r.strategy != nil:
			r.rank(tx, e)
		case e.Priority != r.provisional(tx, e.URL): // left by another strategy
			r.write(tx, &candidate{id: e.ID, hostID: e.HostID}, r.provisional(tx, e.URL))
		}
	}
	if len(next) < entries {
		r.cursor, r.behind = 0, false
	}
}

// outranked reports whether at least that many waiting pages are clearly better
// than one of the given priority.
func (r *ranker) outranked(priority float64, pages int) bool {
	const clearly = 1.25
	for _, c := range r.window {
		if c.priority > priority*clearly {
			if pages--; pages == 0 {
				return true
			}
		}
	}
	return false
}
