package curate_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
)

func TestFindFilesPassesOverACollection(t *testing.T) {
	folder := t.TempDir()
	c, own := collectiontest.Open(t, filepath.Join(folder, "bowerbird-data")), filepath.Join(folder, "own.jpg")
	c.Must(os.WriteFile(own, collectiontest.JPEG("reef", 1, 96), 0o644))
	c.Add(curate.File{Name: own})
	var skipped []string
	files, err := curate.FindFiles([]string{folder}, func(name string, _ error) { skipped = append(skipped, name) })
	if err != nil || len(files) != 1 || files[0].Name != own || !slices.Equal(skipped, []string{c.Dir()}) {
		t.Errorf("found %v and skipped %v; %v", files, skipped, err)
	}
}
