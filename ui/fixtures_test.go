package ui_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"bowerbird/internal/demo/scene"
	"bowerbird/store"
)

var drawn sync.Map

// drawing returns a scene's file. Each is drawn once, since that is slow.
func drawing(kind string, seed int) file {
	name := fmt.Sprintf("%s-%d.jpg", kind, seed)
	draw, _ := drawn.LoadOrStore(name, sync.OnceValue(func() []byte { return scene.JPEG(kind, uint64(seed)) }))
	return file{name, draw.(func() []byte)()}
}

func drawings(kind string, first, count int) (files []file) {
	for seed := range count {
		files = append(files, drawing(kind, first+seed))
	}
	return files
}

const (
	albumLength = 8
	reefs       = "/api/topics/reefs"
	// hostile is said of every picture of the gallery, as text.
	hostile = `<img src=x onerror=alert(1)><script>alert(2)</script>`
)

var albums = []string{"reef", "city", "sunset"}

// A gallery is a site with an album for each of albums. Its page /held answers
// only when the request is given up, so a crawl with that seed runs until it is stopped.
type gallery struct {
	*httptest.Server
	mu    sync.Mutex
	paths []string
	gone  atomic.Value // a path that is no longer served
}

func newGallery(t testing.TB) *gallery {
	g := &gallery{}
	g.Server = httptest.NewServer(g)
	// Close waits for /held, which a console gives up only in its own cleanup, and that may come later.
	t.Cleanup(func() { go g.Close() })
	return g
}

func (g *gallery) asked(path string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Contains(g.paths, path)
}

func (g *gallery) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	g.paths = append(g.paths, r.URL.Path)
	g.mu.Unlock()
	kind, name, _ := strings.Cut(r.URL.Path[1:], "/")
	seed, err := strconv.Atoi(strings.TrimSuffix(name, ".jpg"))
	switch {
	case kind == "":
		fmt.Fprint(w, `<html><title>Albums</title><a href="/gone">gone</a>`)
		for _, album := range albums {
			fmt.Fprintf(w, `<a href="/%s/">album</a>`, album)
		}
	case kind == "held":
		<-r.Context().Done()
	case !slices.Contains(albums, kind), g.gone.Load() == r.URL.Path:
		http.NotFound(w, r)
	case err == nil:
		_, _ = w.Write(drawing(kind, seed).data)
	default:
		escaped := strings.ReplaceAll(hostile, "<", "&lt;")
		fmt.Fprintf(w, `<html><title>%s</title><a rel="license" href="javascript:alert(3)">terms</a>`, escaped)
		for seed := range albumLength {
			fmt.Fprintf(w, `<figure><img src="%d.jpg"><figcaption>A %s %s</figcaption></figure>`, seed, kind, escaped)
		}
	}
}

type (
	hits struct {
		Hits []struct {
			store.Record
			Match   string
			Explain []struct{ Signal string }
		}
		More  bool
		Total int
	}
	pictures struct {
		Images  []store.Record
		Added   int
		Skipped []struct{ Name, Reason string }
	}
	topicReport struct {
		Likes, Unlikes, Accepted int
		Threshold                float64
		AutoThreshold            bool `json:"auto_threshold"`
		Learning                 bool
		Expected                 struct{ Precision, Recall float64 }
	}
	crawlReport struct {
		Crawling        bool
		Stop            string
		Pages, Accepted int
		Harvest         []store.Milestone
		Frontier        []store.Prospect
		Losses          []struct{ Reason string }
		Seeds           []string
		Blocked         []string `json:"blocked_hosts"`
	}
)

func (c *console) createReefs(seeds ...string) {
	c.t.Helper()
	c.must("POST /api/topics", form{"name": "reefs", "like": drawings("reef", 100, 5), "seeds": strings.Join(seeds, "\n")})
}

func (c *console) report() crawlReport { return get[crawlReport](c, reefs+"/crawl") }

// crawl runs a crawl to its end.
func (c *console) crawl(plan object) crawlReport {
	c.t.Helper()
	c.must("POST "+reefs+"/crawl", plan)
	eventually(c.t, "the crawl has ended", func() bool { return !c.report().Crawling })
	return c.report()
}

// settled returns a topic once its model has caught up.
func (c *console) settled(path string) (report topicReport) {
	c.t.Helper()
	eventually(c.t, "the topic has learnt", func() bool {
		report = get[topicReport](c, "%s", path)
		return !report.Learning
	})
	return report
}

// crawled returns a console whose topic has crawled a whole gallery.
func crawled(t *testing.T) (*console, *gallery) {
	t.Helper()
	g, c := newGallery(t), serve(t)
	c.createReefs(g.URL)
	c.crawl(nil)
	return c, g
}

func (c *console) add(files ...file) []store.Record {
	c.t.Helper()
	return call[pictures](c, "POST /api/images", form{"image": files}).Images
}

func (c *console) lineup(order string) []store.Record {
	c.t.Helper()
	return get[pictures](c, reefs+"/lineup?limit=100&order=%s", order).Images
}

func ids(records []store.Record) (ids []int64) {
	for _, r := range records {
		ids = append(ids, r.ID)
	}
	return ids
}
