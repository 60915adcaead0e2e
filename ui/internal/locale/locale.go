// Package locale puts the console's English into a reader's language. Each file
// in catalogues/ is one language, in gettext's PO format.
package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/leonelquinteros/gotext"
	"golang.org/x/text/language"

	"bowerbird/internal/glossary"
)

//go:embed catalogues/*.po
var catalogues embed.FS

// cookie holds the language that a reader has switched to. The pages' script sets it.
const cookie = "bowerbird_language"

// A Language is English, or a catalogue of translations from it.
type Language struct {
	Tag       string // such as zh-Hans
	catalogue *gotext.Po
	entries   map[string]*gotext.Translation
	patterns  []pattern
}

// All returns the languages, English first.
var All = sync.OnceValue(func() []*Language {
	all := []*Language{newLanguage("en", nil)}
	files, _ := fs.Glob(catalogues, "catalogues/*.po") // embedded files cannot fail
	for _, file := range files {
		text, _ := catalogues.ReadFile(file)
		all = append(all, newLanguage(strings.TrimSuffix(path.Base(file), ".po"), text))
	}
	return all
})

func newLanguage(tag string, catalogue []byte) *Language {
	l := &Language{Tag: tag, catalogue: gotext.NewPo()}
	l.catalogue.Parse(catalogue)
	l.entries = l.catalogue.GetDomain().GetTranslations()
	delete(l.entries, "") // the header
	l.patterns = patternsOf(l.entries)
	return l
}

var matcher = sync.OnceValue(func() language.Matcher {
	var tags []language.Tag
	for _, l := range All() {
		tags = append(tags, language.Make(l.Tag))
	}
	return language.NewMatcher(tags)
})

// Of returns the language that the reader has switched to, or else the browser's.
func Of(r *http.Request) *Language {
	var chosen string
	if c, err := r.Cookie(cookie); err == nil {
		chosen = c.Value
	}
	_, best := language.MatchStrings(matcher(), chosen, r.Header.Get("Accept-Language"))
	return All()[best]
}

// Name returns what the language calls itself.
func (l *Language) Name() string { return l.Text("English") }

// Text translates a text, and puts values in the place of its verbs.
func (l *Language) Text(english string, values ...any) string {
	if entry, known := l.entries[english]; known {
		english = entry.Get()
	}
	return fill(english, values)
}

// Counted translates "1 page" or "1,200 pages".
func (l *Language) Counted(n int, noun string) string {
	return fill(l.catalogue.GetN("%d "+noun, "%d "+noun+"s", n), []any{glossary.Count(n)})
}

// verb matches one of package fmt's, such as %s, %[2]d or %.100q.
var verb = regexp.MustCompile(`%%|%(\[\d\])?(?:\.\d+)?[a-z]`)

// fill takes every verb for %v, since the values have been formatted already.
func fill(format string, values []any) string {
	if len(values) == 0 {
		return format
	}
	return fmt.Sprintf(verb.ReplaceAllStringFunc(format, func(v string) string {
		if v == "%%" {
			return v
		}
		return verb.ReplaceAllString(v, "%${1}v")
	}), values...)
}
