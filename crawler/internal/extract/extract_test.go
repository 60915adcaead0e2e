package extract

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const (
	site    = "http://example.org/"
	pageURL = site + "index.html"
)

func parse(t testing.TB, markup string, wrappers ...Wrapper) Page {
	t.Helper()
	page, err := Parse([]byte(markup), pageURL, "text/html", Options{Wrappers: wrappers, Agent: "bowerbird"})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func check[T any](t *testing.T, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// A listCase wants one string for each image or link, in document order.
type listCase struct {
	name, markup string
	want         []string
}

func checkImages(t *testing.T, field func(Image) string, cases []listCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { check(t, each(parse(t, c.markup).Images, field), c.want) })
	}
}

func each[T any](items []T, field func(T) string) []string {
	var values []string
	for _, item := range items {
		values = append(values, strings.TrimPrefix(field(item), site))
	}
	return values
}

// numbered repeats a format, whose verb receives 0, 1, 2 and so on.
func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func TestParse(t *testing.T) {
	page := parse(t, `<!doctype html><title> Owls of
		the north </title><meta name=KEYWORDS content="owl, bird"><meta name=description content="Field notes">
		<figure><a href=big.jpg title="Full frame"><img src=small.jpg alt="Snowy owl" width=200 height=150px></a>
		<figcaption>On a fence</figcaption></figure>
		<p><a href=/hawk><img src=hawk.jpg></a> <a href=/hawk>Hawk owl</a>`)
	check(t, page, Page{
		Title: "Owls of the north",
		Meta:  "owl, bird Field notes",
		Links: []Link{{URL: site + "hawk", Text: "Hawk owl", Thumbnail: site + "hawk.jpg"}},
		Images: []Image{
			{URL: site + "big.jpg", Tag: "link", Caption: "On a fence", Alt: "Snowy owl", Anchor: "Full frame"},
			{
				URL: site + "small.jpg", Tag: "img", Link: site + "big.jpg", Uses: 1, Width: 200, Height: 150,
				Caption: "On a fence", Alt: "Snowy owl", Anchor: "Full frame",
			},
			{URL: site + "hawk.jpg", Tag: "img", Link: site + "hawk", Uses: 1, Anchor: "Hawk owl"},
		},
	}, cmpopts.IgnoreFields(Link{}, "Section"))
}

func TestParseRefusesBadPageURL(t *testing.T) {
	if _, err := Parse(nil, "ftp://example.org/", "", Options{}); err == nil {
		t.Error("got no error")
	}
}

func TestTitle(t *testing.T) {
	for markup, want := range map[string]string{
		"<title>Untitled Document</title>":             "",
		"<title>New Page 1</title>":                    "",
		"<title>无标题文档</title>":                         "",
		"<title>Untitled, oil on canvas</title>":       "Untitled, oil on canvas",
		"<svg><title>Icon</title></svg><title>Owls":    "Owls",
		"<title>Owls &amp; hawks</title><title>Second": "Owls & hawks",
	} {
		check(t, parse(t, markup).Title, want)
	}
}

func TestMetaFallsBackOnSharedDescription(t *testing.T) {
	const shared = `<meta property=og:description content="Shared">`
	check(t, parse(t, shared).Meta, "Shared")
	check(t, parse(t, shared+`<meta name=description content=Own>`).Meta, "Own")
}

func TestCharsets(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for _, c := range []struct{ name, contentType, body, want string }{
		{"header", "text/html; charset=koi8-r", "<title>\xd3\xcf\xd7\xc1", "сова"},
		{"header over meta", "text/html; charset=latin1", "<meta charset=gbk><title>\xe9t\xe9", "été"},
		{"meta", "text/html", "<meta charset=gb2312><title>\xd0\xdc\xc3\xa8", "熊猫"},
		{"late meta", "text/html", padding + "<meta charset=gb2312><title>\xd0\xdc\xc3\xa8", "熊猫"},
		{"byte order mark", "text/html; charset=latin1", "\xff\xfe<\x00t\x00i\x00t\x00l\x00e\x00>\x00\xe9\x00", "é"},
		{"undeclared UTF-8", "", padding + "<title>été", "été"},
		{"undeclared Latin-1", "", padding + "<title>\xe9t\xe9", "été"},
		{"broken UTF-8", "text/html; charset=utf-8", "<title>o\xffwl", "owl"},
	} {
		t.Run(c.name, func(t *testing.T) {
			page, err := Parse([]byte(c.body), pageURL, c.contentType, Options{})
			check(t, err, nil)
			check(t, page.Title, c.want)
		})
	}
}

const menu = `<a href=/1>Home</a> <a href=/2>News</a> <a href=/3>Shop</a> <a href=/4>About</a>`

func TestLimits(t *testing.T) {
	type size struct {
		Links, Images int
		Truncated     bool
	}
	for _, c := range []struct {
		name, markup string
		want         size
	}{
		{"at the limits", numbered("<a href=%d></a>", maxLinks) + numbered("<img src=%d.jpg>", maxImages), size{maxLinks, maxImages, false}},
		{"links", numbered("<a href=%d></a>", maxLinks+1) + "<img src=a.jpg>", size{maxLinks, 1, true}},
		{"images", numbered("<img src=%d.jpg>", maxImages+1) + "<a href=a>", size{1, maxImages, true}},
		{"references", numbered("<a href=x:%d"+strings.Repeat("x", 1000)+">", maxURLBytes/1000), size{0, 0, true}},
		{"attributes", "<img src=a.jpg>" + strings.Repeat("<br a b c d>", maxAttributes/4) + "<img src=b.jpg>", size{0, 1, true}},
		{"nodes", "<img src=a.jpg>" + strings.Repeat("<br>", maxNodes) + "<img src=b.jpg>", size{0, 1, true}},
		{"depth loses nothing", numbered("<div><a href=%[1]d><img src=%[1]d.jpg></a>", 1000), size{1000, 1000, false}},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := parse(t, c.markup)
			check(t, size{len(page.Links), len(page.Images), page.Truncated}, c.want)
		})
	}
}
