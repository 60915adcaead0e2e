package weburl

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestResolveGivesOneSpelling(t *testing.T) {
	base, err := NewBase("https://Example.org/a/b.html?x=1")
	if err != nil {
		t.Fatal(err)
	}
	for ref, want := range map[string]string{
		"c.jpg":                         "https://example.org/a/c.jpg",
		" ../p#top\n":                   "https://example.org/p",
		`..\img\c.jpg`:                  "https://example.org/img/c.jpg",
		"//CDN.example.org.:443":        "https://cdn.example.org/",
		"http://user:pw@example.org:80": "http://example.org/",
		"http://bücher.example/":        "http://xn--bcher-kva.example/",
		"/%7euser/%e4%b8%ad/文 x":        "https://example.org/~user/%E4%B8%AD/%E6%96%87%20x",
		"/a%2Fb/100%":                   "https://example.org/a%2Fb/100%25",
		"/p?utm_source=a&z=1&a=2&gclid": "https://example.org/p?z=1&a=2",
		"/p;jsessionid=AB12?PHPSESSID=": "https://example.org/p",
		"/p?sid=0123456789abcdef0123":   "https://example.org/p",
		"/p?sid=42":                     "https://example.org/p?sid=42",
		"/pub/?C=M;O=A":                 "https://example.org/pub/",
		"/p?replytocom=5":               "https://example.org/p",
		"?":                             "https://example.org/a/b.html",
	} {
		if got, err := base.Resolve(ref); got != want {
			t.Errorf("Resolve(%q) = %q, %v; want %q", ref, got, err, want)
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for raw, want := range map[string]error{
		"just words":          ErrNotURL,
		"http://":             ErrNotURL,
		"javascript:alert(1)": ErrScheme,
		"ftp://example.org/":  ErrScheme,
		"http://a/" + strings.Repeat("x", MaxLength): ErrTooLong,
	} {
		if _, err := Parse(raw); !errors.Is(err, want) {
			t.Errorf("Parse(%.30q) = %v; want %v", raw, err, want)
		}
	}
}

func TestKeyIgnoresOrderOfDifferentParameters(t *testing.T) {
	if Key("http://a/p?z=1&a=2") != Key("http://a/p?a=2&z=1") {
		t.Error("the order of different parameters changed the key")
	}
	if Key("http://a/p?a=1&a=2") == Key("http://a/p?a=2&a=1") {
		t.Error("the order of one parameter's values must count")
	}
}

func TestParts(t *testing.T) {
	const url = "https://example.org:8443/a/b.html?next=/c/d"
	got := []string{Origin(url), Host(url), Target(url), Path(url), Folder(url)}
	want := "https://example.org:8443 example.org:8443 /a/b.html?next=/c/d /a/b.html https://example.org:8443/a/"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestPattern(t *testing.T) {
	for url, want := range map[string]string{
		"http://a/cal?y=2031&m=4":    "a/cal?m&y",
		"http://a/events/2031/04/17": "a/events/#",
		"http://a/search/red-kite":   "a/search/*",
		"http://a/about/team":        "a/about/team",
		"http://a/p?8f3a":            "a/p?#",
	} {
		if got := Pattern(url); got != want {
			t.Errorf("Pattern(%q) = %q; want %q", url, got, want)
		}
	}
}

func TestLooping(t *testing.T) {
	for url, want := range map[string]bool{
		"http://a/news/news/news/news/":           true,
		"http://a/one/two/one/two/one/two/one/":   true,
		"http://a/p?s=1&s=1&s=1&s=1":              true,
		"http://a" + strings.Repeat("/x", 30):     true,
		"http://a/photos/photos/photos/2020/1/1/": false,
		"http://a/tiles/0/0/0/0/":                 false,
	} {
		if Looping(url) != want {
			t.Errorf("Looping(%q) = %v", url, !want)
		}
	}
}

func checkCanonicalIsFixed(t *testing.T, raw string) {
	t.Helper()
	once, err := Parse(raw)
	if err != nil {
		return
	}
	if twice, err := Parse(once); twice != once {
		t.Fatalf("%q gave %q, then %q, %v", raw, once, twice, err)
	}
	if Origin(once)+Target(once) != once || !strings.HasPrefix(Target(once), "/") {
		t.Fatalf("%q does not split into origin and target", once)
	}
}

func TestCanonicalFormIsAFixedPoint(t *testing.T) {
	pieces := []string{"/", "..", ".", "%2e", "%", "%41", "%2f", "?", "&", "=", "#", " ", "é", "a", "'", "|", "\\", "utm_x", ";"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		raw := "http://example.org/"
		for range random.IntN(10) {
			raw += pieces[random.IntN(len(pieces))]
		}
		checkCanonicalIsFixed(t, raw)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("http://Example.org:80/a/../%7eb?utm_source=x&q=%zz#f")
	f.Fuzz(checkCanonicalIsFixed)
}

func TestPlainReferencesResolveAsTheParserWould(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"/", "/", "a", "B7", ".", "..", "-", "~", "x.jpg", "?q", "#f", ":", "%41", "https://example.org"}
	plain := 0
	for _, url := range []string{"https://example.org", "https://Example.org/a%7e/b;jsessionid=1/c?x=/y", "ftp://example.org/a/"} {
		base, err := NewBase(url)
		if err != nil {
			t.Fatal(err)
		}
		for range 3000 {
			var ref string
			for range 1 + random.IntN(4) {
				ref += pieces[random.IntN(len(pieces))]
			}
			if got, ok := base.resolvePlain(ref); ok {
				plain++
				if want, err := canonical(ref, base.url.Parse); got != want {
					t.Fatalf("%q on %q = %q; the parser says %q, %v", ref, url, got, want, err)
				}
			}
		}
	}
	if plain < 500 {
		t.Errorf("only %d references were plain", plain)
	}
}
