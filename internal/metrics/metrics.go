// Package metrics serves the figures of a crawl or a worker to Prometheus.
package metrics

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"bowerbird/crawler"
)

// A Server answers at /metrics, with the process's own figures to begin with.
type Server struct {
	URL      string
	registry *prometheus.Registry
	http     *http.Server
	stopped  chan error
}

// Serve starts a server.
func Serve(address string) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("serve metrics: %w", err)
	}
	s := &Server{URL: "http://" + listener.Addr().String() + "/metrics", registry: prometheus.NewRegistry(), stopped: make(chan error, 1)}
	s.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(s.registry, promhttp.HandlerOpts{}))
	s.http = &http.Server{Handler: routes, ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second}
	go func() { s.stopped <- s.http.Serve(listener) }()
	return s, nil
}

// Close stops the server.
func (s *Server) Close() error {
	err := s.http.Close()
	if cause := <-s.stopped; !errors.Is(cause, http.ErrServerClosed) {
		return errors.Join(err, cause)
	}
	return err
}

// Worker adds a worker's figures, and returns the function that counts its visits.
func (s *Server) Worker() func(found string, bytes int) {
	add := promauto.With(s.registry)
	visits := add.NewCounterVec(prometheus.CounterOpts{Name: "bowerbird_worker_visits_total", Help: "Visits, by what they found."}, []string{"found"})
	read := add.NewCounter(prometheus.CounterOpts{Name: "bowerbird_worker_read_bytes_total", Help: "Bytes of bodies read."})
	return func(found string, bytes int) {
		visits.WithLabelValues(found).Inc()
		read.Add(float64(bytes))
	}
}

// Crawl adds a crawl's figures, and returns the function that updates them.
func (s *Server) Crawl() func(crawler.Progress) {
	c := &crawl{}
	c.latest.Store(&crawler.Progress{})
	s.registry.MustRegister(c)
	return func(p crawler.Progress) { c.latest.Store(&p) }
}

// All are gauges: a refit moves pictures between verdicts, and a page request
// that brings a picture is given back.
var (
	pages    = gauge("pages", "Page requests in this run.")
	queued   = gauge("queued_urls", "URLs waiting in the queue.")
	hosts    = gauge("hosts", "Hosts asked in this run.")
	pictures = gauge("pictures", "Pictures fetched in this run.", "verdict")
	losses   = gauge("losses", "URLs that brought nothing in this run.", "outcome", "reason")
	workers  = gauge("workers", "Workers that are connected.")
)

func gauge(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("bowerbird_crawl_"+name, help, labels, nil)
}

type crawl struct {
	latest atomic.Pointer[crawler.Progress]
}

func (c *crawl) Describe(chan<- *prometheus.Desc) {} // the reasons are not known ahead

func (c *crawl) Collect(out chan<- prometheus.Metric) {
	send := func(desc *prometheus.Desc, n int, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(n), labels...)
	}
	p := c.latest.Load()
	send(pages, p.Pages)
	send(queued, p.Waiting)
	send(hosts, p.Hosts)
	send(workers, len(p.Workers))
	send(pictures, p.Accepted, "accepted")
	send(pictures, p.OffTopic, "off_topic")
	send(pictures, p.Duplicates, "duplicate")
	for outcome, reasons := range p.Losses {
		for reason, n := range reasons {
			send(losses, n, string(outcome), reason)
		}
	}
}
