package store

import "time"

// ReviveClaims makes the claims of a run that died due at once. They keep their
// strikes, but do not count as attempts.
func (tx *CrawlTx) ReviveClaims() {
	tx.db.exec(`UPDATE queue INDEXED BY queue_waiting SET due = 0, attempts = attempts - 1
		WHERE topic_id = ? AND outcome = '' AND strikes > 0 AND due > 0`, tx.topicID)
}

// Reopen queues again the entries that were closed with one of these outcomes or
// reasons, at no less than the given priority.
func (tx *CrawlTx) Reopen(outcomesOrReasons []string, priority float64) {
	tx.db.exec(`UPDATE queue SET outcome = '', reason = '', detail = '', attempts = 0, due = 0, priority = max(priority, ?3)
		WHERE topic_id = ?1 AND outcome IN ('junk', 'failed', 'forbidden', 'skipped') AND (
			outcome IN (SELECT value FROM json_each(?2)) OR reason IN (SELECT value FROM json_each(?2)))`,
		tx.topicID, jsonArray(outcomesOrReasons), priority)
}

// ReopenUnasked queues again the entries that failed without a request of their
// own, because their site's robots.txt could not be reached.
func (tx *CrawlTx) ReopenUnasked() {
	tx.db.exec(`UPDATE queue SET outcome = '', reason = '', detail = '', due = 0
		WHERE topic_id = ? AND outcome = 'failed' AND attempts = 0 AND reason != 'crashes'`, tx.topicID)
}

// MarkSeed gives a page the depth of a seed.
func (tx *CrawlTx) MarkSeed(id int64) {
	tx.db.exec(`UPDATE queue SET depth = 0`+ofEntry, tx.topicID, id)
}

// ReopenWithinDepth gives every entry the depth of its shortest known path, and
// queues again those that were closed for the reason and now lie within the
// depth. It reports whether there were any.
func (tx *CrawlTx) ReopenWithinDepth(reason string, depth int) bool {
	for changed := int64(1); changed > 0; {
		changed = tx.db.exec(`UPDATE queue SET depth = shortest.depth FROM (
				SELECT l.to_id, min(parent.depth) + 1 AS depth FROM links l
				JOIN queue parent ON parent.topic_id = ?1 AND parent.url_id = l.from_id AND parent.outcome = 'fetched' GROUP BY 1
			) shortest WHERE topic_id = ?1 AND url_id = shortest.to_id AND queue.depth > shortest.depth`, tx.topicID)
	}
	return tx.db.exec(`UPDATE queue SET outcome = '', reason = '' WHERE topic_id = ? AND reason = ? AND depth <= ?`,
		tx.topicID, reason, depth) > 0
}

// RestHost records that a host has asked to be left alone until a time.
func (tx *CrawlTx) RestHost(hostID int64, until time.Time) {
	tx.db.exec(`UPDATE hosts SET resting_until = ? WHERE id = ?`, until.UnixMilli(), hostID)
}

// RestingHosts returns, by id, until when hosts are still to be left alone.
func (tx *CrawlTx) RestingHosts(now time.Time) map[int64]time.Time {
	resting := map[int64]time.Time{}
	for _, row := range all(tx.db, func(r *[2]int64) []any { return []any{&r[0], &r[1]} },
		`SELECT id, resting_until FROM hosts WHERE resting_until > ?`, now.UnixMilli()) {
		resting[row[0]] = time.UnixMilli(row[1])
	}
	return resting
}
