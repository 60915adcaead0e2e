package store

import (
	"bowerbird/internal/weburl"
)

// An Arrival says how a fetched picture relates to the collection.
type Arrival struct {
	ImageID  int64
	Outcome  Outcome // Stored, Duplicate, Junk or Skipped
	Reason   string
	First    bool // it had not been fetched before
	NewGroup bool // no copy of it, exact or not, was listed before
	NewFile  bool // its original was not kept before, and is now
}

// SaveImage stores the picture that an entry served. A picture that has been
// served for placeholderPaths different paths is withdrawn as a placeholder.
func (tx *CrawlTx) SaveImage(e Entry, c Content, placeholderPaths int) Arrival {
	db := tx.db
	row := saveContent(db, c, listed)
	a := Arrival{ImageID: row.id, Outcome: Stored}
	switch {
	case row.state == placeholder || row.state == deleted:
		tx.orphans = append(tx.orphans, tx.store.originalPath(c.Digest, c.Format))
		a.Outcome, a.Reason = Junk, row.state
		tx.resolve(e.ID, row.id)
		return a
	case row.urlID == 0:
		a.First = true
		a.NewGroup = !value[bool](db, `SELECT EXISTS (`+otherCopies+`)`, row.id)
		db.exec(`UPDATE images SET url_id = ?1, page_id = coalesce((SELECT id FROM pages WHERE id = ?2),
			(SELECT page_id FROM occurrences WHERE url_id = ?1 AND page_id IS NOT NULL)) WHERE id = ?3`, e.ID, e.ViaID, row.id)
	case row.urlID != e.ID:
		a.Outcome = Duplicate
	}
	if row.state == example {
		setState(db, row.id, listed)
		passLabelsOf(db, row.id)
	}
	a.NewFile = c.Kept && !row.kept
	if a.NewFile && !row.fresh {
		keepOriginal(db, row.id)
	}
	tx.resolve(e.ID, row.id)
	if e.Hops > 0 {
		tx.settleAddress(e.ID, row.id)
	}
	if (a.Outcome == Duplicate || e.Hops > 0) && tx.withdrawPlaceholder(row.id, placeholderPaths) {
		return Arrival{ImageID: row.id, Outcome: Junk, Reason: placeholder}
	}
	return a
}

// SaveAlias records that a URL redirects to a picture that is already stored.
func (tx *CrawlTx) SaveAlias(urlID, imageID int64, placeholderPaths int) {
	tx.resolve(urlID, imageID)
	if target := value[int64](tx.db, `SELECT coalesce(redirect_id, 0) FROM urls WHERE id = ? AND temporary`, urlID); target != 0 {
		tx.settleAddress(target, imageID)
	}
	tx.withdrawPlaceholder(imageID, placeholderPaths)
}

// resolve ties a picture to a URL and to all that redirect to it.
func (tx *CrawlTx) resolve(urlID, imageID int64) {
	for seen := []int64{urlID}; len(seen) > 0 && !tx.Failed(); seen = seen[1:] {
		if value[bool](tx.db, `SELECT image_id != ? FROM urls WHERE id = ? AND image_id IS NOT NULL`, imageID, seen[0]) {
			retire(tx.db, seen[0])
		}
		tx.db.exec(`UPDATE urls SET image_id = ?, failures = 0, dead = 0 WHERE id = ?`, imageID, seen[0])
		seen = append(seen, column[int64](tx.db, `SELECT id FROM urls
			WHERE redirect_id = ? AND (image_id IS NOT ? OR failures > 0)`, seen[0], imageID)...)
	}
}

// withdrawPlaceholder spares a picture that a curator has added, described or labelled.
func (tx *CrawlTx) withdrawPlaceholder(imageID int64, limit int) bool {
	paths := map[string]bool{}
	for _, url := range column[string](tx.db, `SELECT url FROM urls WHERE image_id = ?1 AND (NOT transient OR id IN (SELECT redirect_id FROM urls WHERE image_id = ?1))
		ORDER BY id DESC LIMIT 256`, imageID) {
		paths[weburl.Path(url)] = true
	}
	if limit == 0 || len(paths) < limit {
		return false
	}
	file, unclaimed := one(tx.db, func(r *Record) []any { return []any{&r.SHA256, &r.Format} },
		`SELECT sha256, format FROM images WHERE id = ?1 AND state = 'listed' AND source || title || description = '' AND tags = '[]'
			AND NOT EXISTS (SELECT 1 FROM labels WHERE topic_id IN (SELECT id FROM topics) AND image_id = ?1)`, imageID)
	if unclaimed {
		withdraw(tx.db, placeholder, imageID)
		tx.orphans = append(tx.orphans, tx.store.originalPath(file.SHA256, file.Format))
		tx.db.exec(`UPDATE queue SET outcome = 'junk', reason = 'placeholder' WHERE outcome IN ('stored', 'duplicate') AND `+servingAny,
			jsonArray([]int64{imageID}))
	}
	return unclaimed
}
