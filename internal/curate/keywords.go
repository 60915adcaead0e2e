package curate

import (
	"slices"
	"strings"
	"unicode"

	"bowerbird/internal/glossary"
	"bowerbird/internal/text"
	"bowerbird/store"
)

// keywords are a topic's words: alternatives, separated by commas, each of one or more terms.
type keywords [][]string

func parseKeywords(words string) keywords {
	var k keywords
	for _, alternative := range glossary.SplitList(words) {
		if terms := text.Terms(alternative); len(terms) > 0 {
			k = append(k, terms)
		}
	}
	return k
}

// mediumWords say nothing about a subject.
var mediumWords = text.Terms("photo photograph picture image shot")

// Subjects returns the words of a topic's descriptions that name what is shown, as
// a topic's words are written.
func Subjects(about string) string {
	var subjects []string
	for _, description := range Descriptions(about) {
		words := strings.FieldsFunc(description, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
		words = slices.DeleteFunc(words, func(word string) bool {
			terms := text.Terms(word)
			return len(terms) == 0 || slices.Contains(mediumWords, terms[0])
		})
		subjects = append(subjects, strings.Join(words, " "))
	}
	return strings.Join(subjects, ", ")
}

// cuesOf returns the words that suggest that a picture is a topic's.
func cuesOf(t store.Topic) keywords { return parseKeywords(t.Words + "," + Subjects(t.About)) }

// share says, from 0 to 1, how well the best alternative matches a picture's texts.
func (k keywords) share(texts []store.Text) float64 {
	var best float64
	for _, t := range texts {
		said := text.Terms(t.Text)
		if t.Field == store.PathText {
			said = text.Terms(text.PathWords(t.Text))
		}
		for _, terms := range k {
			best = max(best, closeness(t.Field)*coverage(terms, said))
		}
	}
	return best
}

// coverage gives half marks for any of the terms, since people also list
// synonyms without commas, and the rest for all of them.
func coverage(terms, said []string) float64 {
	found := 0
	for _, term := range terms {
		if slices.Contains(said, term) {
			found++
		}
	}
	if found == 0 {
		return 0
	}
	return 0.5 + 0.5*float64(found)/float64(len(terms))
}

// closeness discounts text about a whole page, which may show many things.
func closeness(field store.Field) float64 {
	switch field {
	case store.PageTitle, store.PageAnchor, store.PageMeta:
		return 0.5
	default:
		return 1
	}
}
