package crawler

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bowerbird/internal/curate"
	"bowerbird/internal/demo/scene"
	"bowerbird/store"
)

var (
	drawn     sync.Map // JPEGs by kind and seed, since drawing is slow under the race detector
	topicKind = "sunset"
)

func draw(kind string, seed int) []byte {
	data, _ := drawn.LoadOrStore(fmt.Sprint(kind, seed), sync.OnceValue(func() []byte { return scene.JPEG(kind, uint64(seed)) }))
	return data.(func() []byte)()
}

// A bench is a collection with the topic "t", and the sites that a test crawls.
type bench struct {
	*testing.T
	store   *store.Store
	topic   store.Topic
	options Options
	photos  atomic.Int64
}

func newBench(t *testing.T) *bench {
	t.Helper()
	s, err := store.Create(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(func() { s.Close() })
	b := &bench{T: t, store: s}
	b.topic = b.define("t", topicKind, "forest", "city")
	settings, err := Remembered(store.Topic{})
	must(t, err)
	settings.Delay, settings.KeepAll, settings.Strategy = 0, true, "bfs"
	b.options = Options{Topic: "t", Settings: settings, AllowPrivate: true}
	return b
}

func (b *bench) define(name, like string, unlike ...string) store.Topic {
	var d curate.Definition
	for seed := 1000; seed < 1005; seed++ {
		d.Like = append(d.Like, curate.File{Name: "like", Data: draw(like, seed)})
		d.Unlike = append(d.Unlike, curate.File{Name: "unlike", Data: draw(unlike[seed%len(unlike)], seed)})
	}
	topic, err := curate.New(b.store, nil).Define(b.Context(), name, d)
	must(b, err)
	return topic
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (b *bench) try(ctx context.Context, seeds ...string) (Progress, error) {
	o := b.options
	o.Seeds = seeds
	return Run(ctx, b.store, o)
}

func (b *bench) crawl(seeds ...string) Progress {
	b.Helper()
	p, err := b.try(b.Context(), seeds...)
	must(b, err)
	return p
}

// fate returns a URL's outcome and reason, such as "junk banner", or "unseen".
func (b *bench) fate(url string) string {
	b.Helper()
	fates, err := b.store.Fates(b.Context(), url)
	must(b, err)
	if len(fates) == 0 {
		return "unseen"
	}
	return strings.TrimSpace(string(fates[0].Outcome) + " " + fates[0].Reason)
}

func (b *bench) wantFates(s *testSite, want map[string]string) {
	b.Helper()
	for path, fate := range want {
		if got := b.fate(s.URL + path); got != fate {
			b.Errorf("%s: %s; want %s", path, got, fate)
		}
	}
}

func (b *bench) images(topicID int64) (records []store.Record) {
	for r, err := range b.store.Images(b.Context(), topicID) {
		must(b, err)
		records = append(records, r)
	}
	return records
}

// record returns the zero Record for a picture that is not listed.
func (b *bench) record(data []byte) store.Record {
	for _, r := range b.images(0) {
		if r.SHA256 == store.DigestOf(data) {
			return r
		}
	}
	return store.Record{}
}

// says reports whether a picture has the text in the field.
func (b *bench) says(data []byte, field store.Field, text string) bool {
	texts, err := b.store.Texts(b.Context(), b.record(data).ID)
	must(b, err)
	return slices.ContainsFunc(texts, func(t store.Text) bool { return t.Field == field && strings.Contains(t.Text, text) })
}

type request struct {
	target string
	header http.Header
	at     time.Time
}

// A testSite serves its routes, where a trailing * matches any rest, and logs every request.
type testSite struct {
	*httptest.Server
	bench  *bench
	mu     sync.Mutex
	routes map[string]http.HandlerFunc
	log    []request
}

func (b *bench) site() *testSite {
	s := &testSite{bench: b, routes: map[string]http.HandlerFunc{}}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.handler(r)(w, r) }))
	b.Cleanup(s.Close)
	return s
}

func (s *testSite) handler(r *http.Request) http.HandlerFunc {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = append(s.log, request{r.RequestURI, r.Header, time.Now()})
	if handler, ok := s.routes[r.RequestURI]; ok {
		return handler
	}
	for route, handler := range s.routes {
		if prefix, ok := strings.CutSuffix(route, "*"); ok && strings.HasPrefix(r.RequestURI, prefix) {
			return handler
		}
	}
	return http.NotFound
}

func (s *testSite) home() string { return s.URL + "/" }

func (s *testSite) route(path string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[path] = handler
}

// reply answers with a status, a body and pairs of header names and values.
func reply(status int, body []byte, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}
}

func html(markup string) http.HandlerFunc {
	return reply(http.StatusOK, []byte(markup), "Content-Type", "text/html")
}

func (s *testSite) page(path, markup string) { s.route(path, html(markup)) }

func (s *testSite) redirect(path, to string) {
	s.route(path, reply(http.StatusFound, nil, "Location", to))
}

func (s *testSite) robots(text string) { s.route("/robots.txt", reply(http.StatusOK, []byte(text))) }

// photo serves a picture that no other path of the test has.
func (s *testSite) photo(path, kind string, header ...string) []byte {
	data := draw(kind, int(s.bench.photos.Add(1)))
	s.route(path, reply(http.StatusOK, data, header...))
	return data
}

func (s *testSite) requests(prefix string) []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.log), func(r request) bool { return !strings.HasPrefix(r.target, prefix) })
}

func (s *testSite) wantRequests(want map[string]int) {
	s.bench.Helper()
	for prefix, n := range want {
		if got := len(s.requests(prefix)); got != n {
			s.bench.Errorf("%d requests for %s; want %d", got, prefix, n)
		}
	}
}

// repeat fills a format's one verb, used any number of times, with 0 to n-1.
func repeat(format string, n int) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

// inTurn answers with each handler once, and with the last from then on.
func inTurn(handlers ...http.HandlerFunc) http.HandlerFunc {
	var calls atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) { handlers[min(int(calls.Add(1)), len(handlers))-1](w, r) }
}

// hanging tells of its first request, and answers none until the client leaves.
func hanging(asked func()) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		asked()
		<-r.Context().Done()
	}
}
