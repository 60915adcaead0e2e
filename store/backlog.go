package store

import (
	"context"
	"os"

	"bowerbird/internal/schema"
)

// AddToBacklog leaves a picture to be judged later, by the topic's costly descriptor.
// It reports whether the picture was not waiting already. One that was skipped
// waits again, since more may be said about it now.
func (tx *CrawlTx) AddToBacklog(g schema.Guess, spooled int) bool {
	fresh := tx.db.exec(`INSERT INTO backlog VALUES (?1, ?2, ?3, ?4, 0) ON CONFLICT DO UPDATE SET guess = ?3, spooled = ?4, skipped = 0 WHERE skipped`,
		tx.topicID, g.ImageID, g.Score, spooled) > 0
	if !fresh {
		tx.db.exec(`UPDATE backlog SET guess = max(guess, ?3), spooled = max(spooled, ?4) WHERE topic_id = ?1 AND image_id = ?2`,
			tx.topicID, g.ImageID, g.Score, spooled)
	}
	return fresh
}

// BacklogUnembedded is AddToBacklog for all that the topic's earlier crawls have met
// and the descriptor has not. The scores of an earlier descriptor are the guesses.
func (s *Store) BacklogUnembedded(ctx context.Context, topic schema.TopicID, descriptor schema.DescriptorID) error {
	return s.write(ctx, func(db *session) {
		db.exec(`INSERT OR IGNORE INTO backlog
			SELECT ?2, i.id, coalesce((SELECT score FROM scores WHERE topic_id = ?2 AND image_id = i.id), 0), 0, 0 FROM images i
			WHERE i.id > (SELECT embedded_through FROM descriptors WHERE id = ?1) AND `+lacksVector+` AND `+metBy("?2"), descriptor, topic)
	})
}

// Backlog sums up the pictures that wait for a topic's verdict. Skipped ones do not.
func (s *Store) Backlog(ctx context.Context, topic schema.TopicID) (schema.Backlog, error) {
	return read(ctx, s, func(db *session) schema.Backlog {
		b, _ := one(db, func(b *schema.Backlog) []any { return []any{&b.Pictures, &b.Bytes} },
			`SELECT count(*), coalesce(sum(spooled), 0) FROM backlog WHERE topic_id = ? AND skipped = 0`, topic)
		return b
	})
}

// BacklogIDs returns all those pictures.
func (s *Store) BacklogIDs(ctx context.Context, topic schema.TopicID) ([]int64, error) {
	return read(ctx, s, func(db *session) []int64 {
		return column[int64](db, `SELECT image_id FROM backlog WHERE topic_id = ? AND skipped = 0`, topic)
	})
}

// MostPromising returns the best of a topic's backlog that lack the descriptor's vector.
func (s *Store) MostPromising(ctx context.Context, topic schema.TopicID, descriptor schema.DescriptorID, limit int) ([]int64, error) {
	return read(ctx, s, func(db *session) []int64 {
		return column[int64](db, `SELECT i.id FROM backlog b CROSS JOIN images i ON i.id = b.image_id
			WHERE b.topic_id = ?2 AND b.skipped = 0 AND `+lacksVector+` ORDER BY b.guess DESC, b.image_id LIMIT ?3`, descriptor, topic, limit)
	})
}

// SaveGuesses replaces the guesses of those pictures that still wait.
func (s *Store) SaveGuesses(ctx context.Context, topic schema.TopicID, guesses []schema.Guess) error {
	return s.write(ctx, func(db *session) {
		for _, g := range guesses {
			db.exec(`UPDATE backlog SET guess = ? WHERE topic_id = ? AND image_id = ? AND NOT skipped`, g.Score, topic, g.ImageID)
		}
	})
}

// Precedents returns the vectors, by any descriptor, of up to limit pictures that
// a topic has judged to be on topic, and of as many others. Labels count as verdicts.
func (s *Store) Precedents(ctx context.Context, topic schema.TopicID, descriptor schema.DescriptorID, limit int) (like, unlike [][]float32, err error) {
	const judged = `SELECT min(s.image_id) FROM scores s CROSS JOIN images i ON i.id = s.image_id
		JOIN topics t ON t.id = s.topic_id JOIN models m ON m.topic_id = s.topic_id
		LEFT JOIN labels l ON l.topic_id = s.topic_id AND l.image_id = s.image_id
		WHERE s.topic_id = ?1 AND (l.liked IS NOT NULL OR s.model_version = m.version)
		AND coalesce(l.liked, s.score >= ` + thresholdInForce + `) = ?2
		GROUP BY i.group_id ORDER BY i.group_id` + scattered + `LIMIT ?3`
	err = withSession(ctx, s.readers, func(db *session) {
		like = vectorValues(db, int64(descriptor), column[int64](db, judged, topic, true, limit))
		unlike = vectorValues(db, int64(descriptor), column[int64](db, judged, topic, false, limit))
	})
	return like, unlike, err
}

// decided is a picture of the backlog that need wait no longer.
type decided struct {
	original
	spooled, wanted bool
}

// SettleBacklog takes off a topic's backlog the pictures that its model has scored, or
// never can. It stores the spooled originals of those that are accepted, and drops
// the others. It returns how many it took off, and how many bytes it stored.
func (s *Store) SettleBacklog(ctx context.Context, topic schema.TopicID) (settled schema.Backlog, err error) {
	pictures, err := read(ctx, s, func(db *session) []decided { return decidedBacklog(db, topic) })
	if err != nil || len(pictures) == 0 || s.isCopy() { // a copy must leave the files alone
		return settled, err
	}
	stored := map[int64]int{}
	for _, p := range pictures {
		if !p.wanted {
			continue
		}
		if data := s.Spooled(schema.Digest(p.digest)); data != nil {
			if err := s.WriteOriginal(p.digest, p.format, data); err != nil {
				return settled, err
			}
			stored[p.id] = len(data)
		}
	}
	err = s.write(ctx, func(db *session) {
		for _, p := range pictures {
			settled.Pictures += int(db.exec(`DELETE FROM backlog WHERE topic_id = ? AND image_id = ?`, topic, p.id))
			if size := stored[p.id]; size > 0 && value[bool](db, `SELECT state = 'listed' FROM images WHERE id = ?`, p.id) {
				keepOriginal(db, p.id)
				settled.Bytes += int64(size)
			}
		}
	})
	for _, p := range pictures {
		if err == nil && p.spooled {
			err = os.RemoveAll(s.spoolPath(topic, p.digest))
		}
	}
	return settled, err
}

func decidedBacklog(db *session, topic schema.TopicID) []decided {
	return all(db, func(d *decided) []any { return []any{&d.id, &d.digest, &d.format, &d.spooled, &d.wanted} },
		`SELECT i.id, i.sha256, i.format, b.spooled > 0,
			NOT i.kept AND EXISTS (SELECT 1 FROM `+verdicts+` WHERE topic_id = ?1 AND image_id = i.id AND accepted)
		FROM backlog b JOIN models m ON m.topic_id = b.topic_id CROSS JOIN images i ON i.id = b.image_id
		WHERE b.topic_id = ?1 AND b.skipped = 0 AND (i.state != 'listed'
			OR EXISTS (SELECT 1 FROM scores WHERE topic_id = ?1 AND image_id = i.id AND model_version = m.version)
			OR EXISTS (SELECT 1 FROM thumbnail_vectors WHERE descriptor_id = m.descriptor_id AND image_id = i.id AND unreadable))`, topic)
}
