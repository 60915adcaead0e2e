package extract

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestWrapperOverridesPatterns(t *testing.T) {
	const markup = `<div class=item><figure class=main>` + imgA + `<figcaption>Buy now</figcaption></figure>
		<p>` + imgB + `Seller</p><h3>Fox</h3><i>Ana</i></div><div class=item><p class=main>` + imgC + `Owl</div>`
	page := parse(t, markup, Wrapper{Site: "example.org", Item: ".item", Image: ".main", Caption: "h3, i"})
	check(t, each(page.Images, caption), list("Fox Ana", "", ""))
	check(t, each(page.Images, func(i Image) string { return i.Nearby }), list("", "Seller", "Owl"))
}

func TestWrapperOverridesPatternsForTheFullSizePicture(t *testing.T) {
	page := parse(t, "<figure><a href=big.jpg>"+imgA+"</a><b>Fox</b><figcaption>Buy now",
		Wrapper{Site: "example.org", Item: "figure", Image: "img", Caption: "b"})
	check(t, each(page.Images, caption), list("Fox", "Fox"))
}

func TestFirstWrapperWins(t *testing.T) {
	page := parse(t, "<p>"+imgA+"<b>Fox</b><i>Owl</i>",
		Wrapper{Site: "example.com", Item: "p", Caption: "p"},
		Wrapper{Site: "example.org", Item: "p", Caption: "b"},
		Wrapper{Site: "example.org", Item: "p", Caption: "i"})
	check(t, each(page.Images, caption), list("Fox"))
}

func TestParseRefusesBadWrapper(t *testing.T) {
	bad := Wrapper{Site: "example.org", Item: "p[", Caption: "b"}
	if _, err := Parse(nil, pageURL, "", Options{Wrappers: []Wrapper{bad}}); err == nil {
		t.Error("got no error")
	}
}

func TestWrapperCovers(t *testing.T) {
	const url = "https://www.example.org:8443/gallery/1"
	for site, want := range map[string]bool{
		"example.org": true, "www.example.org:8443": true, "example.org/gallery": true,
		"ample.org": false, "example.org:80": false, "example.org/shop": false,
	} {
		if got := (Wrapper{Site: site}).covers(url); got != want {
			t.Errorf("%q covers = %v", site, got)
		}
	}
}

const wrappersFile = `# Two sites
site: example.org
item: #photos li:not(.ad)  # one photo
caption: h3, p[lang=en]

  SITE = "https://Bücher.example/shop/"
  Item = .book
  Image = 'img.cover'
  Caption = div #title
`

func TestParseWrappers(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(wrappersFile)
	check(t, err, nil)
	for name, file := range map[string]string{
		"plain":        wrappersFile,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(wrappersFile, "\n", "\r\n"),
		"UTF-16":       utf16,
	} {
		t.Run(name, func(t *testing.T) {
			got, err := ParseWrappers([]byte(file))
			check(t, err, nil)
			check(t, got, []Wrapper{
				{Site: "example.org", Item: "#photos li:not(.ad)", Caption: "h3, p[lang=en]"},
				{Site: "xn--bcher-kva.example/shop", Item: ".book", Image: "img.cover", Caption: "div #title"},
			})
		})
	}
}

func TestParseWrappersReportsEveryBadLine(t *testing.T) {
	_, err := ParseWrappers([]byte("item: p\nsite: a.org, b.org\nitem: p[\nitem: p\nimage:\ntitle: h1\nhello\ncaption: .caf\xe9"))
	if err == nil {
		t.Fatal("got no error")
	}
	for _, want := range []string{
		`line 1: item needs a "site:" line`,
		`line 2: site "a.org, b.org" is not one host`,
		`line 3: item "p[" is not a CSS selector`,
		`line 4: second item for the site on line 2`,
		`line 5: image needs a CSS selector`,
		`line 6: unknown setting "title"`,
		`line 7: "hello" is not a setting`,
		`line 8: not UTF-8`,
		`line 2: this site has no "caption:" line`,
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
}
