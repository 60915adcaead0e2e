package ui_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bowerbird/internal/demo"
)

const searchers = 50

// BenchmarkLoad has 50 searchers and a labeller use the console, without
// pausing, for as long as it crawls the demo's web. Any error fails it.
func BenchmarkLoad(b *testing.B) {
	web, err := demo.Start(demo.Options{Photos: *photoFolder})
	if err != nil {
		b.Fatal(err)
	}
	defer web.Close()
	var examples []file
	for i, data := range web.Like {
		examples = append(examples, file{fmt.Sprint("example ", i), data})
	}
	for b.Loop() {
		c := serve(b, "--allow-private")
		c.must("POST /api/topics", form{"name": "reefs", "like": examples, "seeds": strings.Join(web.Seeds, "\n")})
		l := applyLoad(c, web.Word, examples[0], func() {
			b.ReportMetric(float64(c.crawl(object{"max_pages": 400}).Pages), "pages")
		})
		for kind, took := range l.took {
			slices.Sort(took)
			b.ReportMetric(float64(len(took)), kind+"-count")
			b.ReportMetric(took[len(took)/2].Seconds()*1000, kind+"-p50-ms")
			b.ReportMetric(took[len(took)*99/100].Seconds()*1000, kind+"-p99-ms")
		}
	}
}

func TestSearchingAndLabellingDuringACrawl(t *testing.T) {
	g, c := newGallery(t), serve(t)
	c.createReefs(g.URL)
	l := applyLoad(c, "reef", drawing("reef", 100), func() {
		if got := c.crawl(nil); got.Stop != "exhausted" {
			t.Errorf("the crawl ended as %q", got.Stop)
		}
	})
	if n := len(l.took["search"]); n < searchers {
		t.Errorf("only %d searches were answered", n)
	}
}

type load struct {
	*console
	mu   sync.Mutex
	took map[string][]time.Duration
}

// applyLoad searches and labels until during returns.
func applyLoad(c *console, word string, example file, during func()) *load {
	l := &load{console: c, took: map[string][]time.Duration{}}
	var users sync.WaitGroup
	var over atomic.Bool
	keepDoing := func(act func()) {
		users.Go(func() {
			for act(); !over.Load() && !c.t.Failed(); {
				act()
			}
		})
	}
	for range searchers {
		keepDoing(func() { l.search(word, example) })
	}
	keepDoing(l.labelPage)
	defer users.Wait()
	defer over.Store(true)
	during()
	return l
}

func (l *load) search(word string, example file) {
	searches := []string{"GET /?q=" + word, "GET /api/search?q=" + word, "GET /api/search?topic=reefs", "GET /api/search?like=1&q=" + word}
	if choice := rand.IntN(2*len(searches) + 1); choice < 2*len(searches) {
		l.timed("search", searches[choice/2], nil)
	} else {
		l.timed("search", "POST /api/search", form{"image": []file{example}})
	}
}

// labelPage agrees with the model, one picture at a time, so that the crawl stays on its topic.
func (l *load) labelPage() {
	var page pictures
	if err := json.Unmarshal([]byte(l.timed("lineup", "GET "+reefs+"/lineup?limit=5", nil)), &page); err != nil {
		l.t.Error(err)
	}
	for _, r := range page.Images {
		label := map[bool]string{true: "yes", false: "no"}[*r.Score >= 0.5]
		l.timed("label", "POST "+reefs+"/labels", object{"label": label, "ids": []int64{r.ID}})
	}
}

func (l *load) timed(kind, request string, body any) string {
	began := time.Now()
	a, err := l.try(request, body)
	took := time.Since(began)
	if err != nil || a.status >= http.StatusMultipleChoices {
		l.t.Errorf("%s: %v, status %d: %.300s", request, err, a.status, a.body)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.took[kind] = append(l.took[kind], took)
	return a.body
}
