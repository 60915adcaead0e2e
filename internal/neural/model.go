package neural

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bowerbird/internal/neural/siglip2"
	"bowerbird/internal/staging"
)

// The files of a model's folder.
const (
	modelFile  = "model.onnx"
	configFile = "preprocessor_config.json"
	sourceFile = "source.txt" // the repository that Get took it from
)

// modelFiles are where repositories on the Hub keep their full-precision model.
var modelFiles = []string{"onnx/" + modelFile, modelFile}

// A Model tells of a model that is in the cache, or can be downloaded into it.
type Model struct {
	Name       string `json:"name"`
	Source     string `json:"source"` // its repository on the Hub, if any
	Downloaded bool   `json:"downloaded"`
	File       string `json:"file"`
	Bytes      int64  `json:"bytes"`
	SHA256     string `json:"sha256"`
	Form       Form   `json:"form,omitempty"` // in which it runs here, if it is downloaded
}

// Model tells of one of the models that Names lists.
func (c *Cache) Model(name string) (Model, error) {
	if !c.has(name) {
		return Model{Name: name, Source: catalogue[name].repository}, nil
	}
	s, err := c.stamp(c.modelFolder(name))
	if err != nil {
		return Model{}, fmt.Errorf("model %s: %w", name, err)
	}
	source, _ := os.ReadFile(filepath.Join(c.modelFolder(name), sourceFile)) // a user's own folder has none
	form := Exact
	if folder := c.modelFolder(name); siglip2.IsIn(folder) {
		form = c.quickForm(folder, s).chosen()
	}
	return Model{
		Name: name, Source: strings.TrimSpace(string(source)), Downloaded: true,
		File: s.File.Path, Bytes: cmp.Or(s.TotalBytes, s.File.Bytes), SHA256: s.SHA256, Form: form,
	}, nil
}

// A stamp remembers what is slow to learn about a model file, for as long as
// that keeps its size and time. Stamps lie in the cache, so that a model's own
// folder is only ever read.
type stamp struct {
	File      fileState
	SHA256    string
	Signature signature // zero until the model has first been used

	TotalBytes int64 `json:"-"` // of a model that is several files
}

type fileState struct {
	Path     string
	Bytes    int64
	Modified int64 // in Unix nanoseconds
}

// stamp returns the current stamp of the model in a folder.
func (c *Cache) stamp(folder string) (stamp, error) {
	if siglip2.IsIn(folder) {
		return stampSigLIP2(folder)
	}
	path, err := findModelFile(folder)
	if err != nil {
		return stamp{}, err
	}
	state, err := stateOf(path)
	if err != nil {
		return stamp{}, err
	}
	s := c.recall(path)
	if s.File == state {
		return s, nil
	}
	s = stamp{File: state}
	if s.SHA256, err = hashFile(path); err != nil {
		return stamp{}, err
	}
	c.remember(s)
	return s, nil
}

// stampSigLIP2 has nothing slow to learn: the folder lists its files' hashes.
func stampSigLIP2(folder string) (s stamp, err error) {
	if s.SHA256, s.TotalBytes, err = siglip2.Identify(folder); err != nil {
		return stamp{}, err
	}
	// In the quick form, a vector would depend on the other pictures in its batch.
	s.Signature = signature{Input: siglip2.PictureInput, Output: siglip2.Output, Batch: 1, Size: siglip2.Width}
	s.File, err = stateOf(filepath.Join(folder, siglip2.PictureFile))
	return s, err
}

// recall returns the zero stamp if there is none that can be read.
func (c *Cache) recall(modelPath string) (s stamp) {
	data, err := os.ReadFile(c.stampPath(modelPath))
	if err != nil || json.Unmarshal(data, &s) != nil {
		return stamp{}
	}
	return s
}

func (c *Cache) remember(s stamp) {
	if data, err := json.Marshal(s); err == nil {
		_ = staging.WriteFile(c.stampPath(s.File.Path), data) // a read-only cache costs only time
	}
}

func (c *Cache) stampPath(modelPath string) string {
	key := sha256.Sum256([]byte(modelPath))
	return filepath.Join(c.options.Folder, "stamps", fmt.Sprintf("%x.json", key[:8]))
}

func findModelFile(folder string) (string, error) {
	for _, name := range modelFiles {
		if path := filepath.Join(folder, name); isFile(path) {
			return path, nil
		}
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".onnx" })
	if len(entries) != 1 {
		return "", fmt.Errorf("%s holds %d ONNX files: it needs exactly one, or one named %s", folder, len(entries), modelFile)
	}
	return filepath.Join(folder, entries[0].Name()), nil
}

func stateOf(path string) (fileState, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{}, err
	}
	return fileState{path, info.Size(), info.ModTime().UnixNano()}, nil
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
