package search_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bowerbird/internal/search"
	"bowerbird/store"
)

func like(data ...[]byte) (examples []search.Example) {
	for _, d := range data {
		examples = append(examples, search.Example{Data: d})
	}
	return examples
}

func countKind(hits []search.Hit, kindOf map[int64]string, kind string) (n int) {
	for _, hit := range hits {
		if kindOf[hit.ID] == kind {
			n++
		}
	}
	return n
}

func TestExamplesFindTheirKindAndTheirOriginalFirst(t *testing.T) {
	c := newCollection(t)
	kindOf := c.showScenes(8, 0, "forest", "sunset", "reef")
	hits := c.search(search.Query{Like: like(shrunk(t, photo("sunset", 3))), Limit: 6}).Hits
	if hits[0].SHA256 != store.DigestOf(photo("sunset", 3)) || hits[0].Match != search.MatchSimilar {
		t.Errorf("the first hit is %+v", hits[0])
	}
	if n := countKind(hits, kindOf, "sunset"); n < 5 {
		t.Errorf("%d of 6 hits are sunsets", n)
	}
	c.expectSet(search.Query{Like: []search.Example{{ID: 4}, {ID: 6}}, Limit: 2}, 4, 6)
}

func TestUnlikeRemovesAPictureAndLowersItsKind(t *testing.T) {
	c := newCollection(t)
	kindOf := c.showScenes(8, 8, "forest", "reef")
	for name, q := range map[string]search.Query{
		"words":    {Words: "forest reef"},
		"examples": {Like: like(photo("forest", 8), photo("reef", 8))},
	} {
		q.Unlike = []search.Example{{ID: 1}, {ID: 3}}
		hits := c.search(q).Hits
		if len(hits) != 14 || countKind(hits[:6], kindOf, "reef") < 5 {
			t.Errorf("%s found %v; the forests are the odd ids", name, ids(hits))
		}
	}
}

func TestTheWeightMovesBetweenWordsAndExample(t *testing.T) {
	c := newCollection(t)
	kindOf := c.showScenes(6, 0, "forest", "reef")
	wrongLook, both := c.show(alt("green").of(photo("reef", 6))), c.show(alt("green leaves").of(photo("forest", 6)))
	q := search.Query{Words: "green", Like: like(photo("forest", 8)), Explain: true}
	hits := c.search(q).Hits
	if hits[0].ID != both || len(hits) != 14 {
		t.Errorf("found %v, want all with %d first", ids(hits), both)
	}
	for _, hit := range hits {
		var sum float64
		for _, share := range hit.Shares {
			sum += share.Score
		}
		if math.Abs(sum-*hit.Score) > 1e-9 || (hit.Match == search.MatchWords) != (hit.ID == both || hit.ID == wrongLook) {
			t.Errorf("hit %d: %s, score %v from %v", hit.ID, hit.Match, *hit.Score, hit.Shares)
		}
	}
	q.Weight = new(0.0)
	c.expect(q, wrongLook, both)
	q.Weight, kindOf[both] = new(1.0), "forest"
	if hits := c.search(q).Hits; countKind(hits[:5], kindOf, "forest") != 5 {
		t.Errorf("by look alone it found %v", ids(hits))
	}
}

func TestBadExamples(t *testing.T) {
	c := newCollection(t)
	c.expect(search.Query{Like: like(photo("reef", 0))})
	c.show(alt("reef"))
	for want, example := range map[error]search.Example{search.ErrBadQuery: {Data: []byte("text")}, store.ErrNotFound: {ID: 7}} {
		if _, err := c.Search(t.Context(), search.Query{Like: []search.Example{example}}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestATopicsExampleIsNoHit(t *testing.T) {
	c := newCollection(t)
	listed := c.show(showing{data: photo("reef", 0)})
	example := store.Example{LocalImage: store.LocalImage{Content: c.content(photo("reef", 1))}, Liked: true}
	_, err := c.store.ChangeTopic(t.Context(), "sea", store.TopicChange{Descriptor: "classic", Examples: []store.Example{example}})
	check(t, err)
	c.expect(search.Query{Like: like(photo("reef", 1)), Duplicates: true}, listed)
	c.expect(search.Query{}, listed)
}

func TestTheVectorCacheGrowsAndMayBeDamaged(t *testing.T) {
	c := newCollection(t)
	c.showScenes(11, 0, "forest", "sunset", "reef") // enough for one more to need no new space
	q := search.Query{Like: like(photo("reef", 20)), Limit: 50}
	before := ids(c.search(q).Hits)
	files, _ := filepath.Glob(filepath.Join(c.store.Dir(), "cache", "*"))
	if len(files) != 1 {
		t.Fatalf("the cache holds %v", files)
	}

	added := c.show(showing{data: photo("reef", 20)})
	after := ids(openCollection(t, c.store.Dir()).search(q).Hits)
	if after[0] != added || len(after) != len(before)+1 {
		t.Errorf("found %v after adding %d", after, added)
	}
	check(t, os.Truncate(files[0], 100))
	openCollection(t, c.store.Dir()).expect(q, after...)
}

func TestARestoredPictureIsFoundByLook(t *testing.T) {
	c := newCollection(t)
	c.showScenes(11, 0, "forest", "sunset", "reef")
	c.sql(`UPDATE images SET state = 'deleted' WHERE id = 1;
		DELETE FROM vectors WHERE image_id = 1; DELETE FROM looks WHERE image_id = 1; DELETE FROM hash_bands WHERE image_id = 1`)
	q := search.Query{Like: like(photo("forest", 1)), Limit: 50}
	if found := ids(c.search(q).Hits); slices.Contains(found, 1) {
		t.Errorf("found %v with picture 1 deleted", found)
	}
	_, _, err := c.store.AddImages(t.Context(), []store.LocalImage{{Content: c.content(photo("forest", 0)), Source: "a.jpg"}})
	check(t, err)
	if found := ids(c.search(q).Hits); !slices.Contains(found, 1) {
		t.Errorf("found %v with picture 1 restored", found)
	}
}

func TestAWordFindsLookalikesWithoutText(t *testing.T) {
	c := newCollection(t)
	kindOf := c.showScenes(12, 6, "forest", "sunset", "reef")
	literal := ids(c.search(words("forests")).Hits)
	if len(literal) != 6 {
		t.Fatalf("found %v before LSI was fitted", literal)
	}
	check(t, openCollection(t, c.store.Dir()).Rebuild(t.Context()))
	check(t, os.RemoveAll(filepath.Join(c.store.Dir(), "cache")))

	hits := c.search(words("forests")).Hits
	if len(hits) < 8 || countKind(hits, kindOf, "forest") != len(hits) {
		t.Fatalf("found %v; the forests are 1, 4, 7…", ids(hits))
	}
	for i, hit := range hits {
		if (hit.Match == search.MatchWords) != (i < 6) || i > 0 && *hit.Score > *hits[i-1].Score {
			t.Errorf("hit %d is %q with the score %v", i, hit.Match, *hit.Score)
		}
	}
	c.expectSet(words(`"forest"`), literal...)
	c.expectSet(search.Query{Words: "forest", Signals: map[string]bool{"lsi": false}}, literal...)
}

func TestPagesFitTogether(t *testing.T) {
	c := newCollection(t)
	c.showScenes(12, 6, "forest", "sunset", "reef")
	c.show(showing{data: shrunk(t, photo("forest", 0))})
	check(t, c.Rebuild(t.Context()))
	example := like(photo("forest", 0))
	for _, q := range []search.Query{{}, {Words: "forest"}, {Like: example}, {Words: "reef", Like: example, Duplicates: true}} {
		var whole, paged []int64
		for hit, err := range c.All(t.Context(), q) {
			check(t, err)
			whole = append(whole, hit.ID)
		}
		q.Limit = 3
		for more := true; more; q.Offset += q.Limit {
			page := c.search(q)
			paged, more = append(paged, ids(page.Hits)...), page.More
		}
		if len(whole) < 7 || !slices.Equal(paged, whole) {
			t.Errorf("%q: pages give %v, and all at once %v", q.Values(), paged, whole)
		}
	}
}
