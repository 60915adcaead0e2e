package index

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bowerbird/store"
)

// waysOf returns each picture's different ways of holding a term of some lists.
func waysOf(v *View, lists []List) map[string]bool {
	ways := map[string]bool{}
	for _, list := range lists {
		for id, places := range v.Postings(list) {
			ways[fmt.Sprint(id, slices.Collect(places.Fields()))] = true
		}
	}
	return ways
}

func TestPoolsSayWhatTheirListsDo(t *testing.T) {
	const pictures, batches = 400, 2*mergeWidth + 3
	s, err := store.Create(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	x, random := New(s), rand.New(rand.NewPCG(1, 2))
	x.view.Cards = make([]Card, pictures+1)
	for serial := int64(1); serial <= batches; serial++ {
		var profiles []store.Profile
		for _, i := range random.Perm(pictures)[:50] { // so some are indexed again, with other words
			p := store.Profile{Listed: true}
			p.ID, p.Group = int64(i+1), int64(i+1)
			for range 30 {
				word := fmt.Sprint([]string{"q", "qq", "zz"}[random.IntN(3)], random.IntN(9000))
				p.Texts = append(p.Texts, store.Text{Field: FieldOrder[random.IntN(4)], Text: strings.Repeat(word+" ", 1+random.IntN(2))})
			}
			profiles, x.view.Cards[i+1].Serial = append(profiles, p), serial
		}
		cards, blocks := build(profiles)
		if err := errors.Join(x.save(t.Context(), serial, serial, cards, blocks), x.merge(t.Context())); err != nil {
			t.Fatal(err)
		}
	}
	for prefix, pooled := range map[string]bool{"q": true, "qq": true, "z": true, "zz": true, "q1": false, "a": false} {
		got, err := x.view.Prefix(t.Context(), prefix)
		want, wantErr := x.view.startingWith(t.Context(), prefix)
		if err != nil || wantErr != nil || !maps.Equal(waysOf(&x.view, got), waysOf(&x.view, want)) {
			t.Errorf("%s*: the pools differ from the lists: %v, %v", prefix, err, wantErr)
		}
		if pooled != (len(got) < len(want)) {
			t.Errorf("%s* reads %d lists in place of %d", prefix, len(got), len(want))
		}
	}
}
