package ui_test

import (
	"archive/zip"
	"maps"
	"path"
	"strings"
	"testing"
)

// withClasses has three reefs and two cities, each labelled in its topic, and a sunset that is labelled in both.
func withClasses(t *testing.T) *console {
	c := serve(t)
	both := ids(c.add(drawing("sunset", 0)))
	for name, pictures := range map[string][]file{"reefs": drawings("reef", 0, 3), "cities": drawings("city", 0, 2)} {
		c.must("POST /api/topics", form{"name": name, "like": pictures})
		c.add(pictures...)
		c.must("POST /api/topics/"+name+"/labels", object{"label": "yes", "ids": both})
	}
	return c
}

func TestSeveralTopicsAreOneDownload(t *testing.T) {
	c := withClasses(t)
	a := c.must("GET /api/export?class=&class=reefs&class=cities&label=yes", nil)
	archive, err := zip.NewReader(strings.NewReader(a.body), int64(len(a.body)))
	if err != nil {
		t.Fatal(err)
	}
	folders := map[string]int{}
	for _, f := range archive.File {
		folders[path.Dir(f.Name)]++
	}
	if name := a.header.Get("Content-Disposition"); !maps.Equal(folders, map[string]int{".": 2, "reefs": 3, "cities": 2}) ||
		name != "attachment; filename=reefs-cities.zip" {
		t.Errorf("got the folders %v, as %s", folders, name)
	}
	c.refuses("GET /api/export?class=", nil, 400, "choose a topic")
	c.refuses("GET /api/export?class=reefs&class=nobody", nil, 404, "nobody")
}

func TestBrowserDownloadsClasses(t *testing.T) {
	b := newBrowser(t, withClasses(t))
	b.open("/topics")
	b.click("[data-opens=export]")
	b.shows(".classes", "reefs 3")
	b.shows(".classes", "cities 2")
	b.tallies("being in several classes: 1")
	b.click("[name=multi-label]")
	b.shows(".classes", "reefs 4")
	b.until(`$("[data-count=ambiguous]").hidden`)

	b.click("[name=class][value=reefs]")
	b.click("[name=class][value=cities]")
	b.click("#export .primary")
	b.shows("#export .refusal", "Choose a topic")

	b.click("[name=class][value=reefs]")
	b.click("[name=class][value=cities]")
	b.fill("[name=max-per-class]", "2")
	b.click("[name=as][value=parquet]")
	b.shows(".classes", "reefs 2")
	b.until(`HTMLAnchorElement.prototype.click = function () { window.downloaded = this.href }`)
	b.click("#export .primary")
	b.shows("#toast", "The download has started.")
	address := b.text(`downloaded.slice(location.origin.length)`)
	if body := b.must("GET "+address, nil).body; !strings.Contains(body, "data/train-00000-of-00001.parquet") {
		t.Errorf("%s gave no Parquet shard", address)
	}
}
