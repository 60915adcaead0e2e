package cluster

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"bowerbird/crawler/internal/fetch"
	"bowerbird/crawler/internal/visit"
	"bowerbird/features"
)

// brisk shortens the waits for a lost worker, yet leaves room for a busy machine.
const brisk = timing(400 * time.Millisecond)

// A natsServer is the real program, on a port and in a folder of its own.
type natsServer struct {
	t       *testing.T
	address string
	args    []string
	process *exec.Cmd
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func startNATS(t *testing.T, args ...string) *natsServer {
	if _, err := exec.LookPath("nats-server"); err != nil && os.Getenv("CI") == "" {
		t.Skip("nats-server is not installed")
	}
	s := &natsServer{t: t, address: freeAddress(t)}
	host, port, _ := net.SplitHostPort(s.address)
	s.args = append([]string{"-a", host, "-p", port, "-sd", t.TempDir()}, args...)
	s.start()
	t.Cleanup(s.kill)
	return s
}

func (s *natsServer) start() {
	s.process = exec.Command("nats-server", s.args...)
	must(s.t, s.process.Start())
	eventually(s.t, "the server listens", func() bool {
		conn, err := net.Dial("tcp", s.address)
		return err == nil && conn.Close() == nil
	})
}

func (s *natsServer) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s *natsServer) access() Access { return Access{URL: "nats://" + s.address} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}

type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBook) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBook) has(words string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Contains(b.text.String(), words)
}

func coordinator(t *testing.T, a Access) (*Remote, *logBook) {
	t.Helper()
	book := &logBook{}
	r, err := dial(t.Context(), a, features.Classic(), slog.New(slog.NewTextHandler(book, nil)), brisk)
	must(t, err)
	t.Cleanup(r.Close)
	return r, book
}

// A hand is a running worker.
type hand struct {
	*worker
	stop  context.CancelFunc
	ended func() error // waits
}

func startWorker(t *testing.T, a Access, changes ...func(*worker)) hand {
	w := &worker{protocol: protocol, timing: brisk, WorkerOptions: WorkerOptions{
		Access: a, Name: "w", Slots: 4, AllowPrivate: true, Getter: fetch.NewClient(), Log: slog.New(slog.DiscardHandler),
		Descriptors: func(name string) (features.Descriptor, error) {
			if name != "classic" {
				return nil, fmt.Errorf("no %s", name)
			}
			return features.Classic(), nil
		},
	}}
	for _, change := range changes {
		change(w)
	}
	ctx, stop := context.WithCancel(t.Context())
	result := make(chan error, 1)
	go func() { result <- w.run(ctx) }()
	h := hand{w, stop, sync.OnceValue(func() error { return <-result })}
	t.Cleanup(func() { _ = h.ended() })
	return h
}

func job(url string) visit.Job {
	return visit.Job{URL: url, Purpose: visit.ForContent, AllowPrivate: true, Timeout: time.Minute, Junk: features.DefaultJunkFilter()}
}

// visitLater returns a function that waits for the result.
func visitLater(ctx context.Context, v visit.Visitor, j visit.Job) func() visit.Result {
	results := make(chan visit.Result, 1)
	go func() {
		result, _ := v.Visit(ctx, j)
		results <- result
	}()
	return func() visit.Result { return <-results }
}
