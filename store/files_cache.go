package store

import (
	"errors"
	"os"
	"path/filepath"

	"bowerbird/internal/staging"
)

// cacheFolder holds files that are too large for a transaction, and may be deleted at any time.
const cacheFolder = "cache"

// ReadCache returns what WriteCache stored under a name, or nil.
func (s *Store) ReadCache(name string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(s.work, cacheFolder, name))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// WriteCache replaces a cache file, all at once.
func (s *Store) WriteCache(name string, data []byte) error {
	return staging.WriteFile(filepath.Join(s.work, cacheFolder, name), data)
}
