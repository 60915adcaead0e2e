package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport says which parts of the module each part may import, besides the
// leaves, which any may. A part takes in the packages below it that have no entry.
var mayImport = map[string]string{
	".":            "internal/cli",
	"internal/cli": "crawler ui store features seeds internal/seedsearch internal/collection internal/curate internal/search internal/export internal/status internal/neural internal/demo internal/metrics",

	"crawler":                  "crawler/internal/render crawler/internal/queue crawler/internal/gate crawler/internal/rank crawler/internal/record crawler/internal/trap crawler/internal/source crawler/internal/journal crawler/internal/cluster crawler/internal/visit crawler/internal/fetch crawler/internal/extract crawler/internal/warc store features internal/seedsearch internal/collection internal/curate",
	"crawler/internal/record":  "crawler/internal/queue crawler/internal/gate crawler/internal/rank crawler/internal/trap crawler/internal/source crawler/internal/visit crawler/internal/extract store internal/collection internal/curate",
	"crawler/internal/gate":    "crawler/internal/queue crawler/internal/trap crawler/internal/visit crawler/internal/extract crawler/internal/robots store",
	"crawler/internal/rank":    "crawler/internal/queue crawler/internal/trap store",
	"crawler/internal/queue":   "crawler/internal/visit crawler/internal/extract store",
	"crawler/internal/journal": "crawler/internal/visit crawler/internal/warc",
	"crawler/internal/cluster": "crawler/internal/visit crawler/internal/fetch crawler/internal/render features",
	"crawler/internal/visit":   "crawler/internal/fetch crawler/internal/extract crawler/internal/robots crawler/internal/source crawler/internal/render features",
	"crawler/internal/render":  "crawler/internal/extract",
	"crawler/internal/source":  "crawler/internal/extract store seeds",
	"crawler/internal/fetch":   "crawler/internal/coding",
	"crawler/internal/warc":    "crawler/internal/coding",
	"crawler/internal/coding":  "", "crawler/internal/extract": "", "crawler/internal/robots": "", "crawler/internal/trap": "",

	"ui":                  "store features seeds internal/seedsearch internal/collection internal/curate internal/search internal/export internal/status",
	"internal/export":     "store features internal/collection internal/search",
	"internal/collection": "store features internal/curate internal/search",
	"internal/search":     "store features internal/curate",
	"internal/curate":     "store features topic",
	"internal/status":     "store internal/collection",
	"internal/seedsearch": "seeds",
	"internal/metrics":    "crawler",
	"internal/neural":     "features internal/demo",
	"store":               "features",
	"topic":               "features",
	"internal/meaning":    "features",
	"features":            "", "seeds": "", "internal/demo": "",
}

var leaves = strings.Fields("internal/weburl internal/text internal/sheet internal/sitemap internal/similar internal/glossary internal/staging " +
	"internal/embedded internal/jpegfile internal/pngfile internal/furniture internal/estimate internal/meaning internal/reason internal/schema internal/background " +
	"internal/copies internal/grouping internal/quality internal/screen")

// soleImporter confines libraries to one part each.
var soleImporter = map[string]string{
	"github.com/gocolly/":         "crawler/internal/fetch",
	"github.com/chromedp/":        "crawler/internal/render",
	"github.com/nats-io/":         "crawler/internal/cluster",
	"github.com/mattn/go-sqlite3": "store",
	"database/sql":                "store",
	"github.com/spf13/":           "internal/cli",
	"github.com/yalue/":           "internal/neural",
}

func partOf(path string) string {
	path = strings.TrimPrefix(strings.TrimPrefix(path, "bowerbird"), "/")
	for part := path; part != ""; part = part[:max(strings.LastIndexByte(part, '/'), 0)] {
		if _, listed := mayImport[part]; listed {
			return part
		}
	}
	if path == "" {
		return "."
	}
	return path
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	own := func(path string) bool { return path == "bowerbird" || strings.HasPrefix(path, "bowerbird/") }
	checked := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if !own(paths[0]) {
			continue
		}
		checked++
		from := partOf(paths[0])
		allowed := slices.Concat(strings.Fields(mayImport[from]), leaves, []string{from})
		for _, path := range paths[1:] {
			if own(path) && !slices.Contains(allowed, partOf(path)) {
				t.Errorf("%s must not import %s", paths[0], path)
			}
			for library, importer := range soleImporter {
				if strings.HasPrefix(path, library) && from != importer {
					t.Errorf("%s imports %s, which is for %s alone", paths[0], path, importer)
				}
			}
		}
	}
	if checked < len(mayImport) {
		t.Errorf("only %d packages were listed", checked)
	}
}
