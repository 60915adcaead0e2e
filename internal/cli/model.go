package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"bowerbird/internal/glossary"
	"bowerbird/internal/neural"
	"bowerbird/internal/neural/hub"
)

func (a *app) modelCommand() *cobra.Command {
	cmd := group("model", "Download and list neural descriptors", `  bowerbird model runtime
  bowerbird model get dinov2
  bowerbird crawl orchids --descriptor dinov2 --like ./my-orchids https://plants.example/`,
		a.modelGetCommand(), a.modelListCommand(), a.modelRuntimeCommand())
	cmd.Long = `A neural descriptor tells apart what colour and texture cannot, such as one species
from another, but takes a fraction of a second of CPU time for each picture. It
needs a model and ONNX Runtime, which are kept in your cache folder.

  BOWERBIRD_CACHE        another folder for them
  BOWERBIRD_ONNXRUNTIME  another copy of the runtime's shared library
  BOWERBIRD_THREADS      threads for inference (default: one for each core)
  HF_ENDPOINT, HF_TOKEN  a mirror of huggingface.co, and a token for it`
	return cmd
}

// runsOnModels is runs for a command that works on the cache of models.
func (a *app) runsOnModels(body func(context.Context, *neural.Cache, []string) error) func(*cobra.Command, []string) error {
	return runs(func(ctx context.Context, args []string) error {
		cache, err := a.models()
		if err != nil {
			return err
		}
		return body(ctx, cache, args)
	})
}

func (a *app) modelGetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "get NAME",
		Short: "Download a model",
		Long: `Get downloads a model from huggingface.co. NAME is dinov2, or a repository with an
ONNX build of an image model, as OWNER/NAME. If it is cut short, the same command
goes on from there.`,
		Example:           "  bowerbird model get dinov2",
		Args:              takes(1, 1),
		ValidArgsFunction: choices("dinov2"),
		RunE:              a.runsOnModels(a.getModel),
	}
}

func (a *app) getModel(ctx context.Context, cache *neural.Cache, args []string) error {
	model, err := cache.Get(ctx, args[0], hub.Client{
		Endpoint: os.Getenv("HF_ENDPOINT"), Token: strings.TrimSpace(os.Getenv("HF_TOKEN")), Progress: a.downloadBar(),
	})
	if errors.Is(err, neural.ErrUnknown) {
		return misuse("unknown model %q: give dinov2, or a repository on huggingface.co as OWNER/NAME", args[0])
	}
	if err != nil {
		return err
	}
	if _, err := cache.Runtime(); err != nil {
		a.stderr.say("The model %s is downloaded, but %v.", model.Name, err)
	} else if _, err := cache.Descriptor(model.Name); err != nil {
		return err
	} else {
		a.stderr.say("The model %s is ready: use it with --descriptor %[1]s.", model.Name)
	}
	if a.json {
		return a.emit(model)
	}
	return nil
}

// downloadBar returns a function that shows a download's progress, when that has visibly changed.
func (a *app) downloadBar() func(name string, done, total int64) {
	const width = 24
	var shown string
	return func(name string, done, total int64) {
		line := fmt.Sprintf("%s %s", name, glossary.Size(done))
		if total > 0 {
			filled := int(width * min(done, total) / total)
			line = fmt.Sprintf("%s [%-*s] %s of %s", name, width, strings.Repeat("=", filled), glossary.Size(done), glossary.Size(total))
		}
		if line != shown {
			shown = line
			a.stderr.status("Downloading %s", line)
		}
	}
}

func (a *app) modelListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the models that are downloaded, and those that can be",
		Example: "  bowerbird model list",
		Args:    takes(0, 0),
		RunE:    a.runsOnModels(a.listModels),
	}
}

func (a *app) listModels(_ context.Context, cache *neural.Cache, _ []string) error {
	names, err := cache.Names()
	if err != nil {
		return err
	}
	var found []neural.Model
	for _, name := range names {
		if model, err := cache.Model(name); err != nil {
			a.skip(name, err)
		} else {
			found = append(found, model)
		}
	}
	if _, err := cache.Runtime(); err != nil {
		a.stderr.say("%v.", err)
	}
	return list(a, found, []string{"MODEL", "SIZE", "SHA-256", "SOURCE", "FILE"}, func(m neural.Model) []string {
		if !m.Downloaded {
			return []string{m.Name, "-", "-", m.Source, "not downloaded"}
		}
		return []string{m.Name, glossary.Size(m.Bytes), fmt.Sprintf("%.16s", m.SHA256), cmp.Or(m.Source, "-"), m.File}
	})
}

func (a *app) modelRuntimeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "runtime",
		Short: "Install ONNX Runtime, which runs the models",
		Long: `Runtime has pip download Microsoft's onnxruntime package, unless that was done
before, and keeps only its shared library. Then it checks that the library loads.
No Python is needed after that.`,
		Example: "  bowerbird model runtime",
		Args:    takes(0, 0),
		RunE:    a.runsOnModels(a.installRuntime),
	}
}

func (a *app) installRuntime(ctx context.Context, cache *neural.Cache, _ []string) error {
	a.stderr.status("Downloading ONNX Runtime %s", neural.RuntimeVersion)
	installed, err := cache.InstallRuntime(ctx)
	if err != nil {
		return err
	}
	if a.json {
		return a.emit(installed)
	}
	a.print("ONNX Runtime %s is at %s.", installed.Version, installed.File)
	return nil
}
