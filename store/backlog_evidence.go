package store

import (
	"context"

	"bowerbird/internal/schema"
)

func specimenFields(p *schema.Specimen) []any {
	return []any{&p.ImageID, &p.VariantID, &p.PageID, &p.Score}
}

// Census samples the pictures from the web that a topic has judged with its present
// descriptor or has in its backlog: up to limit that are on topic, and up to otherLimit others.
func (s *Store) Census(ctx context.Context, topic schema.TopicID, limit, otherLimit int) (schema.Census, error) {
	// Of a group, SQLite takes the bare columns from the copy with the highest score.
	groups := `SELECT i.id, i.variant_id, coalesce(i.page_id, 0), max(known.score), coalesce(known.score >= ` + thresholdInForce + `, 0)
		FROM (SELECT image_id, score FROM ` + verdicts + ` v WHERE topic_id = ?1 AND EXISTS (
				SELECT 1 FROM vectors WHERE descriptor_id = (SELECT descriptor_id FROM models WHERE topic_id = ?1) AND image_id = v.image_id)
			UNION ALL SELECT image_id, NULL FROM backlog WHERE topic_id = ?1) known
		CROSS JOIN images i ON i.id = known.image_id AND i.state = 'listed' AND i.url_id IS NOT NULL
		JOIN topics t ON t.id = ?1 JOIN models m ON m.topic_id = ?1
		GROUP BY i.group_id ORDER BY i.group_id` + scattered
	type row struct {
		schema.Specimen
		onTopic bool
	}
	return read(ctx, s, func(db *session) (c schema.Census) {
		rows := all(db, func(r *row) []any { return append(specimenFields(&r.Specimen), &r.onTopic) }, groups, topic)
		for _, r := range rows {
			if r.onTopic {
				c.OnTopic = append(c.OnTopic, r.Specimen)
			} else {
				c.Others = append(c.Others, r.Specimen)
			}
		}
		c.Share = float64(len(c.OnTopic)) / float64(max(len(rows), 1))
		c.OnTopic, c.Others = c.OnTopic[:min(limit, len(c.OnTopic))], c.Others[:min(otherLimit, len(c.Others))]
		return c
	})
}

// Skippable returns those of some pictures that a topic has no opinion of: neither
// they nor their resized copies have a score or a label.
func (s *Store) Skippable(ctx context.Context, topic schema.TopicID, imageIDs []int64) ([]schema.Specimen, error) {
	return read(ctx, s, func(db *session) []schema.Specimen {
		return all(db, specimenFields, `SELECT i.id, i.variant_id, coalesce(i.page_id, 0), NULL
			FROM json_each(?2) wanted CROSS JOIN images i ON i.id = wanted.value
			WHERE NOT EXISTS (SELECT 1 FROM images copy WHERE copy.variant_id = i.variant_id AND (
				EXISTS (SELECT 1 FROM scores WHERE topic_id = ?1 AND image_id = copy.id)
				OR EXISTS (SELECT 1 FROM labels WHERE topic_id = ?1 AND image_id = copy.id)
				OR EXISTS (SELECT 1 FROM passed_labels WHERE topic_id = ?1 AND image_id = copy.id)))`, topic, jsonArray(imageIDs))
	})
}

// PageYields counts the distinct pictures of some pages, judged or not, for a topic.
func (s *Store) PageYields(ctx context.Context, topic schema.TopicID, pageIDs []int64) (map[int64]schema.PageYield, error) {
	return read(ctx, s, func(db *session) map[int64]schema.PageYield {
		yields := map[int64]schema.PageYield{}
		for _, id := range pageIDs {
			if _, counted := yields[id]; !counted {
				yields[id], _ = one(db, func(y *schema.PageYield) []any { return []any{&y.Pictures, &y.OnTopic} },
					`SELECT count(DISTINCT i.group_id), count(DISTINCT i.group_id) FILTER (
						WHERE (SELECT score FROM `+verdicts+` WHERE topic_id = ?1 AND image_id = i.id) >= `+thresholdInForce+`)
					FROM occurrences o CROSS JOIN urls u ON u.id = o.url_id CROSS JOIN images i ON i.id = u.image_id AND i.state = 'listed'
					JOIN topics t ON t.id = ?1 JOIN models m ON m.topic_id = ?1 WHERE o.page_id = ?2`, topic, id)
			}
		}
		return yields
	})
}
