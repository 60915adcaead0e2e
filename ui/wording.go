package ui

import (
	"fmt"
	"html/template"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"bowerbird/internal/estimate"
	"bowerbird/internal/reason"
	"bowerbird/store"
	"bowerbird/ui/internal/locale"
)

// wordingFuncs are the templates' functions that depend on the language.
func wordingFuncs(l *locale.Language) template.FuncMap {
	return template.FuncMap{
		"language":  func() string { return l.Tag },
		"languages": locale.All,
		"t":         l.Text,
		"markup":    func(english string, values ...any) template.HTML { return markup(l, english, values) },
		"counted":   l.Counted,
		"message":   func(english any) string { return l.Message(fmt.Sprint(english)) },
		"sentence":  func(english string) string { return sentence(l, english) },
		"captionOf": func(r store.Record) string { return captionOf(l, r) },
		"meaning":   func(why any) string { return capitalize(l.Message(reason.Code(fmt.Sprint(why)).Meaning())) },
		"figure":    func(figure float64, r *estimate.Range) string { return l.Message(estimate.Words(figure, r)) },
		"date":      func(t time.Time) string { return t.Format(l.Text("2 January 2006")) },
		"duration": func(seconds float64) string {
			return l.Message((time.Duration(math.Ceil(seconds)) * time.Second).String())
		},
	}
}

// markup translates a sentence that has tags in it. Its values stay text.
func markup(l *locale.Language, english string, values []any) template.HTML {
	for i, value := range values {
		values[i] = template.HTMLEscaper(value)
	}
	return template.HTML(l.Text(english, values...))
}

// sentence makes one of an error's message, which may or may not end like one.
func sentence(l *locale.Language, english string) string {
	text := capitalize(l.Message(english))
	if strings.HasSuffix(english, ".") || strings.HasSuffix(english, "?") {
		return text
	}
	return l.Text("%s.", text)
}

func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// translated puts an answer's sentences into the reader's language.
func translated(l *locale.Language, english []string) []string {
	sentences := make([]string, len(english))
	for i, s := range english {
		sentences[i] = l.Message(s)
	}
	return sentences
}
