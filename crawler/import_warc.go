package crawler

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"bowerbird/crawler/internal/fetch"
	"bowerbird/crawler/internal/visit"
	"bowerbird/crawler/internal/warc"
	"bowerbird/features"
	"bowerbird/internal/curate"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// A capture is an archived answer. It stands in for the network.
type capture struct {
	url string
	warc.Response
}

func (c capture) Get(_ context.Context, r fetch.Request) (fetch.Response, error) {
	limit := r.Limit(c.Status, c.Header, c.prefix())
	return fetch.Response{
		Status: c.Status, Header: c.Header, Body: c.Body[:min(len(c.Body), limit)], Truncated: c.Truncated || len(c.Body) > limit,
	}, nil
}

func (c capture) prefix() []byte { return c.Body[:min(len(c.Body), fetch.SniffLength)] }

func (c capture) isPicture() bool {
	return c.Status == http.StatusOK && features.Sniff(c.prefix()) != ""
}

// replay imports archives. Records come in any order, but a picture is judged
// by the pages that show it, so each pass takes one kind.
func (c *crawl) replay(ctx context.Context, archives []source) error {
	if len(archives) == 0 {
		return nil
	}
	missing := map[string]bool{}
	passes := []struct {
		kind  store.Kind
		takes func(capture) bool
	}{
		{store.Page, func(a capture) bool {
			return a.Status == http.StatusOK && !a.isPicture() && weburl.Path(a.url) != "/robots.txt"
		}},
		{store.Page, func(a capture) bool { return a.Status/100 == 3 && a.Header.Get("Location") != "" }},
		{store.Image, capture.isPicture},
		{store.Original, func(a capture) bool { return a.isPicture() && missing[weburl.Key(a.url)] }},
	}
	for i, pass := range passes {
		if pass.kind == store.Original { // for what only the final model accepts
			if err := c.findMissing(ctx, missing); err != nil || len(missing) == 0 {
				return err
			}
		}
		for _, archive := range archives {
			if err := c.replayPass(ctx, archive, pass.kind, pass.takes, i == 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *crawl) findMissing(ctx context.Context, keys map[string]bool) (err error) {
	if err := c.keeper.refresh(ctx, curate.AtRest); err != nil {
		return err
	}
	if c.progress.Accepted, err = c.store.Accepted(ctx, c.topic.ID, c.firstImage); err != nil {
		return err
	}
	entries, err := c.store.MissingOriginals(ctx, c.topic.ID, c.Settings.KeepAll)
	for _, e := range entries {
		keys[weburl.Key(e.URL)] = true
	}
	return err
}

func (c *crawl) replayPass(ctx context.Context, archive source, kind store.Kind, takes func(capture) bool, first bool) error {
	const batchCaptures, batchBytes = 64, 64 << 20
	var batch []capture
	records, size := 0, 0
	for record, err := range warc.Records(archive.reader()) {
		var response *warc.Response
		if err == nil {
			records++
			response, err = record.Response()
		}
		if err != nil && first {
			c.progress.lose(store.Entry{Outcome: store.Failed, Reason: damagedRecord}, 1)
			c.Log.Warn(fmt.Sprintf("%s: skipped %v", archive.path, err))
		}
		url, err := weburl.Parse(record.Target())
		if response != nil && err == nil && takes(capture{url, *response}) {
			batch, size = append(batch, capture{url, *response}), size+len(response.Body)
		}
		if len(batch) == batchCaptures || size > batchBytes || ctx.Err() != nil {
			if err := c.replayBatch(ctx, batch, kind); err != nil {
				return err
			}
			batch, size = nil, 0
		}
	}
	if records == 0 {
		return fmt.Errorf("%s holds no WARC record; unpack it first if it is a gzipped list", archive.path)
	}
	return c.replayBatch(ctx, batch, kind)
}

// replayBatch is one turn of the coordinator, without frontier or robots.
func (c *crawl) replayBatch(ctx context.Context, batch []capture, kind store.Kind) error {
	c.now = time.Now()
	if err := c.tick(ctx); err != nil {
		return err
	}
	if err := c.disk.check(0); err != nil {
		return errDiskFull
	}
	tasks, claimed := map[*task]capture{}, map[string]bool{}
	err := c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		for _, a := range batch {
			if claimed[weburl.Key(a.url)] {
				continue
			}
			if t := c.claimCapture(tx, a, kind); t != nil {
				tasks[t], claimed[weburl.Key(a.url)] = a, true
			}
		}
	})
	if err != nil {
		return err
	}
	for t, a := range tasks {
		local := c.local
		local.Getter = a
		go c.perform(ctx, local, t)
	}
	var ended []*task
	for range tasks {
		ended = append(ended, <-c.done)
	}
	if err := c.turn(ctx, ended, false); err != nil {
		return err
	}
	return c.keeper.refresh(ctx, curate.WhileGrowing)
}

// claimCapture returns nil for a URL that its page has ruled out. If that is a
// redirect, its target is ruled out too.
func (c *crawl) claimCapture(tx *store.CrawlTx, a capture, kind store.Kind) *task {
	e := tx.Locate(a.url)
	if e.Attempts == 0 && (e.Outcome == store.Junk || e.Reason == optOut) {
		base, _ := weburl.NewBase(a.url) // it is canonical
		if target, err := base.Resolve(a.Header.Get("Location")); err == nil && a.Status/100 == 3 {
			c.offer(tx, tx.Locate(target), lead{kind: e.Kind, viaID: e.ViaID, depth: e.Depth, outcome: e.Outcome, reason: e.Reason})
		}
		return nil
	}
	e.Depth = max(e.Depth, 1) // it is no seed
	e = c.requeue(tx, e, kind, e.Priority)
	t := c.claimEntry(tx, e)
	t.job.Purpose = visit.ForContent
	c.inFlight[t] = true
	return t
}
