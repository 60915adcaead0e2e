package export

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path"
)

const metadataName = "metadata.jsonl"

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
	err = d.eachSample(ctx, split, func(s sample) error {
		name := d.fileName(s)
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

// fileName gives each class a folder, for the loaders that read no metadata.
func (d *dataSet) fileName(s sample) string {
	folder := "images"
	if d.options.CounterExamples {
		folder = s.Label
	}
	return path.Join(folder, string(s.SHA256)+s.image.extension())
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
