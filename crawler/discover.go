package crawler

import (
	"bowerbird/crawler/internal/extract"
	"bowerbird/crawler/internal/visit"
	"bowerbird/store"
)

// recordPage stores a page and queues its pictures and links. The links get
// their real priorities when the pictures are in.
func (c *crawl) recordPage(tx *store.CrawlTx, e store.Entry, r visit.Result) {
	page, noPictures := r.Page, r.Robots.BarsPictures()
	if r.Robots.NoIndex {
		page.Title, page.Meta = "", ""
	}
	tx.SaveAnswer(e.ID, validators(r.Header), c.now)
	tx.SavePage(e.ID, page.Title, page.Meta)
	e.Outcome, e.Reason = store.Fetched, c.remark(e, page, noPictures)
	c.finish(tx, e, "")

	if e.Depth == 0 && page.Refresh != "" {
		c.followSeed(tx, e.URL, page.Refresh)
	}
	found := discovery{crawl: c, tx: tx, page: &pendingPage{entry: e}, ids: map[string]int64{}}
	for _, image := range page.Images {
		if image.Tag != "link" || !r.Robots.NoFollow {
			found.image(image, noPictures)
		}
	}
	if !noPictures {
		for _, known := range tx.SitemapImages(e.ID) {
			found.await(known, found.imageLead())
		}
	}
	if !r.Robots.NoFollow {
		for position, link := range page.Links {
			found.link(link, position)
		}
	}
	c.pending.add(found.page, found.awaited)
}

// remark returns what a user might want to know about a fetched page, as a reason.
func (c *crawl) remark(e store.Entry, page *extract.Page, noPictures bool) string {
	if page.NeedsScript {
		if c.progress.NeedScript++; e.Depth == 0 {
			c.Log.Warn(e.URL + " seems to need JavaScript, which is not run: its pictures may be missed")
		}
	}
	switch {
	case noPictures:
		return optOut
	case page.NeedsScript:
		return needsScript
	case page.Truncated:
		return truncated
	}
	return ""
}

// A discovery takes in what one page mentions.
type discovery struct {
	*crawl
	tx      *store.CrawlTx
	page    *pendingPage
	awaited []int64          // the pictures that are still to come
	ids     map[string]int64 // of the pictures' URLs
}

func (d *discovery) imageLead() lead {
	return lead{kind: store.Image, viaID: d.page.entry.ID, depth: d.page.entry.Depth + 1, priority: imagePriority}
}

// iconSide is the declared size under which a picture is junk unseen. It is well
// below the filter's, since pages show large pictures as small thumbnails.
const iconSide = 32

func (d *discovery) image(image extract.Image, optedOut bool) {
	known, l := d.tx.Locate(image.URL), d.imageLead()
	declared := max(image.Width, image.Height)
	switch {
	case optedOut:
		l.outcome, l.reason = store.Forbidden, optOut
	case d.Settings.BulletUses > 0 && image.Uses >= d.Settings.BulletUses:
		l.outcome, l.reason = store.Junk, bullet
	case min(image.Width, image.Height) > 1 && declared < min(iconSide, d.Settings.Junk.MinSide):
		l.outcome, l.reason = store.Junk, smallPicture
	}
	// Junk needs no row for every page, but one gives it text if its rule is relaxed.
	junk := l.outcome == store.Junk && known.Kind != "" || known.Outcome == store.Junk && known.Attempts > 0
	if !optedOut && !junk {
		d.ids[image.URL] = known.ID
		d.tx.SaveOccurrence(store.Occurrence{
			URLID: known.ID, PageID: d.page.entry.ID, LinkID: d.linkTarget(image.Link), Tag: image.Tag,
			Caption: image.Caption, Alt: image.Alt, Anchor: image.Anchor, Cell: image.Cell, Nearby: image.Nearby,
			License: image.License, Author: image.Author,
		})
	}
	d.await(known, l)
}

func (d *discovery) await(known store.Entry, l lead) {
	// One that has failed before is not worth waiting for.
	if d.offer(d.tx, known, l) && known.Attempts == known.Strikes {
		d.awaited = append(d.awaited, known.ID)
	}
}

func (d *discovery) linkTarget(url string) int64 {
	if url == "" {
		return 0
	}
	return destination(d.tx, d.tx.Locate(url)).ID
}

func (d *discovery) link(link extract.Link, position int) {
	from, known := d.page.entry, destination(d.tx, d.tx.Locate(link.URL))
	if known.ID == from.ID {
		return
	}
	d.tx.SaveLink(store.Link{
		FromID: from.ID, ToID: known.ID, Anchor: link.Text, ThumbnailID: d.ids[link.Thumbnail], Section: link.Section, Position: position,
	})
	l := lead{kind: store.Page, viaID: from.ID, depth: from.Depth + 1}
	if from.Revisit && known.Kind == "" { // a new page may hold the new pictures
		l.priority = retryPriority
	} else if known.Outcome != store.Fetched {
		l.priority = d.ranker.provisional(d.tx, known.URL)
	}
	if d.offer(d.tx, known, l) && known.Attempts == 0 {
		known.Depth = l.depth
		d.page.links = append(d.page.links, known)
	}
}
