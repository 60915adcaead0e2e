package export

import (
	"cmp"
	_ "embed" // the card's template
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/template"
	"time"
	"unicode"

	"bowerbird/internal/glossary"
)

const cardName = "README.md"

// cardMark is a card's front matter, by which Save knows what it may replace.
const cardMark = "---\ntags: [image, bowerbird]\n---"

// cardRows bounds a table: a wide crawl has thousands of sites.
const cardRows = 25

//go:embed card.md.tmpl
var cardSource string

var cardTemplate = template.Must(template.New(cardName).Funcs(template.FuncMap{
	"literal": literal, "pictures": pictures, "size": glossary.Size,
}).Parse(cardSource))

type card struct {
	Summary
	Options
	Mark, Date, Topic, Search string
	Examples                  int
	Duplicates                bool
	Tables                    []table
}

type table struct {
	Heading string
	Rows    []row
}

type row struct {
	Name     string // as Markdown
	Pictures int
}

func (d *dataSet) writeCard(w io.Writer) error {
	return cardTemplate.Execute(w, card{
		Summary: d.summary, Options: d.options,
		Mark: cardMark, Date: time.Now().UTC().Format(time.DateOnly), Topic: d.topic.Name, Search: d.searchText(),
		Examples: len(d.query.Like), Duplicates: d.query.Duplicates,
		Tables: []table{
			tabulate("Split", d.summary.Splits, ""),
			tabulate("Label", d.summary.Labels, ""),
			tabulate("Site", d.summary.sites, "Local files"),
			tabulate("Licence", d.summary.licenses, "Not stated"),
		},
	})
}

// searchText lists the query's parameters that the card does not put in words.
func (d *dataSet) searchText() string {
	values := d.query.Values()
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains([]string{"topic", "like", "duplicates", "through"}, name) {
			parts = append(parts, name+"="+values.Get(name))
		}
	}
	return strings.Join(parts, ", ")
}

// tabulate lists counts, largest first. The count under "" is headed blank.
func tabulate(heading string, counts map[string]int, blank string) table {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	t := table{Heading: heading}
	for i, name := range names {
		switch {
		case i == cardRows:
			t.Rows = append(t.Rows, row{fmt.Sprintf("%d more", len(names)-cardRows), counts[name]})
		case i > cardRows:
			t.Rows[cardRows].Pictures += counts[name]
		case name == "":
			t.Rows = append(t.Rows, row{blank, counts[name]})
		default:
			t.Rows = append(t.Rows, row{literal(name), counts[name]})
		}
	}
	return t
}

// literal makes text a code span, in which Markdown sees no links or markup. It
// drops what could end the span or its table cell, or mislead a lax renderer.
func literal(text string) string {
	const mostRunes = 200
	inert := []rune(oneLine(strings.Map(func(r rune) rune {
		if strings.ContainsRune("`|<>[]", r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)))
	if len(inert) > mostRunes {
		inert = append(inert[:mostRunes], '…')
	}
	return "`" + cmp.Or(string(inert), " ") + "`"
}
