package crawler

import (
	"bowerbird/crawler/internal/extract"
	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/sitemap"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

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
	better := l.depth < known.Depth && l.kind == known.Kind || known.Kind == store.Page && l.kind == store.Image
	if met && (known.Attempts+known.Strikes > 0 || !refused && !(waiting && better)) {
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
		e.Priority = max(e.Priority, known.Priority)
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

// recordPage stores a page and queues its pictures and links. The links get
// their real priorities when the pictures are in.
func (c *crawl) recordPage(tx *store.CrawlTx, e store.Entry, r visit.Result) {
	page, noPictures := r.Page, r.Robots.NoImages || r.Robots.NoIndex
	if r.Robots.NoIndex {
		page.Title, page.Meta = "", ""
	}
	tx.SaveAnswer(e.ID, validators(r.Header), c.now)
	tx.SavePage(e.ID, page.Title, page.Meta)
	e.Outcome, e.Reason = store.Fetched, c.remark(e, page, noPictures)
	c.finish(tx, e, "")

	found := discovery{crawl: c, tx: tx, page: &pendingPage{entry: e}, ids: map[string]int64{}}
	for _, image := range page.Images {
		switch {
		case image.Tag == "link" && r.Robots.NoFollow:
		case image.Tag == "link" && c.pageFolders[weburl.Folder(image.URL)]:
			page.Links = append(page.Links, extract.Link{URL: image.URL, Text: image.Anchor})
		default:
			found.image(image, noPictures)
		}
	}
	if !noPictures {
		for _, known := range tx.SitemapImages(e.ID) {
			found.await(known, found.imageLead())
		}
	}
	if !r.Robots.NoFollow {
		for _, link := range page.Links {
			found.link(link)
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
	case known.Outcome != store.Junk || known.Attempts == 0: // a logo needs no row for every page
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

func (d *discovery) link(link extract.Link) {
	from, known := d.page.entry, destination(d.tx, d.tx.Locate(link.URL))
	if known.ID == from.ID {
		return
	}
	d.tx.SaveLink(store.Link{FromID: from.ID, ToID: known.ID, Anchor: link.Text, ThumbnailID: d.ids[link.Thumbnail], Section: link.Section})
	l := lead{kind: store.Page, viaID: from.ID, depth: from.Depth + 1}
	if known.Outcome != store.Fetched {
		l.priority = d.ranker.provisional(d.tx, known.URL)
	}
	if d.offer(d.tx, known, l) && known.Attempts == 0 {
		known.Depth = l.depth
		d.page.links = append(d.page.links, known)
	}
}

// childSitemapPriority puts the parts of a sitemap index behind all but the worst
// links: each may add 50,000 pages about which nothing is known.
const childSitemapPriority = 0.04

// recordSitemap queues a sitemap's pages. Their pictures wait for the visit to
// the page, which may opt out.
func (c *crawl) recordSitemap(tx *store.CrawlTx, e store.Entry, m *sitemap.Sitemap) {
	e.Kind, e.Outcome = store.Sitemap, store.Fetched
	c.finish(tx, e, "")
	const maxNesting = 3
	if e.Depth < maxNesting {
		for _, url := range m.Sitemaps {
			c.offer(tx, tx.Locate(url), lead{kind: store.Sitemap, viaID: e.ID, depth: e.Depth + 1, priority: childSitemapPriority})
		}
	}
	for _, listed := range m.Pages {
		page := destination(tx, tx.Locate(listed.URL))
		if page.Kind == "" {
			c.offer(tx, page, lead{kind: store.Page, viaID: e.ID, depth: 1, priority: c.ranker.unlinked(tx, page.URL)})
		}
		if page.Reason != optOut {
			c.recordSitemapImages(tx, page, listed.Images)
		}
	}
}

func (c *crawl) recordSitemapImages(tx *store.CrawlTx, page store.Entry, images []sitemap.Image) {
	for _, image := range images {
		known := tx.Locate(image.URL)
		tx.MentionPage(page.ID)
		tx.SaveOccurrence(store.Occurrence{
			URLID: known.ID, PageID: page.ID, Tag: "sitemap", Caption: image.Caption, Alt: image.Title, License: image.License,
		})
		if page.Outcome == store.Fetched {
			c.offer(tx, known, lead{kind: store.Image, viaID: page.ID, depth: page.Depth + 1, priority: imagePriority})
		}
	}
}
