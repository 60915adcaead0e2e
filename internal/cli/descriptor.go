package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"bowerbird/features"
	"bowerbird/internal/curate"
	"bowerbird/internal/glossary"
	"bowerbird/internal/neural"
	"bowerbird/internal/neural/hub"
	"bowerbird/internal/neural/pypi"
	"bowerbird/store"
)

// descriptor looks up a descriptor by the name that users give it.
func (a *app) descriptor(name string) (features.Descriptor, error) {
	if d, err := curate.BuiltIn(name); err == nil {
		return d, nil
	}
	cache, err := a.models()
	if err != nil {
		return nil, err
	}
	d, err := cache.Descriptor(name)
	if errors.Is(err, neural.ErrUnknown) {
		return nil, curate.InputError(fmt.Sprintf("unknown descriptor %q: use %s, or the path of a model's folder, such as ./%[1]s",
			name, strings.Join(descriptorNames(cache), ", ")))
	}
	return d, err
}

// consoleDescriptors is descriptor for names that come in requests. Those may not
// make the server read a folder, unless the collection already uses it.
func (a *app) consoleDescriptors(ctx context.Context, s *store.Store) func(string) (features.Descriptor, error) {
	return func(name string) (features.Descriptor, error) {
		if neural.IsPath(name) {
			if id, err := s.NewestDescriptorID(ctx, name); err != nil || id == 0 {
				return nil, cmp.Or(err, errFolderInRequest)
			}
		}
		return a.descriptor(name)
	}
}

var errFolderInRequest = errors.New("a model's folder must first be used on the command line, with --descriptor")

func descriptorNames(cache *neural.Cache) []string {
	models, _ := cache.Names() // only suggestions are lost
	return append([]string{features.Classic().Name(), features.Paper().Name()}, models...)
}

// descriptorFlag adds --descriptor to a command.
func descriptorFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().Var((*descriptorName)(name), "descriptor",
		"how pictures are compared (`NAME`): classic (the default), paper, siglip2, dinov2, another model or a model's folder")
	completeWith(cmd, "descriptor", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		cache, err := modelCache()()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		return descriptorNames(cache), cobra.ShellCompDirectiveNoFileComp
	})
}

// A descriptorName makes a folder's path absolute, so that a topic which
// remembers it works from any directory.
type descriptorName string

func (n *descriptorName) String() string { return string(*n) }
func (n *descriptorName) Type() string   { return "string" }

func (n *descriptorName) Set(typed string) (err error) {
	if neural.IsPath(typed) {
		typed, err = filepath.Abs(typed)
	}
	*n = descriptorName(typed)
	return err
}

func (a *app) showEmbedding(descriptor string, done, total int) {
	a.stderr.status("Describing with %s: %s of %s", descriptor, glossary.Count(done), glossary.Counted(total, "stored picture"))
}

// modelCache returns a function that gives the user's one cache of models. Its
// settings matter, and are checked, only once a command needs it.
func modelCache() func() (*neural.Cache, error) {
	return sync.OnceValues(func() (*neural.Cache, error) {
		options, err := neuralOptions()
		if err != nil {
			return nil, err
		}
		return neural.NewCache(options), nil
	})
}

func neuralOptions() (o neural.Options, err error) {
	if o.Folder, err = cacheFolder(); err != nil {
		return o, fmt.Errorf("find a folder for models: %w. Name one with BOWERBIRD_CACHE", err)
	}
	if library := os.Getenv("BOWERBIRD_ONNXRUNTIME"); library != "" {
		// The system would look for a bare file name in its own folders.
		if o.Runtime, err = filepath.Abs(library); err != nil {
			return o, err
		}
	}
	if threads := os.Getenv("BOWERBIRD_THREADS"); threads != "" {
		if o.Threads, err = strconv.Atoi(threads); err != nil || o.Threads < 1 {
			return o, misuse("BOWERBIRD_THREADS is %q: give a number from 1 up", threads)
		}
	}
	o.Exact = isOn(os.Getenv("BOWERBIRD_EXACT"))
	o.Offline = isOn(os.Getenv("BOWERBIRD_OFFLINE"))
	o.Hub = hub.Client{Endpoint: os.Getenv("HF_ENDPOINT"), Token: strings.TrimSpace(os.Getenv("HF_TOKEN"))}
	o.Index = func() (pypi.Settings, error) { return pypi.ReadSettings(os.Getenv) }
	return o, nil
}

// isOn takes any value but a clear no for yes, so that a misspelt ban still holds.
func isOn(value string) bool {
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(strings.TrimSpace(value)))
}

func cacheFolder() (string, error) {
	if folder := os.Getenv("BOWERBIRD_CACHE"); folder != "" {
		return filepath.Abs(folder)
	}
	folder, err := os.UserCacheDir()
	return filepath.Join(folder, "bowerbird"), err
}
