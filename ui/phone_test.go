package ui_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/disintegration/imaging"

	"bowerbird/ui"
)

// misfits names what reaches beyond the window or a dialog, text that spills out
// of its control or is squeezed into a column, and addresses that are cut short.
const misfits = `((root) => [root, ...root.querySelectorAll("*")].filter((e) => {
	if (!e.checkVisibility() || e.closest(".unseen, .sprites, svg, .brand, .tile, .skip")) return false;
	const box = e.getBoundingClientRect(), spills = e.scrollWidth > e.clientWidth + 1;
	if (e.matches(".pill, .button, .offer p") && box.height > 1.5 * box.width) return true;
	return box.right > 320.5 || box.left < -0.5 || spills && e.matches("body, dialog, .address, .clipped, .button, .card, .scrolls, nav a");
}).slice(0, 5).map((e) => e.cloneNode().outerHTML).join(" "))($("dialog[open]") ?? document.body)`

// coveredTiles counts the pictures that a tap in their middle, or near it, would not open.
const coveredTiles = `$$(".tile > a").filter((link) => {
	link.focus();
	link.scrollIntoView({block: "center"});
	const box = link.getBoundingClientRect();
	return [0.2, 0.5, 0.8].some((x) => [0.45, 0.5, 0.7].some((y) => !link.contains(document.elementFromPoint(box.x + x * box.width, box.y + y * box.height))));
}).length`

func narrowPicture(t testing.TB) file {
	return edited(t, drawing("forest", 9), "narrow.jpg", func(pixels image.Image) *image.NRGBA { return imaging.CropCenter(pixels, 120, 300) })
}

// everyPage returns a path for each route that is a page, in a console that has crawled.
func everyPage() (paths []string) {
	for _, route := range ui.Routes() {
		if path, isGet := strings.CutPrefix(route, "GET "); isGet && !strings.HasPrefix(path, "/api/") && !strings.HasPrefix(path, "/static/") {
			paths = append(paths, strings.NewReplacer("{$}", "", "{id}", "7", "{topic}", "reefs", "{reason}", "http_404").Replace(path))
		}
	}
	return paths
}

func TestBrowserPhone(t *testing.T) {
	findChromium(t)
	c, g := crawled(t)
	c.must("POST "+reefs+"/seeds", object{"urls": []string{g.URL + "/albums/2024/a-long-address-that-differs-only-at-its-end"}})
	c.must("POST /api/topics", form{"name": "Donaudampfschifffahrtsgesellschaft", "like": drawings("city", 100, 2)})
	c.add(narrowPicture(t))
	paths := append(everyPage(), "/?q=reef&like=7&site=127.0.0.1", "/?q=nothing", "/topics/Donaudampfschifffahrtsgesellschaft/crawl")
	b := newBrowser(t, c)
	b.do("shrink the window", chromedp.EmulateViewport(320, 640, chromedp.EmulateTouch))
	for _, path := range paths {
		b.open(path)
		b.fitsAPhone(path)
	}
	b.open("/")
	if covered := b.text(coveredTiles); covered != "0" {
		t.Errorf("buttons cover %s pictures", covered)
	}
	b.open("/images/7")
	b.askToDelete()
	b.click("#delete .primary")
	b.until(`$("#results") && $(".offer")`)
	b.fitsAPhone("the offer to undo")

	b = browser{serve(t), b.ctx}
	b.open("/")
	b.fitsAPhone("the first page")
}

// fitsAPhone checks the page, with all that it folds away, and then each of its dialogs.
func (b browser) fitsAPhone(name string) {
	b.t.Helper()
	b.text(`$$("details").forEach((e) => e.open = true)`)
	b.text(`$$("#filters, #selection").forEach((e) => e.hidden = false)`)
	for _, size := range []string{"100%", "200%"} {
		b.text(fmt.Sprintf(`document.documentElement.style.fontSize = %q`, size))
		if found := b.text(misfits); found != "" {
			b.t.Errorf("%s, with text at %s: %s", name, size, found)
		}
		if found := b.text(`$$("dialog").map((d) => { d.showModal(); const found = ` + misfits + `; d.close(); return found; }).join("")`); found != "" {
			b.t.Errorf("a dialog of %s, with text at %s: %s", name, size, found)
		}
	}
}
