package ui_test

import (
	"archive/zip"
	"path/filepath"
	"strconv"
	"testing"
)

// TestFirefox goes through the main flows in a second browser. Each step builds on the last.
func TestFirefox(t *testing.T) {
	findFirefox(t)
	f := newFirefox(t, serve(t))
	f.createAndCrawl(newGallery(t))
	f.label()
	f.searchAndEdit()
	f.addAndTag()
	f.download()
	f.goBackAndForward()
	f.pointAtANarrowTile()
}

func (f *firefox) createAndCrawl(g *gallery) {
	f.open("/new-topic")
	f.fill("[name=name]", "reefs")
	f.fill("[name=seeds]", g.URL)
	f.choose("[name=like]", drawings("reef", 100, 5)...)
	f.reads(".previews", "5 chosen")
	f.click(".actions .primary")
	f.click("#switch")
	f.reads("#figures", strconv.Itoa(len(albums)*albumLength))
	f.until(`$("#finds img").naturalWidth`)
	eventually(f.t, "the crawl has ended", func() bool { return !f.report().Crawling })
}

func (f *firefox) label() {
	f.click(`.tabs a[href$="/label"]`)
	f.until(`document.activeElement.role === "option"`)
	f.press("nn")
	f.until(`$("#unlikes").textContent === "2"`)
	f.press("u")
	f.until(`$("#unlikes").textContent === "1"`)
}

func (f *firefox) searchAndEdit() {
	f.open("/")
	f.fill("[name=q]", "city"+enterKey)
	f.reads(".results-bar", "8 pictures")
	f.click(".tile > a")
	f.reads("#heading", "A city")
	f.press(rightKey)
	f.until(`location.search.includes("position=2")`)
	f.click("[data-opens=edit]")
	f.fill("#edit [name=title]", "Towers"+enterKey)
	f.reads("#heading", "Towers")
	f.press(escapeKey)
	f.until(`$(".tile img[alt=Towers]")`)
	f.choose("#example", drawing("sunset", 3))
	f.until(`$(".example img").naturalWidth`)
}

func (f *firefox) addAndTag() {
	f.open("/add")
	f.choose("[name=image]", append(drawings("forest", 0, 2), notes(1)...)...)
	f.fill("[name=tags]", "trees"+enterKey)
	f.reads("#receipt", "New pictures: 2")
	f.reads("#receipt", "note-0.txt")
	f.open("/?tag=trees")
	f.click("#select")
	f.click(".tile > a")
	f.click("#annotate-open")
	f.fill("#annotate [name=add_tags]", "oaks"+enterKey)
	f.reads("#toast", "are saved")
	f.open("/?tag=oaks")
	f.reads(".results-bar", "1 picture")
}

func (f *firefox) download() {
	f.open("/?tag=trees")
	f.click("[data-opens=export]")
	f.reads(".contents", "Pictures in this download: 2")
	f.click("#export .primary")
	eventually(f.t, "a zip with two pictures, their metadata and a card is saved", func() bool {
		archive, err := zip.OpenReader(filepath.Join(f.downloads, "pictures.zip"))
		if err != nil {
			return false
		}
		defer archive.Close()
		return len(archive.File) == 4
	})
}

// goBackAndForward leaves a mark on a page, which is still there only if the page comes out of the cache.
func (f *firefox) goBackAndForward() {
	f.open("/?tag=trees")
	f.value(`document.body.dataset.mark = "kept"`)
	f.follow(".tile > a")
	f.reads("#heading", "trees")
	f.command("WebDriver:Back", object{})
	f.until(`$("#results") && document.body.dataset.mark === "kept"`)
	f.click("#select")
	f.click("#select-all")
	f.reads("#selection", "Selected: 2")
	f.command("WebDriver:Forward", object{})
	f.click("[data-opens=edit]")
	f.fill("#edit [name=title]", "Old oaks"+enterKey)
	f.reads("#heading", "Old oaks")
	f.command("WebDriver:Back", object{})
	f.until(`$("#results img[alt='Old oaks']")`)
}

func (f *firefox) pointAtANarrowTile() {
	f.add(narrowPicture(f.t))
	f.command("WebDriver:SetWindowRect", object{"width": 760, "height": 900})
	f.open("/")
	f.until(`matchMedia("(hover: hover) and (width < 800px)").matches`)
	if covered := f.value(coveredTiles); covered != 0.0 {
		f.t.Errorf("buttons cover %v pictures", covered)
	}
}
