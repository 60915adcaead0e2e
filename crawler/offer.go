package crawler

import "bowerbird/store"

// A lead is one mention of a URL.
type lead struct {
	kind        store.Kind
	viaID       int64
	depth, hops int
	priority    float64

	outcome store.Outcome // set when the mention itself rules the URL out
	reason  string
}

// offer queues a URL, or records why not, and reports whether it is now waiting.
// A refusal that one mention caused gives way to a later one.
func (c *crawl) offer(tx *store.CrawlTx, known store.Entry, l lead) (waiting bool) {
	met, waiting := known.Kind != "", known.Kind != "" && known.Outcome == store.Waiting
	refused := known.Outcome == store.Skipped || known.Outcome == store.Junk || known.Reason == optOut
	better := l.depth < known.Depth && l.kind == known.Kind || known.Kind == store.Page && l.kind == store.Image && l.hops == 0
	reconsider := known.Attempts+known.Strikes == 0 && (refused || waiting && better)
	// Sites redirect their missing pictures to real pages.
	reconsider = reconsider || known.Reason == notImage && known.Hops > 0 && l.kind == store.Page
	if met && !reconsider {
		return waiting
	}
	e := known
	e.Kind, e.ViaID, e.Depth, e.Hops, e.Priority = l.kind, l.viaID, l.depth, l.hops, l.priority
	if e.Outcome, e.Reason = l.outcome, l.reason; e.Outcome == store.Waiting {
		e.Outcome, e.Reason = c.admit(tx, e)
	}
	switch {
	case met && e.Outcome != store.Waiting:
		return waiting
	case waiting:
		e.Priority, e.Depth = max(e.Priority, known.Priority), min(e.Depth, known.Depth)
	case e.Outcome == store.Waiting && e.ImageID != 0 && e.Kind != store.Original:
		e.Kind, e.Outcome = store.Image, store.Duplicate // another topic has fetched it
	case e.Outcome == store.Waiting:
		c.progress.Waiting++
		c.progress.lose(known, -1)
	default:
		c.progress.lose(e, 1)
	}
	tx.Put(e)
	if e.Outcome == store.Waiting {
		c.frontier.Touch(e.HostID)
	}
	return e.Outcome == store.Waiting
}

// requeue makes an entry wait afresh, whatever has become of it.
func (c *crawl) requeue(tx *store.CrawlTx, e store.Entry, kind store.Kind, priority float64) store.Entry {
	if e.Kind == "" || e.Outcome != store.Waiting {
		c.progress.Waiting++
	}
	c.progress.lose(e, -1)
	e.Kind, e.Priority, e.Outcome, e.Reason, e.Attempts, e.Revisit = kind, priority, store.Waiting, "", 0, false
	tx.Put(e)
	c.frontier.Touch(e.HostID)
	return e
}
