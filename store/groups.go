package store

import (
	"context"

	"bowerbird/internal/grouping"
	"bowerbird/internal/schema"
)

// regroup derives the groups of some variants, and of all that alignments connect them with.
func regroup(db *session, variants []int64) {
	variants = column[int64](db, `WITH RECURSIVE connected (id) AS (
			SELECT value FROM json_each(?)
			UNION SELECT other.variant_id FROM connected c CROSS JOIN images i ON i.variant_id = c.id
				CROSS JOIN alignments a ON a.image_id = i.id CROSS JOIN images other ON other.id = a.other_id
			UNION SELECT other.variant_id FROM connected c CROSS JOIN images i ON i.variant_id = c.id
				CROSS JOIN alignments a ON a.other_id = i.id CROSS JOIN images other ON other.id = a.image_id)
		SELECT id FROM connected`, jsonArray(variants))
	links := all(db, func(l *grouping.Link) []any { return []any{&l.A, &l.B, fromJSON{&l.Match}} },
		`SELECT i.variant_id, other.variant_id, a.overlap FROM json_each(?) v CROSS JOIN images i ON i.variant_id = v.value
		CROSS JOIN alignments a ON a.image_id = i.id CROSS JOIN images other ON other.id = a.other_id`, jsonArray(variants))
	var groups []int64
	for variant, m := range grouping.Partition(variants, links, separationsAmong(db, variants)) {
		db.exec(`UPDATE images SET group_id = ?2, cropped = ?3, marked = ?4
			WHERE variant_id = ?1 AND (group_id, cropped, marked) != (?2, ?3, ?4)`, variant, m.Group, m.Cropped, m.Marked)
		if m.Group == variant {
			groups = append(groups, variant)
		}
	}
	passLabels(db, groups)
}

// regroupPictures is regroup for the variants of some pictures.
func regroupPictures(db *session, ids []int64) {
	regroup(db, column[int64](db, `SELECT variant_id FROM json_each(?) wanted CROSS JOIN images i ON i.id = wanted.value`, jsonArray(ids)))
}

// Founders returns, for each group of copies, the digest of its oldest
// picture. It names the group by content, and stays when more copies arrive or
// that picture is deleted.
func (s *Store) Founders(ctx context.Context, groups []int64) ([]Digest, error) {
	return read(ctx, s, func(db *session) []Digest {
		return column[Digest](db, `SELECT coalesce((SELECT sha256 FROM images WHERE id = wanted.value), wanted.value)
			FROM json_each(?) wanted ORDER BY wanted.key`, jsonArray(groups))
	})
}

// CopiesAmong returns those of some distinct arrivals whose group has another
// listed picture that was there before them, or came earlier in the list.
func (s *Store) CopiesAmong(ctx context.Context, arrivals []schema.Arrival) (copies []schema.Arrival, err error) {
	ids := make([]int64, len(arrivals))
	for i, a := range arrivals {
		ids[i] = a.ID
	}
	places, err := read(ctx, s, func(db *session) []int {
		return column[int](db, `SELECT place FROM (
				SELECT wanted.key AS place, i.group_id, min(wanted.key) OVER (PARTITION BY i.group_id) AS earliest
				FROM json_each(?1) wanted CROSS JOIN images i ON i.id = wanted.value) arrival
			WHERE place > earliest OR EXISTS (SELECT 1 FROM images other
				WHERE other.group_id = arrival.group_id AND other.state = 'listed' AND other.id NOT IN (SELECT value FROM json_each(?1)))
			ORDER BY place`, jsonArray(ids))
	})
	for _, place := range places {
		copies = append(copies, arrivals[place])
	}
	return copies, err
}
