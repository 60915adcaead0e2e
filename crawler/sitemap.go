package crawler

import (
	"bowerbird/internal/sitemap"
	"bowerbird/store"
)

// childSitemapPriority puts the parts of a sitemap index behind all but the worst
// links: each may add 50,000 pages about which nothing is known.
const childSitemapPriority = 0.002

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
