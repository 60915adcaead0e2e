package neural

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"
	"gonum.org/v1/gonum/blas/blas32"

	"bowerbird/internal/demo/scene"
	"bowerbird/internal/neural/neuraltest"
	"bowerbird/internal/neural/onnx"
	"bowerbird/internal/staging"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func put(t *testing.T, path, content string) {
	t.Helper()
	if err := staging.WriteFile(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one that says %q", err, words)
	}
}

func withRuntime(t *testing.T) Options {
	t.Helper()
	return Options{Folder: t.TempDir(), Runtime: neuraltest.Runtime(t), Threads: 1, Exact: true}
}

func openIn(o Options, name string) *descriptor {
	return must(NewCache(o).Descriptor(name)).(*descriptor)
}

func cosine(a, b []float32) float32 {
	return blas32.Dot(blas32.Vector{N: len(a), Inc: 1, Data: a}, blas32.Vector{N: len(b), Inc: 1, Data: b})
}

func TestAFolderIsAModel(t *testing.T) {
	for batch, wantBatch := range map[int]int{onnx.Batch: maxBatch, 1: 1} {
		folder := neuraltest.Folder(t, batch)
		d := openIn(withRuntime(t), folder)
		if d.Name() != folder || d.Blocks()[0].Size != 12 || d.queue.batch != wantBatch {
			t.Errorf("got %s with %v, in batches of %d", d.Name(), d.Blocks(), d.queue.batch)
		}
		got, err := d.Describe(t.Context(), imaging.New(50, 30, blue))
		if want := []float32{0, 0, 0, 0, 0, 0, 0, 0, 0.5, 0.5, 0.5, 0.5}; err != nil || !near(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestTheVersionFollowsTheContentAlone(t *testing.T) {
	o, folder := withRuntime(t), neuraltest.Folder(t, onnx.Batch)
	version := openIn(o, folder).Version()
	if other := openIn(withRuntime(t), neuraltest.Folder(t, onnx.Batch)).Version(); other != version {
		t.Errorf("a copy has version %s, not %s", other, version)
	}
	put(t, filepath.Join(folder, configFile), strings.Replace(neuraltest.Config, "{", `{"resample": 3,`, 1))
	resampled := openIn(o, folder).Version()
	put(t, filepath.Join(folder, "tiny.onnx"), string(neuraltest.Model(1)))
	if replaced := openIn(o, folder).Version(); resampled == version || replaced == resampled {
		t.Errorf("the versions are %s, %s and %s", version, resampled, replaced)
	}
}

func TestAKnownModelNeedsTheRuntimeOnlyToDescribe(t *testing.T) {
	o, folder := withRuntime(t), neuraltest.Folder(t, onnx.Batch)
	first := openIn(o, folder)
	o.Runtime = ""
	d := openIn(o, folder)
	if d.Version() != first.Version() || !slices.Equal(d.Blocks(), first.Blocks()) {
		t.Errorf("got %s %v", d.Version(), d.Blocks())
	}
	_, err := d.Describe(t.Context(), imaging.New(1, 1, red))
	wantError(t, err, "run `bowerbird model runtime`")
}

func TestAModelThatIsReplacedWhileOpenIsRefused(t *testing.T) {
	o, folder := withRuntime(t), neuraltest.Folder(t, onnx.Batch)
	openIn(o, folder)
	d := openIn(o, folder)
	put(t, filepath.Join(folder, "tiny.onnx"), string(neuraltest.Model(1)))
	_, err := d.Describe(t.Context(), imaging.New(1, 1, red))
	wantError(t, err, "has changed")
}

func TestAFileIsHashedAgainOnlyIfItLooksChanged(t *testing.T) {
	c, path := NewCache(Options{Folder: t.TempDir()}), filepath.Join(t.TempDir(), modelFile)
	hashAs := func(content string, modified int64) string {
		put(t, path, content)
		if err := os.Chtimes(path, time.Time{}, time.Unix(modified, 0)); err != nil {
			t.Fatal(err)
		}
		return must(c.stamp(filepath.Dir(path))).SHA256
	}
	if first, unread, read := hashAs("abc", 1), hashAs("xyz", 1), hashAs("xyz", 2); unread != first || read == first {
		t.Errorf("the hashes are %s, %s and %s", first, unread, read)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	tiny, unconfigured := neuraltest.Folder(t, 1), t.TempDir()
	put(t, filepath.Join(unconfigured, "onnx", modelFile), "")
	for name, want := range map[string]string{
		"dinov2":                    "run `bowerbird model get dinov2`",
		"other":                     ErrUnknown.Error(),
		"../models":                 ErrUnknown.Error(),
		filepath.Join(tiny, "gone"): "there is no model folder",
		t.TempDir():                 "holds 0 ONNX files",
		unconfigured:                "needs the preprocessor_config.json",
		tiny:                        "run `bowerbird model runtime`",
	} {
		_, err := NewCache(Options{Folder: t.TempDir()}).Descriptor(name)
		wantError(t, err, want)
	}
}

func TestAnUnsuitableModelIsRefused(t *testing.T) {
	var text onnx.Graph
	text.Output("out", text.Input("tokens", onnx.Batch, 8), onnx.Batch, 8)
	for model, want := range map[string]string{"junk": "tiny.onnx", string(text.Model("text")): "does not take pictures"} {
		folder := neuraltest.Folder(t, 1)
		put(t, filepath.Join(folder, "tiny.onnx"), model)
		_, err := NewCache(withRuntime(t)).Descriptor(folder)
		wantError(t, err, want)
	}
}

// A process keeps the first runtime that it loads, so this test starts another.
func TestAWrongRuntimeSaysWhatToRun(t *testing.T) {
	if os.Getenv("FRESH_PROCESS") == "" {
		t.Setenv("FRESH_PROCESS", "1")
		if said, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$").CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, said)
		}
		return
	}
	c := NewCache(Options{Folder: t.TempDir()})
	put(t, c.cachedRuntime(), "no library")
	_, err := c.InstallRuntime(t.Context(), nil)
	wantError(t, err, "delete it and run `bowerbird model runtime`")
	_, err = NewCache(Options{Runtime: c.cachedRuntime()}).InstallRuntime(t.Context(), nil)
	wantError(t, err, "correct BOWERBIRD_ONNXRUNTIME")
}

func TestABatchDoesNotChangeAVector(t *testing.T) {
	d := openIn(withRuntime(t), neuraltest.DINOv2(t))
	crops := []*image.NRGBA{d.preprocessor.crop(scene.Draw("city", 1)), d.preprocessor.crop(scene.Draw("forest", 1))}
	together, alone := must(d.infer(crops)), must(d.infer(crops[1:]))
	if !near(together[1], alone[0]) || cosine(together[0], together[1]) > 0.9 {
		t.Errorf("the cosine is %.4f with itself, and %.4f with another", cosine(together[1], alone[0]), cosine(together[0], together[1]))
	}
}
