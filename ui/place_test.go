package ui_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A traveller is a browser that goes back, with or without the back/forward cache.
type traveller struct {
	browser
	cached bool
}

// back fails unless the page was woken from the cache just when that is on.
// An outdated page then reloads, so the evidence is kept outside it.
func (b traveller) back() {
	b.t.Helper()
	b.text(`(sessionStorage.removeItem("woken"), window.left = true, setTimeout(() => history.back()))`)
	if b.cached {
		b.until(`sessionStorage.getItem("woken")`)
	} else {
		b.until(`!window.left && !sessionStorage.getItem("woken")`)
	}
}

// leave does something that leads to another page.
func (b traveller) leave(act func()) {
	b.t.Helper()
	b.text(`(window.left = true, addEventListener("pageshow", (event) => event.persisted && sessionStorage.setItem("woken", "yes")))`)
	act()
	b.until(`!window.left`)
}

// meanwhile makes a change while a page is left, and comes back to it.
func (b traveller) meanwhile(request string, body any) {
	b.t.Helper()
	b.leave(func() { b.click(`.masthead a[href="/add"]`) })
	b.must(request, body)
	b.back()
}

// specks returns small pictures of which none is another's copy. All are found by the word "speck".
func specks(first, count int) (files []file) {
	for seed := first; seed < first+count; seed++ {
		picture, random := image.NewGray(image.Rect(0, 0, 24, 16)), rand.New(rand.NewPCG(1, uint64(seed)))
		for i := range picture.Pix {
			picture.Pix[i] = uint8(random.Uint32())
		}
		var data bytes.Buffer
		_ = png.Encode(&data, picture) // a buffer cannot fail
		files = append(files, file{fmt.Sprintf("speck %d.png", seed), data.Bytes()})
	}
	return files
}

func TestBrowserKeepsThePlace(t *testing.T) {
	for name, cached := range map[string]bool{"cache on": true, "cache off": false} {
		t.Run(name, func(t *testing.T) {
			findChromium(t)
			c := serve(t)
			c.add(specks(0, 70)...)
			b := traveller{newBrowser(t, c, chromedp.Flag("disable-back-forward-cache", !cached)), cached}
			b.returnToAResult()
			b.stepAcrossPages()
			b.forgetFilters()
			b.seeWhatChanged()
			b.seeATopicChange()
		})
	}
}

const order = `$$("a[data-position]").map((hit) => hit.dataset.id)`

func (b traveller) returnToAResult() {
	b.open("/?q=speck")
	b.shows(".results-bar", "Showing 1 to 60")
	before, id := b.text(order), b.text(`$("[data-position='40']").dataset.id`)
	scroll := b.text(`($("[data-position='40']").scrollIntoView({block: "center"}), scrollY)`)
	for _, goBack := range []func(){b.back, func() { b.press(kb.Escape) }, func() { b.click("#back") }} {
		b.leave(func() { b.click("[data-position='40']") })
		eventually(b.t, "the click counts", func() bool { return fmt.Sprint(get[hits](b.console, "/api/search?q=speck").Hits[0].ID) == id })
		b.text(`(window.left = true, location.reload())`)
		b.until(`!window.left && $("#rank").textContent.includes("number 40") && !$("#rank").textContent.includes("opened")`)
		goBack()
		b.until(`document.activeElement.dataset.position === "40" && scrollY > 0 && scrollY === %s && String(%s) === %q`, scroll, order, before)
	}
	b.click(".search-box button")
	b.until(`location.search === "?q=speck" && $("[data-position='1']").dataset.id === %q`, id)
}

func (b traveller) stepAcrossPages() {
	b.click("[data-position='60']")
	b.shows("#position", "Result 60")
	b.press(kb.ArrowRight)
	b.shows("#position", "Result 61")
	b.press(kb.Escape)
	b.shows(".results-bar", "Showing 61 to 70")
	b.until(`document.activeElement.dataset.position === "61"`)
	b.press(kb.Enter)
	b.shows("#position", "Result 61")
	b.press(kb.ArrowLeft)
	b.shows("#position", "Result 60")

	b.add(specks(70, 1)...)
	b.press(kb.Escape)
	b.until(`document.activeElement.dataset.position === "60" && scrollY > 0`)
	b.click(".outdated a")
	b.shows(".results-bar", "71 pictures")
}

func (b traveller) forgetFilters() {
	b.open("/")
	b.click("[aria-controls=filters]")
	b.leave(func() { b.fill("[name=tag]", "unused"+kb.Enter) })
	b.shows("main", "Nothing matches")
	b.back()
	b.fill("[name=q]", "speck"+kb.Enter)
	b.until(`location.search === "?q=speck"`)
}

func (b traveller) seeWhatChanged() {
	b.open("/")
	b.meanwhile("PATCH /api/images/71", object{"title": "Renamed"})
	b.shows(".tile", "Renamed")
	b.meanwhile("DELETE /api/images/71", nil)
	b.shows(".results-bar", "70 pictures")
	b.open("/images/70" + gone)
	b.meanwhile("DELETE /api/images/70", nil)
	b.shows("main", "not found")
}

func (b traveller) seeATopicChange() {
	b.createReefs()
	b.settled(reefs)
	b.open("/topics/reefs/label?order=newest")
	b.press("n")
	id := b.offered()[0]
	b.shows("#unlikes", "1")
	b.meanwhile("POST "+reefs+"/labels", object{"label": "no", "ids": []int{1}})
	b.shows("#unlikes", "2")
	b.until(`!$("[role=option][data-id='%s'][data-label='']")`, id)

	b.open("/topics/reefs/crawl")
	b.fill("#add-seeds textarea", "half typed")
	b.meanwhile("POST "+reefs+"/labels", object{"label": "yes", "ids": []int{1}})
	b.shows("#accepted", strconv.Itoa(b.settled(reefs).Accepted))
	b.until(`$("#add-seeds textarea").value === "half typed"`)

	b.open("/topics")
	b.meanwhile("DELETE "+reefs, nil)
	b.shows("main", "No topics yet")
}

func TestBrowserOutlivesExamplesAndTheServer(t *testing.T) {
	b := newBrowser(t, serve(t))
	b.add(drawings("reef", 0, 3)...)
	b.open("/?like=2")
	b.click(".tile > a[data-id='2']")
	b.askToDelete()
	b.click("#delete .primary")
	b.shows(".lost", "has been deleted")
	b.until(`$$(".tile").length === 2 && !$(".example")`)

	b.open("/?q=reef&upload=expired")
	b.shows(".lost", "no longer held")
	b.choose("#example", drawing("city", 0))
	b.until(`$$(".example").length === 1 && $(".tile") && !$(".lost") && $("[name=q]").value === "reef"`)

	b.createReefs(newGallery(t).URL + "/held")
	b.must("POST "+reefs+"/crawl", nil)
	b.open("/topics/reefs/crawl")
	b.shows("#state .pill", "Crawling")
	b.text(`(window.realFetch = fetch, window.fetch = () => Promise.reject(new TypeError("offline")))`)
	b.shows("#state .pill", "No answer")
	b.text(`window.fetch = realFetch`)
	b.shows("#state .pill", "Crawling")
	b.stop()
	b.until(`!$("#state .pill").textContent.includes("Crawling")`)
}

func TestBrowserDoubtsAServerThatHangs(t *testing.T) {
	b := newBrowser(t, serve(t))
	b.createReefs(newGallery(t).URL + "/held")
	b.must("POST "+reefs+"/crawl", nil)
	b.open("/topics/reefs/crawl")
	b.shows("#state .pill", "Crawling")
	b.text(`(window.realFetch = fetch, window.fetch = (...request) => new Promise((resume) => (window.resume = resume)).then(() => realFetch(...request)))`)
	b.shows("#state .pill", "No answer")
	b.text(`resume()`)
	b.shows("#state .pill", "Crawling")
}

func TestAPageThatShowsAPictureTwiceCountsOnce(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".jpg") {
			_, _ = w.Write(drawing("reef", 0).data)
			return
		}
		fmt.Fprint(w, `<html><img src="/a.jpg"><img src="/b.jpg"><a href="/other">more</a>`)
	}))
	defer site.Close()
	c := serve(t)
	c.createReefs(site.URL)
	c.crawl(nil)
	page := c.must(fmt.Sprint("GET /images/", get[hits](c, "/api/search").Hits[0].ID), nil).body
	if got, rows := link(t, page, `Shown on <small>([^<]*)`), strings.Count(page, "No title"); got != "2 pages" || rows != 2 {
		t.Errorf("it is shown on %s, in %d rows", got, rows)
	}
}
