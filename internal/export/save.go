package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bowerbird/internal/search"
	"bowerbird/internal/staging"
)

// A Destination is where Save puts a data set.
type Destination struct {
	Path      string // a file for a CSV list or if it ends in .zip, and otherwise a folder
	Overwrite bool   // replaces an earlier export, but nothing else
}

// Save writes the data set of a query to the disk, where it appears whole or not at all.
func (e *Exporter) Save(ctx context.Context, to Destination, q search.Query, o Options) (summary Summary, err error) {
	if err := to.checkName(o.Format); err != nil {
		return Summary{}, err
	}
	oneFile := o.Format == CSV || strings.EqualFold(filepath.Ext(to.Path), ".zip")
	if info, err := os.Stat(to.Path); err == nil && info.IsDir() && oneFile {
		return Summary{}, fmt.Errorf("%s is a folder: name a file, such as %s", to.Path, filepath.Join(to.Path, "pictures"+o.Extension()))
	}
	err = staging.Build(to.Path, to.mayReplace, func(path string) error {
		if oneFile {
			return writeFile(directory(filepath.Dir(path)), filepath.Base(path), func(w io.Writer) error {
				summary, err = e.Stream(ctx, w, q, o)
				return err
			})
		}
		set, err := e.choose(ctx, q, o)
		if err == nil {
			summary, err = set.finish(set.writeTree(ctx, directory(path)))
		}
		return err
	})
	return summary, err
}

// otherFiles are the extensions of what people may expect, and no format writes.
var otherFiles = []string{".tar", ".gz", ".tgz", ".7z", ".tsv", ".json", ".jsonl", ".parquet", ".xls", ".xlsx"}

// checkName refuses a name that promises something else than will be written.
func (to Destination) checkName(format Format) error {
	extension := strings.ToLower(filepath.Ext(to.Path))
	other := slices.Contains(otherFiles, extension)
	switch {
	case format == CSV && (other || extension == ".zip" || strings.HasSuffix(to.Path, "/")):
		return badOptions("the format csv writes one file, which %s does not suit: end its name in .csv", to.Path)
	case extension == ".parquet":
		return badOptions("the format parquet writes shards and a card, and no single %s file: name a folder or a .zip file", extension)
	case format != CSV && (other || extension == ".csv"):
		return badOptions("the format %s writes no %s file: name a folder or a .zip file, or a .csv file for the format csv",
			cmp.Or(format, Folder), extension)
	}
	return nil
}

func (to Destination) mayReplace(path string) error {
	if err := checkExport(path); err != nil {
		return fmt.Errorf("%s exists and will not be replaced, since %w: name another place", to.Path, err)
	}
	if !to.Overwrite {
		return fmt.Errorf("%s exists, and holds an earlier export: replace it with --overwrite, or name another place", to.Path)
	}
	return nil
}
