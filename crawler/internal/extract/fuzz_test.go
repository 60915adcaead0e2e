package extract

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"bowerbird/internal/weburl"
)

// fragments combine into tag soup that reaches every pattern.
var fragments = []string{
	"<div>", "</div>", "<p>", "<ul>", "<li>", "</ul>", "<h2>", "</h2>", "<hr>", "<b>", "</b>", "<footer>",
	"<table>", "<tr>", "<td>", "<td colspan=2>", "</td>", "</table>", "<figure>", "<figcaption>", "</figure>",
	"<a href=p>", "<a href=q#1 title=Owl>", "<a href=a.jpg>", "<a rel=license href=by>", "</a>",
	"<noscript>", "</noscript>", "<svg>", "</svg>", "<source srcset='d.jpg 2x'>", "<img data-src=x/a.jpg>",
	"<img src=dot.gif width=1>", "<i style='background:url(e.jpg)' data-caption='<p>Elk'>", imgA, imgB, imgC,
	jsonLD(`{"image": {"url": "b.jpg", "caption": "Fox\u0000", "author": "Ana"}}`),
	"fox", " owl\n", " | ", "\x00\xff", strings.Repeat("熊猫", 120), strings.Repeat("long words ", 60),
}

func soup(random *rand.Rand) string {
	var out strings.Builder
	for range random.IntN(60) {
		out.WriteString(fragments[random.IntN(len(fragments))])
	}
	return out.String()
}

func FuzzParse(f *testing.F) {
	f.Add(strings.Join(fragments, ""))
	f.Fuzz(checkInvariants)
}

func TestInvariantsHoldForTagSoup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		checkInvariants(t, "<meta charset=utf-8>"+soup(random))
	}
}

func TestNoSoupHidesALaterImage(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		markup := soup(random) + "<img src=last.jpg data-src=last.jpg alt=Last>"
		if !slices.ContainsFunc(parse(t, markup).Images, func(i Image) bool { return i.Alt == "Last" }) {
			t.Fatalf("lost the last image of %q", markup)
		}
	}
}

func checkInvariants(t *testing.T, markup string) {
	page := parse(t, markup, Wrapper{Site: "example.org", Item: "li", Caption: "b"})
	texts := []string{page.Title, page.Meta}
	images, links := map[string]bool{}, map[string]bool{pageURL: true}
	for _, i := range page.Images {
		checkNewURL(t, i.URL, images)
		texts = append(texts, i.Caption, i.Alt, i.Anchor, i.Cell, i.Nearby, i.Author)
	}
	for _, l := range page.Links {
		checkNewURL(t, l.URL, links)
		if LooksLikeImage(l.URL) || l.Thumbnail != "" && !images[weburl.Key(l.Thumbnail)] {
			t.Fatalf("bad link %+v from %q", l, markup)
		}
		texts = append(texts, l.Text)
	}
	for _, text := range texts {
		collapsed := text == strings.Join(strings.Fields(text), " ")
		if !collapsed || len(text) > maxText || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			t.Fatalf("bad text %q from %q", text, markup)
		}
	}
}

func checkNewURL(t *testing.T, url string, seen map[string]bool) {
	t.Helper()
	if canonical, err := weburl.Parse(url); err != nil || canonical != url || seen[weburl.Key(url)] {
		t.Fatalf("%q is repeated or not canonical", url)
	}
	seen[weburl.Key(url)] = true
}

// Written out again, the candidates of any srcset read the same.
func FuzzSrcset(f *testing.F) {
	f.Add("a,b 1.5x, c (d, e) 2x,f 90w 60h")
	f.Fuzz(func(t *testing.T, srcset string) {
		candidates := parseSrcset(srcset)
		var written strings.Builder
		for _, c := range candidates {
			if c.width > 0 {
				fmt.Fprintf(&written, "%s %dw,", c.ref, c.width)
			} else {
				fmt.Fprintf(&written, "%s %gx,", c.ref, c.density)
			}
		}
		if again := parseSrcset(written.String()); !slices.Equal(again, candidates) {
			t.Errorf("%q gave %v, then %v", srcset, candidates, again)
		}
	})
}

// A wrapper that the file's reader accepts is one that Parse accepts.
func FuzzWrappers(f *testing.F) {
	f.Add([]byte(wrappersFile))
	f.Fuzz(func(t *testing.T, file []byte) {
		wrappers, err := ParseWrappers(file)
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("error without a line number: %v", err)
		}
		for _, w := range wrappers {
			w.Site = "example.org"
			parse(t, "<p>"+imgA+"Fox", w)
		}
	})
}

// No header takes back what another has forbidden.
func FuzzDirectives(f *testing.F) {
	f.Add("otherbot: all, max-snippet: 20")
	f.Fuzz(func(t *testing.T, value string) {
		check(t, HeaderDirectives(list("none", value, "noai"), "bowerbird"), Directives{true, true, true})
	})
}
