package store

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"bowerbird/features"
	"bowerbird/internal/grouping"
)

// Resized copies are found by multi-index hashing: two hashes that differ in
// at most seven bits agree to within one bit in one of their four bands.
const (
	bands       = 4
	bandBits    = 16
	maxDistance = 2*bands - 1
	// maxCandidates bounds the work for look-alikes by the thousand, such as screenshots.
	maxCandidates = 2000
)

// bandsOf returns a hash's bands, each with its position above its bits.
func bandsOf(hash uint64) []int64 {
	list := make([]int64, bands)
	for position := range list {
		list[position] = int64(position)<<bandBits | int64(hash>>(position*bandBits)&(1<<bandBits-1))
	}
	return list
}

// probes lists the bands within one bit of the hash's own.
func probes(hash uint64) (list []int64) {
	for _, own := range bandsOf(hash) {
		list = append(list, own)
		for bit := range bandBits {
			list = append(list, own^1<<bit)
		}
	}
	return list
}

type lookalike struct {
	id, hash, variant int64
	detail            []byte
}

func (c lookalike) distance(to features.Fingerprint) int {
	return bits.OnesCount64(uint64(c.hash) ^ to.Hash)
}

// copiesOf returns the stored pictures that are resized or recompressed copies, closest first.
func copiesOf(db *session, of features.Fingerprint) []lookalike {
	candidates := all(db, func(c *lookalike) []any { return []any{&c.id, &c.hash} },
		`SELECT b.image_id, b.hash FROM json_each(?) p CROSS JOIN hash_bands b ON b.band = p.value
		LIMIT ?`, jsonArray(probes(of.Hash)), maxCandidates)
	var copies []lookalike
	seen := map[int64]bool{}
	for _, c := range candidates {
		if c.distance(of) > maxDistance || seen[c.id] {
			continue
		}
		seen[c.id] = true
		found, _ := one(db, func(c *lookalike) []any { return []any{&c.id, &c.hash, &c.variant, &c.detail} },
			`SELECT i.id, l.hash, i.variant_id, l.detail FROM images i JOIN looks l ON l.image_id = i.id WHERE i.id = ?`, c.id)
		if of.Matches(features.Fingerprint{Hash: uint64(c.hash), Detail: found.detail}) {
			copies = append(copies, found)
		}
	}
	slices.SortFunc(copies, func(a, b lookalike) int { return cmp.Or(a.distance(of)-b.distance(of), cmp.Compare(a.id, b.id)) })
	return copies
}

// variantsOf returns the variants of a picture's copies up to an id, closest first.
func variantsOf(db *session, fingerprint features.Fingerprint, through int64) (variants []int64) {
	for _, c := range copiesOf(db, fingerprint) {
		if c.id <= through && !slices.Contains(variants, c.variant) {
			variants = append(variants, c.variant)
		}
	}
	return variants
}

// joinVariant gives a new picture the variant and the group of its copies. It
// merges their variants, so that the order of arrival does not matter.
func joinVariant(db *session, id int64, fingerprint features.Fingerprint) {
	variants := variantsOf(db, fingerprint, id)
	if len(variants) > 1 {
		variants = []int64{mergeVariants(db, variants)}
		regroup(db, variants)
	}
	if len(variants) > 0 {
		db.exec(`UPDATE images SET (variant_id, group_id, cropped, marked) = (
			SELECT variant_id, group_id, cropped, marked FROM images WHERE variant_id = ? LIMIT 1) WHERE id = ?`, variants[0], id)
	}
}

// mergeVariants merges with the first variant all that no curator has set apart, and returns the result.
func mergeVariants(db *session, variants []int64) int64 {
	variants = grouping.Compatible(variants, separationsAmong(db, variants))
	db.exec(`UPDATE images SET variant_id = ?1 WHERE variant_id != ?1 AND variant_id IN (SELECT value FROM json_each(?2))`,
		slices.Min(variants), jsonArray(variants))
	return slices.Min(variants)
}

// rejoinVariant is joinVariant for a reindex. It trusts only the variants of
// earlier pictures, which have been redone, and leaves groups to the alignment.
func rejoinVariant(db *session, id int64, fingerprint features.Fingerprint) {
	variants := append([]int64{id}, variantsOf(db, fingerprint, id-1)...)
	// The oldest survivor of a withdrawn founder keeps its id, on which a data set's splits depend.
	variants = append(variants, column[int64](db, `SELECT founder.id FROM images i JOIN images founder ON founder.id = i.variant_id
		WHERE i.id = ?1 AND founder.state IN ('placeholder', 'deleted') AND NOT EXISTS (
			SELECT 1 FROM images WHERE variant_id = founder.id AND id < ?1 AND state IN ('listed', 'example'))`, id)...)
	if len(variants) > 1 {
		variants = grouping.Compatible(variants, separationsThrough(db, id))
	}
	db.exec(`UPDATE images SET variant_id = ?2 WHERE variant_id != ?2 AND id IN (
			SELECT ?1 UNION ALL SELECT id FROM images WHERE id < ?1 AND variant_id IN (SELECT value FROM json_each(?3) WHERE value != ?2))`,
		id, slices.Min(variants), jsonArray(variants))
}

// CopiesOf returns the ids of the stored copies of any picture that are only resized or recompressed.
func (s *Store) CopiesOf(ctx context.Context, fingerprint features.Fingerprint) ([]int64, error) {
	return read(ctx, s, func(db *session) (ids []int64) {
		for _, c := range copiesOf(db, fingerprint) {
			ids = append(ids, c.id)
		}
		return ids
	})
}
