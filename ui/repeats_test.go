package ui_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// pressTwice presses a key, and again once a condition holds. However long that takes, the presses are dated 300 ms apart.
func (b browser) pressTwice(key rune, condition string) {
	b.t.Helper()
	now := time.Now()
	for _, when := range []time.Time{now, now.Add(300 * time.Millisecond)} {
		b.pressAt(when, key)
		b.until("%s", condition)
	}
}

func (b browser) pressAt(when time.Time, key rune) {
	b.t.Helper()
	for _, event := range kb.Encode(key) {
		event.Timestamp = input.TimeSinceEpoch(when.UnixMilli()) / 1000
		b.do("press a key", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, input.DispatchKeyEvent, *event)
			return err
		}))
	}
}

func TestBrowserTellsRepeatsFromDoubles(t *testing.T) {
	findChromium(t)
	c, g := crawled(t)
	b := newBrowser(t, c)
	b.open("/topics/reefs/label?limit=5")
	first := b.offered()
	for range 3 {
		b.click(".toolbar [data-command=no]")
	}
	b.shows("#unlikes", "3")
	b.pressTwice('N', fmt.Sprintf(`$("[role=option]").dataset.id !== %q`, first[0]))
	b.shows("#toast", "not shown yet")
	b.shows("#unlikes", "5")

	second := b.offered()
	b.press(kb.Enter)
	b.until(`$("[role=option]").dataset.id !== %q`, second[0])
	b.text(`(delete document.body.dataset.ready, location.reload())`)
	b.until(`$$("[role=option]").every((item) => !%q.split(/\D/).includes(item.dataset.id))`, fmt.Sprint(second))
	b.press("u")
	b.until(`!location.search.includes("skipped") && $("#unlikes").textContent === "3"`)

	now := time.Now() // another key in between makes it no double
	b.pressAt(now, 'N')
	b.until(`$("#unlikes").textContent !== "3"`)
	b.pressAt(now, 'u')
	b.shows("#unlikes", "3")
	b.pressAt(now, 'N')
	b.until(`$("#unlikes").textContent !== "3"`)

	c.must("POST "+reefs+"/seeds", object{"urls": []string{g.URL + "/held"}})
	b.open("/topics/reefs/crawl")
	b.text(`$("#switch").focus(), addEventListener("submit", () => (window.sent = (window.sent ?? 0) + 1), true)`)
	b.pressTwice('\r', `$("#state").dataset.crawling === "true"`)
	if sent := b.text("window.sent"); sent != "1" {
		t.Errorf("two quick presses of Enter sent %s forms", sent)
	}

	b.open("/topics")
	b.shows(".pill", "Crawling")
	c.must("POST "+reefs+"/crawl/pause", nil)
	b.until(`!$(".pill.running")`)
}

func TestBrowserResultsFollowAnEdit(t *testing.T) {
	b := newBrowser(t, serve(t))
	b.must("POST /api/images", form{"image": drawings("reef", 0, 3), "tags": "holiday"})
	b.open("/?tag=holiday")
	b.click("#select")
	for _, step := range []struct{ chosen, then string }{{".tile > a", "2 pictures"}, {"#select-all", "Nothing matches"}} {
		b.click(step.chosen)
		b.click("#annotate-open")
		b.fill("#annotate [name=remove_tags]", "holiday"+kb.Enter)
		b.shows("main", step.then)
	}
}
