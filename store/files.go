package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"bowerbird/internal/staging"
)

const originalsFolder = "images"

// A Digest is the SHA-256 of a picture's original bytes, in hexadecimal.
type Digest string

// DigestOf returns the digest of an original.
func DigestOf(data []byte) Digest {
	sum := sha256.Sum256(data)
	return Digest(hex.EncodeToString(sum[:]))
}

func (s *Store) originalPath(digest Digest, format string) string {
	extension := format
	if format == "jpeg" {
		extension = "jpg"
	}
	return filepath.Join(s.dir, originalsFolder, string(digest[:2]), string(digest)+"."+extension)
}

// WriteOriginal makes a picture's file durable. Call it before saving the
// picture as kept, and outside any transaction.
func (s *Store) WriteOriginal(digest Digest, format string, data []byte) error {
	if err := s.announceWriting(); err != nil {
		return fmt.Errorf("store a picture: %w", err)
	}
	path := s.originalPath(digest, format)
	if there, err := os.ReadFile(path); err == nil && bytes.Equal(there, data) {
		return nil
	}
	if err := staging.WriteFile(path, data); err != nil {
		return fmt.Errorf("store a picture: %w", err)
	}
	return nil
}

// removeFile is content with a file that is gone already.
func removeFile(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// FreeBytes returns the space left on the collection's disk.
func (s *Store) FreeBytes() (int64, error) { return freeBytes(s.dir) }

func freeBytes(dir string) (int64, error) {
	var disk unix.Statfs_t
	if err := unix.Statfs(dir, &disk); err != nil {
		return 0, fmt.Errorf("measure free disk space: %w", err)
	}
	return int64(disk.Bavail) * int64(disk.Bsize), nil //nolint:unconvert // the types differ between systems
}

// Bytes returns the sizes of the kept originals and of the database. The first
// reads every picture's row.
func (s *Store) Bytes(ctx context.Context) (originals, database int64, err error) {
	err = withSession(ctx, s.readers, func(db *session) {
		originals = value[int64](db, `SELECT coalesce(sum(bytes), 0) FROM images WHERE kept`)
		database = databaseBytes(db)
	})
	return originals, database, err
}

func databaseBytes(db *session) int64 {
	return value[int64](db, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
}
