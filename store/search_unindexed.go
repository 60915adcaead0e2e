package store

import (
	"cmp"
	"context"
	"time"

	"bowerbird/features"
	"bowerbird/internal/schema"
)

// A Profile is all that the search index needs to know about a picture.
type Profile struct {
	ID, Group      int64
	Listed, Dead   bool
	Format         string
	Width, Height  int
	Merit          schema.Merit
	Taken, Fetched time.Time
	Palette        []features.Swatch
	Tags           []string
	Places         []ProfilePlace
	Texts          []Text // of the first pooledCopies in a group
}

// A ProfilePlace is one of the first places where a picture is shown.
type ProfilePlace struct {
	URL, Page, Tag, License, Author string
}

// pooledCopies bounds a group's text: a picture may have thousands of copies.
const pooledCopies = 16

// TakeUnindexed returns up to limit pictures that have changed, with all their
// near-duplicates, in order of group. Until SaveSegment is called it returns
// the same ones again.
func (s *Store) TakeUnindexed(ctx context.Context, limit int) ([]Profile, error) {
	err := s.write(ctx, func(db *session) {
		db.exec(`INSERT OR IGNORE INTO indexing SELECT image_id FROM unindexed ORDER BY image_id
			LIMIT max(? - (SELECT count(*) FROM indexing), 0)`, limit)
		db.exec(`DELETE FROM unindexed WHERE image_id IN indexing`)
	})
	if err != nil {
		return nil, err
	}
	return read(ctx, s, func(db *session) []Profile {
		db.exec("BEGIN") // One snapshot also saves locking for each statement.
		defer db.restore("ROLLBACK")
		profiles := all(db, (*Profile).fields, selectProfiles)
		for i := range profiles {
			db.fail(ctx.Err())
			if p := &profiles[i]; p.Listed {
				p.Places = profilePlaces(db, p.ID)
				if i < pooledCopies || profiles[i-pooledCopies].Group != p.Group {
					p.Texts = imageTexts(db, p.ID)
				}
			}
		}
		return profiles
	})
}

// selectProfiles puts first those of a group whose text matters most.
const selectProfiles = `SELECT i.id, i.group_id, i.state = 'listed', ` + allDead + `, i.format, i.width, i.height, i.merit,
		i.taken_at, i.stored_at, l.palette, nullif(i.tags, '[]')
	FROM images i LEFT JOIN urls u ON u.id = i.url_id LEFT JOIN looks l ON l.image_id = i.id
	WHERE i.group_id IN (SELECT group_id FROM indexing CROSS JOIN images ON id = image_id)
	ORDER BY i.group_id, i.state != 'listed', i.title || i.description || i.tags = '[]', i.id`

func (p *Profile) fields() []any {
	return []any{
		&p.ID, &p.Group, &p.Listed, &p.Dead, &p.Format, &p.Width, &p.Height, &p.Merit,
		(*millis)(&p.Taken), (*millis)(&p.Fetched), (*storedPalette)(&p.Palette), fromJSON{&p.Tags},
	}
}

func profilePlaces(db *session, imageID int64) []ProfilePlace {
	places := all(db, func(s *ProfilePlace) []any {
		return []any{&s.URL, (*orEmpty)(&s.Page), (*orEmpty)(&s.Tag), (*orEmpty)(&s.License), (*orEmpty)(&s.Author)}
	}, `SELECT u.url, p.url, o.tag, o.license, o.author FROM urls u
		LEFT JOIN occurrences o ON o.url_id = u.id LEFT JOIN urls p ON p.id = o.page_id
		WHERE u.image_id = ? LIMIT 32`, imageID)
	if said := fileText(db, imageID); said.Creator+said.Rights != "" {
		if len(places) == 0 {
			places = []ProfilePlace{{Tag: "img"}}
		}
		places[0].License, places[0].Author = cmp.Or(places[0].License, said.Rights), cmp.Or(places[0].Author, said.Creator)
	}
	return places
}
