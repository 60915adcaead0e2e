package store

import "time"

// SavePage stores a page's own text.
func (tx *CrawlTx) SavePage(id int64, title, meta string) {
	tx.db.exec(`INSERT INTO pages VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET title = excluded.title, meta = excluded.meta
		WHERE (title, meta) != (excluded.title, excluded.meta)`, id, title, meta)
}

// MentionPage makes sure of a page's row, for occurrences that a sitemap reports.
func (tx *CrawlTx) MentionPage(id int64) {
	tx.db.exec(`INSERT INTO pages VALUES (?, '', '') ON CONFLICT DO NOTHING`, id)
}

// A Link leads from one page to another. Its ids are those of URLs.
type Link struct {
	FromID, ToID int64
	Anchor       string
	ThumbnailID  int64 // a picture inside the link, or 0
	Section      int   // equal for links in the same place of a template
	Position     int   // among the links of its page
}

// SaveLink stores a link from a saved page.
func (tx *CrawlTx) SaveLink(l Link) {
	tx.db.exec(`INSERT INTO links VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		l.ToID, l.FromID, l.Anchor, orNull(l.ThumbnailID), l.Section, l.Position)
}

// An Occurrence is a picture's URL on one page, with what that page says about it.
type Occurrence struct {
	URLID  int64
	PageID int64 // 0 for a row of a URL list
	LinkID int64 // the link around it, or 0
	Tag    string

	Caption, Alt, Anchor, Cell, Nearby, License, Author string
}

// SaveOccurrence stores an occurrence. If it is known, from a sitemap or an
// earlier visit, its texts replace the known ones unless they are empty.
func (tx *CrawlTx) SaveOccurrence(o Occurrence) {
	tx.db.exec(`INSERT INTO occurrences VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE SET
		link_id = coalesce(?3, link_id), tag = iif(?4 = 'sitemap', tag, ?4),
		caption = iif(?5 = '', caption, ?5), alt = iif(?6 = '', alt, ?6), anchor = iif(?7 = '', anchor, ?7),
		cell = iif(?8 = '', cell, ?8), nearby = iif(?9 = '', nearby, ?9),
		license = iif(?10 = '', license, ?10), author = iif(?11 = '', author, ?11)`,
		o.URLID, orNull(o.PageID), orNull(o.LinkID), o.Tag, o.Caption, o.Alt, o.Anchor, o.Cell, o.Nearby, o.License, o.Author)
}

// SitemapImages returns the pictures that only a sitemap places on a page.
func (tx *CrawlTx) SitemapImages(pageID int64) []Entry {
	return all(tx.db, (*Entry).fields,
		selectURLs+`JOIN occurrences o ON o.url_id = u.id WHERE o.page_id = ?2 AND o.tag = 'sitemap'`, tx.topicID, pageID)
}

// SaveRedirect records that one URL leads to another, which inherits the links to it.
func (tx *CrawlTx) SaveRedirect(fromID, toID int64) {
	tx.db.exec(`UPDATE urls SET redirect_id = ?2 WHERE id = ?1`, fromID, toID)
	tx.db.exec(`UPDATE occurrences SET link_id = ?2 WHERE link_id = ?1`, fromID, toID)
	tx.db.exec(`INSERT INTO links SELECT ?2, from_id, anchor, thumbnail_id, section, position FROM links
		WHERE to_id = ?1 AND from_id != ?2 ON CONFLICT DO NOTHING`, fromID, toID)
}

// Relink turns the links that were taken to lead to a picture into links to a
// page, and reports whether there were any.
func (tx *CrawlTx) Relink(id int64) bool {
	tx.db.exec(`INSERT INTO links SELECT ?1, page_id, trim(anchor || ' ' || caption || ' ' || alt),
			(SELECT url_id FROM occurrences WHERE link_id = ?1 AND url_id != ?1), 0, 0
		FROM occurrences WHERE url_id = ?1 AND tag = 'link' ON CONFLICT DO NOTHING`, id)
	return tx.db.exec(`DELETE FROM occurrences WHERE url_id = ? AND tag = 'link'`, id) > 0
}

// Linked reports whether any page links to a URL.
func (tx *CrawlTx) Linked(id int64) bool {
	return value[bool](tx.db, `SELECT 1 FROM links WHERE to_id = ?`, id)
}

// Validators let a later request ask whether a URL has changed.
type Validators struct{ ETag, LastModified string }

// SaveAnswer records that a URL has answered with content of its own.
func (tx *CrawlTx) SaveAnswer(id int64, v Validators, now time.Time) {
	tx.db.exec(`UPDATE urls SET redirect_id = NULL, etag = ?, modified = ?, checked_at = ?, failures = 0, dead = 0 WHERE id = ?`,
		v.ETag, v.LastModified, now.UnixMilli(), id)
}
