package curate

import (
	"testing"

	"bowerbird/store"
)

func TestKeywordShare(t *testing.T) {
	words := parseKeywords("common kingfisher, Alcedo")
	for text, want := range map[store.Text]float64{
		{Field: store.AltText, Text: "Two Common Kingfishers"}:                1,
		{Field: store.AltText, Text: "a kingfisher"}:                          0.75,
		{Field: store.PageTitle, Text: "ALCEDO atthis"}:                       0.5,
		{Field: store.PathText, Text: "https://a.example/2020/alcedo_01.jpg"}: 1,
		{Field: store.PathText, Text: "https://alcedo.example/01.jpg"}:        0,
		{Field: store.CaptionText, Text: "a heron"}:                           0,
	} {
		if got := words.share([]store.Text{text}); got != want {
			t.Errorf("share(%v) = %g; want %g", text, got, want)
		}
	}
}
