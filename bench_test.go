package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"bowerbird/internal/demo/scene"
	"bowerbird/store"
)

// These benchmarks run whole processes, so one round of each is enough: -benchtime 1x.

func (p *process) cpu() time.Duration { return p.ProcessState.UserTime() + p.ProcessState.SystemTime() }

// watchPeakMB follows a process to its end, and returns its peak resident size, or 0
// where there is no /proc. The figure that wait4 gives includes the parent's peak.
func (p *process) watchPeakMB() (peak float64) {
	for ; ; time.Sleep(20 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kibibytes float64
		if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
			return peak
		}
		peak = kibibytes * 1024 / 1e6
	}
}

// BenchmarkManySlowHosts compares the rate of requests with what latency and pacing permit.
func BenchmarkManySlowHosts(b *testing.B) {
	const hosts, latency, warmUp, measured = 200, 200 * time.Millisecond, 5 * time.Second, 12 * time.Second
	for _, delay := range []time.Duration{time.Second, 250 * time.Millisecond} {
		b.Run("delay="+delay.String(), func(b *testing.B) {
			w := newWeb(b, hosts, 1000, distinctPhotos(256, 1200))
			w.latency = latency
			for b.Loop() {
				crawl := w.crawl("--delay", delay.String(), "--keep", "accepted")
				time.Sleep(warmUp)
				before := w.requests.Load()
				time.Sleep(measured)
				rate := float64(w.requests.Load()-before) / measured.Seconds()
				crawl.kill()
				b.ReportMetric(rate, "requests/s")
				b.ReportMetric(rate/(hosts/(latency+delay).Seconds()), "of-permitted")
			}
		})
	}
}

// distinctPhotos returns JPEGs of that longer side, cut from a few drawn scenes.
func distinctPhotos(side, n int) [][]byte {
	random := rand.New(rand.NewPCG(1, 1))
	drawn := make([][]byte, 0, n)
	for len(drawn) < n {
		whole := imaging.Resize(scene.Draw(scene.Kinds[len(drawn)/20%len(scene.Kinds)], random.Uint64()), 2*side, 2*side, imaging.Linear)
		for range min(20, n-len(drawn)) {
			x, y := random.IntN(side), random.IntN(side)
			var file bytes.Buffer
			_ = imaging.Encode(&file, whole.SubImage(image.Rect(x, y, x+side, y+side*2/3)), imaging.JPEG)
			drawn = append(drawn, file.Bytes())
		}
	}
	return drawn
}

// BenchmarkFrontierSize compares a crawl's cost per page with 100,000 and with a million URLs waiting.
func BenchmarkFrontierSize(b *testing.B) {
	const few, many = 500, 4500 // pages; the difference leaves the start-up out
	for b.Loop() {
		var perPage []float64
		for _, size := range []int{100_000, 1_000_000} {
			w := newWeb(b, 0, 0, photos())
			fillFrontier(b, w.dir, size)
			var peak float64
			run := func(pages int) *process {
				crawl := w.crawl("--allow-private", "--max-pages", strconv.Itoa(pages))
				peak = max(peak, crawl.watchPeakMB())
				crawl.succeed()
				return crawl
			}
			run(2000) // fills the strategy's memory, which each later start replays
			short, long := run(few), run(many)
			perPage = append(perPage, float64((long.cpu()-short.cpu()).Microseconds())/(many-few))
			b.ReportMetric(perPage[len(perPage)-1], fmt.Sprintf("µs/page-at-%d", size))
			b.ReportMetric(peak, fmt.Sprintf("MB-at-%d", size))
		}
		b.ReportMetric(perPage[1]/perPage[0], "cost-ratio")
	}
}

// fillFrontier queues URLs on 100 hosts whose every page has five new links.
func fillFrontier(b *testing.B, dir string, size int) {
	var links atomic.Int64
	links.Store(int64(size))
	// Letters, since pages that differ only in digits and have no pictures are a trap.
	path := func(n int64) string {
		return string(bytes.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.AppendInt(nil, n*7919%10_000_019, 10)))
	}
	var origins []string
	for range 100 {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, "<html>")
			for range 5 {
				fmt.Fprintf(w, `<a href="/%s">more notes</a>`, path(links.Add(1)))
			}
		}))
		b.Cleanup(server.Close)
		origins = append(origins, server.URL+"/")
	}
	s, err := store.Open(context.Background(), dir)
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	for first := 0; first < size && err == nil; first += 50_000 {
		err = s.Crawl(context.Background(), 1, func(tx *store.CrawlTx) {
			for n := first; n < first+50_000; n++ {
				e := tx.Locate(origins[n/500%len(origins)] + path(int64(n)))
				e.Kind, e.Depth, e.Priority = store.Page, 2, rand.Float64()/100
				tx.Put(e)
			}
		})
	}
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkWorkers compares one and two one-thread workers on large PNGs, whose decoding dominates.
func BenchmarkWorkers(b *testing.B) {
	var pictures [][]byte
	for _, kind := range scene.Kinds {
		var file bytes.Buffer
		_ = png.Encode(&file, imaging.Resize(imaging.Resize(scene.Draw(kind, 1), 160, 0, imaging.Box), 3200, 0, imaging.NearestNeighbor))
		pictures = append(pictures, file.Bytes())
	}
	for b.Loop() {
		one, _ := clusterCrawl(b, 1, 12, 10, pictures)
		two, _ := clusterCrawl(b, 2, 12, 10, pictures)
		b.ReportMetric(one, "visits/s-with-1")
		b.ReportMetric(two, "visits/s-with-2")
		b.ReportMetric(two/one, "speedup")
	}
}

// BenchmarkCoordinator measures the coordinator's CPU per visit, half pages and half 640 px pictures.
func BenchmarkCoordinator(b *testing.B) {
	pictures := distinctPhotos(640, 1000)
	for b.Loop() {
		_, cpu := clusterCrawl(b, 1, 1000/25, 25, pictures)
		b.ReportMetric(float64(cpu.Microseconds()), "µs/visit")
	}
}

func clusterCrawl(b *testing.B, workers, hosts, pages int, pictures [][]byte) (perSecond float64, cpuPerVisit time.Duration) {
	url, serve := natsServer(b)
	defer serve().kill()
	for range workers {
		p := launch(b, []string{"GOMAXPROCS=1"}, os.Args[0], "worker", "--cluster", url, "--allow-private", "--concurrency", "4")
		p.awaitMessage("ready")
		defer p.kill()
	}
	w := newWeb(b, hosts, pages, pictures)
	w.latency = 0
	began, crawl := time.Now(), w.crawl("--cluster", url)
	crawl.succeed()
	visits := w.requests.Load()
	return float64(visits) / time.Since(began).Seconds(), crawl.cpu() / time.Duration(visits)
}
