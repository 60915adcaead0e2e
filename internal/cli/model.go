package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bowerbird/internal/glossary"
	"bowerbird/internal/neural"
)

func (a *app) modelCommand() *cobra.Command {
	cmd := group("model", "Download and list neural descriptors", `  bowerbird model get siglip2
  bowerbird model list`,
		a.modelGetCommand(), a.modelListCommand(), a.modelRuntimeCommand())
	cmd.Long = `A neural descriptor tells apart what colour and texture cannot, such as one species
from another, but takes a fraction of a second of CPU time for each picture. It
needs a model and ONNX Runtime, which are kept in your cache folder. The model
siglip2 also reads text, and dinov2 is smaller.

siglip2 runs in a quick form, in 8 bits, if that agrees with the exact form on your
CPU. Pictures described by either form can share a collection.

  BOWERBIRD_CACHE        another folder for them
  BOWERBIRD_EXACT        1 forbids the quick form
  BOWERBIRD_OFFLINE      1 forbids all downloads of them
  BOWERBIRD_ONNXRUNTIME  another copy of the runtime's shared library
  BOWERBIRD_THREADS      threads for inference (default: one for each core)
  HF_ENDPOINT, HF_TOKEN  a mirror of huggingface.co, and a token for it
  PIP_INDEX_URL          a mirror of pypi.org, for the runtime; pip.conf is read too`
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
		Long: `Get downloads a model from huggingface.co. NAME is siglip2 (1.5 GB) or dinov2 (88 MB),
which bring ONNX Runtime with them, or a repository with an ONNX build of an image
model, as OWNER/NAME. If it is cut short, the same command goes on from there.`,
		Example:           "  bowerbird model get siglip2",
		Args:              takes(1, 1),
		ValidArgsFunction: choices("siglip2", "dinov2"),
		RunE:              a.runsOnModels(a.getModel),
	}
}

func (a *app) getModel(ctx context.Context, cache *neural.Cache, args []string) error {
	err := a.installModel(ctx, args[0], nil)
	if errors.Is(err, neural.ErrRuntime) { // the model is of use with a runtime from elsewhere
		a.stderr.say("Could not %v.", err)
	} else if err != nil {
		return err
	}
	model, err := cache.Get(ctx, args[0], a.stderr.downloadBar())
	if errors.Is(err, neural.ErrUnknown) {
		return misuse("unknown model %q: give siglip2, dinov2, or a repository on huggingface.co as OWNER/NAME", args[0])
	}
	if err != nil {
		return err
	}
	if _, err := cache.Runtime(); err != nil {
		a.stderr.say("The model %s is downloaded, but %v.", model.Name, err)
	} else if _, err := cache.Descriptor(model.Name); err != nil {
		return err
	} else {
		if model.Form, err = cache.ChooseForm(ctx, model.Name); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			a.stderr.say("The slower, exact form will run, since the quick one could not be tried: %v.", err)
		}
		a.stderr.say("The model %s is ready: use it with --descriptor %[1]s.", model.Name)
	}
	if a.json {
		return a.emit(model)
	}
	return nil
}

func (a *app) modelListCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the models that are downloaded, and those that can be",
		Long: `List shows the models that are downloaded, and those that can be. FORM says how each
runs on this machine: quick or exact, or untried until its first use or "model get".`,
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
	return list(a, found, []string{"MODEL", "SIZE", "FORM", "SHA-256", "SOURCE", "FILE"}, func(m neural.Model) []string {
		if !m.Downloaded {
			return []string{m.Name, "-", "-", "-", m.Source, "not downloaded"}
		}
		return []string{m.Name, glossary.Size(m.Bytes), string(m.Form), fmt.Sprintf("%.16s", m.SHA256), cmp.Or(m.Source, "-"), m.File}
	})
}

func (a *app) modelRuntimeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "runtime",
		Short: "Install ONNX Runtime, which runs the models",
		Long: `Runtime downloads Microsoft's onnxruntime package from pypi.org, or from the mirror
that pip or uv is set to use, unless that was done before. It keeps only the shared
library, and checks that it loads. No Python is needed.`,
		Example: "  bowerbird model runtime",
		Args:    takes(0, 0),
		RunE:    a.runsOnModels(a.installRuntime),
	}
}

func (a *app) installRuntime(ctx context.Context, cache *neural.Cache, _ []string) error {
	installed, err := cache.InstallRuntime(ctx, a.showDownload(cache, cache.MissingRuntime()))
	if err != nil {
		return err
	}
	if a.json {
		return a.emit(installed)
	}
	a.print("ONNX Runtime %s is at %s.", installed.Version, installed.File)
	return nil
}
