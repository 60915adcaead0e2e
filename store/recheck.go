package store

import "time"

// QueueRevisits queues again the topic's URLs that serve a listed picture, or
// show one, unless they have been checked since the given time. A dead target
// of a redirect is left to that redirect, which may lead elsewhere by now.
//
// The longer ago a URL was checked, the more its priority is raised, by at most
// a tenth. Otherwise rechecks that are cut short would all visit the same ones.
func (tx *CrawlTx) QueueRevisits(checkedBefore time.Time, priority float64) {
	tx.db.exec(`UPDATE queue SET outcome = '', reason = '', detail = '', attempts = 0, due = 0, revisit = 1,
			priority = ?3 + 1e11 / (1e12 + coalesce(u.checked_at, 0))
		FROM urls u WHERE topic_id = ?1 AND u.id = url_id AND outcome NOT IN ('', 'skipped') AND coalesce(u.checked_at, 0) < ?2
		AND NOT (hops > 0 AND u.dead) AND (
			EXISTS (SELECT 1 FROM images WHERE id = u.image_id AND state = 'listed') OR
			kind = 'page' AND EXISTS (
				SELECT 1 FROM occurrences o JOIN urls shown ON shown.id = o.url_id
				JOIN images i ON i.id = shown.image_id AND i.state = 'listed'
				LEFT JOIN verdicts v ON v.topic_id = ?1 AND v.image_id = i.id
				WHERE o.page_id = u.id AND (i.page_id = u.id OR v.accepted)))`,
		tx.topicID, checkedBefore.UnixMilli(), priority)
}

// allDead says of an image i, first fetched from the URL u, that no URL serves it any more.
const allDead = `coalesce(u.dead, 0) AND NOT EXISTS (SELECT 1 FROM urls WHERE image_id = i.id AND NOT dead AND redirect_id IS NULL)`

// Validators returns those of a URL's last answer.
func (tx *CrawlTx) Validators(id int64) Validators {
	v, _ := one(tx.db, func(v *Validators) []any { return []any{&v.ETag, &v.LastModified} },
		`SELECT etag, modified FROM urls WHERE id = ?`, id)
	return v
}

// SaveUnchanged records that a URL still serves what it did.
func (tx *CrawlTx) SaveUnchanged(id int64, now time.Time) {
	tx.db.exec(`UPDATE urls SET checked_at = ?, failures = 0, dead = 0 WHERE id = ?`, now.UnixMilli(), id)
}

// SaveFailure counts a failed recheck, and reports whether the URL is dead.
func (tx *CrawlTx) SaveFailure(id int64, deadAfter int, now time.Time) (dead bool) {
	return value[bool](tx.db, `UPDATE urls SET checked_at = ?, failures = failures + 1, dead = dead OR failures + 1 >= ?
		WHERE id = ? RETURNING dead`, now.UnixMilli(), deadAfter, id)
}

// FormerOutcome returns the outcome of a URL's last successful visit.
func (tx *CrawlTx) FormerOutcome(id int64) Outcome {
	return value[Outcome](tx.db, `SELECT CASE WHEN i.id IS NULL THEN 'fetched' WHEN i.url_id = u.id THEN 'stored' ELSE 'duplicate' END
		FROM urls u LEFT JOIN images i ON i.id = u.image_id WHERE u.id = ?`, id)
}

// retire is for a URL that has begun to serve another picture. The old one
// keeps its address and text, in a dead copy of the URL that no link can reach:
// canonical URLs have no fragment.
func retire(db *session, urlID int64) {
	copyID := db.insert(`INSERT INTO urls (key, spelling, host_id, image_id, dead)
		SELECT key || '#' || hex(randomblob(8)), url, host_id, image_id, 1 FROM urls WHERE id = ?`, urlID)
	db.exec(`INSERT INTO occurrences SELECT NULL, ?2, page_id, link_id, tag, caption, alt, anchor, cell, nearby, license, author
		FROM occurrences WHERE url_id = ?1`, urlID, copyID)
	db.exec(`UPDATE images SET url_id = ?2 WHERE id = (SELECT image_id FROM urls WHERE id = ?2) AND url_id = ?1`, urlID, copyID)
}
