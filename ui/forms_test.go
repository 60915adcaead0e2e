package ui_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestBrowserKeepsWork(t *testing.T) {
	findChromium(t)
	c, g := crawled(t)
	b := newBrowser(t, c)
	b.saveAThresholdByEnter()
	b.keepWhatIsBeingTried()
	b.removeOneExampleAndUndo()
	b.editInTwoTabs()
	b.deleteAnExampleAndUndo(smallCopy(t, drawing("reef", 100)))
	b.steerByDoubleClicks(g)
	b.removeTheTopicAndUndo()
}

// doubleClick clicks twice on one spot, the second time once a condition holds. However
// long that takes, the clicks are dated 300 ms apart. It fails if the second reaches the page.
func (b browser) doubleClick(selector, condition string) {
	b.t.Helper()
	var x, y float64
	var when input.TimeSinceEpoch
	b.click(selector, func(p *input.DispatchMouseEventParams) {
		x, y, when = p.X, p.Y, input.TimeSinceEpoch(time.Now().UnixMilli())/1000
		p.Timestamp = when
	})
	b.until("%s", condition)
	b.text(`document.addEventListener("click", () => (window.clicked = true), {once: true}), window.clicked = false`)
	b.do("click again", chromedp.MouseClickXY(x, y, func(p *input.DispatchMouseEventParams) { p.Timestamp = when + 0.3 }))
	if b.text("window.clicked") != "false" {
		b.t.Errorf("a second click on %s counted", selector)
	}
}

func (b browser) undo(offer string) {
	b.t.Helper()
	b.shows(".offer", offer)
	b.click(".offer .undo")
	b.until(`$("#toast .note").textContent === "That is undone." && !$(".offer[aria-busy]")`)
	b.text(`$("#toast .note").textContent = ""`)
}

func (b browser) thresholdIs(want float64) {
	b.t.Helper()
	eventually(b.t, fmt.Sprint("the threshold is ", want), func() bool {
		report := get[topicReport](b.console, reefs)
		return !report.AutoThreshold && report.Threshold == want
	})
	b.until(`!$("[aria-busy]")`)
}

func (b browser) saveAThresholdByEnter() {
	b.open("/topics/reefs")
	b.text(`$("#threshold input").focus()`)
	b.press(kb.Enter)
	b.shows("#toast", "Nothing was changed")
	b.press(kb.Home + kb.ArrowRight + kb.Enter)
	b.thresholdIs(0.01)
	b.press(kb.ArrowRight + kb.Enter)
	b.thresholdIs(0.02)
	b.click("#automatic")
	b.until(`!$("#automatic") && !$("[aria-busy]")`)
	b.undo("left to the model")
	b.thresholdIs(0.02)
	b.undo("The threshold is saved")
	b.thresholdIs(0.01)
	b.until(`$("#threshold input").value === "0.01"`)
}

func (b browser) keepWhatIsBeingTried() {
	b.text(`$("#threshold input").focus()`)
	b.press(kb.End)
	b.shows("#trial", "not saved yet")
	b.fill("[name=about]", "half a thou")
	b.must("PATCH "+reefs, object{"min_size": 7})
	b.fill("[name=words]", "coral"+kb.Enter)
	b.until(`$("[name=min_size]").value === "7" && !$("[aria-busy]")`)
	b.until(`$("#threshold input").value === "1" && $("#trial b").textContent === "1.00" && $("[name=about]").value === "half a thou"`)
	b.undo("The topic is saved")
	b.until(`$("[name=words]").value === "" && $("[name=min_size]").value === "7"`)
}

func (b browser) removeOneExampleAndUndo() {
	before := ids(b.lineup("yes"))
	b.doubleClick("#examples .remove", `$$("#examples .remove").length === 4`)
	b.undo("Its label is removed")
	if after := ids(b.lineup("yes")); !slices.Equal(after, before) {
		b.t.Errorf("the examples are %v, and were %v", after, before)
	}
}

func (b browser) editInTwoTabs() {
	path := fmt.Sprintf("/images/%d", b.lineup("best")[0].ID)
	b.open(path)
	b.click("[data-opens=edit]")
	b.fill("[name=title]", "Abandoned")
	b.text(`$("[name=tags]").value = "x".repeat(101)`)
	b.press(kb.Enter)
	b.shows("#edit .form-status", "up to 100")
	b.click("#edit [data-closes]")

	b.must("PATCH /api"+path, object{"description": "From another tab"})
	b.click("[data-opens=edit]")
	b.until(`$("[name=description]").value === "From another tab"`)
	b.until(`$("[name=title]").value + $("[name=tags]").value + $("#edit .form-status").textContent === ""`)
	b.must("PATCH /api"+path, object{"title": "Also from there"})
	b.fill("[name=tags]", "coral"+kb.Enter)
	b.shows("#heading .chips", "coral")
	b.shows("h1", "Also from there")
}

// askToDelete opens a picture's dialog, which fetches the page again. That would be a 404 if the deletion overtook it.
func (b browser) askToDelete() {
	b.t.Helper()
	b.click("[data-opens=delete]")
	b.until(`performance.getEntriesByName(location.href, "resource").length`)
}

func (b browser) deleteAnExampleAndUndo(itsCopy file) {
	own := b.add(drawing("reef", 100), itsCopy)[0]
	path := fmt.Sprintf("/images/%d", own.ID)
	b.open(path)
	b.askToDelete()
	b.shows("#delete", "It is an example of the topic “reefs”")
	b.text(`$("[name=duplicates]").focus()`)
	b.press(kb.Enter)
	b.until(`$("#delete").open && !$("[aria-busy]")`)
	b.doubleClick("#delete .primary", `$("#results")`)
	b.refuses("GET /api"+path, nil, http.StatusNotFound, "not found")
	b.open("/browse")
	b.undo("The picture is deleted")
	b.until(`location.pathname === %q && $(".stage img").naturalWidth && $("#verdicts .yes").ariaPressed === "true"`, path)
}

func (b browser) steerByDoubleClicks(g *gallery) {
	b.must("POST "+reefs+"/seeds", object{"urls": []string{g.URL + "/held"}})
	before := b.report().Seeds
	b.open("/topics/reefs/crawl")
	b.fill("#add-seeds textarea", "no address"+kb.Enter)
	b.shows("#add-seeds .form-status", "Cannot start from")
	b.text(`$("#add-seeds").reset()`)
	b.doubleClick("#seeds button[name=url]", `$$("#seeds button[name=url]").length === 1`)
	b.until(`!$(".form-status.failed")`)
	b.undo("The seed is removed")
	if after := b.report().Seeds; !slices.Equal(after, before) {
		b.t.Errorf("the seeds are %v, and were %v", after, before)
	}
	b.doubleClick("#switch", `$("#switch").textContent.includes("Pause")`)
	b.must("POST "+reefs+"/crawl/pause", nil)
}

func (b browser) removeTheTopicAndUndo() {
	b.open("/topics/reefs")
	b.click("[data-opens=remove]")
	b.click("#remove .primary")
	b.shows("main", "No topics yet")
	b.press("z", chromedp.ModifierCtrl)
	b.shows("#examples", "Examples 5")
}

func TestBrowserLosesNoLabel(t *testing.T) {
	findChromium(t)
	c, _ := crawled(t)
	b := newBrowser(t, c)
	b.open("/topics/reefs/label")
	// The test decides when the next page arrives, and whether changes get through.
	b.text(`((real) => (window.fetch = async (url, options) => {
		if (window.offline && options?.method === "POST") throw new TypeError("offline");
		if (options?.method === "POST") await window.delivery;
		if (window.restarted && String(url).includes("/undo/")) url = "/api/undo/forgotten";
		if (String(url).includes("skipped=")) await window.turn;
		return real(url, options);
	}))(fetch)`)
	page := b.offered()
	b.askBeforeLeavingALabelUnsaved(page)
	b.labelOnlyWhatIsEnlarged(page)
	b.retryAnUndo(page)
	b.typeWhileThePageTurns(page)
	b.skipAPage(page)
	b.labelOnePageByDoubleClick()
}

func (b browser) askBeforeLeavingALabelUnsaved(page []string) {
	b.text(`window.delivery = new Promise((resolve) => (window.deliver = resolve))`)
	b.press("n")
	b.until("!%s", mayLeave)
	b.text(`deliver()`)
	b.until(mayLeave)
	b.stored(page, "n")
	b.press("u")
	b.stored(page, "")
}

func (b browser) labelOnlyWhatIsEnlarged(page []string) {
	b.press("a an ")
	b.stored(page, "n")
}

func (b browser) retryAnUndo(page []string) {
	b.text(`window.offline = true`)
	b.press("u")
	b.shows("#toast", "does not answer")
	b.until(`$("[role=option]").dataset.label === "no"`)
	b.text(`window.offline = false, window.restarted = true`)
	b.press("u")
	b.stored(page, "")
	b.text(`window.restarted = false`)
}

func (b browser) typeWhileThePageTurns(page []string) {
	b.text(`window.turn = new Promise((resolve) => (window.arrive = resolve))`)
	b.press(strings.Repeat("n", len(page)) + "y" + kb.ArrowRight + "yN")
	b.shows("#toast", "not shown yet")
	b.text(`arrive()`)
	b.until(`$$("[role=option]").map((item) => item.dataset.label).join() === "yes,,yes,"`)
	b.press(strings.Repeat("u", len(page)+2))
	b.until(`$("[data-command=undo]").disabled && $("#unlikes").textContent === "0" && $("#likes").textContent === "5"`)
}

func (b browser) labelOnePageByDoubleClick() {
	b.open("/topics/reefs/label?limit=5") // so that the next page is as high, and the button stays where it is
	page := b.offered()
	b.doubleClick("[data-command=restNo]", fmt.Sprintf(`$("[role=option]").dataset.id !== %q`, page[0]))
	b.shows("#unlikes", "5")
}

// skipAPage labels one picture against the model, which reorders the rest.
func (b browser) skipAPage(page []string) {
	b.press(kb.End + "y")
	b.until(`$("#likes").textContent === "6" && $("#standing").dataset.learning === "false"`)
	b.press(kb.Enter)
	b.until(`$$("[role=option]").length < %d`, len(page))
	seen := slices.Concat(page, b.offered())
	slices.Sort(seen)
	if distinct := len(slices.Compact(seen)); distinct != len(albums)*albumLength {
		b.t.Errorf("two pages showed %d of the %d pictures", distinct, len(albums)*albumLength)
	}
	b.press(kb.Enter)
	b.shows("#sheet", "Nothing more to label")
}
