package store

import (
	"context"
	"fmt"
	"time"

	"bowerbird/features"
	"bowerbird/internal/schema"
)

// The states of an images row.
const (
	listed      = "listed"
	example     = "example"
	placeholder = "placeholder"
	deleted     = "deleted"
)

// Content is an analysed picture on its way into the collection.
type Content struct {
	features.Picture
	Digest       Digest
	Bytes        int
	DescriptorID int64 // of the picture's vector
	Kept         bool  // WriteOriginal has stored it
}

// saved is what a collection knows about a content.
type saved struct {
	id, urlID int64
	state     string
	kept      bool
	fresh     bool // saveContent has just added it
}

func findContent(db *session, digest Digest) (saved, bool) {
	return one(db, func(s *saved) []any { return []any{&s.id, &s.urlID, &s.state, &s.kept} },
		`SELECT id, coalesce(url_id, 0), state, kept FROM images WHERE sha256 = ?`, digest)
}

// saveContent adds the content in the given state, or adds what is new about it
// and leaves its state alone.
func saveContent(db *session, c Content, state string) saved {
	row, known := findContent(db, c.Digest)
	if !known {
		row = saved{id: lastImageID(db) + 1, state: state, fresh: true}
		var taken any
		if !c.Taken.IsZero() {
			taken = c.Taken.UnixMilli()
		}
		db.exec(`INSERT INTO images (id, sha256, format, width, height, bytes, kept, state, stored_at, taken_at, variant_id, group_id)
			VALUES (?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?1, ?1)`,
			row.id, c.Digest, c.Format, c.Width, c.Height, c.Bytes, c.Kept, state, time.Now().UnixMilli(), taken)
		joinVariant(db, row.id, c.Fingerprint)
		saveDerived(db, row.id, c)
	}
	return row
}

// saveDerived stores all that was computed from a picture's pixels.
func saveDerived(db *session, id int64, c Content) {
	db.exec(`INSERT OR REPLACE INTO thumbnails VALUES (?, ?)`, id, c.Thumbnail)
	saveLook(db, id, c.Picture)
	saveFileText(db, id, c.Embedded)
	saveVector(db, c.DescriptorID, Vector{id, c.Vector})
}

// restoreContent is saveContent for a picture that a person hands in, which
// overrules its withdrawal. It never takes a listed picture off the list.
func restoreContent(db *session, c Content, state string) int64 {
	row := saveContent(db, c, state)
	if row.state == placeholder || row.state == deleted {
		saveDerived(db, row.id, c)
		embedFrom(db, row.id)
	}
	db.exec(`INSERT OR IGNORE INTO thumbnails VALUES (?, ?)`, row.id, c.Thumbnail)
	if c.Kept {
		keepOriginal(db, row.id)
	}
	saveVector(db, c.DescriptorID, Vector{row.id, c.Vector}) // it may have only another descriptor's
	if row.state != listed && row.state != state {
		setState(db, row.id, state)
	}
	return row.id
}

// setState leaves it to the caller to pass labels, once for all the pictures that it changes.
func setState(db *session, id int64, state string) {
	db.exec(`UPDATE images SET state = ? WHERE id = ?`, state, id)
	rescoreFrom(db, id)
}

func lastImageID(db *session) int64 {
	return value[int64](db, `SELECT coalesce(max(id), 0) FROM images`)
}

// LastImageID returns the newest picture's id. Ids only grow, so it also
// measures the collection.
func (s *Store) LastImageID(ctx context.Context) (int64, error) {
	return read(ctx, s, lastImageID)
}

// A LocalImage is a picture from a person's own files.
type LocalImage struct {
	Content
	Source string // its path or, for an upload, its name
}

// AddImages puts local pictures in the collection and returns their ids, and
// how many of them were not listed before.
func (s *Store) AddImages(ctx context.Context, images []LocalImage) (ids []int64, fresh int, err error) {
	arrivals, err := s.AdmitImages(ctx, images)
	for _, arrival := range arrivals {
		ids = append(ids, arrival.ID)
		if arrival.Fresh {
			fresh++
		}
	}
	return ids, fresh, err
}

// AdmitImages is AddImages, and tells of each picture whether it is new.
func (s *Store) AdmitImages(ctx context.Context, images []LocalImage) (arrivals []schema.Arrival, err error) {
	err = s.writeDurably(ctx, func(db *session) {
		var relisted []int64 // a new picture gets its labels when it is aligned
		for _, image := range images {
			row, known := findContent(db, image.Digest)
			id := restoreContent(db, image.Content, listed)
			db.exec(`UPDATE images SET source = ? WHERE id = ? AND source = ''`, image.Source, id)
			arrivals = append(arrivals, schema.Arrival{ID: id, Name: image.Source, Fresh: row.state != listed})
			if known && row.state != listed {
				relisted = append(relisted, id)
			}
		}
		passLabelsOf(db, relisted...)
	})
	return arrivals, err
}

// Thumbnail returns a picture's thumbnail, a JPEG.
func (s *Store) Thumbnail(ctx context.Context, id int64) ([]byte, error) {
	return read(ctx, s, func(db *session) []byte {
		jpeg, found := one(db, itself[[]byte], `SELECT jpeg FROM thumbnails WHERE image_id = ?`, id)
		if !found {
			db.fail(noPicture(id))
		}
		return jpeg
	})
}

// isPresent reports whether a picture is listed or an example.
func isPresent(db *session, id int64) bool {
	return value[bool](db, `SELECT state IN ('listed', 'example') FROM images WHERE id = ?`, id)
}

func requirePicture(db *session, id int64) {
	if !isPresent(db, id) {
		db.fail(noPicture(id))
	}
}

func noPicture(id int64) error { return fmt.Errorf("picture %d %w", id, ErrNotFound) }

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
