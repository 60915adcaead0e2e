package crawler

import (
	"testing"

	"bowerbird/store"
)

// twoAlbums is a site on which only the pictures tell the albums apart.
func twoAlbums(b *bench, size int) *testSite {
	s := b.site()
	s.page("/", `<a href=/a>one</a><a href=/b>two</a>`+repeat(`<p><a href="/text/%d">notes</a>`, 30))
	s.page("/text/*", "no pictures")
	s.album("a", "forest", size)
	s.album("b", topicKind, size)
	return s
}

func TestFocusedFindsWhatBreadthFirstDoesNot(t *testing.T) {
	t.Parallel()
	found := map[string]int{}
	for _, strategy := range []string{"bfs", "focused"} {
		b := newBench(t)
		s := twoAlbums(b, 15)
		b.options.Settings.Strategy, b.options.MaxPages = strategy, 36
		b.crawl(s.home())
		found[strategy] = len(s.requests("/img/b"))
	}
	if found["focused"] < 12 || found["bfs"] > 0 {
		t.Errorf("found %v of 15", found)
	}
}

func TestTheLastPagesWaitForABusyHostsBetterLinks(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	good, idle := b.site(), b.site()
	good.page("/", repeat(`<a href="/view/%[1]d"><img src="/img/%[1]d.jpg"></a>`, 2))
	good.page("/view/*", "a photo")
	good.photo("/img/0.jpg", topicKind)
	good.photo("/img/1.jpg", topicKind)
	idle.page("/", repeat(`<p><a href="/text/%d">notes</a>`, 5))
	idle.page("/text/*", "no pictures")
	b.options.Settings.Strategy, b.options.MaxPages = "focused", 1
	b.crawl(good.home())
	b.crawl(idle.home())
	b.options.MaxPages = 2
	b.crawl()
	if views, texts := len(good.requests("/view/")), len(idle.requests("/text/")); views != 2 {
		t.Errorf("it fetched %d photos' pages and %d texts", views, texts)
	}
}

func TestLearningSurvivesARestartAndFollowsLabels(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	s := twoAlbums(b, 30)
	b.options.Settings.Strategy, b.options.MaxPages = "focused", 24
	b.crawl(s.home())
	next := func() (forests, sunsets int) {
		forests, sunsets = len(s.requests("/img/a")), len(s.requests("/img/b"))
		b.options.MaxPages = 6
		b.crawl()
		return len(s.requests("/img/a")) - forests, len(s.requests("/img/b")) - sunsets
	}
	if forests, sunsets := next(); sunsets < 5 {
		t.Fatalf("after a restart it fetched %d forests and %d sunsets", forests, sunsets)
	}
	b.define("t", "forest", topicKind) // the same files, with their labels swapped where they overlap
	for _, r := range b.images(0) {
		must(t, b.store.SetLabels(t.Context(), b.topic.ID, new(r.URL[len(s.URL+"/img/")] == 'a'), []int64{r.ID}))
	}
	if forests, sunsets := next(); forests < 5 {
		t.Errorf("after new labels it fetched %d forests and %d sunsets", forests, sunsets)
	}
}

func TestPaperDropsLinksFarFromRelevantPages(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	s := b.site()
	for i, name := range []string{"", "a", "b", "c", "d", "e", "f", "g", "h", "i"} {
		markup := `<a href="/` + string(rune('a'+i)) + `">on</a>`
		if name == "b" {
			markup += `<img src=/x.jpg>`
		}
		s.page("/"+name, markup)
	}
	s.photo("/x.jpg", topicKind)
	b.options.Settings.Strategy = "paper"
	if p := b.crawl(s.home()); p.Losses[store.Skipped]["too_far"] != 1 {
		t.Errorf("losses = %v", p.Losses)
	}
	b.wantFates(s, map[string]string{"/g": "fetched", "/h": "skipped too_far"})
}
