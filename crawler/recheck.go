package crawler

import (
	"context"
	"net/http"
	"time"

	"bowerbird/crawler/internal/fetch"
	"bowerbird/store"
)

// Recheck revisits, by a crawl's rules and with conditional requests, those of a
// topic's pictures and productive pages that were last seen before the given
// time. It takes new pictures from the pages, and from the new pages that they
// link to. A stored picture stays, whatever has become of its URL.
func Recheck(ctx context.Context, s *store.Store, o Options, seenBefore time.Time) (Progress, error) {
	return withCrawl(ctx, s, o, rechecking, func(c *crawl) error {
		err := s.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
			tx.QueueRevisits(seenBefore, retryPriority)
			c.survey(tx)
		})
		if err != nil {
			return err
		}
		return c.run(ctx)
	})
}

// deadAfter returns the number of failed rechecks in a row that make a link dead.
func deadAfter(reason string) int {
	if reason == "http_404" || reason == "http_410" || reason == fetch.NoSuchHost {
		return 2
	}
	return 3
}

// finishRevisit closes an entry that had been fetched before. One that brought
// nothing new gets its old outcome back.
func (c *crawl) finishRevisit(tx *store.CrawlTx, e store.Entry) store.Entry {
	switch {
	case e.Reason == "http_304":
		c.progress.Unchanged++
		tx.SaveUnchanged(e.ID, c.now)
		e.Reason = ""
	case e.Outcome == store.Failed || e.Outcome == store.Junk:
		c.progress.lose(e, 1)
		if tx.SaveFailure(e.ID, deadAfter(e.Reason), c.now) {
			c.progress.Dead++
		}
	case e.Outcome == store.Forbidden && e.Reason != optOut: // it was not asked, so nothing is known
		c.progress.lose(e, 1)
	default:
		c.progress.lose(e, 1)
		return e
	}
	e.Outcome = tx.FormerOutcome(e.ID)
	return e
}

func makeConditional(header http.Header, v store.Validators) {
	if v.ETag != "" {
		header.Set("If-None-Match", v.ETag)
	}
	if v.LastModified != "" {
		header.Set("If-Modified-Since", v.LastModified)
	}
}

func validators(header http.Header) store.Validators {
	return store.Validators{ETag: header.Get("ETag"), LastModified: header.Get("Last-Modified")}
}
