package extract

import (
	"strings"
	"testing"
)

func TestNeedsScript(t *testing.T) {
	const script = "<script src=app.js></script>"
	for markup, want := range map[string]bool{
		script + `<div id=root></div>`:                           true,
		script + `<img src=logo.png><div id=app></div>`:          true,
		script + `Loading… <img src=pixel.gif width=1 height=1>`: true,
		script + `<noscript>Enable JavaScript</noscript>` + menu: true,
		script + menu:                  false,
		script + `<img src=photo.jpg>`: false,
		script + strings.Repeat("<p>Plain prose, and plenty of it.", 20): false,
		`<script type=application/ld+json>{}</script><div id=app></div>`: false,
	} {
		if got := parse(t, markup).NeedsScript; got != want {
			t.Errorf("NeedsScript = %v for %s", got, markup)
		}
	}
}

func TestScripting(t *testing.T) {
	article := "<p>" + strings.Repeat("A walk by the sea. ", 30) + `</p><img src=a.jpg>`
	const script = `<script src=a.js></script>`
	for markup, want := range map[string]Scripting{
		`<div id=root></div>` + script:                                             Shell,
		article + `<button>Load more</button>`:                                     NoScripts,
		article + script:                                                           Plain,
		article + script + `<button>Show 20 more</button>`:                         MayGrow,
		article + script + `<a href="/page/2">Load more</a>`:                       Plain,
		article + script + `<div class="photo-gallery">Loading…</div>`:             MayGrow,
		article + script + `<div class="gallery"><img src=b.jpg></div>`:            Plain,
		article + script + `<main id=content></main>`:                              MayGrow,
		article + script + `<photo-wall></photo-wall>`:                             MayGrow,
		article + script + `<img src=b.jpg><img src=c.jpg><div id=comments></div>`: Plain,
		article + script + `<a href="#">Weitere Bilder …</a>`:                      MayGrow,
		article + `<script src="infinite-scroll.min.js"></script>`:                 MayGrow,
		article + script + `<p hx-get="/more" hx-trigger=revealed>`:                MayGrow,
		article + script + `<ul class="infinite-scroll"><li>One</ul>`:              MayGrow,
	} {
		if got := parseForRendering(t, markup).Scripting; got != want {
			t.Errorf("%s: %d; want %d", strings.TrimPrefix(markup, article), got, want)
		}
	}
}
