package locale

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/leonelquinteros/gotext"
)

// The other packages word their errors and notices in English, for the command
// line too, and some of these are stored. So a message is translated as it
// stands, by finding the catalogue's entry that it was formatted from.

// maxMessage bounds the time that typed or crawled text in a message can cost.
const maxMessage = 4 << 10

// A pattern matches what an entry with verbs formats to.
type pattern struct {
	*regexp.Regexp
	entry *gotext.Translation
	verbs []string
}

// patternsOf returns the entries' patterns, those that are least likely to match by chance first.
func patternsOf(entries map[string]*gotext.Translation) (patterns []pattern) {
	for english, entry := range entries {
		if verb.MatchString(english) && distinctness(english) > 0 {
			patterns = append(patterns, newPattern(english, entry))
		}
	}
	slices.SortFunc(patterns, func(a, b pattern) int {
		return cmp.Or(distinctness(b.entry.ID)-distinctness(a.entry.ID), cmp.Compare(a.entry.ID, b.entry.ID))
	})
	return patterns
}

// distinctness grows with an entry's own words. One that starts with any text could take
// in the start of another, so it comes last, and one such as "%s after %s" is not tried.
func distinctness(english string) int {
	const fewest, ownStart = 12, 1000
	length := len(verb.ReplaceAllString(english, ""))
	if strings.HasPrefix(english, "%s") || strings.HasPrefix(english, "%w") {
		return length - fewest
	}
	return length + ownStart
}

func newPattern(english string, entry *gotext.Translation) pattern {
	p, words := pattern{entry: entry}, verb.Split(english, -1)
	expression := "^" + regexp.QuoteMeta(words[0])
	for i, v := range verb.FindAllString(english, -1) {
		switch v[len(v)-1] {
		case '%':
			expression += "%"
		case 'd', 'f':
			expression, p.verbs = expression+`(-?[\d,]+)`, append(p.verbs, v)
		case 'q':
			expression, p.verbs = expression+`("(?:[^"\\]|\\.)*")`, append(p.verbs, v)
		default:
			expression, p.verbs = expression+`(.*?)`, append(p.verbs, v)
		}
		expression += regexp.QuoteMeta(words[i+1])
	}
	if entry.PluralID != "" {
		expression += "s?"
	}
	p.Regexp = regexp.MustCompile(expression + "$")
	return p
}

// Message translates English that has been formatted already. What the
// catalogue lacks, such as an error of the operating system, stays as it is.
func (l *Language) Message(english string) string {
	if entry, known := l.entries[english]; known {
		return entry.Get()
	}
	if len(l.entries) == 0 || len(english) > maxMessage {
		return english
	}
	for _, p := range l.patterns {
		if match := p.FindStringSubmatch(english); match != nil {
			return l.refill(p, match[1:])
		}
	}
	return l.inParts(english)
}

// inParts translates each of several messages that were chained.
func (l *Language) inParts(english string) string {
	if before, after, found := strings.Cut(english, "\n"); found {
		return l.Message(before) + "\n" + l.Message(strings.TrimSpace(after))
	}
	if before, after, found := strings.Cut(english, ". "); found {
		return l.Message(before+".") + " " + l.Message(after)
	}
	if clause, found := strings.CutSuffix(english, "."); found {
		return l.punctuate("%s.", clause)
	}
	if before, after, found := strings.Cut(english, ": "); found {
		return l.punctuate("%s: %s", before, after)
	}
	if before, after, found := strings.Cut(english, "; "); found {
		return l.punctuate("%s; %s", before, after)
	}
	return english
}

// punctuate translates some parts, and the punctuation that joins them. If no part is
// known, they may be a file's name, so the punctuation stays too.
func (l *Language) punctuate(format string, parts ...string) string {
	values, known := make([]any, len(parts)), false
	for i, part := range parts {
		values[i] = l.Message(part)
		known = known || values[i] != part
	}
	if !known {
		return fill(format, values)
	}
	return l.Text(format, values...)
}

func (l *Language) refill(p pattern, found []string) string {
	if noun, counts := strings.CutPrefix(p.entry.ID, "%d "); counts && p.entry.PluralID != "" {
		n, _ := strconv.Atoi(strings.ReplaceAll(found[0], ",", "")) // the pattern admits only digits
		return l.Counted(n, noun)
	}
	values := make([]any, len(found))
	for i, value := range found {
		// A quoted value or a single word is a name, and not a message of its own.
		if p.verbs[i] == "%w" || !strings.HasSuffix(p.verbs[i], "q") && strings.Contains(value, " ") {
			value = l.Message(value)
		}
		values[i] = value
	}
	return fill(p.entry.Get(), values)
}
