package store

import (
	"context"

	"bowerbird/internal/furniture"
	"bowerbird/internal/schema"
)

// furnitureSample is how many of a site's occurrences it is learned from.
const furnitureSample = 5000

// LearnFurniture learns again what the sites repeat whose pictures have grown in
// number by that factor. Those that are small enough for each page to count need not have.
func (s *Store) LearnFurniture(ctx context.Context, growth schema.Growth) error {
	const small = 500
	type site struct {
		id, occurrences int64
		host            string
	}
	sites, err := read(ctx, s, func(db *session) []site {
		return all(db, func(s *site) []any { return []any{&s.id, &s.occurrences, &s.host} },
			`SELECT f.host_id, f.occurrences, h.name FROM furniture f JOIN hosts h ON h.id = f.host_id
			WHERE occurrences > learned AND (occurrences >= ?1 * learned OR ?1 < 2 AND learned < ?2)`, growth, small)
	})
	if err != nil {
		return err
	}
	for _, site := range sites {
		samples, err := read(ctx, s, func(db *session) []furniture.Sample { return furnitureSamples(db, site.host) })
		if err != nil {
			return err
		}
		learned := furniture.Learn(samples)
		if err := s.write(ctx, func(db *session) {
			db.exec(`UPDATE furniture SET learned = ?, data = ? WHERE host_id = ?`, site.occurrences, []byte(learned), site.id)
		}); err != nil {
			return err
		}
	}
	return nil
}

// furnitureSamples finds a host's pages by their keys, which begin with it. The
// copies of a picture count as one, as far as they have been fetched.
func furnitureSamples(db *session, host string) []furniture.Sample {
	return all(db, func(s *furniture.Sample) []any {
		s.Texts = make([]string, 6)
		return []any{&s.Page, &s.Picture, &s.Texts[0], &s.Texts[1], &s.Texts[2], &s.Texts[3], &s.Texts[4], &s.Texts[5]}
	}, `SELECT o.page_id, coalesce(i.group_id, -o.url_id), o.caption, o.alt, o.anchor, o.cell, o.nearby, p.title
		FROM (SELECT 'https://' || ?1 AS origin UNION ALL SELECT 'http://' || ?1)
		CROSS JOIN urls page ON page.key >= origin || '/' AND page.key < origin || '0'
		CROSS JOIN pages p ON p.id = page.id CROSS JOIN occurrences o ON o.page_id = p.id
		CROSS JOIN urls u ON u.id = o.url_id LEFT JOIN images i ON i.id = u.image_id
		WHERE i.state IS NULL OR i.state = 'listed' LIMIT ?2`, host, furnitureSample)
}

// forgetFurniture has it all learned again.
func forgetFurniture(db *session) {
	db.exec(`INSERT INTO furniture (host_id, occurrences)
		SELECT p.host_id, count(*) FROM occurrences o JOIN urls p ON p.id = o.page_id WHERE true GROUP BY 1
		ON CONFLICT DO UPDATE SET occurrences = excluded.occurrences, learned = 0`)
}

// A furnitureCache reads each site's furniture once.
type furnitureCache map[int64]furniture.Site

func (c furnitureCache) of(db *session, hostID int64) furniture.Site {
	site, known := c[hostID]
	if !known {
		site = value[[]byte](db, `SELECT data FROM furniture WHERE host_id = ?`, hostID)
		c[hostID] = site
	}
	return site
}
