package store

import (
	"context"
	"encoding/json"
	"time"

	"bowerbird/internal/schema"
)

// A Run is one crawl of a topic.
type Run struct {
	Started, Updated time.Time
	Progress         json.RawMessage // the crawler's counters
}

// StartRun records the start of a crawl, which ends KeepModel, and returns its id.
func (tx *CrawlTx) StartRun(now time.Time) int64 {
	tx.db.exec(`UPDATE models SET kept_through = 0 WHERE topic_id = ?`, tx.topicID)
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

// LastBudget returns the budget of a topic's latest crawl, or nil. Rechecks and imports have none.
func (s *Store) LastBudget(ctx context.Context, topic schema.TopicID) (*schema.Budget, error) {
	return read(ctx, s, func(db *session) *schema.Budget {
		budget, _ := one(db, func(b **schema.Budget) []any { return []any{fromJSON{b}} }, `SELECT progress ->> 'budget' FROM runs
			WHERE topic_id = ? AND progress ->> 'budget' IS NOT NULL ORDER BY id DESC LIMIT 1`, topic)
		return budget
	})
}

// SaveFailure notes why a crawl failed, as "error" in the latest run's progress, so that
// the next run supersedes it. A first crawl that could not even start gets a run for that.
func (s *Store) SaveFailure(ctx context.Context, topic schema.TopicID, message string, now time.Time) error {
	return s.write(ctx, func(db *session) {
		db.exec(`INSERT INTO runs (topic_id, started_at, updated_at) SELECT id, ?2, ?2 FROM topics
			WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM runs WHERE topic_id = ?1)`, topic, now.UnixMilli())
		db.exec(`UPDATE runs SET progress = json_set(progress, '$.error', ?2) WHERE id = (SELECT max(id) FROM runs WHERE topic_id = ?1)`, topic, message)
	})
}
