package export

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bowerbird/internal/collectiontest"
)

func TestSaveReplacesOnlyAnExportAndOnlyWhenAsked(t *testing.T) {
	c := collectiontest.Crawled(t)
	for name, o := range map[string]Options{
		"folder":      {Split: splitOf(t, "50,50"), CounterExamples: true},
		"shards":      {Format: WebDataset},
		"archive.zip": {},
		"list.csv":    {Format: CSV},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "new", name)
			save := func(overwrite bool, wantErr string) {
				t.Helper()
				_, err := exporter(c).Save(t.Context(), Destination{path, overwrite}, ofTopic, o)
				if (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
					t.Errorf("with overwrite %v, Save returned %v, want %q", overwrite, err, wantErr)
				}
			}
			save(false, "")
			save(false, "--overwrite")
			save(true, "")

			precious := path
			if filepath.Ext(name) == "" {
				precious = filepath.Join(path, "train.py")
			}
			c.Must(os.WriteFile(precious, []byte("my own"), 0o644))
			save(true, "will not be replaced")
			if data, _ := os.ReadFile(precious); string(data) != "my own" {
				t.Errorf("%s now holds %q", precious, data)
			}
		})
	}
}

func TestInterruptedSaveLeavesNothing(t *testing.T) {
	c := collectiontest.Crawled(t)
	for _, format := range Formats {
		ctx, interrupt := context.WithCancel(t.Context())
		path := filepath.Join(t.TempDir(), "out")
		o := Options{Format: format, Progress: func(int, int) {
			if _, err := os.Stat(path); err == nil {
				t.Errorf("%s: the data set is there before it is complete", format)
			}
			interrupt()
		}}
		_, err := exporter(c).Save(ctx, Destination{Path: path}, ofTopic, o)
		if left, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("%s: Save returned %v and left %v", format, err, left)
		}
		interrupt()
	}
}

func TestSaveRefusesAMisleadingName(t *testing.T) {
	c, folder := collectiontest.Crawled(t), t.TempDir()
	for name, format := range map[string]Format{
		"a.csv": Folder, "a.tar.gz": "", "a.TAR": WebDataset, "a.zip": CSV, "a.xlsx": CSV, "a/": CSV,
	} {
		_, err := exporter(c).Save(t.Context(), Destination{Path: folder + "/" + name}, ofTopic, Options{Format: format})
		if left, _ := os.ReadDir(folder); !errors.Is(err, ErrBadOptions) || len(left) > 0 {
			t.Errorf("%s as %q: Save returned %v and left %v", name, format, err, left)
		}
	}
}
