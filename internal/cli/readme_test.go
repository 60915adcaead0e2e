package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bowerbird/internal/demo/scene"
	"bowerbird/internal/neural/neuraltest"
)

const (
	readmeSite  = "https://photos.example/"
	readmeReefs = 3
)

func TestTheReadmesCommandsCollectWhatTheSentenceSays(t *testing.T) {
	neuraltest.SigLIP2(t)
	neuraltest.Runtime(t)
	followReadme(t, func(args []string) []string { return args })
}

func TestTheReadmesCommandsWorkWithExamplesAndNoModel(t *testing.T) {
	examples := newModelUser(t, "").photos("reef", 8)
	followReadme(t, func(args []string) []string {
		if i := slices.Index(args, "--about"); i >= 0 {
			args[i], args[i+1] = "--like", examples
		}
		return args
	})
}

// followReadme runs the README's commands in an empty folder, with a local site in place of the one that it names.
func followReadme(t *testing.T, adapt func(args []string) []string) {
	commands := commandsOnPage(readPage(t, "../../README.md"))
	site, reefs := reefSite(t)
	t.Chdir(t.TempDir())
	t.Setenv("BOWERBIRD_DIR", "")
	t.Setenv("BOWERBIRD_TOKEN", "")
	t.Setenv("BOWERBIRD_OFFLINE", "1")

	shown := map[string]string{}
	for _, args := range commands {
		args = adapt(args)
		if i := slices.Index(args, readmeSite); i >= 0 {
			args = slices.Replace(args, i, i+1, site, "--delay", "0")
		} else if args[0] == "crawl" {
			t.Fatalf("%q does not name %s, and so might leave this machine", args, readmeSite)
		}
		if args[0] == "serve" {
			shown["serve"] = askConsole(t, args, "/api/search?topic=reefs")
			continue
		}
		var stdout, stderr strings.Builder
		if status := Run(t.Context(), args, &stdout, &stderr); status != exitDone {
			t.Fatalf("%q exits with %d:\n%s", args, status, &stderr)
		}
		shown[args[0]] = stdout.String()
	}

	for _, command := range []string{"search", "serve"} {
		if !strings.Contains(shown[command], "/reef/") || strings.Contains(shown[command], "/city/") {
			t.Errorf("%s should show reefs alone:\n%s", command, shown[command])
		}
	}
	exported, _ := filepath.Glob("dataset/images/*")
	if len(exported) != len(reefs) {
		t.Errorf("the data set has %d pictures, and the site %d reefs", len(exported), len(reefs))
	}
	for _, path := range exported {
		file, err := os.ReadFile(path)
		if err != nil || !slices.ContainsFunc(reefs, func(reef []byte) bool { return bytes.Equal(reef, file) }) {
			t.Errorf("%s is no reef of the site: %v", path, err)
		}
	}
}

// reefSite serves reefs and cities behind a link. Their text is the same, so only their looks tell them apart.
func reefSite(t *testing.T) (url string, reefs [][]byte) {
	files := map[string][]byte{"/": []byte(`<html><a href="/album">Album</a>`), "/album": []byte("<html>")}
	for i := range uint64(readmeReefs) {
		for _, kind := range []string{"reef", "city"} {
			path := fmt.Sprintf("/%s/%d.jpg", kind, i)
			files[path] = scene.JPEG(kind, 100+i)
			files["/album"] = fmt.Appendf(files["/album"], `<img src=%q alt="Where we ate fish">`, path)
			if kind == "reef" {
				reefs = append(reefs, files[path])
			}
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, ok := files[r.URL.Path]; ok {
			_, _ = w.Write(file)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, reefs
}

// askConsole runs a serve command on a free port for one request.
func askConsole(t *testing.T, args []string, path string) string {
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	go func() {
		Run(ctx, append(args, "--addr", "127.0.0.1:0"), stdout, t.Output())
		stdout.Close()
	}()
	defer func() {
		stop()
		_, _ = io.Copy(io.Discard, printed) // until it has ended
	}()
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatalf("%q prints no address", args)
	}
	answer, err := http.Get(strings.TrimSpace(address) + path)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}
