package siglip2

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"bowerbird/internal/neural/safetensors"
	"bowerbird/internal/neural/transformer"
	"bowerbird/internal/staging"
)

// Convert writes the towers and the table of tokens into a folder that holds the
// makers' TokenizerFile. It has one tensor in memory at a time.
func Convert(weights *safetensors.File, folder string) error {
	c := &converter{folder: folder}
	for _, t := range towers {
		c.tower(t, &transformer.Network{Architecture: architecture, Weights: weights})
	}
	c.write(tableFile, func(w io.Writer) error { return copyTable(w, weights) })
	c.list(TokenizerFile)
	return c.finish()
}

// A converter keeps its first error, and does nothing after it.
type converter struct {
	folder string
	parts  []part
	err    error
}

func (c *converter) tower(t tower, n *transformer.Network) {
	c.write(t.weightsFile, func(w io.Writer) error {
		n.StoreApart(t.weightsFile, w)
		t.build(n)
		return n.Err()
	})
	c.write(t.graphFile, func(w io.Writer) error {
		_, err := w.Write(n.Model("siglip2-base"))
		return err
	})
}

func copyTable(w io.Writer, weights *safetensors.File) error {
	table, err := weights.Section("text_model.embeddings.token_embedding.weight", vocabularySize, Width)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, table)
	return err
}

// write makes a file in place, so that the next attempt overwrites what a killed one left.
func (c *converter) write(name string, content func(io.Writer) error) {
	if c.err != nil {
		return
	}
	file, err := os.Create(filepath.Join(c.folder, name))
	if err != nil {
		c.err = err
		return
	}
	hash := sha256.New()
	err = content(io.MultiWriter(file, hash))
	size, seekErr := file.Seek(0, io.SeekCurrent)
	c.err = errors.Join(err, seekErr, file.Sync(), file.Close())
	c.parts = append(c.parts, part{name, size, hex.EncodeToString(hash.Sum(nil))})
}

// list adds to the manifest a small file that is there already.
func (c *converter) list(name string) {
	if c.err != nil {
		return
	}
	var data []byte
	data, c.err = os.ReadFile(filepath.Join(c.folder, name))
	hash := sha256.Sum256(data)
	c.parts = append(c.parts, part{name, int64(len(data)), hex.EncodeToString(hash[:])})
}

// finish writes the manifest, which marks the folder as complete.
func (c *converter) finish() error {
	if c.err != nil {
		return c.err
	}
	manifest, err := json.MarshalIndent(c.parts, "", "\t")
	if err != nil {
		return err
	}
	return staging.WriteFile(filepath.Join(c.folder, manifestFile), manifest)
}
