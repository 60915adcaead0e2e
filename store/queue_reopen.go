package store

import (
	"time"

	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
)

// requeue begins a statement that has entries wait again, as if they had never been tried.
const requeue = `UPDATE queue SET outcome = '', reason = '', detail = '', attempts = 0, due = 0`

// ReviveClaims makes the claims of a run that died due at once. They keep their
// strikes, but do not count as attempts.
func (tx *CrawlTx) ReviveClaims() {
	tx.db.exec(`UPDATE queue INDEXED BY queue_waiting SET due = 0, attempts = attempts - 1
		WHERE topic_id = ? AND outcome = '' AND strikes > 0 AND due > 0`, tx.topicID)
}

// ReopenFor queues again the entries that were closed for one of these reasons.
func (tx *CrawlTx) ReopenFor(reasons ...reason.Code) { tx.reopen(jsonArray(reasons), schema.Link, 0) }

// ReopenFailed queues again the entries that have failed, in at least the given class.
func (tx *CrawlTx) ReopenFailed(least schema.Class) {
	tx.reopen(jsonArray([]Outcome{Failed}), least, 0)
}

func (tx *CrawlTx) reopen(outcomesOrReasons string, least schema.Class, priority float64) {
	tx.db.exec(requeue+`, class = max(class, ?3), priority = max(priority, ?4)
		WHERE topic_id = ?1 AND outcome IN ('junk', 'failed', 'forbidden', 'skipped') AND (
			outcome IN (SELECT value FROM json_each(?2)) OR reason IN (SELECT value FROM json_each(?2)))`,
		tx.topicID, outcomesOrReasons, int(least), priority)
}

// ReopenForbidden queues again the entries of at least a class that robots.txt has forbidden.
func (tx *CrawlTx) ReopenForbidden(least schema.Class) {
	tx.db.exec(requeue+`
		WHERE topic_id = ? AND outcome = 'forbidden' AND reason = ? AND class >= ?`, tx.topicID, string(reason.Robots), int(least))
}

// ReopenUnrendered queues again, in at least the given class, a host's pages that seemed to need
// JavaScript. Host 0 stands for all hosts, and takes in the seeds too. It returns their number.
func (tx *CrawlTx) ReopenUnrendered(hostID int64, least schema.Class) int {
	return int(tx.db.exec(requeue+`, class = max(class, ?2)
		WHERE topic_id = ?1 AND outcome = 'fetched' AND kind = 'page' AND (?4 = 0 AND depth = 0 OR ?4 IN (0, host_id) AND reason = ?3)`,
		tx.topicID, int(least), string(reason.NeedsScript), hostID))
}

// ReopenUnasked queues again the entries that failed without a request of their
// own, because their site's robots.txt could not be reached.
func (tx *CrawlTx) ReopenUnasked() {
	tx.db.exec(requeue+`
		WHERE topic_id = ? AND outcome = 'failed' AND attempts = 0 AND reason != 'crashes'`, tx.topicID)
}

// MarkSeed gives a page the depth of a seed.
func (tx *CrawlTx) MarkSeed(id int64) {
	tx.db.exec(`UPDATE queue SET depth = 0`+ofEntry, tx.topicID, id)
}

// ReopenWithinDepth gives every entry the depth of its shortest known path, and
// queues again those that were closed for the reason and now lie within the
// depth. It reports whether there were any.
func (tx *CrawlTx) ReopenWithinDepth(why string, depth int) bool {
	for changed := int64(1); changed > 0; {
		changed = tx.db.exec(`UPDATE queue SET depth = shortest.depth FROM (
				SELECT l.to_id, min(parent.depth) + 1 AS depth FROM links l
				JOIN queue parent ON parent.topic_id = ?1 AND parent.url_id = l.from_id AND parent.outcome = 'fetched' GROUP BY 1
			) shortest WHERE topic_id = ?1 AND url_id = shortest.to_id AND queue.depth > shortest.depth`, tx.topicID)
	}
	return tx.db.exec(`UPDATE queue SET outcome = '', reason = '' WHERE topic_id = ? AND reason = ? AND depth <= ?`,
		tx.topicID, why, depth) > 0
}

// ReopenStale queues again, as revisits, the topic's URLs that serve a listed
// picture, or show one, unless they have been checked since the given time. A dead
// target of a redirect is left to that redirect, which may lead elsewhere by now.
//
// The longer ago a URL was checked, the higher is its priority. Otherwise
// rechecks that are cut short would all visit the same ones.
func (tx *CrawlTx) ReopenStale(checkedBefore time.Time, class schema.Class) {
	tx.db.exec(requeue+`, revisit = 1,
			class = ?3, priority = 1e12 / (1e12 + coalesce(u.checked_at, 0))
		FROM urls u WHERE topic_id = ?1 AND u.id = url_id AND outcome NOT IN ('', 'skipped') AND coalesce(u.checked_at, 0) < ?2
		AND NOT (hops > 0 AND u.dead) AND NOT u.transient AND (
			EXISTS (SELECT 1 FROM images WHERE id = u.image_id AND state = 'listed') OR
			kind = 'page' AND EXISTS (
				SELECT 1 FROM occurrences o JOIN urls shown ON shown.id = o.url_id
				JOIN images i ON i.id = shown.image_id AND i.state = 'listed'
				WHERE o.page_id = u.id AND (i.page_id = u.id OR EXISTS (
					SELECT 1 FROM `+verdicts+` WHERE topic_id = ?1 AND image_id = i.id AND accepted))))`,
		tx.topicID, checkedBefore.UnixMilli(), int(class))
}
