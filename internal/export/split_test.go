package export

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"testing"

	"bowerbird/crawler"
	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
	"bowerbird/internal/search"
	"bowerbird/store"
)

func splitOf(t *testing.T, text string) (s Split) {
	t.Helper()
	if err := s.Set(text); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSplitSet(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "80,10,10": "80,10,10", "0.7/0.2/0.1": "70,20,10", "90%, 10%": "90,0,10", "90,10,0": "90,10,0", "80，10，10": "80,10,10",
	} {
		if got := splitOf(t, text).String(); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{"80", "100", ",", "80,10", "110,-10", "25,25,25,25", "NaN,1", "Inf,1", "most,rest"} {
		if err := new(Split).Set(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestLotsFollowTheShares(t *testing.T) {
	const groups = 20_000
	split, counts := splitOf(t, "70,20,10"), map[string]float64{}
	for i := range groups {
		counts[split.name(lot(store.Digest(fmt.Sprint(i))))] += 100.0 / groups
	}
	for i, name := range splitNames {
		if math.Abs(counts[name]-split.percents[i]) > 1 {
			t.Errorf("%s has %.1f%%, want %v%%", name, counts[name], split.percents[i])
		}
	}
}

func TestLotNeverChanges(t *testing.T) {
	if got, want := lot("abc"), 100*float64(0xba7816bf)/(1<<32); got != want { // SHA-256's test vector
		t.Errorf("lot is %v, want %v", got, want)
	}
}

func TestSplitsKeepGroupsTogetherAsTheCollectionGrows(t *testing.T) {
	c := collectiontest.Crawled(t)
	splitsByGroup := func() map[int64]string {
		files, summary := unzipped(t, c, search.Query{Duplicates: true}, Options{Split: splitOf(t, "34,33,33")})
		splits := map[int64]string{}
		for split := range summary.Splits {
			for _, row := range rowsOf(t, files, split) {
				contentOf(t, files, split+"/"+row.FileName)
				if other, seen := splits[row.Group]; seen && other != split {
					t.Errorf("group %d is in %s and %s", row.Group, other, split)
				}
				splits[row.Group] = split
			}
		}
		return splits
	}
	before := splitsByGroup()
	for seed := range uint64(5) { // a better copy of each
		c.Add(curate.File{Name: "larger", Data: collectiontest.JPEG("sunset", seed+1, 2*collectiontest.Side)})
	}
	_, err := c.DeleteImage(t.Context(), c.Picture("sunset-2.jpg").ID, false)
	c.Must(err)
	c.Must(c.Crawl(crawler.Options{}))

	after := splitsByGroup()
	delete(after, c.Picture("sunset-6.jpg").Group)
	if len(before) != 5 || !maps.Equal(before, after) {
		t.Errorf("the splits were %v, and are %v", before, after)
	}
}

func TestParseValues(t *testing.T) {
	values, _ := url.ParseQuery("as=webdataset&format=png&resize=256&strip-exif=on&counter-examples=0&split=90,10&shard-size=")
	o, err := ParseValues(values)
	if err != nil || o.Format != WebDataset || o.Resize != 256 || !o.StripEXIF || o.CounterExamples || o.Split.String() != "90,0,10" {
		t.Errorf("got %+v, %v", o, err)
	}
	for _, query := range []string{"as=pdf", "resize=big", "resize=-1", "split=1", "as=csv&strip-exif=1", "shard-size=5"} {
		values, _ := url.ParseQuery(query)
		if _, err := ParseValues(values); !errors.Is(err, ErrBadOptions) {
			t.Errorf("%s: got %v", query, err)
		}
	}
}
