// Package store keeps a collection: one folder with a SQLite database and the
// original image files, named by their content. It holds all the SQL.
//
// Several processes may use a collection at once. Each has one writing
// connection and a pool of readers, and notices the others' work by polling
// revision counters. A file is durable before any row says that it is kept.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver
)

const databaseName = "bowerbird.db"

// ErrNoCollection is returned by Open for a folder without a collection.
var ErrNoCollection = errors.New("no collection")

// ErrNotFound is wrapped by errors about a topic, picture or URL that does not exist.
var ErrNotFound = errors.New("not found")

// A Store is an open collection. It is safe for concurrent use.
type Store struct {
	dir     string
	work    string  // where the database, its caches and its locks are: dir, unless this is a copy
	writer  *sql.DB // of one connection
	readers *sql.DB
	writing *flock.Flock // see originalsLock
}

// Open opens the collection in dir, and migrates it if it is older than this program.
func Open(ctx context.Context, dir string) (*Store, error) {
	if _, err := os.Stat(filepath.Join(dir, databaseName)); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%w in %s", ErrNoCollection, dir)
	}
	return Create(ctx, dir)
}

// IsCollection reports whether a folder holds a collection.
func IsCollection(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseName))
	return err == nil
}

// Create is like Open, but starts an empty collection if there is none.
func Create(ctx context.Context, dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("create the collection's folder: %w", err)
	}
	s, err := open(ctx, dir, dir)
	if err == nil {
		_ = s.sweepSpools(ctx) // what stays costs only space, and the next process tries again
	}
	return s, err
}

func open(ctx context.Context, dir, work string) (_ *Store, err error) {
	s := &Store{dir: dir, work: work, writing: flock.New(lockPath(work, originalsLock))}
	// NORMAL may lose the last commits to a power cut, but never corrupts. A crawl
	// just repeats them; a curator's work goes through writeDurably.
	if s.writer, err = s.connect("_txlock=immediate&_synchronous=NORMAL&_cache_size=-32000", 1); err != nil {
		return nil, err
	}
	if s.readers, err = s.connect("_query_only=true&_cache_size=-8000", 8); err != nil {
		return nil, errors.Join(err, s.writer.Close())
	}
	if err := s.migrate(ctx, migrations); err != nil {
		return nil, errors.Join(fmt.Errorf("open the collection in %s: %w", dir, err), s.Close())
	}
	return s, nil
}

func (s *Store) connect(settings string, connections int) (*sql.DB, error) {
	dsn := url.URL{
		Scheme:   "file",
		Path:     filepath.ToSlash(filepath.Join(s.work, databaseName)),
		RawQuery: "_busy_timeout=60000&_foreign_keys=on&_stmt_cache_size=96&_mutex=no&" + settings, // database/sql locks a connection
	}
	db, err := sql.Open("sqlite3", dsn.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// Dir returns the absolute path of the collection's folder.
func (s *Store) Dir() string { return s.dir }

// Close closes the collection.
func (s *Store) Close() error {
	err := errors.Join(s.readers.Close(), s.writer.Close(), s.writing.Unlock())
	if s.isCopy() {
		err = errors.Join(err, os.RemoveAll(s.work))
	}
	return err
}
