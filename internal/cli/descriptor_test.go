package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bowerbird/internal/demo/scene"
	"bowerbird/internal/neural/neuraltest"
	"bowerbird/internal/neural/onnx"
	"bowerbird/store"
)

// A modelUser runs commands on a collection of their own, with an empty cache of models.
type modelUser struct {
	*testing.T
	dir string
}

func newModelUser(t *testing.T, runtime string) modelUser {
	t.Setenv("BOWERBIRD_CACHE", t.TempDir())
	t.Setenv("BOWERBIRD_ONNXRUNTIME", runtime)
	t.Setenv("BOWERBIRD_THREADS", "")
	t.Setenv("BOWERBIRD_OFFLINE", "")
	t.Setenv("BOWERBIRD_EXACT", "")
	return modelUser{t, t.TempDir()}
}

// wants runs a command, checks its exit status and that it says the words, and returns its results.
func (u modelUser) wants(status int, words string, args ...string) string {
	u.Helper()
	var stdout, stderr strings.Builder
	got := Run(u.Context(), append([]string{"--dir", u.dir}, args...), &stdout, &stderr)
	if said := stdout.String() + stderr.String(); got != status || !strings.Contains(said, words) {
		u.Fatalf("%v: want status %d and %q, got %d and:\n%s", args, status, words, got, said)
	}
	return stdout.String()
}

func (u modelUser) photos(kind string, n uint64) string {
	folder := u.TempDir()
	for seed := range n {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(seed, ".jpg")), scene.JPEG(kind, seed), 0o644); err != nil {
			u.Fatal(err)
		}
	}
	return folder
}

func TestWithoutAModelTheNextStepIsNamed(t *testing.T) {
	u := newModelUser(t, "")
	photos := u.photos("reef", 1)
	u.wants(exitDone, "not downloaded", "model", "list")
	u.wants(exitFailed, "run `bowerbird model get dinov2`", "add", "--descriptor", "dinov2", photos)
	u.wants(exitFailed, "use classic, paper, dinov2, siglip2, or", "add", "--descriptor", "dino", photos)
	u.wants(exitFailed, "run `bowerbird model runtime`", "add", "--descriptor", neuraltest.Folder(t, 1), photos)
	u.wants(exitBadUsage, "OWNER/NAME", "model", "get", "dino")

	t.Setenv("BOWERBIRD_THREADS", "many")
	u.wants(exitBadUsage, "BOWERBIRD_THREADS", "model", "list")
	u.wants(exitDone, "Added 1 picture", "add", photos)
}

func TestTheFormOfAModelIsTold(t *testing.T) {
	model := neuraltest.SigLIP2(t)
	u := newModelUser(t, neuraltest.Runtime(t))
	cache := os.Getenv("BOWERBIRD_CACHE")
	if err := errors.Join(
		os.Mkdir(filepath.Join(cache, "models"), 0o755),
		os.Symlink(model, filepath.Join(cache, "models", "siglip2")),
		os.WriteFile(filepath.Join(cache, "quick"), nil, 0o644), // so that the quick form cannot be written
	); err != nil {
		t.Fatal(err)
	}
	u.wants(exitDone, "untried", "model", "list")
	u.wants(exitDone, "exact form will run", "model", "get", "siglip2")
	t.Setenv("BOWERBIRD_EXACT", "1")
	u.wants(exitDone, `"form":"exact"`, "model", "list", "--json")
}

func TestModelGetHonoursTheEndpointAndToken(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer secret":
			w.WriteHeader(http.StatusUnauthorized)
		case strings.HasSuffix(r.URL.Path, ".json"):
			fmt.Fprint(w, neuraltest.Config)
		default:
			_, _ = w.Write(neuraltest.Model(1))
		}
	}))
	defer mirror.Close()
	u := newModelUser(t, "")
	t.Setenv("HF_ENDPOINT", mirror.URL)
	t.Setenv("HF_TOKEN", "")
	u.wants(exitFailed, "HF_TOKEN", "model", "get", "owner/tiny")
	t.Setenv("HF_TOKEN", "secret")
	u.wants(exitDone, "tiny is downloaded, but ONNX Runtime is not installed", "model", "get", "owner/tiny")
	u.wants(exitDone, `"name":"tiny","source":"owner/tiny","downloaded":true`, "model", "list", "--json")
}

func TestATopicSwitchesToAFolderAndKeepsItsLabels(t *testing.T) {
	u := newModelUser(t, neuraltest.Runtime(t))
	model, reefs := neuraltest.Folder(t, onnx.Batch), u.photos("reef", 3)
	u.wants(exitDone, "3 examples", "topic", "add", "sea", "--like", reefs, "--unlike", u.photos("sunset", 2))

	t.Chdir(model)
	var topic struct {
		Descriptor     string
		Likes, Unlikes int
	}
	err := json.Unmarshal([]byte(u.wants(exitDone, "", "topic", "add", "sea", "--descriptor", ".", "--json")), &topic)
	if err != nil || topic.Descriptor != model || topic.Likes != 3 || topic.Unlikes != 2 {
		t.Fatalf("got %+v, %v", topic, err)
	}
	t.Chdir(t.TempDir())
	u.wants(exitDone, "0.jpg", "topic", "score", "sea", u.photos("city", 1))
}

func TestStoredPicturesNeedNoRuntime(t *testing.T) {
	u := newModelUser(t, neuraltest.Runtime(t))
	model, reefs := neuraltest.Folder(t, onnx.Batch), u.photos("reef", 3)
	u.wants(exitDone, "Added 3", "add", "--descriptor", model, reefs)

	t.Setenv("BOWERBIRD_ONNXRUNTIME", "")
	u.wants(exitDone, "3 already there", "add", "--descriptor", model, reefs)
	u.wants(exitDone, "3 examples", "topic", "add", "sea", "--descriptor", model, "--like", reefs)
	u.wants(exitDone, "2.jpg", "topic", "score", "sea", reefs)
	u.wants(exitDone, "1.jpg", "search", "--descriptor", model, "--like", filepath.Join(reefs, "1.jpg"))
	u.wants(exitFailed, "run `bowerbird model runtime`", "topic", "score", "sea", u.photos("city", 1))
}

func TestATopicOutlivesItsModel(t *testing.T) {
	u := newModelUser(t, neuraltest.Runtime(t))
	model, reefs := neuraltest.Folder(t, onnx.Batch), u.photos("reef", 4)
	u.wants(exitDone, "Added 4", "add", "--descriptor", model, reefs)
	u.wants(exitDone, "4 examples", "topic", "add", "sea", "--descriptor", model, "--like", reefs)
	if err := os.RemoveAll(model); err != nil {
		t.Fatal(err)
	}
	u.wants(exitDone, "sea", "topic", "list")
	u.wants(exitDone, "3 examples and 1 counter-example", "label", "sea", "no", "4")
	u.wants(exitDone, "1.jpg", "search", "--topic", "sea", "--like", "1")
	u.wants(exitDone, "Exported 3", "export", "sea", "--out", filepath.Join(t.TempDir(), "out"))
	u.wants(exitFailed, model, "topic", "score", "sea", u.photos("city", 1))
	u.wants(exitFailed, model, "crawl", "sea", "http://127.0.0.1:1/")
	u.wants(exitDone, "3 examples", "topic", "set", "sea", "--descriptor", "classic")
}

func TestTheConsoleReadsOnlyFoldersThatTheCollectionUses(t *testing.T) {
	u := newModelUser(t, neuraltest.Runtime(t))
	used := neuraltest.Folder(t, 1)
	u.wants(exitDone, "Added 1", "add", "--descriptor", used, u.photos("reef", 1))
	s, err := store.Open(t.Context(), u.dir)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	find := (&app{models: modelCache()}).consoleDescriptors(t.Context(), s)
	for name, want := range map[string]error{"paper": nil, used: nil, neuraltest.Folder(t, 1): errFolderInRequest} {
		if _, err := find(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}
