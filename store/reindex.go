package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"

	"bowerbird/features"
	"bowerbird/internal/staging"
)

// reindexMark is a file that holds the id of the last picture that an unfinished
// reindex has redone.
const reindexMark = "reindexing"

// A Reindex replaces what was derived from each picture, in order of id and in
// place, so the collection stays usable throughout. One runs at a time.
type Reindex struct {
	store   *Store
	lock    *flock.Flock
	through int64
}

// StartReindex starts a reindex, or takes up an unfinished one. Close it afterwards.
func (s *Store) StartReindex(ctx context.Context) (*Reindex, error) {
	lock, err := s.newLock("reindex")
	if err != nil {
		return nil, err
	}
	r := &Reindex{store: s, lock: lock}
	if alone, err := r.lock.TryLock(); err != nil {
		return nil, err
	} else if !alone {
		return nil, errors.New("another reindex of this collection is running: wait for it")
	}
	if mark, err := os.ReadFile(r.markPath()); err == nil {
		r.through, _ = strconv.ParseInt(string(mark), 10, 64) // without a readable mark, start over
	}
	err = s.write(ctx, func(db *session) {
		reconcile(db)
		if r.through == 0 {
			forgetCopyKeys(db)
		}
	})
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// reconcile restores what the steps of a reindex assume of the derived tables,
// whichever of them were emptied or damaged.
func reconcile(db *session) {
	db.exec(`DELETE FROM hash_bands WHERE NOT EXISTS (SELECT 1 FROM looks l WHERE l.image_id = hash_bands.image_id AND l.hash = hash_bands.hash)`)
	db.exec(`DELETE FROM alignments WHERE NOT json_valid(overlap)`)
	db.exec(`DELETE FROM vectors WHERE descriptor_id NOT IN (SELECT id FROM descriptors)`)
	db.exec(`UPDATE descriptors SET embedded_through = 0`)
	db.exec(`DELETE FROM vector_counts`)
	db.exec(`INSERT INTO vector_counts SELECT id, (SELECT count(*) FROM vectors WHERE descriptor_id = descriptors.id) FROM descriptors`)
	db.exec(`DELETE FROM thumbnail_vectors WHERE unreadable OR descriptor_id NOT IN (SELECT id FROM descriptors)`)
	db.exec(`UPDATE scores SET model_version = 0 WHERE model_version > coalesce((SELECT version FROM models m WHERE m.topic_id = scores.topic_id), 0)`)
	db.exec(`INSERT OR IGNORE INTO scores SELECT topic_id, image_id, 0, 0 FROM labels`)
	forgetFurniture(db)
	db.exec(`INSERT INTO search_state SELECT '', 0, random() WHERE NOT EXISTS (SELECT 1 FROM search_state)`)
}

func (r *Reindex) markPath() string { return filepath.Join(r.store.dir, reindexMark) }

// Through returns the id of the last picture that has been redone.
func (r *Reindex) Through() int64 { return r.through }

// Descriptors names the descriptors that have vectors or that a topic uses.
func (r *Reindex) Descriptors(ctx context.Context) ([]string, error) {
	return read(ctx, r.store, func(db *session) []string {
		return column[string](db, `SELECT name FROM descriptors d WHERE EXISTS (SELECT 1 FROM vectors WHERE descriptor_id = d.id)
			UNION SELECT descriptor FROM topics ORDER BY 1`)
	})
}

// Next returns the next pictures to redo, examples included.
func (r *Reindex) Next(ctx context.Context, limit int) ([]Record, error) {
	return read(ctx, r.store, func(db *session) []Record {
		return r.store.records(db, 0, column[int64](db,
			`SELECT id FROM images WHERE id > ? AND state IN ('listed', 'example') ORDER BY id LIMIT ?`, r.through, limit))
	})
}

// An Analysis is a stored picture, analysed again.
type Analysis struct {
	ImageID int64
	Picture features.Picture    // its Vector is not used
	Vectors map[int64][]float32 // by descriptor id

	// FromThumbnail marks a poorer analysis than the one that was made from the
	// original. It replaces only what is missing or malformed.
	FromThumbnail bool
}

// Save stores the analyses of the pictures that Next returned, in order. Their groups follow when they are aligned.
func (r *Reindex) Save(ctx context.Context, analyses []Analysis) error {
	if len(analyses) == 0 {
		return nil
	}
	err := r.store.write(ctx, func(db *session) {
		for _, a := range analyses {
			if isPresent(db, a.ImageID) {
				saveAnalysis(db, a)
			}
		}
	})
	if err != nil {
		return err
	}
	r.through = analyses[len(analyses)-1].ImageID
	return staging.WriteFile(r.markPath(), fmt.Append(nil, r.through))
}

func saveAnalysis(db *session, a Analysis) {
	for descriptorID, values := range a.Vectors {
		db.exec(`DELETE FROM vectors WHERE descriptor_id = ? AND image_id = ? AND (NOT ? OR length(data) != ?)`,
			descriptorID, a.ImageID, a.FromThumbnail, 4*len(values))
		if a.FromThumbnail {
			db.exec(`INSERT OR IGNORE INTO thumbnail_vectors SELECT ?2, ?1, 0
				WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE descriptor_id = ?1 AND image_id = ?2)`, descriptorID, a.ImageID)
		} else {
			db.exec(`DELETE FROM thumbnail_vectors WHERE image_id = ? AND descriptor_id = ?`, a.ImageID, descriptorID)
		}
		saveVector(db, descriptorID, Vector{a.ImageID, values})
	}
	look := a.Picture
	if !a.FromThumbnail {
		db.exec(`INSERT OR REPLACE INTO thumbnails VALUES (?, ?)`, a.ImageID, look.Thumbnail)
		saveFileText(db, a.ImageID, look.Embedded)
		db.exec(`UPDATE quality SET version = 0 WHERE image_id = ? AND (SELECT kept FROM images WHERE id = image_id)`, a.ImageID)
	} else if stored, found := storedLook(db, a.ImageID); found {
		look = stored
	}
	removeLook(db, a.ImageID)
	if look.Fingerprint.Detail != nil {
		rejoinVariant(db, a.ImageID, look.Fingerprint)
		saveLook(db, a.ImageID, look)
	}
}

// DropOutdated drops the vectors of every other version of a descriptor.
func (r *Reindex) DropOutdated(ctx context.Context, descriptorID int64) error {
	const outdated = `SELECT id FROM descriptors WHERE name = (SELECT name FROM descriptors WHERE id = ?1) AND id != ?1`
	for more := true; more; { // in slices, so that a crawl gets its turn
		err := r.store.write(ctx, func(db *session) {
			more = db.exec(`DELETE FROM vectors WHERE rowid IN (
				SELECT rowid FROM vectors WHERE descriptor_id IN (`+outdated+`) LIMIT 5000)`, descriptorID) > 0
			if !more {
				db.exec(`DELETE FROM descriptors WHERE id IN (`+outdated+`)`, descriptorID)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Finish records that the reindex is complete, so the next starts from the beginning.
func (r *Reindex) Finish() error { return removeFile(r.markPath()) }

// Close lets another reindex start.
func (r *Reindex) Close() error { return r.lock.Unlock() }
