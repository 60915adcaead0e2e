package demo

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"bowerbird/internal/weburl"
)

// A lead is a link that a model crawler has yet to follow.
type lead struct {
	url      string
	evidence int
}

// A strategy returns the index of the lead to follow next.
type strategy func(leads []lead) int

func breadthFirst([]lead) int { return 0 }

func byEvidence(leads []lead) int {
	return slices.Index(leads, slices.MaxFunc(leads, func(a, b lead) int { return cmp.Compare(a.evidence, b.evidence) }))
}

// A modelCrawl knows a picture's kind once it has fetched it, and keeps out of
// the traps.
type modelCrawl struct {
	pages  []string
	images map[string]bool
	wanted int
}

func crawl(t *testing.T, w *Web, budget int, next strategy) modelCrawl {
	t.Helper()
	c := modelCrawl{images: map[string]bool{}}
	var leads []lead
	for _, seed := range w.Seeds {
		leads = append(leads, lead{url: seed})
	}
	for len(leads) > 0 && len(c.pages) < budget {
		url := leads[next(leads)].url
		c.pages = append(c.pages, url)
		leads = slices.DeleteFunc(leads, func(l lead) bool { return l.url == url })
		for _, l := range c.visit(t, w, url) {
			if !slices.Contains(c.pages, l.url) && !strings.Contains(l.url, "/events") && !strings.Contains(l.url, "/private/") {
				leads = append(leads, l)
			}
		}
	}
	return c
}

func (c *modelCrawl) visit(t *testing.T, w *Web, url string) []lead {
	t.Helper()
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(get(t, url)))
	if err != nil {
		t.Fatal(err)
	}
	resolve := func(element *goquery.Selection, attribute string) string {
		ref := element.AttrOr(attribute, "")
		if strings.HasPrefix(ref, "/") {
			return weburl.Origin(url) + ref
		}
		return ref
	}
	for _, image := range document.Find("img").EachIter() {
		c.images[resolve(image, "src")] = true
	}
	for _, image := range document.Find("figure img").EachIter() {
		get(t, resolve(image, "src"))
	}
	found := w.TakeFound()
	c.wanted += found

	var leads []lead
	for _, anchor := range document.Find("a").EachIter() {
		named := strings.Count(strings.ToLower(anchor.Text()), w.Word)
		target := resolve(anchor, "href")
		// A real crawler learns this from the first few articles.
		barren := strings.Count(target, "/journal/")
		leads = append(leads, lead{target, 2*found + named - 2*barren})
	}
	return leads
}
