package store

import (
	"context"
	"encoding/json"
	"time"
)

// A Tally counts a topic's URLs that share a fate.
type Tally struct {
	Host    string  `json:"host,omitempty"`
	Kind    Kind    `json:"kind"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	Count   int     `json:"count"`
}

// Tallies counts all of a topic's URLs by host, kind, outcome and reason.
func (s *Store) Tallies(ctx context.Context, topicID int64) ([]Tally, error) {
	return read(ctx, s, func(db *session) []Tally {
		return all(db, func(t *Tally) []any { return []any{&t.Host, &t.Kind, &t.Outcome, &t.Reason, &t.Count} },
			`SELECT h.name, q.kind, q.outcome, q.reason, q.n FROM (
				SELECT host_id, kind, outcome, reason, count(*) AS n FROM queue WHERE topic_id = ? GROUP BY 1, 2, 3, 4
			) q JOIN hosts h ON h.id = q.host_id`, topicID)
	})
}

// A Yield is the number of distinct accepted pictures that a page or host showed first.
type Yield struct {
	Place    string `json:"place"`
	Accepted int    `json:"accepted"`
}

// Yields returns the pages and the hosts that yielded most for a topic, best
// first. A negative limit returns all.
func (s *Store) Yields(ctx context.Context, topicID int64, limit int) (pages, hosts []Yield, err error) {
	by := func(db *session, place string) []Yield {
		return all(db, func(y *Yield) []any { return []any{&y.Place, &y.Accepted} },
			`SELECT `+place+`, count(DISTINCT v.group_id) FROM verdicts v JOIN images i ON i.id = v.image_id
			JOIN urls u ON u.id = coalesce(i.page_id, i.url_id) JOIN hosts h ON h.id = u.host_id
			WHERE v.topic_id = ? AND v.accepted GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?`, topicID, limit)
	}
	err = withSession(ctx, s.readers, func(db *session) { pages, hosts = by(db, "u.url"), by(db, "h.name") })
	return pages, hosts, err
}

// Totals describe a whole collection.
type Totals struct {
	Images int   `json:"images"`
	Groups int   `json:"groups"` // distinct pictures, counting near-duplicates once
	Kept   int   `json:"kept"`   // originals on disk
	Bytes  int64 `json:"bytes"`  // of those originals
	Pages  int   `json:"pages"`
}

// Totals counts what is listed in the collection.
func (s *Store) Totals(ctx context.Context) (Totals, error) {
	return read(ctx, s, func(db *session) Totals {
		totals, _ := one(db, func(t *Totals) []any { return []any{&t.Images, &t.Groups, &t.Kept, &t.Bytes, &t.Pages} },
			`SELECT count(*), count(DISTINCT group_id), coalesce(sum(kept), 0), coalesce(sum(kept * bytes), 0),
				(SELECT count(*) FROM pages) FROM images WHERE state = 'listed'`)
		return totals
	})
}

// A Run is one crawl of a topic.
type Run struct {
	Started, Updated time.Time
	Progress         json.RawMessage // the crawler's counters
}

// StartRun records the start of a crawl and returns its id.
func (tx *CrawlTx) StartRun(now time.Time) int64 {
	return tx.db.insert(`INSERT INTO runs (topic_id, started_at, updated_at) VALUES (?1, ?2, ?2)`, tx.topicID, now.UnixMilli())
}

// SaveProgress publishes a run's counters, as JSON, to other processes.
func (tx *CrawlTx) SaveProgress(runID int64, progress any, now time.Time) {
	encoded, err := json.Marshal(progress)
	tx.db.fail(err)
	tx.db.exec(`UPDATE runs SET progress = ?, updated_at = ? WHERE id = ?`, string(encoded), now.UnixMilli(), runID)
}

// LastRun returns a topic's latest run, or the zero Run.
func (s *Store) LastRun(ctx context.Context, topicID int64) (Run, error) {
	return read(ctx, s, func(db *session) Run {
		run, _ := one(db, func(r *Run) []any { return []any{(*millis)(&r.Started), (*millis)(&r.Updated), (*[]byte)(&r.Progress)} },
			`SELECT started_at, updated_at, progress FROM runs WHERE topic_id = ? ORDER BY id DESC LIMIT 1`, topicID)
		return run
	})
}
