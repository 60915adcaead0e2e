package index

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bowerbird/features"
	"bowerbird/store"
)

func TestACardSurvivesEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[Card]().Draw(t, "card")
		want.Serial, want.Lead, want.Next = 0, want.Lead&0xffff, want.Next&0xffff
		var got Card
		if err := decodeCards(appendCard(nil, 7, want), 0xffff, func(_ ID, c Card) { got = c }); err != nil || got != want {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestFieldsAgreeWithPlaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fields := rapid.SliceOf(rapid.IntRange(0, Fields-1)).Draw(t, "fields")
		var places Occurrences
		for _, field := range fields {
			places = places.With(Occurrence(field).Plus(rapid.IntRange(0, 1<<20).Draw(t, "position")))
		}
		if got := slices.Collect(places.Fields()); !slices.Equal(got, fields) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestEveryTermIsFoundAmongManyBlocks(t *testing.T) {
	s, err := store.Create(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var blocks blockWriter
	for i := range 200 {
		blocks.add(fmt.Sprintf("w%03d", i), make([]byte, 200))
	}
	x := New(s)
	if err := x.save(t.Context(), 1, 1, []byte{}, blocks); err != nil || len(blocks.blocks) < 10 {
		t.Fatalf("saved %d blocks: %v", len(blocks.blocks), err)
	}
	for i := range 200 {
		if lists, err := x.view.Term(t.Context(), fmt.Sprintf("w%03d", i)); len(lists) != 1 {
			t.Errorf("term %d has %d lists: %v", i, len(lists), err)
		}
	}
	for prefix, want := range map[string]int{"a": 0, "w": 200, "w0": 100, "w19": 10, "w2": 0} {
		if lists, err := x.view.Prefix(t.Context(), prefix); len(lists) != want {
			t.Errorf("prefix %q has %d lists, want %d: %v", prefix, len(lists), want, err)
		}
	}
}

func TestMergingKeepsSegmentsFewAndRewritesLittle(t *testing.T) {
	const batches, batchBytes = 20_000, 5000 // about a million pictures, fifty at a time
	var segments []store.Segment
	written := 0
	for range batches {
		segments = append(segments, store.Segment{Bytes: batchBytes})
		if run := toMerge(segments); run != nil {
			var merged store.Segment
			for _, segment := range run {
				merged.Bytes += segment.Bytes
			}
			segments, written = append(segments[:len(segments)-len(run)], merged), written+merged.Bytes
		}
	}
	if rewrites := written / (batches * batchBytes); len(segments) > 60 || rewrites > 8 {
		t.Errorf("%d segments, after rewriting everything %d times", len(segments), rewrites)
	}
}

func TestColorNames(t *testing.T) {
	for rgb, want := range map[uint32]string{
		0xd01818: "red", 0xff8c00: "orange", 0xf5dc28: "yellow", 0x3c7828: "green", 0x009696: "teal", 0x78b4f0: "blue",
		0x7828a0: "purple", 0xffaac8: "pink", 0x785028: "brown", 0x101418: "black", 0x808488: "gray", 0xf5f5f0: "white",
	} {
		if got := colorName(features.Swatch{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)}); got != want {
			t.Errorf("#%06x is %s, want %s", rgb, got, want)
		}
	}
}
