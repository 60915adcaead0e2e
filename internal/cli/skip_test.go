package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"bowerbird/crawler"
	"bowerbird/internal/collection"
	"bowerbird/internal/curate"
	"bowerbird/internal/demo/scene"
	"bowerbird/internal/meaning/meaningtest"
	"bowerbird/internal/schema"
)

func TestSkippedPicturesAreReported(t *testing.T) {
	u, model := newModelUser(t, ""), new(meaningtest.Model)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var i uint64
		if _, err := fmt.Sscanf(r.URL.Path, "/%d.jpg", &i); err == nil {
			_, _ = w.Write(scene.JPEG([]string{"sunset", "city"}[min(i%10, 1)], i))
			return
		}
		for i := range 120 {
			fmt.Fprintf(w, "<html><img src=/%d.jpg>", i)
		}
	}))
	defer site.Close()
	u.wants(exitDone, "Added 1", "add", u.photos("reef", 1))
	u.wants(exitBadUsage, `cannot judge "some": use likely or all`, "crawl", "t", "--judge", "some", site.URL)

	ctx, skipped := t.Context(), ""
	u.prints(model, `new, unlikely +\d+ +the model skipped them(?s:.*)crawl t --judge all`, func(a *app, c *collection.Collection) error {
		topic, err := c.Curator.Define(ctx, "t", curate.Definition{About: curate.Wording{Texts: []string{"dusk"}}})
		if err != nil {
			return err
		}
		o := crawler.Options{Topic: "t", Seeds: []string{site.URL + "/"}, Collection: c}
		o.Settings, _ = crawler.Remembered(topic)
		o.Settings.Delay = 0
		p, err := crawler.Run(ctx, c.Store, o)
		if err != nil {
			return err
		}
		ids, _ := c.SkippedBy(ctx, schema.TopicID(topic.ID))
		records, _ := c.Records(ctx, 0, ids)
		for _, r := range records {
			skipped = r.URL
		}
		return a.summarize(ctx, c, topic, p)
	})
	// The commands need no model to say so.
	u.wants(exitDone, "pictures as unlikely", "status", "t")
	u.wants(exitDone, "which the model skipped", "why", skipped)
	u.wants(exitDone, `"pending":"unlikely"`, "why", skipped, "--json")
}
