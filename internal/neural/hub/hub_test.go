package hub

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	content = bytes.Repeat([]byte("0123456789"), 10_000)
	weights = File{Repository: "owner/model", Name: "onnx/model.onnx"}
)

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// A server notes the requests that it gets.
type server struct {
	url      string
	mu       sync.Mutex
	requests []*http.Request
}

// serve answers with the handlers in turn, and then stays with the last.
func serve(t *testing.T, handlers ...http.HandlerFunc) *server {
	s := new(server)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		handler := handlers[min(len(s.requests), len(handlers)-1)]
		s.requests = append(s.requests, r)
		s.mu.Unlock()
		handler(w, r)
	}))
	t.Cleanup(listener.Close)
	s.url = listener.URL
	return s
}

func (s *server) headers(name string) (values []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.requests {
		values = append(values, r.Header.Get(name))
	}
	return values
}

func whole(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Etag", `"`+hashOf(data)[:8]+`"`)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

// cutAt sends the beginning of the content, whatever is asked, and hangs up.
func cutAt(n int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Etag", `"`+hashOf(content)[:8]+`"`)
		w.Header().Set("Content-Length", fmt.Sprint(len(content)))
		_, _ = w.Write(content[:n])
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func wantOnly(t *testing.T, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the file has %d bytes (%v), not the %d served", len(got), err, len(want))
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestADownloadReportsItsProgress(t *testing.T) {
	s, path := serve(t, whole(content)), filepath.Join(t.TempDir(), "file")
	var last [2]int64
	client := Client{Endpoint: s.url + "/mirror/", Progress: func(_ string, done, total int64) { last = [2]int64{done, total} }}
	if err := client.Download(t.Context(), weights, path); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, content)
	if got := s.requests[0].URL.Path; got != "/mirror/owner/model/resolve/main/onnx/model.onnx" {
		t.Errorf("asked for %s", got)
	}
	if size := int64(len(content)); last != [2]int64{size, size} {
		t.Errorf("the last progress was %v", last)
	}
}

func TestABrokenDownloadGoesOnInTheNextRun(t *testing.T) {
	changed := bytes.Repeat([]byte("abc"), 20_000)
	ignoreRange := func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
	for name, c := range map[string]struct {
		later  http.HandlerFunc
		want   []byte
		ranges []string
	}{
		"from where it stopped": {whole(content), content, []string{"bytes=30000-"}},
		"if the file changed":   {whole(changed), changed, []string{"bytes=30000-", ""}},
		"if the file shrank":    {whole(content[:10]), content[:10], []string{"bytes=30000-", ""}},
		"without ranges":        {ignoreRange, content, []string{"bytes=30000-"}},
	} {
		t.Run(name, func(t *testing.T) {
			s, path := serve(t, cutAt(30_000), status(http.StatusBadGateway), c.later), filepath.Join(t.TempDir(), "file")
			client := Client{Endpoint: s.url}
			if err := client.Download(t.Context(), weights, path); err == nil {
				t.Fatal("a cut-off download succeeded")
			}
			if _, err := os.Stat(path); err == nil {
				t.Fatal("a part has the file's name")
			}
			if err := client.Download(t.Context(), weights, path); err != nil {
				t.Fatal(err)
			}
			wantOnly(t, path, c.want)
			if got := s.headers("Range")[2:]; !slices.Equal(got, c.ranges) {
				t.Errorf("asked for %q, want %q", got, c.ranges)
			}
		})
	}
}

func TestWithoutAnETagOnlyAPinnedFileGoesOn(t *testing.T) {
	for hash, want := range map[string]string{hashOf(content): "bytes=100-", "": ""} {
		s := serve(t, func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		})
		file, path := weights, filepath.Join(t.TempDir(), "file")
		file.SHA256 = hash
		err := os.WriteFile(path+partSuffix, content[:100], 0o644)
		if err := errors.Join(err, Client{Endpoint: s.url}.Download(t.Context(), file, path)); err != nil {
			t.Fatal(err)
		}
		wantOnly(t, path, content)
		if got := s.headers("Range"); !slices.Equal(got, []string{want}) {
			t.Errorf("asked for %q, want %q", got, want)
		}
	}
}

func TestADownloadRetriesOnlyWhileItGains(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := (Client{Endpoint: serve(t, cutAt(100), whole(content)).url}).Download(t.Context(), weights, path); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, content)

	stuck := serve(t, cutAt(100))
	err := Client{Endpoint: stuck.url}.Download(t.Context(), weights, filepath.Join(t.TempDir(), "file"))
	if asked := len(stuck.headers("Range")); err == nil || asked != 2 {
		t.Errorf("got %v after %d requests", err, asked)
	}
}

func TestAnInterruptedDownloadKeepsItsPart(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		cutAt(30_000)(w, r)
		<-r.Context().Done()
	})
	path := filepath.Join(t.TempDir(), "file")
	err := Client{Endpoint: s.url, Progress: func(string, int64, int64) { cancel() }}.Download(ctx, weights, path)
	if part, _ := os.ReadFile(path + partSuffix); !errors.Is(err, context.Canceled) || len(part) == 0 {
		t.Errorf("got %v and a part of %d bytes", err, len(part))
	}
}

func TestAWrongHashDiscardsTheFile(t *testing.T) {
	other := hashOf([]byte("other"))
	pinned := weights
	pinned.SHA256 = other
	announcing := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Linked-Etag", `"`+other+`"`)
		http.Redirect(w, r, "/elsewhere", http.StatusFound)
	}
	for file, s := range map[File]*server{pinned: serve(t, whole(content)), weights: serve(t, announcing, whole(content))} {
		folder := t.TempDir()
		err := Client{Endpoint: s.url}.Download(t.Context(), file, filepath.Join(folder, "file"))
		if left, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), "SHA-256") || len(left) > 0 {
			t.Errorf("%+v: got %v, leaving %v", file, err, left)
		}
	}
}

func TestTheTokenGoesToTheEndpointAlone(t *testing.T) {
	const token = "hf_secret"
	storage := serve(t, status(http.StatusForbidden)) // on the same address, with another port
	endpoint := serve(t, http.RedirectHandler("/moved", http.StatusFound).ServeHTTP, http.RedirectHandler(storage.url, http.StatusFound).ServeHTTP)
	err := Client{Endpoint: endpoint.url, Token: token}.Download(t.Context(), weights, filepath.Join(t.TempDir(), "file"))
	if !errors.Is(err, ErrUnavailable) || strings.Contains(err.Error(), token) {
		t.Errorf("got %v", err)
	}
	if got := endpoint.headers("Authorization"); !slices.Equal(got, []string{"Bearer " + token, "Bearer " + token}) {
		t.Errorf("the endpoint got %q", got)
	}
	if got := storage.headers("Authorization"); !slices.Equal(got, []string{""}) {
		t.Errorf("the other server got %q", got)
	}
}

func TestAnEndpointMustBeAURL(t *testing.T) {
	err := Client{Endpoint: "mirror"}.Download(t.Context(), weights, filepath.Join(t.TempDir(), "file"))
	if err == nil || !strings.Contains(err.Error(), "HF_ENDPOINT") {
		t.Errorf("got %v", err)
	}
}
