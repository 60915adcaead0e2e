package neural

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"bowerbird/internal/neural/hub"
	"bowerbird/internal/neural/neuraltest"
)

// localHub serves files by their paths, and counts its requests.
func localHub(t *testing.T, files map[string]string) (hub.Client, *atomic.Int32) {
	tree, requests := fstest.MapFS{}, new(atomic.Int32)
	for path, content := range files {
		tree[path] = &fstest.MapFile{Data: []byte(content)}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.FileServerFS(tree).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return hub.Client{Endpoint: server.URL}, requests
}

func TestARepositoryIsDownloadedOnce(t *testing.T) {
	client, requests := localHub(t, map[string]string{
		"owner/tiny/resolve/main/preprocessor_config.json": neuraltest.Config,
		"owner/tiny/resolve/main/onnx/model.onnx":          "the model",
	})
	c := NewCache(Options{Folder: t.TempDir(), Hub: client})
	want := Model{
		Name: "tiny", Source: "owner/tiny", Downloaded: true, File: filepath.Join(c.modelFolder("tiny"), modelFile),
		Bytes: 9, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte("the model"))), Form: "exact",
	}
	var racers sync.WaitGroup
	for range 3 {
		racers.Go(func() {
			if got, err := c.Get(t.Context(), "owner/tiny", nil); err != nil || got != want {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	racers.Wait()
	if names := must(c.Names()); requests.Load() != 2 || !slices.Equal(names, []string{"dinov2", "siglip2", "tiny"}) {
		t.Errorf("after %d requests the models are %v", requests.Load(), names)
	}
	_, err := c.Get(t.Context(), "another/tiny", nil)
	wantError(t, err, "another model is named tiny")
}

func TestAFailedGetLeavesNoModel(t *testing.T) {
	client, _ := localHub(t, map[string]string{
		"owner/torch/resolve/main/preprocessor_config.json":                                neuraltest.Config,
		"owner/speech/resolve/main/preprocessor_config.json":                               `{"sampling_rate": 16000}`,
		"facebook/dinov2-small/resolve/" + catalogue["dinov2"].revision + "/" + configFile: fmt.Sprintf("%-436s", neuraltest.Config),
	})
	c := NewCache(Options{Folder: t.TempDir(), Hub: client})
	for what, want := range map[string]string{
		"owner/absent": "HF_TOKEN",
		"owner/torch":  "no ONNX build",
		"owner/speech": "size and crop_size",
		"owner/dinov2": "is taken",
		"owner/..":     ErrUnknown.Error(),
		"dino":         ErrUnknown.Error(),
		"dinov2":       "its SHA-256 is",
	} {
		_, err := c.Get(t.Context(), what, nil)
		wantError(t, err, want)
	}
	if left := must(os.ReadDir(c.modelFolder(""))); len(left) > 0 {
		t.Errorf("the cache holds %v", left)
	}
}
