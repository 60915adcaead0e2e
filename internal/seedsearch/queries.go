package seedsearch

import (
	"regexp"
	"slices"
	"strings"

	"bowerbird/internal/glossary"
)

// maxQueries bounds the requests for a topic with many descriptions and words.
const maxQueries = 8

// preamble is how a description starts. A wiki would insist on finding those words too.
var preamble = regexp.MustCompile(`(?i)^((an?|the) )?((photo|photograph|picture|image)s? of ((an?|the) )?)?`)

// Queries returns what to search for: the words that were given, with commas between
// alternatives; or else a topic's descriptions, one a line, and its words; or else its name.
func Queries(given, descriptions, words, name string) []string {
	queries := alternatives(given)
	if len(queries) > 0 {
		return queries
	}
	for description := range strings.Lines(descriptions) {
		queries = append(queries, preamble.ReplaceAllString(oneLine(description), ""))
	}
	queries = distinct(append(queries, alternatives(words)...))
	if len(queries) > 0 {
		return queries
	}
	return []string{strings.NewReplacer("-", " ", "_", " ").Replace(name)}
}

// alternatives leaves a category's name whole, since many have commas.
func alternatives(typed string) []string {
	line := oneLine(typed)
	if _, is := categoryName(line); is {
		return []string{line}
	}
	return distinct(glossary.SplitList(typed))
}

// categoryName reads a query such as "Category:Herons".
func categoryName(query string) (name string, is bool) {
	prefix, name, found := strings.Cut(query, ":")
	return name, found && strings.EqualFold(prefix, "Category")
}

func distinct(queries []string) (kept []string) {
	for _, query := range queries {
		query = oneLine(query)
		repeated := slices.ContainsFunc(kept, func(other string) bool { return strings.EqualFold(other, query) })
		if query != "" && !repeated && len(kept) < maxQueries {
			kept = append(kept, query)
		}
	}
	return kept
}
