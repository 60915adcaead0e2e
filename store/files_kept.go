package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
)

// An original is the file of a picture.
type original struct {
	id           int64
	digest       Digest
	format, path string
}

var (
	errMissing = errors.New("the file is missing")
	errAltered = errors.New("the file is not what was stored")
)

// isLost tells a file that is gone or altered from one that cannot be opened now.
func isLost(err error) bool { return errors.Is(err, errMissing) || errors.Is(err, errAltered) }

// read returns the file's bytes if they are the picture's.
func (o original) read() ([]byte, error) {
	data, err := os.ReadFile(o.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errMissing
	case err == nil && DigestOf(data) != o.digest:
		return nil, errAltered
	}
	return data, err
}

// eachOriginal visits the files of all kept pictures, examples too, a batch at a
// time, and returns their number. It ignores pictures that arrive meanwhile.
func (s *Store) eachOriginal(ctx context.Context, progress func(done, total int), visit func([]original) error) (done int, err error) {
	var total int
	var last int64
	err = withSession(ctx, s.readers, func(db *session) {
		last = lastImageID(db)
		total = value[int](db, `SELECT count(*) FROM images WHERE kept AND id <= ?`, last)
	})
	for after := int64(0); err == nil; {
		batch, err := s.originalsBetween(ctx, after, last)
		if err != nil || len(batch) == 0 {
			return done, err
		}
		if err := visit(batch); err != nil {
			return done, err
		}
		after, done = batch[len(batch)-1].id, done+len(batch)
		if progress != nil {
			progress(done, max(done, total))
		}
	}
	return 0, err
}

func (s *Store) originalsBetween(ctx context.Context, after, last int64) ([]original, error) {
	return read(ctx, s, func(db *session) []original {
		batch := all(db, func(o *original) []any { return []any{&o.id, &o.digest, &o.format} },
			`SELECT id, sha256, format FROM images WHERE id > ? AND id <= ? AND kept ORDER BY id LIMIT 100`, after, last)
		for i, o := range batch {
			batch[i].path = s.originalPath(o.digest, o.format)
		}
		return batch
	})
}
