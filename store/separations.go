package store

import (
	"context"
	"fmt"
	"slices"

	"bowerbird/internal/grouping"
	"bowerbird/internal/schema"
)

// Ungroup takes pictures out of their groups for good. Those from one group are not
// parted from each other. Their resized copies go with them, unless no other would stay.
func (s *Store) Ungroup(ctx context.Context, ids schema.ImageIDs) error {
	return s.writeDurably(ctx, func(db *session) {
		byGroup := map[int64][]int64{}
		for _, id := range ids {
			group := groupOf(db, id)
			byGroup[group] = append(byGroup[group], id)
		}
		for group, leaving := range byGroup {
			separate(db, group, leaving)
		}
	})
}

func groupOf(db *session, id int64) int64 {
	group, found := one(db, itself[int64], `SELECT group_id FROM images WHERE id = ? AND state IN ('listed', 'example')`, id)
	if !found {
		db.fail(noPicture(id))
	}
	return group
}

func separate(db *session, group int64, leaving []int64) {
	const others = `SELECT id FROM images WHERE group_id = ?1 AND state IN ('listed', 'example') AND id NOT IN (SELECT value FROM json_each(?2))`
	staying := column[int64](db, others+` AND variant_id NOT IN (
		SELECT variant_id FROM json_each(?2) wanted CROSS JOIN images i ON i.id = wanted.value)`, group, jsonArray(leaving))
	if len(staying) == 0 {
		staying = column[int64](db, others, group, jsonArray(leaving))
		splitVariants(db, leaving)
	}
	if len(staying) == 0 {
		db.fail(fmt.Errorf("picture %d %w", leaving[0], schema.ErrNothingStays))
	}
	db.exec(`INSERT OR IGNORE INTO separations SELECT a.value, b.value FROM json_each(?) a, json_each(?) b`, jsonArray(leaving), jsonArray(staying))
	regroupPictures(db, slices.Concat(leaving, staying))
}

// splitVariants makes two of each variant that only some of its pictures leave.
func splitVariants(db *session, leaving []int64) {
	for _, id := range leaving {
		realignVariant(db, id)
	}
	db.exec(`UPDATE images SET variant_id = parts.founder FROM (
			SELECT id, min(id) OVER (PARTITION BY variant_id, id IN (SELECT value FROM json_each(?1))) AS founder FROM images
			WHERE variant_id IN (SELECT variant_id FROM json_each(?1) wanted CROSS JOIN images i ON i.id = wanted.value)) parts
		WHERE images.id = parts.id`, jsonArray(leaving))
}

// UndoUngroup lets pictures that Ungroup took out join their copies again.
func (s *Store) UndoUngroup(ctx context.Context, ids schema.ImageIDs) error {
	return s.writeDurably(ctx, func(db *session) {
		for _, id := range ids {
			requirePicture(db, id)
			if !ungrouped(db, id) {
				db.fail(fmt.Errorf("picture %d %w", id, schema.ErrNotUngrouped))
			}
		}
		db.exec(`DELETE FROM separations WHERE image_id IN (SELECT value FROM json_each(?))`, jsonArray(ids))
		for _, id := range ids {
			look, _ := storedLook(db, id)
			own := column[int64](db, `SELECT variant_id FROM images WHERE id = ?`, id)
			if db.err == nil {
				mergeVariants(db, append(own, variantsOf(db, look.Fingerprint, lastImageID(db))...))
			}
		}
		regroupPictures(db, ids)
	})
}

// Ungrouped reports whether a curator has taken a picture out of a group.
func (s *Store) Ungrouped(ctx context.Context, id schema.ImageID) (bool, error) {
	return read(ctx, s, func(db *session) bool { return ungrouped(db, int64(id)) })
}

func ungrouped(db *session, id int64) bool {
	return value[bool](db, `SELECT 1 FROM separations WHERE image_id = ?`, id)
}

func pairFields(p *grouping.Pair) []any { return []any{&p.A, &p.B} }

// separationsAmong returns the pairs of variants that must stay apart, of which the first is one of those given.
func separationsAmong(db *session, variants []int64) []grouping.Pair {
	return all(db, pairFields, `SELECT DISTINCT a.variant_id, b.variant_id FROM json_each(?) v CROSS JOIN images a ON a.variant_id = v.value
		CROSS JOIN separations s ON s.image_id = a.id CROSS JOIN images b ON b.id = s.other_id`, jsonArray(variants))
}

// separationsThrough returns such pairs among the pictures up to one, which counts as a variant of its own.
func separationsThrough(db *session, id int64) []grouping.Pair {
	return all(db, pairFields, `SELECT DISTINCT iif(a.id = ?1, ?1, a.variant_id), iif(b.id = ?1, ?1, b.variant_id)
		FROM separations s CROSS JOIN images a ON a.id = s.image_id CROSS JOIN images b ON b.id = s.other_id
		WHERE s.image_id <= ?1 AND s.other_id <= ?1`, id)
}
