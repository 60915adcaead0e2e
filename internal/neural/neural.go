// Package neural provides descriptors that are neural networks, run by ONNX Runtime.
//
// A model is a folder with an ONNX file and a preprocessor_config.json. Those in
// the user's cache go by their folder's name, any other by its absolute path.
// The folder of siglip2 holds a second model as well, for text. Both have a quick
// [Form], which is made in the cache and runs where it agrees with the exact one.
//
//   - A descriptor's version depends only on the model's files and the
//     preprocessing, so it is the same on every machine.
//   - Nothing is loaded before it is needed: once a model has been used, opening
//     it reads two small files, and the runtime waits for the first picture or text.
//   - Only [Cache.Install], [Cache.InstallRuntime] and [Cache.Get] use the network,
//     and what they put in the cache is there whole or not at all.
package neural

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"bowerbird/features"
	"bowerbird/internal/neural/hub"
	"bowerbird/internal/neural/pypi"
	"bowerbird/internal/neural/siglip2"
)

// ErrUnknown is returned for a name that is neither in the cache nor in the catalogue.
var ErrUnknown = errors.New("no such model")

// Options say where models and the runtime are, and how they run.
type Options struct {
	Folder  string // the cache; it need not exist
	Runtime string // the runtime's shared library; "" is the one in the cache
	Threads int    // for each model's inference; 0 is one per core
	Exact   bool   // forbids the quick form

	Offline bool // forbids downloads
	Hub     hub.Client
	Index   func() (pypi.Settings, error) // called only to download the runtime; nil is PyPI
}

// A Cache is the user's models and runtime. It is safe for concurrent use.
type Cache struct {
	options Options

	mu   sync.Mutex
	open map[string]features.Descriptor
}

// NewCache returns the cache in o.Folder, without touching it.
func NewCache(o Options) *Cache {
	if o.Threads <= 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	if o.Index == nil {
		o.Index = func() (pypi.Settings, error) { return pypi.Settings{}, nil }
	}
	return &Cache{options: o, open: map[string]features.Descriptor{}}
}

// Folder returns where the cache is.
func (c *Cache) Folder() string { return c.options.Folder }

// IsPath reports whether a model's name is the path of a folder.
func IsPath(name string) bool {
	return name == "." || name == ".." || strings.ContainsAny(name, "/"+string(filepath.Separator))
}

// Descriptor returns the model of that name or absolute path. All who ask for
// one model share its weights and threads, until the process ends. If the model
// also reads text, the descriptor is a meaning.Model.
func (c *Cache) Descriptor(name string) (features.Descriptor, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d := c.open[name]; d != nil {
		return d, nil
	}
	folder, err := c.find(name)
	if err != nil {
		return nil, err
	}
	d, err := c.openDescriptor(name, folder)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	c.open[name] = d
	if siglip2.IsIn(folder) {
		c.open[name] = newTwoTowers(d, folder)
	}
	return c.open[name], nil
}

func (c *Cache) find(name string) (folder string, err error) {
	switch {
	case filepath.IsAbs(name) && isFolder(name):
		return name, nil
	case filepath.IsAbs(name):
		return "", fmt.Errorf("there is no model folder %s: put it there, or choose another with --descriptor", name)
	case c.has(name):
		return c.modelFolder(name), nil
	case IsCatalogued(name):
		return "", fmt.Errorf("the model %s is not downloaded: run `bowerbird model get %[1]s`", name)
	}
	return "", ErrUnknown
}

func (c *Cache) has(name string) bool {
	return name != "" && !IsPath(name) && isFolder(c.modelFolder(name))
}

func (c *Cache) modelFolder(name string) string {
	return filepath.Join(c.options.Folder, "models", name)
}

// Names lists the models in the cache and those in the catalogue.
func (c *Cache) Names() ([]string, error) {
	entries, err := os.ReadDir(c.modelFolder(""))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for name := range catalogue {
		names = append(names, name)
	}
	for _, entry := range entries {
		if c.has(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
