package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
	"bowerbird/internal/search"
	"bowerbird/store"
)

func TestListHasEveryLiveURLWhetherOrNotItsFileIsKept(t *testing.T) {
	c := collectiontest.Crawled(t)
	c.Add(curate.File{Name: "local.jpg", Data: collectiontest.JPEG("reef", 1, 96)})
	c.SQL(`UPDATE urls SET dead = 1 WHERE key LIKE '%/sunset-1.jpg'`)
	c.Must(c.EditImage(t.Context(), c.Picture("forest-1.jpg").ID, store.Edit{Title: new("=1+1,\n\"two\"")}))

	var list bytes.Buffer
	summary, err := exporter(c).Stream(t.Context(), &list, search.Query{}, Options{Format: CSV})
	c.Must(err)
	rows, err := csv.NewReader(&list).ReadAll()
	c.Must(err)
	captions, url, caption := map[string]string{}, slices.Index(rows[0], "url"), slices.Index(rows[0], "caption")
	for _, row := range rows[1:] {
		captions[row[url]] = row[caption]
	}
	if len(captions) != 9 || summary.Unavailable != 1 || captions[c.Picture("sunset-1-small.jpg").URL] != "A preview" ||
		captions[c.Picture("forest-1.jpg").URL] != `'=1+1, "two"` {
		t.Errorf("the list has %q, and the summary is %+v", captions, summary)
	}
}

func TestCellsAreNeverFormulas(t *testing.T) {
	for text, want := range map[string]string{
		"=A1": "'=A1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "＝A1": "'＝A1",
		"\t\r\n =A1": "'=A1", "\x00=A1": "'=A1", `a;=A1; "-2`: `a;'=A1;' "-2`,
		"well-known; a=b, c@d": "well-known; a=b, c@d",
	} {
		if got := textCell(text); got != want {
			t.Errorf("textCell(%q) = %q, want %q", text, got, want)
		}
	}
	if got, want := urlCell("https://a.example/x;=A1;y=2"), "https://a.example/x;%3DA1;y=2"; got != want {
		t.Errorf("urlCell gives %q, want %q", got, want)
	}
}

func TestCrawledTextStaysTextInTheCard(t *testing.T) {
	for text, want := range map[string]string{
		"` | <b>[a](b)\n\n# c\u202e": "`b a (b) # c`",
		"``":                         "` `",
		strings.Repeat("é", 500):     "`" + strings.Repeat("é", 200) + "…`",
	} {
		if got := literal(text); got != want {
			t.Errorf("literal(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLongTablesEndInOneRowForTheRest(t *testing.T) {
	counts := map[string]int{"": 100}
	for i := range 30 {
		counts[fmt.Sprint("site", i)] = 2
	}
	rows := tabulate("Site", counts, "Local files").Rows
	if len(rows) != cardRows+1 || rows[0] != (row{"Local files", 100}) || rows[cardRows] != (row{"6 more", 12}) {
		t.Errorf("the rows are %v", rows)
	}
}
