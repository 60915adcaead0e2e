package store

import (
	"context"

	"bowerbird/internal/schema"
	"bowerbird/internal/weburl"
)

// BlockHost keeps a topic's crawl away from a host and its subdomains, on every port
// unless it names one, or lets it back in. A running crawl obeys within a second.
func (s *Store) BlockHost(ctx context.Context, topicID int64, host string, blocked bool) error {
	statement := `DELETE FROM blocked_hosts WHERE topic_id = ? AND host = ?`
	if blocked {
		statement = `INSERT OR IGNORE INTO blocked_hosts VALUES (?, ?)`
	}
	return s.changeSteering(ctx, topicID, func(db *session) { db.exec(statement, topicID, host) })
}

// BlockedHosts returns the hosts that a topic's crawl keeps away from.
func (s *Store) BlockedHosts(ctx context.Context, topicID int64) ([]string, error) {
	return read(ctx, s, func(db *session) []string { return blockedHosts(db, topicID) })
}

func blockedHosts(db *session, topicID int64) []string {
	return column[string](db, `SELECT host FROM blocked_hosts WHERE topic_id = ? ORDER BY host`, topicID)
}

// Blocklist returns what a topic's blocked hosts cover.
func (s *Store) Blocklist(ctx context.Context, topic schema.TopicID) (weburl.Blocklist, error) {
	entries, err := s.BlockedHosts(ctx, int64(topic))
	return weburl.NewBlocklist(entries), err
}

// HasMetHost reports whether a host without a port, on any port, is among a topic's seeds or known to the collection.
func (s *Store) HasMetHost(ctx context.Context, topic schema.TopicID, name string) (bool, error) {
	return read(ctx, s, func(db *session) bool {
		return value[bool](db, `SELECT EXISTS (SELECT 1 FROM hosts WHERE name = ?2 OR name GLOB ?2 || ':*')
			OR EXISTS (SELECT 1 FROM seeds WHERE topic_id = ?1 AND url GLOB '*://' || ?2 || '[:/]*')`, topic, name)
	})
}

// blockedHostIDs returns the hosts that are blocked though entries of the topic still wait for them.
func blockedHostIDs(db *session, topicID int64) (ids []int64) {
	blocked := weburl.NewBlocklist(blockedHosts(db, topicID))
	if len(blocked) == 0 {
		return nil
	}
	type host struct {
		id   int64
		name string
	}
	// This steps from one host to the next in the index. DISTINCT would read every waiting entry.
	for _, h := range all(db, func(h *host) []any { return []any{&h.id, &h.name} }, `WITH RECURSIVE waiting (id) AS (
			SELECT 0 UNION ALL
			SELECT (SELECT min(host_id) FROM queue INDEXED BY queue_waiting WHERE topic_id = ? AND outcome = '' AND host_id > waiting.id)
			FROM waiting WHERE id IS NOT NULL)
		SELECT h.id, h.name FROM waiting CROSS JOIN hosts h ON h.id = waiting.id`, topicID) {
		if blocked.Covering(h.name) != "" {
			ids = append(ids, h.id)
		}
	}
	return ids
}
