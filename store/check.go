package store

import (
	"context"
	"fmt"
)

// CheckOptions say what Check does.
type CheckOptions struct {
	Repair   bool                  // mends the files, provided that the database is sound
	Progress func(done, total int) // counts files; may be nil
}

// Findings are the result of reading a whole collection.
type Findings struct {
	Files    int // kept originals
	Problems []Problem
	// Strays counts the files that remain though no picture claims them. A killed
	// crawl leaves a few, and they do no harm.
	Strays int
}

// A Problem is damage to a collection.
type Problem struct {
	ImageID int64  `json:"image_id,omitempty"`
	File    string `json:"file,omitempty"` // "" for damage to the database
	Message string `json:"problem"`
	Remedy  Remedy `json:"remedy,omitempty"` // "" if nothing was done
}

// Check verifies the database, and every kept original against its digest. It
// is safe while other processes use the collection.
func (s *Store) Check(ctx context.Context, o CheckOptions) (found Findings, err error) {
	if found.Problems, err = s.databaseProblems(ctx, corruption); err != nil || len(found.Problems) > 0 {
		return found, err // Which files belong is not known.
	}
	if found.Problems, err = s.databaseProblems(ctx, inconsistencies); err != nil {
		return found, err
	}
	strays, err := s.findUnclaimed(ctx)
	found.Strays = len(strays)
	if err == nil && o.Repair {
		err = s.settleUnclaimed(ctx, strays, &found)
	}
	if err != nil {
		return found, err
	}
	found.Files, err = s.eachOriginal(ctx, o.Progress, func(batch []original) error {
		var sound []int64
		for _, file := range batch {
			problem, err := s.checkOriginal(ctx, file, o.Repair)
			if problem != nil {
				found.Problems = append(found.Problems, *problem)
			}
			if err != nil {
				return err
			}
			if problem == nil || problem.Remedy == Restored {
				sound = append(sound, file.id)
			}
		}
		if !o.Repair {
			return nil
		}
		return s.keepSoundOriginals(ctx, sound)
	})
	return found, err
}

const (
	corruption      = `SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'`
	inconsistencies = `SELECT format('%d rows of %s refer to missing rows of %s', count(*), "table", parent)
			FROM pragma_foreign_key_check GROUP BY "table", parent
		UNION ALL SELECT format('picture %d has no thumbnail', id) FROM images
			WHERE state IN ('listed', 'example') AND id NOT IN (SELECT image_id FROM thumbnails)`
)

func (s *Store) databaseProblems(ctx context.Context, query string) (problems []Problem, err error) {
	messages, err := read(ctx, s, func(db *session) []string { return column[string](db, query) })
	if err != nil {
		return nil, fmt.Errorf("check the database (if it is damaged, go back to a backup): %w", err)
	}
	for _, message := range messages {
		problems = append(problems, Problem{Message: "database: " + message})
	}
	return problems, nil
}

// checkOriginal returns nil if the file is sound.
func (s *Store) checkOriginal(ctx context.Context, file original, repair bool) (*Problem, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	_, fault := file.read()
	if fault == nil {
		return nil, nil
	}
	problem, err := s.confirm(ctx, file, fault)
	// A file that cannot be opened now may yet be sound, so it is left alone.
	if problem != nil && repair && isLost(fault) {
		problem.Remedy, err = s.mend(ctx, file)
	}
	return problem, err
}

// confirm returns the problem with a file, or nil if its picture was just withdrawn.
func (s *Store) confirm(ctx context.Context, file original, fault error) (*Problem, error) {
	kept, err := read(ctx, s, func(db *session) bool { return value[bool](db, `SELECT kept FROM images WHERE id = ?`, file.id) })
	if !kept {
		return nil, err
	}
	return &Problem{ImageID: file.id, File: file.path, Message: fault.Error()}, nil
}
