package store

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// A Problem is damage that Check found.
type Problem struct {
	ImageID int64  `json:"image_id,omitempty"`
	File    string `json:"file,omitempty"`
	Message string `json:"problem"`
}

// Check verifies the database, and every kept original against its digest. It
// reports each problem as it finds it, and returns the number of files read.
func (s *Store) Check(ctx context.Context, report func(Problem)) (files int, err error) {
	messages, err := read(ctx, s, func(db *session) []string {
		return column[string](db, `
			SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
			UNION ALL SELECT format('%d rows of %s refer to missing rows of %s', count(*), "table", parent)
				FROM pragma_foreign_key_check GROUP BY "table", parent
			UNION ALL SELECT format('picture %d has no thumbnail', id) FROM images
				WHERE state IN ('listed', 'example') AND id NOT IN (SELECT image_id FROM thumbnails)`)
	})
	if err != nil {
		return 0, fmt.Errorf("check the database: %w", err)
	}
	for _, message := range messages {
		report(Problem{Message: "database: " + message})
	}
	err = s.eachOriginal(ctx, func(r Record) {
		files++
		if fault := verify(r); fault != "" {
			report(Problem{ImageID: r.ID, File: r.File, Message: fault})
		}
	})
	return files, err
}

// eachOriginal visits the id, digest and file of every kept picture, examples too.
func (s *Store) eachOriginal(ctx context.Context, visit func(Record)) error {
	for after := int64(0); ; {
		batch, err := read(ctx, s, func(db *session) []Record {
			return all(db, func(r *Record) []any { return []any{&r.ID, &r.SHA256, &r.Format} },
				`SELECT id, sha256, format FROM images WHERE id > ? AND kept ORDER BY id LIMIT 200`, after)
		})
		if err != nil || len(batch) == 0 {
			return err
		}
		for _, r := range batch {
			r.File, after = s.originalPath(r.SHA256, r.Format), r.ID
			visit(r)
		}
	}
}

func verify(r Record) (fault string) {
	data, err := os.ReadFile(r.File)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return "the file is missing"
	case err != nil:
		return err.Error()
	case DigestOf(data) != r.SHA256:
		return "the file is not what was stored"
	}
	return ""
}
