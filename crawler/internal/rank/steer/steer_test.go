package steer

import (
	"fmt"
	"math"
	"testing"

	"bowerbird/store"
)

func link(url, anchor string, from int64) *Clues {
	return &Clues{URL: url, Depth: 1, Inlinks: []store.Inlink{{FromID: from, Anchor: anchor, Thumbnail: -1}}}
}

func showing(score float64, text string) Appraisal {
	return Appraise([]store.Sighting{{Score: score, Accepted: score >= 0.5, Fresh: true, Text: text}}, 0.5)
}

func wantOrder(t *testing.T, s Strategy, better, worse *Clues) {
	t.Helper()
	if a, b := s.Priority(better), s.Priority(worse); a <= b || a >= 1 || b <= 0 {
		t.Errorf("%+v has priority %g, and %+v has %g", better.Inlinks, a, worse.Inlinks, b)
	}
}

func TestFocusedKnowsBeforeLearning(t *testing.T) {
	s, plain := newFocused("kingfishers"), link("http://a/1", "more", 1)
	good, bad, fromRelevant := link("http://a/1", "more", 1), link("http://a/1", "more", 1), link("http://a/1", "more", 1)
	good.Inlinks[0].Thumbnail, bad.Inlinks[0].Thumbnail, fromRelevant.Inlinks[0].Relevance = 0.9, 0, 0.9
	wantOrder(t, s, good, plain)
	wantOrder(t, s, plain, bad)
	wantOrder(t, s, fromRelevant, plain)
	wantOrder(t, s, link("http://a/1", "Kingfisher", 1), plain)
}

func TestFocusedLearnsWordsFromCaptions(t *testing.T) {
	s := newFocused("")
	for i := range int64(6) {
		s.Learn(Visit{ID: 2 * i, Clues: link("http://a/p", "next", i), Appraisal: showing(0.95, "a heron")})
		s.Learn(Visit{ID: 2*i + 1, Clues: link("http://a/p", "next", i), Appraisal: showing(0.05, "a tram")})
	}
	wantOrder(t, s, link("http://b/", "herons", 50), link("http://b/", "things", 50))
	wantOrder(t, s, link("http://b/", "things", 50), link("http://b/", "trams", 50))
}

func TestFocusedCrossesIndexPagesAndLeavesABarrenHost(t *testing.T) {
	s := newFocused("")
	for i := range int64(8) {
		s.Learn(Visit{ID: 100 + i, Clues: link("http://a/index", "albums", i)})
		s.Learn(Visit{ID: 200 + i, Clues: link("http://a/about", "imprint", i)})
		s.Learn(Visit{ID: 300 + i, ViaID: 100 + i, Clues: link("http://a/photo", "view", 100+i), Appraisal: showing(0.05, "")})
	}
	wantOrder(t, s, link("http://a/index", "albums", 50), link("http://a/about", "imprint", 50))
	wantOrder(t, s, link("http://unseen/photo", "view", 50), link("http://a/photo", "view", 50))
}

func behind(thumbnail float64, c *Clues) *Clues {
	c.Inlinks[0].Thumbnail = thumbnail
	return c
}

func TestAnAlbumOutlastsAStrayPicture(t *testing.T) {
	s := newFocused("")
	for album, score := range []float64{0.95, 0.05} {
		id := int64(10 * album)
		s.Learn(Visit{ID: id + 1, Clues: link("http://a/1", "", 99), Appraisal: showing(score, "")})
		s.Learn(Visit{ID: id + 2, Clues: link("http://a/2", "", id+1), Appraisal: showing(0.05, "")})
	}
	wantOrder(t, s, link("http://a/3", "", 2), link("http://a/3", "", 12))
}

func TestAnIndexWithoutPicturesHasItsCoversRelevance(t *testing.T) {
	s := newFocused("")
	s.Learn(Visit{ID: 1, Clues: behind(0.95, link("http://a/1", "", 99))})
	s.Learn(Visit{ID: 2, Clues: behind(0.05, link("http://a/2", "", 99))})
	s.Learn(Visit{ID: 3, Clues: link("http://a/3", "", 99)})
	wantOrder(t, s, link("http://a/4", "", 1), link("http://a/4", "", 2))
	wantOrder(t, s, link("http://a/4", "", 2), link("http://a/4", "", 3))
}

func TestLinksWithinASiteGoFirst(t *testing.T) {
	for _, parent := range []Appraisal{{}, showing(0.95, "")} {
		s := newFocused("")
		s.Learn(Visit{ID: 1, Clues: link("http://a/1", "", 98), Appraisal: parent})
		s.Learn(Visit{ID: 2, Clues: link("http://b/1", "", 99), Appraisal: parent})
		wantOrder(t, s, link("http://a/2", "", 1), link("http://a/2", "", 2))
	}
}

func TestPicturesBehindThumbnailsSpeakForTheirHost(t *testing.T) {
	s := newFocused("")
	for i := range int64(6) {
		s.Learn(Visit{ID: 2 * i, Clues: behind(0.95, link("http://good/1", "", 99)), Appraisal: showing(0.95, "")})
		s.Learn(Visit{ID: 2*i + 1, Clues: behind(0.05, link("http://bad/1", "", 99)), Appraisal: showing(0.05, "")})
	}
	if good, bad := s.Priority(link("http://good/about", "", 50)), s.Priority(link("http://bad/about", "", 50)); good < 1.3*bad {
		t.Errorf("the hosts' links have priorities %g and %g", good, bad)
	}
}

func TestABarrenURLPatternIsKnownOnOtherHosts(t *testing.T) {
	s := newFocused("")
	for i := range int64(6) {
		s.Learn(Visit{ID: 2 * i, Clues: link(fmt.Sprintf("http://a/?m=%d", i), "", 99)})
		s.Learn(Visit{ID: 2*i + 1, Clues: link(fmt.Sprintf("http://a/?p=%d", i), "", 99), Appraisal: showing(0.5, "")})
	}
	wantOrder(t, s, link("http://b/?p=1", "", 50), link("http://b/?m=1", "", 50))
}

func TestSiblingsSpeakForEachOtherWhateverTheirURLs(t *testing.T) {
	s := newFocused("")
	for i := range int64(4) {
		s.Learn(Visit{ID: 2 * i, Clues: link("http://a/?p=1", "", 98), Appraisal: showing(0.95, "")})
		s.Learn(Visit{ID: 2*i + 1, Clues: link("http://a/?p=1", "", 99), Appraisal: showing(0.05, "")})
	}
	wantOrder(t, s, link("http://a/other/kind.html", "", 98), link("http://a/other/kind.html", "", 99))
}

func TestFocusedForgets(t *testing.T) {
	s := newFocused("")
	for i := range int64(maxLessons + 10) {
		s.Learn(Visit{ID: i, Clues: &Clues{URL: fmt.Sprintf("http://host%d/", i)}})
	}
	if len(s.visits) != Memory || len(s.supply.lessons) != maxLessons {
		t.Errorf("it holds %d visits and %d lessons", len(s.visits), len(s.supply.lessons))
	}
}

func TestOnlyNewPicturesAreSupply(t *testing.T) {
	old := Appraise([]store.Sighting{{Score: 0.9, Accepted: true}}, 0.5)
	preview := Appraise([]store.Sighting{{Score: 0.9, Accepted: true, Fresh: true, Preview: true}}, 0.5)
	if old.Supply != 0 || !old.Relevant || preview.Supply <= 0 || preview.Supply >= showing(0.9, "").Supply {
		t.Errorf("old %+v; preview %+v", old, preview)
	}
	if c := Confidence(0.2, 0.2); math.Abs(c-0.5) > 1e-9 {
		t.Errorf("the confidence at the threshold is %g", c)
	}
}
