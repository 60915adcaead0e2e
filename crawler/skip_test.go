package crawler

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bowerbird/internal/collection"
	"bowerbird/internal/curate"
	"bowerbird/internal/meaning/meaningtest"
	"bowerbird/internal/schema"
	"bowerbird/internal/search"
	"bowerbird/internal/status"
)

// The site of a skipBench has so many pictures. One in ten is on topic, and the
// others are forests and cities.
const skipPictures, skipSunsets, skipForests = 160, 16, 64

// A skipBench has crawled a site on which its topic is rare.
type skipBench struct {
	*bench
	model      *meaningtest.Model
	site       *testSite
	first      Progress
	collection *collection.Collection
}

func newSkipBench(t *testing.T) *skipBench {
	t.Parallel()
	b := new(skipBench)
	b.bench, b.model = newDescribedBench(t)
	b.site = b.bench.site()
	b.site.page("/", repeat("<img src=/p/%d.jpg>", skipPictures))
	for i := range skipPictures {
		kind := []string{"forest", "city"}[i%2]
		if i%10 == 0 {
			kind = topicKind
		}
		b.site.photo(fmt.Sprintf("/p/%d.jpg", i), kind)
	}
	b.collection = collection.New(b.store, collection.Options{Descriptors: b.model.Find})
	t.Cleanup(b.collection.Stop)
	if b.first = b.crawl(b.site.home()); b.first.Unlikely == 0 {
		t.Fatalf("nothing was skipped: %+v", b.first)
	}
	return b
}

func (b *skipBench) status() status.Status {
	s, err := status.Of(b.Context(), b.collection, b.topic)
	must(b, err)
	s.LastRun = nil // which prints badly
	return s
}

func (b *skipBench) catchUp() {
	_, err := b.collection.CatchUp(b.Context(), b.topic.Name)
	must(b, err)
}

func (b *skipBench) redefine(d curate.Definition) {
	_, err := b.collection.Curator.Define(b.Context(), b.topic.Name, d)
	must(b, err)
}

func (b *skipBench) pending(path string) schema.Pending {
	fates, err := b.store.Fates(b.Context(), b.site.URL+path)
	must(b, err)
	return fates[0].Pending
}

func TestUnlikelyPicturesAreSkippedCountedAndLeftAlone(t *testing.T) {
	b := newSkipBench(t)
	p, runs := b.first, int(b.model.Described.Load())
	if p.Stop != Exhausted || p.Accepted != skipSunsets || p.Unjudged != 0 || p.Accepted+p.OffTopic+int(p.Unlikely) != skipPictures || runs > skipPictures*3/4 {
		t.Errorf("the model ran %d times; progress = %+v", runs, p)
	}
	b.wantFiles(skipSunsets)
	if left, _ := filepath.Glob(filepath.Join(b.store.Dir(), "spool", "*", "*")); len(left) > 0 {
		t.Errorf("left in the spool: %v", left)
	}
	explained := 0
	for i := range skipPictures {
		if b.pending(fmt.Sprintf("/p/%d.jpg", i)) == schema.Unlikely {
			explained++
		}
	}
	b.catchUp()
	b.crawl()
	b.redefine(curate.Definition{NotAbout: curate.Wording{Texts: []string{"reef"}}})
	if s := b.status(); s.Unlikely != int(p.Unlikely) || explained != s.Unlikely || s.Unjudged != 0 {
		t.Errorf("%d fates said unlikely; status = %+v", explained, s)
	}

	b.options.Settings.Judge = schema.JudgeAll
	if again := b.crawl(); again.OffTopic != int(p.Unlikely) || again.Unlikely != 0 || b.status().Unlikely != 0 {
		t.Errorf("judging all, progress = %+v", again)
	}
}

func TestASearchSeesVerdictsThatComeAfterSkips(t *testing.T) {
	b := newSkipBench(t)
	b.catchUp()
	classic, err := b.collection.Curator.Descriptor(t.Context(), curate.DefaultDescriptor)
	must(t, err)
	_, _, err = b.collection.Curator.Add(t.Context(), curate.Intake{Descriptor: classic}, []curate.File{{Name: "new", Data: draw(topicKind, 2000)}})
	must(t, err)
	for _, want := range []int{skipSunsets, skipSunsets + 1} {
		results, err := b.collection.Engine.Search(t.Context(), search.Query{Topic: b.topic.Name, Limit: 1})
		if must(t, err); results.Total != want {
			t.Errorf("%d hits; want %d", results.Total, want)
		}
		b.catchUp()
	}
}

func TestANewDescriptionJudgesTheSkippedAndTheNextCrawlFetchesTheirFiles(t *testing.T) {
	b := newSkipBench(t)
	b.redefine(curate.Definition{About: curate.Wording{Texts: []string{"woods"}}})
	if s := b.status(); s.Unlikely != 0 || s.Unjudged != int(b.first.Unlikely) {
		t.Errorf("status = %+v", s)
	}
	b.catchUp()
	if s := b.status(); s.Unjudged != 0 || s.Accepted != skipSunsets+skipForests {
		t.Errorf("caught up, status = %+v", s)
	}
	b.crawl()
	b.wantFiles(skipSunsets + skipForests)
}

func TestNewWordsHaveTheSkippedPicturesJudgedThatTheyMatch(t *testing.T) {
	b := newSkipBench(t)
	skipped, err := b.store.SkippedBy(t.Context(), schema.TopicID(b.topic.ID))
	must(t, err)
	_, err = b.store.Annotate(t.Context(), skipped[:1], schema.Annotation{AddTags: []string{"gloaming"}})
	must(t, err)
	b.redefine(curate.Definition{Words: new("gloaming")})
	b.catchUp()
	left, err := b.store.SkippedBy(t.Context(), schema.TopicID(b.topic.ID))
	must(t, err)
	if s := b.status(); slices.Contains(left, skipped[0]) || len(left) < len(skipped)/2 || s.Unjudged != 0 {
		t.Errorf("of %v, still skipped: %v; status = %+v", skipped, left, s)
	}
}

func TestASearchByMeaningSaysWhatItLacksAndConverges(t *testing.T) {
	b := newSkipBench(t)
	find := func(q search.Query) search.Results {
		q.Words, q.Limit = "woods", skipPictures
		results, err := b.collection.Engine.Search(t.Context(), q)
		must(t, err)
		return results
	}
	runs := b.model.Described.Load()
	find(search.Query{Literal: true})
	find(search.Query{Topic: b.topic.Name})
	if more := b.model.Described.Load() - runs; more != 0 {
		t.Errorf("searches that cannot find skipped pictures ran the model %d times", more)
	}

	release := make(chan struct{})
	b.model.Before = func(ctx context.Context) error {
		select {
		case <-release:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	want := fmt.Sprintf("has yet to see %d pictures", b.first.Unlikely)
	if r := find(search.Query{Patience: time.Millisecond}); !strings.Contains(r.Notice, want) || r.Total >= skipForests {
		t.Errorf("an impatient search has %d hits and says %q", r.Total, r.Notice)
	}
	close(release)
	if r, s := find(search.Query{}), b.status(); r.Notice != "" || r.Total != skipForests || s.Unlikely+s.Unjudged != 0 {
		t.Errorf("a patient search has %d hits and says %q; status = %+v", r.Total, r.Notice, s)
	}
}

func TestWordsVouchForAnUnlikelyLookAndReindexJudgesTheRest(t *testing.T) {
	b := newSkipBench(t)
	b.site.page("/more", repeat("<img src=/named/%d.jpg alt='Just before dusk'>", 12))
	for i := range 12 {
		b.site.photo(fmt.Sprintf("/named/%d.jpg", i), []string{"forest", "city"}[i%2])
	}
	if p := b.crawl(b.site.URL + "/more"); p.OffTopic != 12 {
		t.Errorf("progress = %+v", p)
	}
	must(t, b.collection.Curator.Reindex(t.Context(), curate.ReindexOptions{
		Progress: func(string, int, int) {}, Skip: func(name string, err error) { t.Error(name, err) }, Last: func(context.Context) error { return nil },
	}))
	if s := b.status(); s.Unlikely+s.Unjudged != 0 || s.Accepted != skipSunsets {
		t.Errorf("reindexed, status = %+v", s)
	}
}

func TestTheAuditFindsASecondLookOfTheTopic(t *testing.T) {
	t.Parallel()
	b, model := newDescribedBench(t)
	_, err := curate.New(b.store, model.Find).Define(t.Context(), "t", curate.Definition{About: curate.Wording{Texts: []string{"reef"}}})
	must(t, err)
	s := b.site()
	// Reefs come only once the model has learnt that sunsets are wanted, each on a page of its own.
	const reefs = 24
	s.page("/", repeat("<img src=/p/%d.jpg>", skipPictures))
	for i := range skipPictures {
		s.photo(fmt.Sprintf("/p/%d.jpg", i), []string{topicKind, "forest", "city"}[min(i%20, 1+i%2)])
	}
	s.page("/later", repeat("<a href=/later/%[1]d>%[1]d</a>", reefs))
	for i := range reefs {
		s.page(fmt.Sprint("/later/", i), fmt.Sprintf("<img src=/r/%d.jpg>", i))
		s.photo(fmt.Sprintf("/r/%d.jpg", i), "reef")
	}
	first := b.crawl(s.home())
	if p := b.crawl(s.URL + "/later"); first.Unlikely == 0 || p.Accepted != reefs {
		t.Errorf("progress = %+v, then %+v", first, p)
	}
	b.wantFiles(first.Accepted + reefs)
}

func TestACommonTopicSkipsNothing(t *testing.T) {
	t.Parallel()
	b, model := newDescribedBench(t)
	s := b.site()
	s.page("/", repeat("<a href=/album/%[1]d>%[1]d</a>", 12))
	for album := range 12 {
		s.page(fmt.Sprint("/album/", album), repeat(fmt.Sprintf("<img src=/p/%d/%%d.jpg>", album), 10))
		for i := range 10 {
			s.photo(fmt.Sprintf("/p/%d/%d.jpg", album, i), []string{topicKind, "forest", "city"}[album%3])
		}
	}
	if p := b.crawl(s.home()); p.Unlikely != 0 || p.Accepted != 40 || model.Described.Load() != 120 {
		t.Errorf("the model ran %d times; progress = %+v", model.Described.Load(), p)
	}
}
