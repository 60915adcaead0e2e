package store_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"bowerbird/crawler"
	"bowerbird/internal/collectiontest"
	"bowerbird/store"
)

// wantSamePictures compares records, whose files must now lie in the collection.
func wantSamePictures(t *testing.T, want []store.Record, c *collectiontest.Collection) {
	t.Helper()
	got := c.Pictures()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(store.Record{}, "File"), cmpopts.IgnoreUnexported(store.Record{})); diff != "" {
		t.Fatalf("pictures (-want +got):\n%s", diff)
	}
	for i, r := range got {
		if strings.HasPrefix(r.File, c.Dir()) != (want[i].File != "") {
			t.Errorf("picture %d has the file %q in %s, and had %q", r.ID, r.File, c.Dir(), want[i].File)
		}
	}
	c.Sound()
}

func TestBackupIsOfOneInstantWhileACrawlWrites(t *testing.T) {
	c, dir := collectiontest.Crawled(t), filepath.Join(t.TempDir(), "backup")
	before := c.Pictures()
	found, err := c.Backup(t.Context(), dir, func(int, int) { c.Must(c.Crawl(crawler.Options{})) })
	if err != nil || len(found.Problems) > 0 {
		t.Fatalf("Backup found %+v, %v", found, err)
	}
	c.Picture("sunset-6.jpg")

	backup := collectiontest.Open(t, dir)
	wantSamePictures(t, before, backup)
	backup.Must(backup.Crawl(crawler.Options{}))
	backup.Picture("sunset-6.jpg") // so its queue was copied too
}

func TestBackupDoesNotWaitForAWriterOrSeeItsWork(t *testing.T) {
	c, dir := collectiontest.Crawled(t), filepath.Join(t.TempDir(), "backup")
	c.Must(c.Store.Crawl(t.Context(), c.TopicID(), func(tx *store.CrawlTx) {
		tx.Locate("https://uncommitted.example/")
		_, err := c.Backup(t.Context(), dir, nil)
		c.Must(err)
	}))
	if hosts := collectiontest.Open(t, dir).SQL(`SELECT name FROM hosts`); len(hosts) != 1 {
		t.Errorf("the backup has the hosts %q, want only the crawled one", hosts)
	}
}

func TestInterruptedBackupIsNoCollection(t *testing.T) {
	c, dir := collectiontest.Crawled(t), filepath.Join(t.TempDir(), "backup")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := c.Backup(ctx, dir, func(int, int) { interrupt() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("Backup returned %v", err)
	}
	if _, err := store.Open(t.Context(), dir); !errors.Is(err, store.ErrNoCollection) {
		t.Errorf("opening what it left returned %v", err)
	}
}

func TestBackupReportsADamagedFileAndStaysSound(t *testing.T) {
	c, dir := collectiontest.Crawled(t), filepath.Join(t.TempDir(), "backup")
	damaged := c.Picture("sunset-2.jpg")
	flipByte(c, damaged.File)
	found, err := c.Backup(t.Context(), dir, nil)
	if err != nil || len(found.Problems) != 1 || found.Problems[0].ImageID != damaged.ID {
		t.Fatalf("Backup found %+v, %v", found, err)
	}
	if files := collectiontest.Open(t, dir).Sound(); files != found.Files-1 {
		t.Errorf("the backup keeps %d of %d files, want all but one", files, found.Files)
	}
}

func TestCollectionCanBeMoved(t *testing.T) {
	c, dir := collectiontest.Crawled(t), filepath.Join(t.TempDir(), "moved #2? 100% 鸟")
	before := c.Pictures()
	c.Must(c.Close())
	c.Must(os.Rename(c.Dir(), dir))

	moved := collectiontest.Open(t, dir)
	wantSamePictures(t, before, moved)
	moved.Must(moved.Crawl(crawler.Options{}))
	if file := moved.Picture("sunset-6.jpg").File; !strings.HasPrefix(file, dir) {
		t.Errorf("the crawl went on into %q", file)
	}
}
