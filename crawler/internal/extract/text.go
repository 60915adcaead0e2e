package extract

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lengths of texts, in bytes.
const (
	maxText   = 500 // any text in a Page
	maxNearby = 300 // the window on surrounding text
	maxWord   = 30  // how far a cut moves to spare a word; CJK has no spaces to find
)

// words builds one line of valid UTF-8, with single spaces and no control
// characters. A space is written only once the next word comes.
type words struct {
	strings.Builder
	spaceDue bool
}

func (w *words) separate() { w.spaceDue = w.Len() > 0 }

func (w *words) write(text string) {
	start := 0
	for i, r := range text {
		if '!' <= r && r <= '~' {
			continue
		}
		space := unicode.IsSpace(r) || unicode.IsControl(r)
		if space || isInvisible(r) {
			_, size := utf8.DecodeRuneInString(text[i:])
			w.writeWord(text[start:i])
			start = i + size
		}
		if space {
			w.separate()
		}
	}
	w.writeWord(text[start:])
}

func (w *words) writeWord(word string) {
	if word == "" {
		return
	}
	if w.spaceDue {
		w.WriteByte(' ')
		w.spaceDue = false
	}
	w.WriteString(word)
}

// isInvisible keeps the zero-width joiners, which are part of Persian and Indic
// spelling, and drops the other format characters and undecodable bytes.
func isInvisible(r rune) bool {
	return r == utf8.RuneError || unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r)
}

// clean makes an attribute's value fit to be returned.
func clean(text string) string {
	var w words
	w.write(text)
	return head(w.String(), maxText)
}

var markup = regexp.MustCompile(`(?i)</[a-z]|<(br|p|img)\b|&#?\w+;`)

// cleanMarkup is clean for a value that may be HTML, as gallery scripts allow,
// or that a template has escaped twice.
func cleanMarkup(text string) string {
	if !strings.ContainsAny(text, "<&") || !markup.MatchString(text) {
		return clean(text)
	}
	root, _ := buildTree([]byte(text[:min(len(text), 4*maxText)]))
	return head(newOutline(root).text, maxText)
}

// head returns the start of clean text, in at most limit bytes.
func head(text string, limit int) string {
	if len(text) > limit {
		for limit > 0 && !utf8.RuneStart(text[limit]) {
			limit--
		}
		if space := strings.LastIndexByte(text[:limit+1], ' '); space >= 0 && limit-space < maxWord {
			limit = space
		}
		text = text[:limit]
	}
	return strings.Trim(text, " ")
}

// tail returns the end of clean text, in at most limit bytes.
func tail(text string, limit int) string {
	if start := len(text) - limit; start > 0 {
		for start < len(text) && !utf8.RuneStart(text[start]) {
			start++
		}
		if space := strings.IndexByte(text[start-1:], ' '); space >= 0 && space < maxWord {
			start += space
		}
		text = text[start:]
	}
	return strings.Trim(text, " ")
}

// hasWords tells text from separators such as "|" and "»".
func hasWords(text string) bool {
	const lookahead = 100 // bounds the cost on a page of nothing but dashes
	return strings.ContainsFunc(text[:min(len(text), lookahead)], func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	})
}

// pool joins clean texts, leaving out what has been said already.
func pool(texts ...string) string {
	var pooled string
	for _, text := range texts {
		switch text = head(text, maxText); {
		case !hasWords(text) || says(pooled, text):
		case pooled == "" || says(text, pooled):
			pooled = text
		default:
			pooled = head(pooled+" "+text, maxText)
		}
	}
	return pooled
}

// says reports whether text contains phrase as whole words.
func says(text, phrase string) bool {
	before, after, found := strings.Cut(text, phrase)
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return found && !unicode.IsLetter(last) && !unicode.IsLetter(next)
}
