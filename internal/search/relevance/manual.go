package main

import (
	"bytes"
	"cmp"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"
)

// indexPage is the manual's back-of-book index. It is the answer key, so the
// crawl does not get to see it.
const indexPage = "gimp-help-index.html"

// furniture is the number of pages on which a picture no longer belongs to any.
const furniture = 5

// readManual makes a need of each index entry: its words are the entry, and its
// pictures those on the pages to which the manual's authors point.
func readManual(folder string) (corpus, error) {
	c := corpus{name: "gimp-" + filepath.Base(folder), site: manualSite(folder)}
	pictures, err := picturesByPage(folder)
	if err != nil {
		return c, err
	}
	index, err := readPage(filepath.Join(folder, indexPage))
	if err != nil {
		return c, err
	}
	relevant := map[string][]string{}
	for _, link := range index.Find("dt > a.indexterm").EachIter() {
		// An entry for a part of a page has a fragment, and so finds no pictures here.
		words := entryWords(link.Parent())
		relevant[words] = append(relevant[words], pictures[link.AttrOr("href", "")]...)
	}
	chinese := strings.HasPrefix(filepath.Base(folder), "zh") // Much of that manual is untranslated.
	for _, words := range slices.Sorted(maps.Keys(relevant)) {
		if len(relevant[words]) > 0 && chinese == strings.ContainsFunc(words, isHan) {
			c.needs = append(c.needs, need{words: words, relevant: relevant[words], examples: 1})
		}
	}
	return c, nil
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// entryWords returns an entry's words, after those of the entries that it is under.
func entryWords(entry *goquery.Selection) string {
	if entry.Length() == 0 {
		return ""
	}
	own := strings.TrimRight(entry.Contents().First().Text(), ",， \n")
	return strings.TrimSpace(entryWords(entry.Closest("dd").Prev()) + " " + own)
}

func picturesByPage(folder string) (map[string][]string, error) {
	pages, _ := filepath.Glob(filepath.Join(folder, "*.html"))
	pictures, uses := map[string][]string{}, map[string]int{}
	for _, page := range pages {
		document, err := readPage(page)
		if err != nil {
			return nil, err
		}
		files := document.Find("img").Map(func(_ int, img *goquery.Selection) string {
			return filepath.Join(folder, img.AttrOr("src", ""))
		})
		files = slices.Compact(slices.Sorted(slices.Values(files)))
		for _, file := range files {
			uses[file]++
		}
		pictures[filepath.Base(page)] = files
	}
	for page, files := range pictures {
		pictures[page] = slices.DeleteFunc(files, func(file string) bool {
			_, err := os.Stat(file)
			return err != nil || uses[file] >= furniture
		})
	}
	return pictures, nil
}

func readPage(file string) (*goquery.Document, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return goquery.NewDocumentFromReader(bytes.NewReader(data))
}

var otherHost = regexp.MustCompile(`(["'(])(https?:)?//`)

// manualSite serves a folder, with its links to other hosts made local and dead.
func manualSite(folder string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(path.Clean(r.URL.Path)[1:], "index.html")
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil || name == indexPage {
			http.NotFound(w, r)
			return
		}
		if path.Ext(name) == ".html" {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			data = otherHost.ReplaceAll(data, []byte("$1/elsewhere/"))
		}
		_, _ = w.Write(data) // The crawler hangs up on junk.
	})
}
