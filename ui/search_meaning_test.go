package ui_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"bowerbird/internal/collection"
	"bowerbird/internal/meaning/meaningtest"
	"bowerbird/internal/search"
	"bowerbird/store"
	"bowerbird/ui"
)

// serveDescribed serves some pictures that a meaningtest.Model has described.
func serveDescribed(t *testing.T, files ...file) *console {
	model := new(meaningtest.Model)
	c, pictures := serveWith(t, collection.Options{Descriptors: model.Find})
	c.add(files...)
	d, err := pictures.Curator.Descriptor(t.Context(), model.Name())
	if err == nil {
		err = pictures.Curator.Embed(t.Context(), d)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSearchByMeaning(t *testing.T) {
	c := serveDescribed(t, file{"harbour.jpg", drawing("sunset", 0).data}, file{"2.jpg", drawing("reef", 0).data})
	results := get[search.Results](c, "/api/search?q=珊瑚")
	if len(results.Hits) != 1 || results.Hits[0].ID != 2 || !results.Hits[0].Shows || !results.ByMeaning {
		t.Errorf("got %+v", results)
	}
	if hits := get[search.Results](c, "/api/search?q=reef&literal=true").Hits; len(hits) > 0 {
		t.Errorf("a literal search found %+v", hits)
	}
	for path, want := range map[string]string{
		"/?q=reef":                    ">Shows it<",
		"/?q=harbour+zeppelin":        ">Weak match<",
		"/?q=zeppelin":                "No picture has those words or clearly shows that.",
		"/?q=reef&literal=1":          `name="literal" value="1" checked`,
		"/images/2?q=reef&position=1": "It shows what the words say",
	} {
		if page := c.must("GET "+path, nil).body; !strings.Contains(page, want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
	if weak := get[search.Results](c, "/api/search?q=harbour+zeppelin").Hits; len(weak) != 1 || !weak[0].Weak {
		t.Errorf("got %+v", weak)
	}
	c.must("GET /api/export?q=reef", nil)
	c.refuses("GET /api/export?q=harbour+zeppelin", nil, http.StatusConflict, "no picture matches")
}

// A lockingCrawler holds the topic's lock until it is let go.
type lockingCrawler struct {
	notingCrawler
	pictures **collection.Collection
	end      chan struct{}
}

func (l lockingCrawler) Crawl(ctx context.Context, t store.Topic, _ ui.Plan) error {
	unlock, err := (*l.pictures).LockTopic(ctx, t)
	if err != nil {
		return err
	}
	<-l.end
	return unlock()
}

func TestPicturesAddedDuringACrawlAreDescribedAfterIt(t *testing.T) {
	var pictures *collection.Collection
	crawler := lockingCrawler{pictures: &pictures, end: make(chan struct{})}
	c, pictures := serveCrawling(t, collection.Options{Descriptors: new(meaningtest.Model).Find}, crawler)
	c.must("POST /api/topics", form{"name": "reefs", "about": "a reef", "seeds": "http://127.0.0.1:1/"})
	c.must("POST "+reefs+"/crawl", nil)
	c.add(file{"1.jpg", drawing("reef", 0).data})
	if _, err := pictures.CatchUp(t.Context(), "reefs"); err != nil {
		t.Fatal(err)
	}
	close(crawler.end)
	eventually(t, "the picture is found by what it shows", func() bool { return len(get[hits](c, "/api/search?q=珊瑚").Hits) == 1 })
}
