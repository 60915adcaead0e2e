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
	FrontMatter, Date, Topic, Search string
	Examples                         int
	Duplicates, Converted            bool
	Tables                           []table

	Classes      *classReport // nil if the labels are yes and no
	Credits      []creditRow
	ClassFolders bool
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
	c := card{
		Summary: d.summary, Options: d.options,
		FrontMatter: d.frontMatter(), Date: time.Now().UTC().Format(time.DateOnly), Topic: d.topic.Name, Search: d.searchText(),
		Examples: len(d.query.Like), Duplicates: d.query.Duplicates, Converted: d.summary.converted,
		Tables: []table{
			tabulate("Split", d.summary.Splits, ""),
			tabulate("Label", d.summary.Labels, ""),
			tabulate("Site", d.summary.sites, "Local files"),
			tabulate("Licence", d.summary.licenses, "Not stated"),
		},
	}
	if d.options.namesClasses() {
		c.Topic, c.Classes, c.ClassFolders = "", d.classReport(), d.options.classFolders()
		c.Tables = slices.Delete(c.Tables, 1, 2) // the classes have a table of their own
	}
	if d.selfDescribing() {
		c.Credits = creditRows(d.summary.credits)
	}
	return cardTemplate.Execute(w, c)
}

type creditRow struct {
	Author, License string // as Markdown
	Pictures        int
}

// creditRows lists the authors, those with the most pictures first.
func creditRows(counts map[credit]int) (rows []creditRow) {
	const mostRows = 1000 // a card is for reading; the metadata has them all
	credits, rest := commonest(counts, mostRows, func(a, b credit) int {
		return cmp.Or(cmp.Compare(a.author, b.author), cmp.Compare(a.license, b.license))
	})
	for _, c := range credits {
		rows = append(rows, creditRow{literal(c.author), literalOr(c.license, "Not stated"), counts[c]})
	}
	if rest != nil {
		rows = append(rows, creditRow{Author: rest.Name, Pictures: rest.Pictures})
	}
	return rows
}

// searchText lists the query's parameters that the card does not put in words.
func (d *dataSet) searchText() string {
	values := d.query.Values()
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains([]string{"topic", "like", "duplicates", "through", "clicks-before"}, name) {
			parts = append(parts, name+"="+values.Get(name))
		}
	}
	return strings.Join(parts, ", ")
}

// tabulate lists counts, largest first. The count under "" is headed blank.
func tabulate(heading string, counts map[string]int, blank string) table {
	names, rest := commonest(counts, cardRows, strings.Compare)
	t := table{Heading: heading}
	for _, name := range names {
		t.Rows = append(t.Rows, row{literalOr(name, blank), counts[name]})
	}
	if rest != nil {
		t.Rows = append(t.Rows, *rest)
	}
	return t
}

// commonest returns up to n keys, those with the largest counts first, and a row for the rest if there are more.
func commonest[K comparable](counts map[K]int, n int, breakTie func(a, b K) int) (keys []K, rest *row) {
	keys = slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), breakTie(a, b)) })
	if len(keys) <= n {
		return keys, nil
	}
	rest = &row{Name: fmt.Sprintf("%d more", len(keys)-n)}
	for _, key := range keys[n:] {
		rest.Pictures += counts[key]
	}
	return keys[:n], rest
}

func literalOr(text, blank string) string {
	if text == "" {
		return blank
	}
	return literal(text)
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
