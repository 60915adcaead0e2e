package store

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

// withMigrations returns the real migrations, followed by some more.
func withMigrations(t *testing.T, scripts ...string) (files fstest.MapFS, latest int) {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		t.Fatal(err)
	}
	files = fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("applying this again would fail")}
	}
	for _, script := range scripts {
		files[fmt.Sprintf("migrations/%03d_more.sql", len(files)+1)] = &fstest.MapFile{Data: []byte(script)}
	}
	return files, len(files)
}

func toMigrate(t *testing.T) *Store {
	s, err := Create(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func wantAnswer(t *testing.T, s *Store, query string, want any) {
	t.Helper()
	got, err := read(t.Context(), s, func(db *session) string { return value[string](db, query) })
	if err != nil || got != fmt.Sprint(want) {
		t.Errorf("%s = %q, %v; want %v", query, got, err, want)
	}
}

func TestMigrationsAreNumberedWithoutGaps(t *testing.T) {
	names, err := fs.Glob(migrations, "migrations/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("no migrations: %v", err)
	}
	for i, name := range names {
		if prefix := fmt.Sprintf("migrations/%03d_", i+1); !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, ".sql") {
			t.Errorf("migration %d is %s, want %s*.sql", i+1, name, prefix)
		}
	}
}

func TestMigrationsApplyInOrderAndOnce(t *testing.T) {
	s := toMigrate(t)
	files, latest := withMigrations(t,
		`CREATE TABLE steps (trail TEXT); INSERT INTO steps VALUES ('a')`,
		`UPDATE steps SET trail = trail || 'b'`,
		`UPDATE steps SET trail = trail || 'c'`)
	for range 2 {
		if err := s.migrate(t.Context(), files); err != nil {
			t.Fatal(err)
		}
	}
	wantAnswer(t, s, `SELECT trail FROM steps`, "abc")
	wantAnswer(t, s, `PRAGMA user_version`, latest)
}

func TestFailedMigrationLeavesTheFormatBeforeIt(t *testing.T) {
	s := toMigrate(t)
	files, latest := withMigrations(t,
		`CREATE TABLE steps (trail TEXT); INSERT INTO steps VALUES ('a')`,
		`UPDATE steps SET trail = 'half done'; SELECT nothing FROM nowhere`,
		`UPDATE steps SET trail = 'too far'`)
	if err := s.migrate(t.Context(), files); err == nil {
		t.Error("a broken migration succeeded")
	}
	wantAnswer(t, s, `SELECT trail FROM steps`, "a")
	wantAnswer(t, s, `PRAGMA user_version`, latest-2)
}

func TestNewerFormatIsRefused(t *testing.T) {
	s := toMigrate(t)
	files, latest := withMigrations(t, `CREATE TABLE novelties (id INTEGER)`)
	if err := s.migrate(t.Context(), files); err != nil {
		t.Fatal(err)
	}
	_, err := Open(t.Context(), s.Dir())
	want := fmt.Sprintf("it has format %d, but this program reads up to %d: upgrade bowerbird", latest, latest-1)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("Open returned %v, want %q", err, want)
	}
	wantAnswer(t, s, `PRAGMA user_version`, latest)
}
