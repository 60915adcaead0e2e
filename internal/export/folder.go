package export

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
)

const metadataName = "metadata.jsonl"

// folderSize is the most files that the Hugging Face Hub takes in one folder.
const folderSize = 10_000

// writeFolder writes a split's pictures and then their metadata, which waits in
// a temporary file since an archive takes one file at a time.
func (d *dataSet) writeFolder(ctx context.Context, out tree, split part) error {
	spool, err := os.CreateTemp("", "bowerbird-metadata-")
	if err != nil {
		return err
	}
	defer spool.Close()
	if err := os.Remove(spool.Name()); err != nil { // so that not even a kill leaves it behind
		return err
	}
	rows, before := newEncoder(spool), d.summary.Pictures
	folders := d.planSubfolders(split.picks)
	err = d.eachSample(ctx, split, func(s sample) error {
		name := path.Join(folders.next(d.folderOf(s.Label)), s.fileName())
		if err := writeBytes(out, path.Join(split.name, name), s.image.data); err != nil {
			return err
		}
		return rows.Encode(folderRow{name, s.metadata})
	})
	if err != nil || d.summary.Pictures == before {
		return err
	}
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return writeFile(out, path.Join(split.name, metadataName), func(w io.Writer) error {
		_, err := io.Copy(w, spool)
		return err
	})
}

type folderRow struct {
	FileName string `json:"file_name"` // relative to the metadata file
	metadata
}

func (s sample) fileName() string { return string(s.SHA256) + s.image.extension() }

// folderOf gives each class a folder, for the loaders that read no metadata.
func (d *dataSet) folderOf(label string) string {
	switch {
	case d.options.classFolders():
		return d.class(label).folder
	case d.options.CounterExamples:
		return label
	}
	return "images"
}

// subfolders divide each folder that would be too full into numbered ones inside
// it, where ImageFolder still finds the pictures under their class.
type subfolders struct{ planned, placed map[string]int }

func (d *dataSet) planSubfolders(picks []pick) subfolders {
	s := subfolders{map[string]int{}, map[string]int{}}
	for _, p := range picks {
		s.planned[d.folderOf(p.label())]++
	}
	return s
}

// next returns where a folder's next file goes.
func (s subfolders) next(folder string) string {
	if s.planned[folder] <= folderSize {
		return folder
	}
	s.placed[folder]++
	return fmt.Sprintf("%s/%03d", folder, (s.placed[folder]-1)/folderSize)
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
