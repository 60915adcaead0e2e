package ui_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"bowerbird/store"
)

// ownWords is the text of a page and its dialogs, without what was crawled or typed.
const ownWords = `((page) => {
	for (const e of page.querySelectorAll(".address, .clipped, .tile-caption, .sayings dd, #heading, .languages, code, kbd, noscript, svg, [name=format]")) e.remove();
	const hints = [...page.querySelectorAll("[title], [placeholder], [data-done]")].map((e) => [e.title, e.placeholder, e.dataset.done].join(" "));
	return [...page.querySelectorAll("*")].flatMap((e) => [...e.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data)).concat(hints).join("\n");
})(document.body.cloneNode(true))`

func TestBrowserInChinese(t *testing.T) {
	findChromium(t)
	c, g := crawled(t)
	c.must("POST "+reefs+"/seeds", object{"urls": []string{g.URL + "/nothing"}})
	c.crawl(object{})
	b := newBrowser(t, c, chromedp.Flag("accept-lang", "zh-CN"))
	english := regexp.MustCompile(`[A-Za-z]+ [a-z]+|\n\s*[A-Z]?[a-z]+\s*\n`)
	names := []string{"Bowerbird", "Parquet", "reefs", "bowerbird reindex", "nosuchword"}
	for _, path := range append(everyPage(), "/?q=nosuchword", "/?topic=reefs&color=blue&label=none", "/images/999"+gone) {
		b.open(path)
		for _, found := range english.FindAllString(b.text(ownWords), -1) {
			if found = strings.TrimSpace(found); !slices.Contains(names, found) {
				t.Errorf("%s says %q", path, found)
			}
		}
	}

	b.open("/topics/reefs/crawl")
	b.shows("#troubles", "该页面不存在")
	b.fill("#add-seeds textarea", "no address")
	b.click("#add-seeds button")
	b.shows("#add-seeds .form-status", `无法从 "no address" 开始：不是网址；请填写 https://example.org/photos 这样的网址。`)

	b.open("/add")
	b.choose("[name=image]", drawing("forest", 77), file{"notes.jpg", []byte("no picture")})
	b.shows(".previews", "已选 2 个")
	b.fill("[name=tags]", "森林，假期、2024")
	b.click("form .primary")
	b.shows("#receipt", "该文件不是图片")
	if hits := get[struct{ Hits []store.Record }](c, "/api/search?tag=假期").Hits; len(hits) != 1 || len(hits[0].Tags) != 3 {
		t.Errorf("the tags were not parted at Chinese commas: %+v", hits)
	}

	b.click(".languages [lang=en]")
	b.shows(".masthead", "Browse")
	b.open("/topics")
	b.shows("h1", "Topics")
	b.click(".languages [lang=zh-Hans]")
	b.until(`document.documentElement.lang === "zh-Hans" && $("h1").textContent === "主题"`)
}

func TestTypedTextIsNeitherTranslatedNorMarkup(t *testing.T) {
	c := serve(t)
	c.must("POST /api/topics", form{"name": "Search", "like": drawings("reef", 100, 2)})
	c.must("POST /api/images", form{"image": drawings("reef", 1, 1), "title": "<i>reef</i>"})
	for path, want := range map[string]string{
		"/topics/Search":          "<title>Search · Bowerbird</title>",
		"/?topic=Search":          "主题 <b>Search</b>",
		"/?q=%3Ci%3Ereef%3C/i%3E": "“&lt;i&gt;reef&lt;/i&gt;”：<b>1 张图片</b>",
	} {
		if got := c.send("GET "+path, nil, "Accept-Language", "zh-CN"); !strings.Contains(got.body, want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
	c.refuses("GET /api/images/999", nil, http.StatusNotFound, "图片 999 不存在", "Accept-Language", "zh-CN")
	c.refuses("GET /api/images/999", nil, http.StatusNotFound, "picture 999 not found")
}
