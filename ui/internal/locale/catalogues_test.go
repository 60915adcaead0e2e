package locale_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/leonelquinteros/gotext"
	"golang.org/x/net/html"
)

var extend = flag.Bool("extend", false, "add an empty entry to each catalogue for what it lacks")

func catalogues(t *testing.T) map[string]map[string]*gotext.Translation {
	all := map[string]map[string]*gotext.Translation{}
	for name, text := range filesIn(t, "ui/internal/locale/catalogues/*.po") {
		po := gotext.NewPo()
		po.Parse([]byte(text))
		entries := po.GetDomain().GetTranslations()
		delete(entries, "")
		all[path.Join("catalogues", path.Base(name))] = entries
	}
	if len(all) == 0 {
		t.Fatal("there is no catalogue")
	}
	return all
}

func TestCataloguesHaveEveryString(t *testing.T) {
	needed := wanted(t)
	for name, entries := range catalogues(t) {
		var blanks strings.Builder
		for _, english := range slices.Sorted(maps.Keys(needed)) {
			entry, listed := entries[english]
			if !listed {
				blanks.WriteString(blank(english, needed[english]))
			}
			if !listed || !entry.IsTranslated() {
				t.Errorf("%s lacks %q, of %s", name, english, needed[english])
			}
		}
		if *extend {
			appendTo(t, name, blanks.String())
		}
	}
}

func blank(english, source string) string {
	if source == countedNoun {
		return fmt.Sprintf("\nmsgid %q\nmsgid_plural %q\nmsgstr[0] \"\"\n", english, english+"s")
	}
	return fmt.Sprintf("\nmsgid %q\nmsgstr \"\"\n", english)
}

func appendTo(t *testing.T, name, more string) {
	text, err := os.ReadFile(name)
	if err == nil {
		err = os.WriteFile(name, append(text, more...), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestCataloguesHaveNothingStale(t *testing.T) {
	needed, literal := wanted(t), everyLiteral(t)
	for name, entries := range catalogues(t) {
		for english := range entries {
			if needed[english] == "" && !literal[english] {
				t.Errorf("%s has %q, which the program no longer says", name, english)
			}
		}
	}
}

func TestTranslationsKeepValuesAndTags(t *testing.T) {
	position, slot := regexp.MustCompile(`\[\d\]`), regexp.MustCompile(`%[.\d]*[a-z%]|<[^>]*>`)
	slots := func(text string) []string {
		return slices.Sorted(slices.Values(slot.FindAllString(position.ReplaceAllString(text, ""), -1)))
	}
	for name, entries := range catalogues(t) {
		for english, entry := range entries {
			for _, translation := range entry.Trs {
				if translation != "" && !slices.Equal(slots(translation), slots(english)) {
					t.Errorf("%s: %q has not the values and tags of %q", name, translation, english)
				}
			}
		}
	}
}

func TestTemplatesHaveNoBareEnglish(t *testing.T) {
	action := regexp.MustCompile(`(?s)\{\{.*?\}\}`)
	name := regexp.MustCompile(`Bowerbird|API|Parquet|WebDataset|\S+\.example\S*`)
	for file, text := range templates(t) {
		check := func(text string) {
			if strings.ContainsFunc(name.ReplaceAllString(text, ""), unicode.IsLetter) {
				t.Errorf("%s says %q without t", file, strings.TrimSpace(text))
			}
		}
		tokens := html.NewTokenizer(strings.NewReader(action.ReplaceAllString(text, "")))
		for isKey := false; tokens.Next() != html.ErrorToken; {
			tokens.NextIsNotRawText()
			token := tokens.Token()
			if token.Type == html.TextToken && !isKey {
				check(token.Data)
			}
			isKey = token.Type == html.StartTagToken && token.Data == "kbd"
			for _, a := range token.Attr {
				if slices.Contains([]string{"title", "alt", "placeholder", "aria-label", "data-done"}, a.Key) {
					check(a.Val)
				}
			}
		}
	}
}

func TestScriptsSayOnlyWhatThePageHolds(t *testing.T) {
	sentences := templates(t)["ui/templates/parts/sentences.html"]
	call, english := regexp.MustCompile(`\b(?:say|report)\("([^"]+)"`), regexp.MustCompile("[\"`][A-Z][a-z]+(?: [a-z$]|…).*")
	for file, text := range filesIn(t, "ui/static/js/*.js") {
		for _, id := range call.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(sentences, `id="`+id[1]+`"`) {
				t.Errorf("%s says %q, which sentences.html lacks", file, id[1])
			}
		}
		for line := range strings.Lines(text) {
			code, _, _ := strings.Cut(strings.Replace(line, " * ", "//", 1), "//")
			if found := english.FindString(code); found != "" && path.Base(file) != "dom.js" { // whose error is for a maintainer
				t.Errorf("%s says %s without say", file, found)
			}
		}
	}
}
