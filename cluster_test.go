package main

import (
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// natsServer returns an address, and a function that starts the real server there.
func natsServer(t testing.TB) (url string, serve func() *process) {
	if _, err := exec.LookPath("nats-server"); err != nil && os.Getenv("CI") == "" {
		t.Skip("nats-server is not installed")
	}
	address := freeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	return "nats://" + address, func() *process {
		server := launch(t, nil, "nats-server", "-js", "-a", host, "-p", port, "-sd", t.TempDir()) // a restart finds no data
		server.awaitMessage("Server is ready")
		return server
	}
}

func worker(t testing.TB, url string, flags ...string) *process {
	return start(t, append([]string{"worker", "--cluster", url, "--allow-private"}, flags...)...)
}

func TestKillingAWorkerLosesNothing(t *testing.T) {
	t.Parallel()
	url, serve := natsServer(t)
	serve()
	w := newWeb(t, 3, 10, photos())
	crawl, first := w.crawl("--cluster", url), worker(t, url)
	w.awaitRequests(15)
	first.kill()
	worker(t, url)
	crawl.succeed()
	w.wantEverything()
}

func TestRestartingNATSLosesNothing(t *testing.T) {
	t.Parallel()
	url, serve := natsServer(t)
	server, w := serve(), newWeb(t, 3, 10, photos())
	crawl := w.crawl("--cluster", url)
	worker(t, url)
	w.awaitRequests(15)
	server.kill()
	crawl.awaitMessage("Lost the connection")
	serve()
	crawl.succeed()
	w.wantEverything()
}

func TestKillingTheCoordinatorLosesNothing(t *testing.T) {
	t.Parallel()
	url, serve := natsServer(t)
	serve()
	w := newWeb(t, 3, 10, photos())
	crawl := w.crawl("--cluster", url)
	worker(t, url)
	w.awaitRequests(15)
	crawl.kill()
	w.crawl("--cluster", url).succeed()
	w.wantEverything()
}

// metricsOf returns a function that reads a process's metrics.
func metricsOf(p *process) func() string {
	p.awaitMessage("Metrics are at")
	url := regexp.MustCompile(`http://\S+/metrics`).FindString(p.stderr.String())
	return func() string {
		response, err := http.Get(url)
		if err != nil {
			p.t.Fatal(err)
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		return string(text)
	}
}

func TestPacingAndBudgetHoldAcrossWorkers(t *testing.T) {
	t.Parallel()
	address, w := freeAddress(t), newWeb(t, 2, 40, photos())
	crawl := w.crawl("--cluster-listen", address, "--max-pages", "30", "--delay", "100ms", "--metrics", "127.0.0.1:0")
	crawlMetrics := metricsOf(crawl)
	crawl.awaitMessage("No worker is connected")
	if status := w.start("status", "t").succeed(); !strings.Contains(status, "waiting for a worker") {
		t.Errorf("status:\n%s", status)
	}
	workerMetrics := metricsOf(worker(t, address, "--name", "ada", "--metrics", "127.0.0.1:0"))
	worker(t, address, "--name", "bea")
	eventually(t, "the metrics count both workers", func() bool { return strings.Contains(crawlMetrics(), "bowerbird_crawl_workers 2") })
	eventually(t, "status lists them", func() bool {
		return regexp.MustCompile(`\nada .*\nbea `).MatchString(w.start("status", "t").succeed())
	})
	crawl.succeed()
	if w.requests.Load() != 60 || w.overlaps.Load() != 0 {
		t.Errorf("%d requests for 30 pages and their pictures; %d overlapped", w.requests.Load(), w.overlaps.Load())
	}
	if text := workerMetrics(); !strings.Contains(text, `bowerbird_worker_visits_total{found="picture"}`) {
		t.Errorf("the worker's metrics:\n%s", text)
	}
}
