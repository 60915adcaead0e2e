package export

import (
	"cmp"
	"slices"

	"bowerbird/internal/weburl"
)

// A Summary says what a data set holds, and what was left out of it.
type Summary struct {
	Pictures int            `json:"pictures"`
	Bytes    int64          `json:"bytes"` // of the image files
	Splits   map[string]int `json:"splits,omitempty"`
	Labels   map[string]int `json:"labels,omitempty"`

	Unavailable int      `json:"unavailable"`         // matches without a stored original or, for a list, a live URL
	Damaged     int      `json:"damaged"`             // matches whose original is not what was stored
	Ambiguous   int      `json:"ambiguous,omitempty"` // left out: several topics accept them, and none is clearly likelier
	Capped      int      `json:"capped,omitempty"`    // left out: their class was full
	Warnings    []string `json:"warnings,omitempty"`

	sites, licenses map[string]int // "" counts those without
	credits         map[credit]int
	balance         map[classSplit]int
	labelled        map[string]int // by class
	converted       bool           // some pictures, to another format
}

type credit struct{ author, license string }

func newSummary() Summary {
	return Summary{
		Splits: map[string]int{}, Labels: map[string]int{}, sites: map[string]int{}, licenses: map[string]int{},
		credits: map[credit]int{}, balance: map[classSplit]int{}, labelled: map[string]int{},
	}
}

func (s *Summary) count(classes []string, split string) {
	s.Pictures++
	if split != "" {
		s.Splits[split]++
	}
	for _, class := range classes {
		s.Labels[class]++
		s.balance[classSplit{class, split}]++
	}
}

func (s *Summary) add(picture sample, split string) {
	s.count(picture.classes(), split)
	if picture.image != nil {
		s.Bytes += picture.Bytes
		s.converted = s.converted || picture.image.converted
	}
	if picture.Labelled {
		for _, class := range picture.classes() {
			s.labelled[class]++
		}
	}
	if picture.Author != "" {
		s.credits[credit{picture.Author, picture.License}]++
	}
	site := cmp.Or(picture.Page, picture.URL)
	if site != "" {
		site = weburl.Host(site)
	}
	s.sites[site]++
	s.licenses[picture.License]++
}

// writtenSplits names the splits that got pictures, in order.
func (d *dataSet) writtenSplits() []string {
	return slices.DeleteFunc(slices.Clone(splitNames[:]), func(name string) bool { return d.summary.Splits[name] == 0 })
}

// splitsWithout names those of them that got no picture of a class.
func (d *dataSet) splitsWithout(class string) []string {
	return slices.DeleteFunc(d.writtenSplits(), func(split string) bool { return d.summary.balance[classSplit{class, split}] > 0 })
}
