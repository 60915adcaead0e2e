package ui_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// TestBrowserNewcomer does the whole job without the command line. Each step builds on the last.
func TestBrowserNewcomer(t *testing.T) {
	g := newGallery(t)
	b := newBrowser(t, serve(t))
	b.open("/")
	b.createTopic(g)
	b.crawlAndPause(g)
	b.labelByKeyboard()
	b.labelAWholePage()
	b.labelEnlarged()
	b.searchByWord()
	b.searchByUpload()
}

func (b browser) createTopic(g *gallery) {
	b.click(`a[href="/new-topic"]`)
	b.until(`location.pathname === "/new-topic"`) // the first page has the same fields
	b.fill("[name=name]", "reefs")
	b.choose("[name=like]", drawings("reef", 100, 4)...)
	b.transfer("drop", ".dropzone", drawing("reef", 104))
	b.shows(".previews", "5 chosen")
	b.transfer("drop", "h1", drawing("reef", 105))
	b.shows(".previews", "6 chosen")
	b.click(".previews button:last-of-type")
	b.fill("[name=seeds]", "no address")
	b.click(".actions .primary")
	b.shows(".form-status", "Cannot start from")
	b.fill("[name=seeds]", g.URL+"/held")
	b.click(".actions .primary")
	b.shows("#state", "Not started")
}

func (b browser) crawlAndPause(g *gallery) {
	b.click("#switch")
	b.shows("#state", "Crawling")
	b.fill("#add-seeds textarea", newGallery(b.t).URL+kb.Enter)
	b.shows("#pages", strconv.Itoa(len(albums)+1))
	b.shows("#figures", strconv.Itoa(len(albums)*albumLength))
	b.until(`$("#chart polyline") && $("#finds img").naturalWidth`)
	b.click("#switch")
	b.shows("#state", "Paused")

	b.click(fmt.Sprintf(`#hosts [value="%s"]`, g.Listener.Addr()))
	b.shows("#blocked", g.Listener.Addr().String())
	b.click("#switch")
	b.shows("#state", "Nothing is left to fetch")
}

// stored waits until the collection has these labels on the first pictures of the page, with - for none.
func (b browser) stored(page []string, want string) {
	b.t.Helper()
	eventually(b.t, "the labels are "+want, func() bool {
		got := []byte(strings.Repeat("-", len(want)))
		for _, r := range b.lineup("labelled") {
			if i := slices.Index(page, fmt.Sprint(r.ID)); i >= len(got) {
				return false
			} else if i >= 0 {
				got[i] = r.Label[0]
			}
		}
		return string(got) == want
	})
}

func (b browser) offered() []string {
	return strings.Split(b.text(`$$("[role=option]").map((item) => item.dataset.id)`), ",")
}

func (b browser) labelByKeyboard() {
	b.click(`.tabs a[href$="/label"]`)
	b.until(`document.activeElement.role === "option"`)
	page := b.offered()
	b.press("yn" + kb.ArrowRight)
	b.press(kb.ArrowRight+kb.ArrowRight, chromedp.ModifierShift)
	b.press("n")
	b.stored(page, "yn-nnn")
	b.until(`$("#unlikes").textContent === "4" && $("#standing").dataset.learning === "false"`)

	b.press("u")
	b.stored(page, "yn")
	b.press(kb.Home + kb.ArrowDown + "y" + kb.Home + "x")
	b.stored(page, "-n---y")
	b.press("zzzz", chromedp.ModifierCtrl)
	b.stored(page, "")

	b.press("?")
	b.until(`$("#shortcuts").open`)
	b.press("y" + kb.Escape + " ")
	b.until(`$("#zoom").open && $("#zoom img").naturalWidth`)
	b.press(" ")
	b.until(`!$("dialog[open]")`)
	b.stored(page, "")
}

func (b browser) labelAWholePage() {
	page := b.offered()
	b.click("[role=option]:nth-child(2) .mark.yes")
	b.click("[role=option]:nth-child(4)", chromedp.ButtonModifiers(chromedp.ModifierShift))
	b.click("[data-command=yes]")
	b.press("N")
	b.stored(page, "nyyy"+strings.Repeat("n", len(page)-4))
	b.until(`$$("[role=option]").length === %d`, len(albums)*albumLength-len(page))
	b.press("u")
	b.stored(page, "-yyy")
	if back := b.offered(); !slices.Equal(back, page) {
		b.t.Errorf("undo went back to %v, and not %v", back, page)
	}
	b.shows("#unlikes", "0")
}

func (b browser) labelEnlarged() {
	page := b.offered()
	b.press(kb.Home + " ")
	b.click("#zoom [data-command=no]")
	b.stored(page, "nyyy")
	b.press("N")
	b.until(`$("#zoom").open && $("#zoom img").src.includes("/images/" + $("[role=option]").dataset.id + "/") && $("[role=option]").dataset.id !== %q`, page[0])
	b.press("uu ")
	b.stored(page, "-yyy")
	b.until(`!$("dialog[open]") && document.activeElement.role === "option"`)
}

func (b browser) searchByWord() {
	b.click(".masthead nav a")
	b.until(`$("#results")`)
	b.press("/")
	b.fill(":focus", "city"+kb.Enter)
	b.until(`location.search === "?q=city"`)
	b.shows(".results-bar", "8 pictures")
	b.press("/" + kb.ArrowDown + kb.ArrowRight + kb.ArrowRight + kb.Enter)
	b.shows("h1", "A city") // the rest is on every page
	b.shows("main", "A city "+hostile)
	opened := b.text(`$("#picture").dataset.id`)
	eventually(b.t, "the click counts", func() bool { return fmt.Sprint(get[hits](b.console, "/api/search?q=city").Hits[0].ID) == opened })
	b.press(kb.ArrowRight)
	b.until(`location.search.includes("position=4")`)
	b.press(kb.Escape)
	b.until(`location.pathname === "/" && document.activeElement.dataset.position === "4"`)
}

func (b browser) searchByUpload() {
	b.choose("#example", drawing("sunset", 3))
	b.until(`$(".example img").naturalWidth && $(".tile img").alt.includes("sunset")`)
	b.text(`$("[name=weight]").focus()`)
	b.press(kb.ArrowRight)
	b.until(`location.search.includes("weight=0.55") && document.activeElement.name === "weight"`)
	for _, event := range []string{"drop", "paste"} {
		b.open("/")
		b.transfer(event, "main", drawing("city", 1))
		b.until(`location.search.startsWith("?upload=") && $(".tile img").alt.includes("city")`)
	}
	b.transfer("drop", "main", file{"notes.txt", []byte("hello")})
	b.shows("#toast", "not an image")
}

func TestBrowserCurator(t *testing.T) {
	findChromium(t)
	c, _ := crawled(t)
	b := newBrowser(t, c)
	b.moveThreshold()
	b.changeExamples()
	b.seeWhatADownloadLacks()
	b.addEditAndDelete()
	b.open("/topics/reefs/label")
	c.stop()
	b.press("y")
	b.shows("#toast", "does not answer")
	b.until(`$("[role=option]").dataset.label === ""`)
}

func (b browser) moveThreshold() {
	b.open("/topics/reefs")
	b.text(`$("#threshold [type=range]").focus()`)
	b.press(kb.Home)
	b.shows("#trial", "24 pictures")
	b.shows("#margins", "No unlabelled picture is on this side")
	b.click("#keep")
	b.shows("#figures", "24")
	b.click("#automatic")
	b.until(`!$("#automatic") && $("#threshold [type=range]").value !== "0"`)
}

func (b browser) changeExamples() {
	b.transfer("drop", ".dropzone:has([name=unlike])", drawing("city", 100))
	b.shows("#examples", "Counter-examples 1")
	b.click("#examples .remove")
	b.shows("#examples", "Examples 4")
}

func (b browser) seeWhatADownloadLacks() {
	b.open("/")
	b.click("[data-opens=export]")
	b.until(`/having no original: \d+\s+Only a thumbnail/.test($(".contents").innerText)`)
	b.click("[name=as][value=csv]")
	b.until(`!$(".contents").innerText.includes("Left out")`)
}

func (b browser) addEditAndDelete() {
	b.open("/add")
	b.choose("[name=image]", drawing("forest", 0), file{"notes.txt", []byte("hello")})
	b.click(".actions .primary")
	b.shows("#receipt", "notes.txt")
	b.click(".tile > a")
	b.click("[data-opens=edit]")
	b.fill("[name=title]", "Old oaks")
	b.fill("[name=tags]", "trees, green"+kb.Enter)
	b.shows("#heading", "Old oaks")
	b.click("#heading .chip")
	b.shows(".results-bar", "1 picture")

	b.click("[data-opens=export]")
	b.fill("[name=split]", "half"+kb.Enter)
	b.shows("#export .form-status", "half")
	b.press(kb.Escape)

	b.click(".tile > a")
	b.askToDelete()
	b.click("#delete .primary")
	b.shows("main", "Nothing matches")
}
