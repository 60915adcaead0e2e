package collection_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/internal/search"
	"bowerbird/store"
)

// An album is a collection whose pictures go by name.
type album struct {
	*collectiontest.Collection
	t *testing.T
}

func newAlbum(t *testing.T) album { return album{collectiontest.Open(t, t.TempDir()), t} }

var (
	reef = collectiontest.Draw("reef", 1, 400)
	city = collectiontest.Draw("city", 1, 400)
)

func halved(p *image.NRGBA) *image.NRGBA  { return imaging.Resize(p, p.Rect.Dx()/2, 0, imaging.Box) }
func doubled(p *image.NRGBA) *image.NRGBA { return imaging.Resize(p, p.Rect.Dx()*2, 0, imaging.Linear) }

func (a album) add(name string, picture *image.NRGBA) int64 {
	a.t.Helper()
	return a.Add(collectiontest.File("/"+name, picture))[0]
}

// wantGroups compares the groups, each in order of arrival, with such as "a b, c".
func (a album) wantGroups(want string) {
	a.t.Helper()
	a.Must(a.CatchUpGroups(a.t.Context()))
	var ids []int64
	names := map[int64][]string{}
	for _, r := range a.Pictures() {
		if names[r.Group] = append(names[r.Group], r.Source[1:]); len(names[r.Group]) == 1 {
			ids = append(ids, r.Group)
		}
	}
	var groups []string
	for _, id := range ids {
		groups = append(groups, strings.Join(names[id], " "))
	}
	if got := strings.Join(groups, ", "); got != want {
		a.t.Fatalf("the groups are %q, want %q", got, want)
	}
}

func (a album) reindex() {
	a.t.Helper()
	a.Must(a.Curator.Reindex(a.t.Context(), curate.ReindexOptions{
		Progress: func(string, int, int) {}, Skip: a.Refuse, Last: func(context.Context) error { return nil },
	}))
}

func (a album) search(q search.Query) []search.Hit {
	a.t.Helper()
	a.Must(a.CatchUpGroups(a.t.Context()))
	results, err := a.Engine.Search(a.t.Context(), q)
	a.Must(err)
	return results.Hits
}

func TestEditedCopiesJoinWhicheverComesFirst(t *testing.T) {
	a := newAlbum(t)
	a.add("crop", collectiontest.Cropped(reef))
	a.add("city", city)
	a.wantGroups("crop, city")
	a.add("reef", reef)
	a.add("mirrored", imaging.FlipH(reef))
	a.add("framed", collectiontest.Framed(city))
	a.add("another", collectiontest.Draw("reef", 2, 400))
	a.wantGroups("crop reef mirrored, city framed, another")
	a.SQL(`UPDATE images SET group_id = id, variant_id = id`, `DELETE FROM alignments`)
	a.reindex()
	a.wantGroups("crop reef mirrored, city framed, another")
	a.Sound()
}

func TestAGroupKeepsItsIDAndIsStillFoundWhenItsFounderIsDeleted(t *testing.T) {
	a := newAlbum(t)
	founder := a.add("reef", reef)
	a.add("small", halved(reef))
	a.wantGroups("reef small")
	_, err := a.DeleteImage(t.Context(), founder, false)
	a.Must(err)
	a.add("mirrored", imaging.FlipH(reef))
	a.wantGroups("small mirrored")
	a.reindex()
	if got := a.Picture("mirrored").Group; got != founder {
		t.Errorf("the group is %d, want %d", got, founder)
	}
}

func TestGroupsDoNotChainThroughACollage(t *testing.T) {
	left, right := imaging.Fill(reef, 300, 300, imaging.Center, imaging.Box), imaging.Fill(city, 300, 300, imaging.Center, imaging.Box)
	a := newAlbum(t)
	a.add("collage", imaging.Paste(imaging.Paste(imaging.New(600, 300, color.White), left, image.Point{}), right, image.Pt(300, 0)))
	a.add("left", left)
	a.Must(a.CatchUpGroups(t.Context()))
	a.add("right", right)
	a.wantGroups("collage, left, right")
}

func TestUngroupingLastsUntilItIsUndone(t *testing.T) {
	a := newAlbum(t)
	a.add("reef", reef)
	mirrored := schema.ImageIDs{a.add("mirrored", imaging.FlipH(reef))}
	a.add("mirrored-small", halved(imaging.FlipH(reef)))
	a.Must(a.SetUngrouped(t.Context(), mirrored, true))
	a.wantGroups("reef, mirrored mirrored-small")
	a.add("mirrored-large", doubled(imaging.FlipH(reef)))
	a.add("small", halved(reef))
	a.wantGroups("reef small, mirrored mirrored-small mirrored-large")
	a.reindex()
	a.wantGroups("reef small, mirrored mirrored-small mirrored-large")
	a.Must(a.SetUngrouped(t.Context(), mirrored, false))
	a.wantGroups("reef mirrored mirrored-small mirrored-large small")
}

func TestResizedCopiesCanBeUngroupedToo(t *testing.T) {
	a := newAlbum(t)
	founder := schema.ImageIDs{a.add("reef", reef)}
	a.add("small", halved(reef))
	a.add("large", doubled(reef))
	a.Must(a.SetUngrouped(t.Context(), founder, true))
	a.wantGroups("reef, small large")
	a.reindex()
	a.wantGroups("reef, small large")
	a.add("again", imaging.Resize(reef, 300, 0, imaging.Box))
	a.Must(a.CatchUpGroups(t.Context()))
	if a.Picture("reef").Group == a.Picture("small").Group {
		t.Fatal("a copy of both has joined them again")
	}
	a.Must(a.SetUngrouped(t.Context(), founder, false))
	a.wantGroups("reef small large again")
}

func TestUngroupRefusesWhatMakesNoSenseAndChangesNothing(t *testing.T) {
	a := newAlbum(t)
	first, second, alone := a.add("reef", reef), a.add("small", halved(reef)), a.add("city", city)
	for _, c := range []struct {
		ids       schema.ImageIDs
		ungrouped bool
		want      error
	}{
		{schema.ImageIDs{first, second}, true, schema.ErrNothingStays},
		{schema.ImageIDs{first, alone}, true, schema.ErrNothingStays},
		{schema.ImageIDs{first, 99}, true, store.ErrNotFound},
		{schema.ImageIDs{first}, false, schema.ErrNotUngrouped},
	} {
		if err := a.SetUngrouped(t.Context(), c.ids, c.ungrouped); !errors.Is(err, c.want) {
			t.Errorf("%v: got %v, want %v", c.ids, err, c.want)
		}
		a.wantGroups("reef small, city")
	}
}

func TestTheBestCopyStandsForItsGroupWithAllThatIsSaidOfIt(t *testing.T) {
	a := newAlbum(t)
	small := a.add("small", halved(reef))
	a.Must(a.EditImage(t.Context(), small, store.Edit{Title: new("Our dive"), Tags: &[]string{"Holiday", "sea"}}))
	a.add("crop", doubled(collectiontest.Cropped(reef)))
	a.add("framed", collectiontest.Framed(reef))
	best := a.add("reef", reef)
	for _, q := range []search.Query{{}, {Words: "dive"}, {Filter: search.Filter{Tag: "holiday"}}} {
		hits := a.search(q)
		if len(hits) != 1 || hits[0].ID != best || hits[0].Caption != "Our dive" || !slices.Equal(hits[0].Tags, []string{"Holiday", "sea"}) {
			t.Errorf("%+v finds %+v", q, hits)
		}
	}
	a.Must(a.EditImage(t.Context(), best, store.Edit{Tags: &[]string{"sea", "coral"}}))
	if got := a.Picture("reef").Tags; !slices.Equal(got, []string{"sea", "coral"}) {
		t.Errorf("after one was removed, the tags are %v", got)
	}
}

func TestAThumbnailDoesNotHideALargeEditedCopy(t *testing.T) {
	a := newAlbum(t)
	a.add("small", halved(reef))
	large := a.add("framed", doubled(collectiontest.Framed(reef)))
	if hits := a.search(search.Query{}); len(hits) != 1 || hits[0].ID != large {
		t.Errorf("got %+v", hits)
	}
}

func TestSearchByExampleSaysWhichHitIsACopy(t *testing.T) {
	a := newAlbum(t)
	a.add("another", collectiontest.Draw("reef", 2, 400))
	a.add("city", city)
	original := a.add("reef", reef)
	hits := a.search(search.Query{Like: []search.Example{{Data: collectiontest.File("", imaging.FlipH(collectiontest.Cropped(reef))).Data}}})
	if len(hits) != 3 || hits[0].ID != original || !hits[0].Copy || hits[1].Copy || hits[2].Copy {
		t.Errorf("got %+v", hits)
	}
}

func TestALabelPassesToCopiesButNotPastACrop(t *testing.T) {
	a := newAlbum(t)
	original, crop := a.add("reef", reef), a.add("crop", collectiontest.Cropped(reef))
	a.add("mirrored", imaging.FlipH(reef))
	a.wantGroups("reef crop mirrored")
	_, err := a.Curator.Define(t.Context(), collectiontest.Topic, curate.Definition{Like: []curate.File{collectiontest.File("example", city)}})
	a.Must(err)
	_, err = a.CatchUp(t.Context(), collectiontest.Topic)
	a.Must(err)
	for _, c := range []struct {
		score             string
		id                int64
		liked             bool
		accepted, offered string
	}{
		{"0", original, true, "/reef/mirrored", ""},
		{"0", crop, true, "/reef/crop/mirrored", ""},
		{"1", original, false, "", ""},
		{"1", crop, false, "/reef/mirrored", "/reef"},
	} {
		a.SQL(`UPDATE scores SET score = ` + c.score)
		a.Label(c.liked, c.id)
		var accepted, offered string
		for r, err := range a.Images(t.Context(), a.TopicID()) {
			a.Must(err)
			accepted += r.Source
		}
		lineup, err := a.Lineup(t.Context(), a.TopicID(), store.Lineup{Order: "best", Limit: 9})
		a.Must(err)
		for _, r := range lineup {
			offered += r.Source
		}
		if accepted != c.accepted || offered != c.offered {
			t.Errorf("%+v: accepted %q, and offered %q for labelling", c, accepted, offered)
		}
		a.Must(a.SetLabels(t.Context(), a.TopicID(), nil, []int64{c.id}))
	}
}

func TestASearchSeesALabelThatPassesToANewCopy(t *testing.T) {
	a := newAlbum(t)
	original := a.add("reef", reef)
	_, err := a.Curator.Define(t.Context(), collectiontest.Topic, curate.Definition{Like: []curate.File{collectiontest.File("example", city)}})
	a.Must(err)
	a.Label(false, original)
	a.add("small", halved(reef))
	_, err = a.CatchUp(t.Context(), collectiontest.Topic)
	a.Must(err)
	a.SQL(`UPDATE scores SET score = 1`)
	q := search.Query{Topic: collectiontest.Topic}
	before, err := a.Engine.Search(t.Context(), q)
	a.Must(err)
	if after := a.search(q); len(before.Hits) != 1 || len(after) != 0 {
		t.Errorf("%d hits became %d", len(before.Hits), len(after))
	}
}

func TestAnExamplePassesItsLabelAtOnceAlsoToACopyThatIsAddedAgain(t *testing.T) {
	a := newAlbum(t)
	small := a.add("small", halved(reef))
	wantPassed := func(when string, want ...string) {
		t.Helper()
		if got := a.SQL(`SELECT source FROM passed_labels JOIN images ON id = image_id`); !slices.Equal(got, want) {
			t.Errorf("%s, labels have passed to %q, want %q", when, got, want)
		}
	}
	examples := []curate.File{collectiontest.File("reef", reef), collectiontest.File("city", city)}
	_, err := a.Curator.Define(t.Context(), collectiontest.Topic, curate.Definition{Like: examples})
	a.Must(err)
	wantPassed("at first", "/small")
	_, err = a.DeleteImage(t.Context(), small, false)
	a.Must(err)
	wantPassed("after the deletion")
	a.add("small", halved(reef))
	wantPassed("in the end", "/small")
}
