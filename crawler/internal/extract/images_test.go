package extract

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
)

func imageURL(i Image) string { return i.URL }

func list(values ...string) []string { return values }

func jsonLD(data string) string { return `<script type="application/ld+json">` + data + `</script>` }

func TestImgSources(t *testing.T) {
	checkImages(t, imageURL, []listCase{
		{"old style", `<CENTER><IMG SRC=A.JPG BORDER=0>`, list("A.JPG")},
		{"query", `<img src=" get?id=7&amp;s=2 ">`, list("get?id=7&s=2")},
		{"reordered query", `<img src="i?a=1&b=2"><img src="i?b=2&a=1">`, list("i?a=1&b=2")},
		{"base", `<img src=a.jpg><base href=x/><base href=y/>`, list("x/a.jpg")},
		{"unusable base", `<base href="about:blank"><img src=a.jpg>`, list("a.jpg")},
		{"lazy flag", `<img src=a.jpg data-lazy=true data-image='{"a":"b.c"}'>`, list("a.jpg")},
		{"lazy template", `<img src=a.jpg data-src="/{width}/a.jpg">`, list("a.jpg")},
		{"lazy srcset", `<img src=p.gif data-src=s.jpg data-srcset="s.jpg 1x, l.jpg 2x">`, list("l.jpg")},
		{"original", `<img src=s.jpg srcset="m.jpg 600w" data-orig-file=l.jpg>`, list("l.jpg")},
		{"unreadable original", `<img src=s.jpg data-orig-file=l.tif><img src=t.jpg data-large=1.5>`, list("s.jpg", "t.jpg")},
		{"unknown loader", `<img src=blank.png data-thumb-src=t.jpg data-xy-src=a.jpg><img xy-lazy-srcset="s.jpg 1x, l.jpg 2x">`, list("a.jpg", "l.jpg")},
		{"no placeholder", `<img src=a.jpg data-url=/post/ data-xy-src=b.jpg>`, list("a.jpg")},
		{"lazy src in srcset", `<img data-src=s.jpg srcset="s.jpg 300w, l.jpg 900w">`, list("l.jpg")},
		{"src beyond srcset", `<img src=l.jpg width=1600 srcset="s.jpg 300w, m.jpg 900w">`, list("l.jpg")},
		{"template with widths", `<img src=s.jpg data-src="a_{width}x.jpg" data-widths="[180, 900, 360]">`, list("a_900x.jpg")},
		{"embedded", `<object data=a.jpg></object><embed src=b.png><embed src=player>`, list("a.jpg", "b.png")},
		{"XHTML", `<title/><script src="x.js"/><img src="a.jpg"/>`, list("a.jpg")},
		{"endless srcset", `<img srcset="` + strings.Repeat("s.jpg 1x, ", maxCandidates) + `l.jpg 2x">`, list("s.jpg")},
		{"srcset", `<img src=s.jpg srcset="l.jpg 900w, m.jpg 400w">`, list("l.jpg")},
		{"placeholder srcset", `<img src=a.jpg srcset="data:image/gif;base64,R0lG 1w">`, list("a.jpg")},
		{"picture", `<picture><source srcset="m.webp, l.webp 2x"><img src=s.jpg></picture>`, list("l.webp")},
		{"narrow source", `<picture><source media="(max-width: 9em)" srcset=s.jpg><img src=l.jpg></picture>`, list("l.jpg")},
		{"slow format", `<picture><source type=image/avif srcset=a.avif><img src=a.jpg></picture>`, list("a.jpg")},
		{"only a slow format", `<picture><source type=image/avif srcset=a.avif><img></picture>`, list("a.avif")},
		{"noscript", `<img class=lazy><noscript><img src=a.jpg></noscript>`, list("a.jpg")},
		{"blurred twin", `<img src=60/a.jpg><noscript><img src=900/a.jpg></noscript>`, list("900/a.jpg")},
		{"lazy twin", `<img data-src=900/a.jpg><noscript><img src=300/a.jpg></noscript>`, list("900/a.jpg")},
		{"no twin", `<img src="i?id=1"><noscript><img src="i?id=2"></noscript>`, list("i?id=1", "i?id=2")},
		{"others", `<amp-img src=a.jpg></amp-img><video poster=b.jpg></video>`, list("a.jpg", "b.jpg")},
		{"not raster", `<img src=a.svg><img src="b.ICO?v=2"><img src="DATA:image/png,x"><img src=""><img src=index.html>`, nil},
		{"inert", `<!-- <img src=a.jpg> --><script>"<img src=b.jpg>"</script><template><img src=c.jpg></template>`, nil},
	})
}

func TestLazyAttributesReplaceThePlaceholder(t *testing.T) {
	for _, key := range slices.Concat(fullSrcs, lazySrcs, lazySrcsets) {
		check(t, each(parse(t, "<img src=wait.gif "+key+"=a.jpg>").Images, imageURL), list("a.jpg"))
	}
}

func TestBackgrounds(t *testing.T) {
	checkImages(t, imageURL, []listCase{
		{"quoted", `<p style="background-image: url('a (1).jpg')">`, list("a%20(1).jpg")},
		{"layers", `<p style='BACKGROUND: #fff URL( a.jpg ), url("b;c:d.jpg")'>`, list("a.jpg", "b;c:d.jpg")},
		{"escapes", `<p style="background: url(x\2f y\/a.jpg)">`, list("x/y/a.jpg")},
		{"other property", `<p style="background: red; cursor: url(a.png)">`, nil},
		{"lazy", `<p style="background: url(wait.gif)" data-bg=a.jpg><p data-bg="url(b.jpg)"><p data-bg=dark>`, list("a.jpg", "b.jpg")},
		{"lazy set", `<div data-bgset="s.jpg 180w 120h, l.jpg 900w 600h"></div>`, list("l.jpg")},
		{"lazy element", `<div data-src=s.jpg data-srcset="l.jpg 900w"></div><div data-src=player.html></div>`, list("l.jpg")},
	})
}

func TestMetadataImages(t *testing.T) {
	checkImages(t, imageURL, []listCase{
		{"Open Graph", `<meta property=og:image content=a.jpg><meta property=og:image:secure_url content=s.jpg>`, list("a.jpg")},
		{"Twitter", `<meta name=twitter:image content="i?a=1&amp;amp;b=2">`, list("i?a=1&b=2")},
		{"image_src", `<link rel=image_src href=a.jpg><link rel=icon href=b.png>`, list("a.jpg")},
		{"microdata", `<meta itemprop=image content=a.jpg><link itemprop=contentUrl href=b.jpg><meta itemprop=contentUrl content=/film>`, list("a.jpg", "b.jpg")},
		{"JSON-LD list", jsonLD(`{"image": ["a.jpg", {"url": "b.jpg"}, {"@list": ["c.jpg"]}], "url": "page"}`), list("a.jpg", "b.jpg", "c.jpg")},
		{"JSON-LD graph", jsonLD(`{"@graph": [{"@type": ["ImageObject"], "contentUrl": "a.jpg", "url": "page"}]}`), list("a.jpg")},
		{"JSON-LD logo", jsonLD(`{"publisher": {"logo": {"@type": "ImageObject", "url": "a.png"}}}`), nil},
		{"JSON-LD sloppy", jsonLD("{\"name\": \"two\nlines\", \"image\": \"a.jpg\"};"), list("a.jpg")},
		{"JSON-LD broken", jsonLD(`{"image": `) + jsonLD("") + "<img src=a.jpg>", list("a.jpg")},
	})
}

func TestPlacementsMerge(t *testing.T) {
	summary := func(i Image) string { return fmt.Sprintf("%s ×%d %dx%d", i.Tag, i.Uses, i.Width, i.Height) }
	const preview = `<meta property=og:image content=a.jpg><meta property=og:image:width content=1200>`
	checkImages(t, summary, []listCase{
		{"bullet", strings.Repeat("<img src=a.jpg>", 12), list("img ×12 0x0")},
		{"twin", `<img data-src=a.jpg><noscript><img src=a.jpg></noscript>`, list("img ×1 0x0")},
		{"named", preview, list("meta ×0 1200x0")},
		{"named and shown", preview + `<img src=a.jpg width=300>`, list("img ×1 1200x0")},
		{"background", `<p style="background:url(a.jpg)">`, list("css ×1 0x0")},
		{"relative size", `<img src=a.jpg width=33.3% height=80.5>`, list("img ×1 0x80")},
		{"placeholder's size", `<img data-src=a.jpg width=1 height=1>`, list("img ×1 0x0")},
		{"own thumbnail", `<a href=a.jpg><img src=a.jpg width=40 height=30></a>`, list("img ×1 0x0")},
	})
}

func TestCredit(t *testing.T) {
	const by, zero = `<a rel="license nofollow" href=/by>BY</a>`, `<a rel=license href=/zero>CC0</a>`
	checkImages(t, func(i Image) string { return i.License + "|" + i.Author }, []listCase{
		{"head", `<link rel=license href=/by><img src=a.jpg>`, list("by|")},
		{"footer", `<img src=a.jpg><footer><img src=logo.png>` + by + `</footer>`, list("by|", "by|")},
		{"badge", `<img src=a.jpg><p><a rel=license href=/by><img src=badge.png></a>`, list("by|", "by|")},
		{"per item", `<p><img src=a.jpg>` + by + `<p><img src=b.jpg>` + zero + `<p><img src=c.jpg>`, list("by|", "zero|", "|")},
		{"item over page", `<link rel=license href=/by><meta property=og:image content=a.jpg><p><img src=a.jpg>` + zero, list("zero|")},
		{"disagreement", `<img src=a.jpg>` + by + zero + by, list("|")},
		{
			"JSON-LD over link",
			`<img src=a.jpg>` + by + jsonLD(`{"@type": "ImageObject", "contentUrl": "a.jpg", "license": "/zero", "creator": {"name": "Ana"}}`),
			list("zero|Ana"),
		},
		{"photograph", jsonLD(`{"@type": "Photograph", "image": "a.jpg", "license": "CC BY", "author": ["Ana"]}`), list("CC BY|Ana")},
		{"article's author", jsonLD(`{"@type": "Article", "image": "a.jpg", "author": "Ana"}`), list("|")},
	})
}

func TestLooksLikeImage(t *testing.T) {
	for path, want := range map[string]bool{
		"a.jpg": true, "a.JPEG?w=2": true, "a.heic": true,
		"a.svg": false, "a.jpg/": false, "view?f=a.jpg": false, "a.jpg.html": false, "wiki/File:A.jpg": false,
	} {
		if got := LooksLikeImage(site + path); got != want {
			t.Errorf("LooksLikeImage(%q) = %v", path, got)
		}
	}
}

func TestParseSrcset(t *testing.T) {
	for srcset, want := range map[string]string{
		"a":                               "[{a 0 1}]",
		" a,, b 1.5x ,\nc 90w 60h,":       "[{a 0 1} {b 0 1.5} {c 90 0}]",
		"w_9,h_6/a 9w,w_90,h_60/a 90w":    "[{w_9,h_6/a 9 0} {w_90,h_60/a 90 0}]",
		"a (x, y) 2x, b 2x":               "[{b 0 2}]",
		"a 9w 2x, b 0w, c -1x, d 9h, e x": "[]",
	} {
		check(t, fmt.Sprint(parseSrcset(srcset)), want)
	}
}

func TestTheLargestOfSeveralSizesIsTaken(t *testing.T) {
	checkImages(t, imageURL, []listCase{
		{"abbreviated", `<img data-imgsm=s.jpg data-imglg=l.jpg data-imgmd=m.jpg>`, list("l.jpg")},
		{"named", `<img src=s.jpg data-large=l.jpg data-xlarge=x.jpg data-medium=m.jpg>`, list("x.jpg")},
		{"numbered", `<img src=s.jpg data-src-1600=l.jpg data-src-800=m.jpg>`, list("l.jpg")},
		{"pixels over names", `<img src=s.jpg data-full=a-800x600.jpg data-zoom-image=a-2000x1500.jpg>`, list("a-2000x1500.jpg")},
		{"only reductions", `<img src=a.jpg data-thumb=s.jpg data-medium=m.jpg>`, list("a.jpg")},
		{"one enlargement", `<img src=s.jpg data-big=l.jpg>`, list("l.jpg")},
		{"another picture", `<img src=a.jpg data-hover-large=b.jpg>`, list("a.jpg")},
		{"lightbox", `<a href=m.jpg data-large=l.jpg data-thumb=s.jpg>x</a><a href=# data-med=n.jpg data-full=o.jpg>y</a>`, list("l.jpg", "o.jpg")},
		{"link to a page", `<a href=post.html data-large=l.jpg>x</a>`, nil},
	})
}

func TestPicturesInCode(t *testing.T) {
	script := func(code string) string { return "<script>" + code + "</script>" }
	names := func(i Image) string { return strings.TrimSpace(path.Base(i.URL) + " " + i.Alt) }
	checkImages(t, names, []listCase{
		{"JSON", script(`{"slides":[{"src":"\/x\/a.jpg","caption":"A <b>jay</b>"},{"src":"https:\u002F\u002Fh.example\u002Fb.png?v=2"}]}`), list("a.jpg A jay", "b.png?v=2")},
		{"JavaScript", script(`var all = ['/a.jpg', "/b.jpg"]; // it's late` + "\n" + `show({title: 'Rook', big: '/c.jpg'})`), list("a.jpg", "b.jpg", "c.jpg Rook")},
		{"sizes", script(`[{"thumb":"/s.jpg","full":"/l.jpg"},{"thumbnail":"/t.jpg","src":"/m.jpg"}]`), list("l.jpg", "m.jpg")},
		{"nested sizes", script(`{"sizes":{"small":{"url":"/s.jpg"},"large":{"url":"/l.jpg"},"medium":{"url":"/m.jpg"}}}`), list("l.jpg")},
		{"JSON in a string", script(`push([1,"{\"src\":\"/a.webp\"}"])`), list("a.webp")},
		{"no extension", script(`{"image":"https://h.example/i/Xk3","url":"https://h.example/post"}`), list("Xk3")},
		{"attribute", `<div data-gallery='[{"full":"/a.jpg"}]'></div>`, list("a.jpg")},
		{"parts", script(`src = "/x/" + id + "/a.jpg"; kinds = [".jpg", "/.png", "b.jpg", "/{id}.jpg"]`), nil},
		{"furniture", script(`{"logo":"/a.png","icons":["/b.png"],"src":"/spacer.png"}`), nil},
		{"style sheet", `<style>.a{color:red}@media(min-width:9em){a:hover{background:url(/a.jpg) no-repeat}}@font-face{src:url(/f)}</style>`, list("a.jpg")},
	})
}

func TestCodeTakesNoCaptionFromThePicturesBesideIt(t *testing.T) {
	page := parse(t, `<div><img src=a.jpg><style>p{background:url(b.jpg)}</style><script>["/c.jpg"]</script><p>A heron</p></div>`)
	check(t, each(page.Images, func(i Image) string { return i.Nearby }), list("A heron", "", ""))
}

func TestLinksThatMayLeadToAnOriginal(t *testing.T) {
	for markup, want := range map[string]bool{
		`<a href="//store.example/a/Xk3=s1600"><img src="//store.example/a/Xk3=s320"></a>`: true,
		`<a href="//other.example/7" data-lightbox=trip><img src=t.jpg></a>`:               true,
		`<a href="//other.example/b/0a1b2c3d4e"><img src=0a1b2c3d4e.jpg></a>`:              true,
		`<a href="//other.example/shop"><img src=advert.jpg></a>`:                          false,
		`<a href="//store.example/"><img src="//store.example/badge.png"></a>`:             false,
		`<a href="//images.example/7">no thumbnail</a>`:                                    false,
	} {
		if links := parse(t, markup).Links; len(links) != 1 || links[0].MayBePicture != want {
			t.Errorf("%s: %+v", markup, links)
		}
	}
}

func TestLongKeysAndDeepNestingHideNoPicture(t *testing.T) {
	code := strings.Repeat("x", 100*maxKey) + `: ["/a.jpg", ` + strings.Repeat("[", 10*maxBrackets) + `{"thumb": "/s.jpg", "full": "/b.jpg"}`
	for token := range dataTokens(code) {
		if len(token.key) > maxKey {
			t.Fatalf("a key has %d bytes", len(token.key))
		}
	}
	check(t, each(parse(t, "<script>"+code+"</script>").Images, imageURL), list("b.jpg", "a.jpg"))
}
