package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/disintegration/imaging"

	"bowerbird/internal/demo"
)

// These benchmarks compare CPU time, user and system, with that of other programs doing the same job.

// compareCPU runs the two in turn for each round, and reports medians. Each ratio is of one round.
func compareCPU(b *testing.B, peer string, ours, theirs func() *process) {
	var ourSeconds, theirSeconds, speedups []float64
	for b.Loop() {
		our, their := ours().cpu().Seconds(), theirs().cpu().Seconds()
		b.Logf("%.2f s against %.2f s", our, their)
		ourSeconds, theirSeconds, speedups = append(ourSeconds, our), append(theirSeconds, their), append(speedups, their/our)
	}
	for unit, values := range map[string][]float64{"cpu-s": ourSeconds, peer + "-cpu-s": theirSeconds, "speedup": speedups} {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}

// BenchmarkAgainstScrapy crawls the whole demo web.
func BenchmarkAgainstScrapy(b *testing.B) {
	if exec.Command("python3", "-c", "import scrapy, PIL").Run() != nil {
		b.Skip("it needs `pip install scrapy pillow`")
	}
	const calendar = `/events\?`
	w := demoWeb(b, demo.Options{})
	finish := func(p *process) *process {
		p.succeed()
		if w.TakeFound() != w.Wanted {
			b.Fatalf("%s missed pictures", p.Path)
		}
		return p
	}
	compareCPU(b, "scrapy", func() *process {
		return finish(start(b, demoCrawl(b, w, "--strategy", "bfs", "--keep", "all", "--exclude", calendar)...))
	}, func() *process {
		return finish(launch(b, nil, "python3", append([]string{"testdata/spider.py", b.TempDir(), calendar}, w.Seeds...)...))
	})
}

// BenchmarkAgainstImg2dataset downloads a list of large photos. img2dataset keeps a 256 px
// copy of each; Bowerbird keeps the original and a thumbnail, and scores and indexes them.
func BenchmarkAgainstImg2dataset(b *testing.B) {
	if _, err := exec.LookPath("img2dataset"); err != nil {
		b.Skip("it needs `pip install img2dataset`")
	}
	const side, count, examples = 1600, 1000, 20
	photos := largePhotos(b, side, count)
	list, served := servePhotoList(b, photos)
	liked := b.TempDir()
	for i, photo := range photos[:min(examples, len(photos))] {
		if err := os.WriteFile(filepath.Join(liked, fmt.Sprint(i, ".jpg")), photo, 0o644); err != nil {
			b.Fatal(err)
		}
	}
	finish := func(p *process) *process {
		p.succeed()
		if n := served.Swap(0); n < int64(len(photos)) {
			b.Fatalf("%s asked for %d of %d photos", p.Path, n, len(photos))
		}
		return p
	}
	compareCPU(b, "img2dataset", func() *process {
		return finish(start(b, "--dir", b.TempDir(), "import", "t", list, "--like", liked, "--keep", "all", "--allow-private", "--delay", "0"))
	}, func() *process {
		offline := []string{"NO_ALBUMENTATIONS_UPDATE=1"}
		return finish(launch(b, offline, "img2dataset", "--url_list", list, "--output_folder", b.TempDir(),
			"--resize_mode", "keep_ratio", "--processes_count", "1", "--thread_count", "20"))
	})
}

// largePhotos returns up to n JPEGs of that longer side: those of -photos, or else drawn ones.
func largePhotos(b *testing.B, side, n int) (photos [][]byte) {
	if *photoFolder == "" {
		return distinctPhotos(side, n)
	}
	paths, _ := filepath.Glob(filepath.Join(*photoFolder, "*", "*.jp*g"))
	if len(paths) == 0 {
		b.Fatalf("%s needs folders of JPEGs", *photoFolder)
	}
	for _, path := range paths[:min(len(paths), n)] {
		photo, err := imaging.Open(path)
		if err != nil {
			b.Fatal(err)
		}
		size := photo.Bounds().Size()
		size = size.Mul(side).Div(max(size.X, size.Y))
		var file bytes.Buffer
		if err := imaging.Encode(&file, imaging.Resize(photo, size.X, size.Y, imaging.Linear), imaging.JPEG, imaging.JPEGQuality(85)); err != nil {
			b.Fatal(err)
		}
		photos = append(photos, file.Bytes())
	}
	return photos
}

// servePhotoList deals photos out to 20 hosts. It returns a file of their URLs, and the count of those served.
func servePhotoList(b *testing.B, photos [][]byte) (list string, served *atomic.Int64) {
	served = new(atomic.Int64)
	origins := make([]string, 20)
	for i := range origins {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var n uint
			if _, err := fmt.Sscanf(r.URL.Path, "/%d.jpg", &n); err != nil || n >= uint(len(photos)) {
				http.NotFound(w, r)
				return
			}
			served.Add(1)
			w.Header().Set("Content-Length", fmt.Sprint(len(photos[n])))
			_, _ = w.Write(photos[n])
		}))
		b.Cleanup(server.Close)
		origins[i] = server.URL
	}
	var urls strings.Builder
	for n := range photos {
		fmt.Fprintf(&urls, "%s/%d.jpg\n", origins[n%len(origins)], n)
	}
	list = filepath.Join(b.TempDir(), "urls.txt")
	if err := os.WriteFile(list, []byte(urls.String()), 0o644); err != nil {
		b.Fatal(err)
	}
	return list, served
}
