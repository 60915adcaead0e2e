package seedsearch_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bowerbird/internal/seedsearch"
)

// A mock answers in place of the network, and never waits.
type mock struct {
	answer func(path string, query url.Values) seedsearch.Answer
	asked  []url.Values
	pauses []time.Duration
}

const mockOrigin = "http://127.0.0.1:1"

func (m *mock) search(t *testing.T, path string, limit int, queries ...string) (seedsearch.Report, error) {
	get := func(_ context.Context, address string, pause time.Duration) (seedsearch.Answer, error) {
		u, err := url.Parse(address)
		must(t, err)
		m.asked, m.pauses = append(m.asked, u.Query()), append(m.pauses, pause)
		a := m.answer(u.Path, u.Query())
		a.URL, a.Status = address, cmp.Or(a.Status, http.StatusOK)
		return a, nil
	}
	return seedsearch.Search(t.Context(), get, seedsearch.Request{Address: mockOrigin + path, Queries: queries, Limit: limit})
}

func body(format string, args ...any) seedsearch.Answer {
	return seedsearch.Answer{Body: fmt.Appendf(nil, format, args...)}
}

// likeCommons answers as Wikimedia's wikis do, and leaves the searches of files' text to a function.
func likeCommons(files func(url.Values) seedsearch.Answer) *mock {
	return &mock{answer: func(path string, query url.Values) seedsearch.Answer {
		switch {
		case path != "/w/api.php":
			return seedsearch.Answer{Status: http.StatusNotFound}
		case query.Has("meta"):
			return body(`{"query": {"general": {"generator": "MediaWiki 1.45"}, "extensions": [{"name": "CommonsMetadata"}], "rightsinfo": {"text": "For text"}}}`)
		case query.Get("gsrwhat") == "title":
			return body(`{"error": {"code": "search-title-disabled", "info": "title search is disabled"}}`)
		case query.Has("generator"):
			return files(query)
		}
		return body(`{"batchcomplete": true}`)
	}}
}

func file(name string, index int, metadata string) string {
	return fmt.Sprintf(`{"title": "File:%[1]s.jpg", "index": %[2]d, "imageinfo": [{"url": "/%[1]s.jpg", "descriptionurl": "/wiki/File:%[1]s.jpg",
		"mime": "image/jpeg", "size": 9000, "extmetadata": %[3]s}]}`, name, index, metadata)
}

func titles(report seedsearch.Report) string {
	var all []string
	for _, r := range report.Results {
		all = append(all, r.Title)
	}
	return strings.Join(all, " ")
}

func TestCreditsFromCommonsMetadata(t *testing.T) {
	m := likeCommons(func(url.Values) seedsearch.Answer {
		return body(`{"batchcomplete": true, "query": {"pages": [%s, %s, %s, %s, %s, {"title": "File:Gone.jpg"}]}}`, file("Bare", 2, "[]"),
			file("Heron", 1, `{"ImageDescription": {"value": "<p>A <i>grey</i> heron</p><p>&lt;b&gt;\u001b[2J<script>x</script></p>"}, "Copyright": {"value": 2019},
				"Artist": {"value": "<a href='x'>Ines</a><span style=\"display: none;\">Ines</span>"}, "LicenseShortName": {"value": "CC BY-SA 4.0"}}`),
			strings.Replace(file("Huge", 3, "{}"), "9000", "90000000", 1), strings.Replace(file("Film", 4, "{}"), "image/jpeg", "video/webm", 1),
			strings.Replace(file("Local", 5, "{}"), `"/Local.jpg"`, `"file:///etc/passwd"`, 1))
	})
	report, err := m.search(t, "/", 10, "heron")
	must(t, err)
	want := []seedsearch.Result{
		{Kind: "picture", URL: mockOrigin + "/Heron.jpg", Page: mockOrigin + "/wiki/File:Heron.jpg", Title: "Heron",
			Caption: "A grey heron <b> [2J", Author: "Ines", License: "CC BY-SA 4.0"},
		{Kind: "picture", URL: mockOrigin + "/Bare.jpg", Page: mockOrigin + "/wiki/File:Bare.jpg", Title: "Bare"},
	}
	if !slices.Equal(report.Results, want) || report.More || len(report.Notices) != 1 || !strings.HasSuffix(report.Notices[0], ": 2.") {
		t.Errorf("got %+v", report)
	}
	for _, query := range m.asked[1:] {
		if query.Get("maxlag") != "5" || query.Has("rvprop") {
			t.Errorf("asked %v", query)
		}
	}
}

func TestABatchInSeveralAnswers(t *testing.T) {
	report, err := likeCommons(func(query url.Values) seedsearch.Answer {
		switch query.Get("iicontinue") + "/" + query.Get("gsroffset") {
		case "/":
			return body(`{"continue": {"iicontinue": "A", "continue": "||"}, "query": {"pages": [{"title": "File:A.jpg", "index": 1}, %s]}}`, file("B", 2, "{}"))
		case "A/":
			return body(`{"batchcomplete": true, "continue": {"gsroffset": 2, "continue": "gsroffset||"}, "query": {"pages": [%s]}}`, file("A", 1, "{}"))
		case "/2":
			return body(`{"batchcomplete": true, "query": {"pages": [%s]}}`, file("C", 3, "{}"))
		}
		return seedsearch.Answer{Status: http.StatusBadRequest}
	}).search(t, "/w/api.php", 10, "x")
	if err != nil || titles(report) != "A B C" || len(report.Notices) > 0 {
		t.Errorf("got %+v, %v", report, err)
	}
}

// endless answers every search with one file, and says that there are more.
func endless(name func(query string, offset int) string) *mock {
	return likeCommons(func(query url.Values) seedsearch.Answer {
		offset, _ := strconv.Atoi(query.Get("gsroffset"))
		return body(`{"batchcomplete": true, "continue": {"gsroffset": %d}, "query": {"pages": [%s]}}`, offset+1, file(name(query.Get("gsrsearch"), offset), 1, "{}"))
	})
}

func TestQueriesShareTheLimit(t *testing.T) {
	report, err := endless(func(query string, offset int) string { return query + strconv.Itoa(offset) }).search(t, "/w/api.php", 5, "a", "b")
	if err != nil || titles(report) != "a0 b0 a1 b1 a2" || !report.More {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAWikiThatRepeatsItselfIsLeft(t *testing.T) {
	m := endless(func(string, int) string { return "Same" })
	report, err := m.search(t, "/w/api.php", 100, "a")
	if err != nil || titles(report) != "Same" || len(m.asked) != 50 {
		t.Errorf("got %+v, %v after %d requests", report, err, len(m.asked))
	}
}

func TestALateFaultKeepsTheResults(t *testing.T) {
	report, err := likeCommons(func(query url.Values) seedsearch.Answer {
		if query.Has("gsroffset") {
			return body(`{"error": {"code": "search-backend-error", "info": "Too\nbusy."}}`)
		}
		return body(`{"batchcomplete": true, "continue": {"gsroffset": 1}, "query": {"pages": [%s]}}`, file("A", 1, "{}"))
	}).search(t, "/w/api.php", 10, "x")
	if err != nil || titles(report) != "A" || !strings.Contains(fmt.Sprint(report.Notices), "Too busy (search-backend-error)") {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestPausesForABusySource(t *testing.T) {
	for want, answer := range map[string]seedsearch.Answer{
		"[0s 5s 5s 5s]":    body(`{"error": {"code": "maxlag"}}`),
		"[0s 1s 2s 4s]":    {Status: http.StatusServiceUnavailable},
		"[0s 30s 30s 30s]": {Status: http.StatusTooManyRequests, RetryAfter: 30 * time.Second},
		"[0s]":             {Status: http.StatusTooManyRequests, RetryAfter: time.Hour},
	} {
		m := &mock{answer: func(string, url.Values) seedsearch.Answer { return answer }}
		_, err := m.search(t, "/w/api.php", 10, "x")
		if fmt.Sprint(m.pauses) != want || !strings.Contains(fmt.Sprint(err), "is busy") {
			t.Errorf("paused for %v, want %s; then %v", m.pauses, want, err)
		}
	}
}

const searxFront = `<meta name="generator" content="searxng/2026.2.6">`

func TestFaultsSayWhatToDo(t *testing.T) {
	const wikiFront = `<link rel="EditURI" href="//127.0.0.1:1/x/api.php?action=rsd">`
	forbidden, missing := seedsearch.Answer{Status: http.StatusForbidden}, seedsearch.Answer{Status: http.StatusNotFound}
	for _, c := range []struct {
		front  string
		others seedsearch.Answer
		want   string
	}{
		{searxFront, forbidden, "has its JSON format switched off: add json to search.formats"},
		{searxFront, body("<html>"), "did not answer with results in JSON"},
		{"<html>", forbidden, "If it is a SearXNG instance, its JSON format is switched off"},
		{`<link rel="EditURI" href="/xmlrpc.php?rsd">`, missing, "neither a MediaWiki nor a SearXNG"},
		{"<html>", body(`{"error": "none"}`), "neither a MediaWiki nor a SearXNG"},
		{wikiFront, missing, "no MediaWiki API answers at " + mockOrigin + "/x/api.php"},
		{wikiFront, body(`{"error": {"code": "readapidenied"}}`), "--header '127.0.0.1:1=Cookie"},
		{wikiFront, seedsearch.Answer{Status: http.StatusFound, Header: http.Header{"Location": {"/again"}}}, "redirect"},
	} {
		m := &mock{answer: func(path string, _ url.Values) seedsearch.Answer {
			if path == "/" {
				return body("%s", c.front)
			}
			return c.others
		}}
		if _, err := m.search(t, "/", 10, "x"); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestSearXNGInAFolderThatDoesNotNameItself(t *testing.T) {
	m := &mock{answer: func(path string, query url.Values) seedsearch.Answer {
		switch {
		case path != "/searx/search":
			return seedsearch.Answer{Status: http.StatusNotFound}
		case query.Get("categories") == "general": // it repeats its only page
			return body(`{"results": [{"url": "/a", "title": "Page", "img_src": "/logo.png", "author": null}, {"url": "magnet:?xt=1", "title": "Torrent"}],
				"unresponsive_engines": [["bing", "timeout"]]}`)
		case query.Get("pageno") == "1":
			return body(`{"results": [%s {}]}`, strings.Repeat(`{"url": "/b", "title": "First", "img_src": "//127.0.0.1:2/1.jpg", "template": "images.html"},`, 2))
		case query.Get("pageno") == "2":
			return body(`{"results": [{"url": "/c", "title": "Second", "img_src": "/2.jpg", "category": "images", "author": ["a list"]}]}`)
		}
		return body(`{"results": []}`)
	}}
	report, err := m.search(t, "/searx/", 50, "heron")
	must(t, err)
	want := []seedsearch.Result{
		{Kind: "page", URL: mockOrigin + "/a", Title: "Page"},
		{Kind: "picture", URL: "http://127.0.0.1:2/1.jpg", Page: mockOrigin + "/b", Title: "First"},
		{Kind: "picture", URL: mockOrigin + "/2.jpg", Page: mockOrigin + "/c", Title: "Second"},
	}
	if !slices.Equal(report.Results, want) || report.More || !strings.Contains(fmt.Sprint(report.Notices), `"bing" did not answer: timeout`) {
		t.Errorf("got %+v", report)
	}
}

func TestTheWordCategoryIsSearchedForLikeAnyOther(t *testing.T) {
	m := likeCommons(func(query url.Values) seedsearch.Answer {
		return body(`{"batchcomplete": true, "query": {"pages": [%s]}}`, file(query.Get("gsrsearch"), 1, "{}"))
	})
	if report, err := m.search(t, "/w/api.php", 10, "category"); err != nil || titles(report) != "category" {
		t.Errorf("got %+v, %v", report, err)
	}
}
