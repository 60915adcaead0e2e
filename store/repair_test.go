package store_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bowerbird/crawler"
	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
	"bowerbird/store"
)

// checkFor runs a check and compares the remedy for each file that it reports.
func checkFor(t *testing.T, c *collectiontest.Collection, repair bool, want map[string]store.Remedy) store.Findings {
	t.Helper()
	found, err := c.Check(t.Context(), store.CheckOptions{Repair: repair})
	c.Must(err)
	got := map[string]store.Remedy{}
	for _, p := range found.Problems {
		got[p.File] = p.Remedy
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("problems (-want +got):\n%s", diff)
	}
	return found
}

// flipByte alters a file without changing its size, and returns what it held.
func flipByte(c *collectiontest.Collection, path string) []byte {
	data, err := os.ReadFile(path)
	c.Must(err)
	altered := bytes.Clone(data)
	altered[len(data)/2] ^= 1
	c.Must(os.WriteFile(path, altered, 0o644))
	return data
}

func plantFile(c *collectiontest.Collection, name string) string {
	path := filepath.Join(c.Dir(), "images", name)
	c.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	c.Must(os.WriteFile(path, []byte("planted"), 0o644))
	return path
}

func onDisk(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestRepairHasTheNextCrawlFetchLostFiles(t *testing.T) {
	c := collectiontest.Crawled(t)
	missing, altered := c.Picture("sunset-2.jpg").File, c.Picture("sunset-3.jpg").File
	c.Must(os.Remove(missing))
	flipByte(c, altered)

	checkFor(t, c, false, map[string]store.Remedy{missing: "", altered: ""})
	checkFor(t, c, true, map[string]store.Remedy{missing: store.Queued, altered: store.Queued})
	if !onDisk(filepath.Join(c.Dir(), "damaged", filepath.Base(altered))) {
		t.Error("the altered file was not set aside")
	}
	c.Must(c.Crawl(crawler.Options{}))
	c.Sound()
	if c.Picture("sunset-2.jpg").File != missing || c.Picture("sunset-3.jpg").File != altered {
		t.Error("the crawl did not fetch both files again")
	}
}

func TestRepairCopiesALocalFileAgainIfItIsUnchanged(t *testing.T) {
	c, folder := collectiontest.Open(t, t.TempDir()), t.TempDir()
	for i, name := range []string{"same.jpg", "edited.jpg"} {
		c.Must(os.WriteFile(filepath.Join(folder, name), collectiontest.JPEG("reef", uint64(i), 96), 0o644))
		c.Add(curate.File{Name: filepath.Join(folder, name)})
	}
	same, edited := c.Picture("same.jpg"), c.Picture("edited.jpg")
	flipByte(c, same.File)
	flipByte(c, edited.Source)
	c.Must(os.Remove(edited.File))

	checkFor(t, c, true, map[string]store.Remedy{same.File: store.Restored, edited.File: store.Lost})
	if files := c.Sound(); files != 1 || c.Picture("edited.jpg").File != "" {
		t.Errorf("%d files are kept, want only the unchanged one", files)
	}
}

func TestRepairTakesBackAFileThatReturns(t *testing.T) {
	c := collectiontest.Crawled(t)
	file, away := c.Picture("sunset-2.jpg").File, filepath.Join(t.TempDir(), "away")
	c.Must(os.Rename(file, away))
	checkFor(t, c, true, map[string]store.Remedy{file: store.Queued})
	c.Must(os.Rename(away, file))
	checkFor(t, c, true, map[string]store.Remedy{file: store.Restored})
	if c.Picture("sunset-2.jpg").File != file {
		t.Error("the file is not kept")
	}
}

func TestRepairRemovesOnlyItsOwnOrphans(t *testing.T) {
	c := collectiontest.Crawled(t)
	files := c.Sound()
	orphan, partial := plantFile(c, "01/"+strings.Repeat("01", 32)+".jpg"), plantFile(c, "01/.partial-1")
	foreign := plantFile(c, "01/new year.jpg")

	if found := checkFor(t, c, false, map[string]store.Remedy{}); found.Strays != 2 || !onDisk(orphan) {
		t.Errorf("a check counted %d strays, want 2 that it leaves alone", found.Strays)
	}
	checkFor(t, c, true, map[string]store.Remedy{orphan: store.Removed, partial: store.Removed})
	if onDisk(orphan) || onDisk(partial) || !onDisk(foreign) || c.Sound() != files {
		t.Error("the repair did not remove exactly the orphans")
	}
}

func TestRepairSparesAFileWhoseRowIsAboutToBeWritten(t *testing.T) {
	writer := collectiontest.Open(t, t.TempDir())
	repairer := collectiontest.Open(t, writer.Dir())
	data := collectiontest.JPEG("reef", 1, 96)
	writer.Must(writer.WriteOriginal(store.DigestOf(data), "jpeg", data))

	if found := checkFor(t, repairer, true, map[string]store.Remedy{}); found.Strays != 1 {
		t.Errorf("%d strays remain beside a writer, want 1", found.Strays)
	}
	writer.Must(writer.Close())
	found, err := repairer.Check(t.Context(), store.CheckOptions{Repair: true})
	if err != nil || found.Strays != 0 || len(found.Problems) != 1 {
		t.Errorf("once the writer had left, the repair found %+v, %v; want one removal", found, err)
	}
}

func TestCheckReportsAMissingThumbnail(t *testing.T) {
	c := collectiontest.Crawled(t)
	c.SQL(`DELETE FROM thumbnails WHERE image_id = 3`)
	found, err := c.Check(t.Context(), store.CheckOptions{})
	if err != nil || len(found.Problems) != 1 || found.Problems[0].Message != "database: picture 3 has no thumbnail" {
		t.Errorf("Check found %+v, %v", found, err)
	}
}

func TestRepairSparesTheFilesOfALostDatabase(t *testing.T) {
	old, fresh := collectiontest.Crawled(t), collectiontest.Open(t, t.TempDir())
	files, images := old.Sound(), filepath.Join(fresh.Dir(), "images")
	old.Must(os.CopyFS(images, os.DirFS(filepath.Join(old.Dir(), "images"))))
	_, err := fresh.Check(t.Context(), store.CheckOptions{Repair: true})
	if left, _ := filepath.Glob(images + "/*/*"); len(left) != files || err == nil || !strings.Contains(err.Error(), "bowerbird add") {
		t.Errorf("%d of %d files are left; %v", len(left), files, err)
	}
}

func TestRepairQueuesAFileThatAnotherURLServes(t *testing.T) {
	c := collectiontest.Crawled(t)
	r := c.Picture("sunset-2.jpg")
	c.SQL(fmt.Sprintf(`UPDATE urls SET dead = 1 WHERE image_id = %d`, r.ID))
	c.SQL(fmt.Sprintf(`INSERT INTO urls (key, host_id, image_id) SELECT key || '?mirror', host_id, image_id FROM urls WHERE image_id = %d`, r.ID))
	c.Must(os.Remove(r.File))
	checkFor(t, c, true, map[string]store.Remedy{r.File: store.Queued})
}

func TestAddingAPictureAgainMendsIt(t *testing.T) {
	c := collectiontest.Open(t, t.TempDir())
	file := curate.File{Name: "reef.jpg", Data: collectiontest.JPEG("reef", 1, 96)}
	c.Add(file)
	flipByte(c, c.Picture(file.Name).File)
	c.SQL(`DELETE FROM thumbnails`)
	c.Add(file)
	checkFor(t, c, false, map[string]store.Remedy{})
}
