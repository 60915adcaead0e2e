package ui_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// places returns two points of an element, which are given as shares of its size.
func (b browser) places(selector string, shares [4]float64) (x0, y0, x1, y1 float64) {
	b.t.Helper()
	var x, y, w, h float64
	b.until(`$(%q).offsetHeight > 50`, selector)
	box := b.text(fmt.Sprintf(`((box) => [box.x, box.y, box.width, box.height].join(" "))($(%q).getBoundingClientRect())`, selector))
	if _, err := fmt.Sscan(box, &x, &y, &w, &h); err != nil {
		b.t.Fatal(err)
	}
	return x + w*shares[0], y + h*shares[1], x + w*shares[2], y + h*shares[3]
}

func (b browser) dragMouse(selector string, shares [4]float64) {
	b.t.Helper()
	x0, y0, x1, y1 := b.places(selector, shares)
	b.do("drag", chromedp.Steps(
		chromedp.MouseEvent(chromedp.MousePressed, x0, y0, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, x1, y1, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, x1, y1, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	))
}

func (b browser) dragFinger(selector string, shares [4]float64) {
	b.t.Helper()
	x0, y0, x1, y1 := b.places(selector, shares)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x0, Y: y0}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: (x0 + x1) / 2, Y: (y0 + y1) / 2}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: x1, Y: y1}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		b.do("touch", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, input.DispatchTouchEvent, touch)
			return err
		}))
	}
}

// beside returns one picture of two, side by side.
func beside(t *testing.T, left, right file) file {
	var both *image.RGBA
	for i, f := range []file{left, right} {
		half, err := jpeg.Decode(bytes.NewReader(f.data))
		if err != nil {
			t.Fatal(err)
		}
		if both == nil {
			both = image.NewRGBA(image.Rect(0, 0, 2*half.Bounds().Dx(), half.Bounds().Dy()))
		}
		draw.Draw(both, both.Rect.Add(image.Pt(i*both.Rect.Dx()/2, 0)), half, image.Point{}, draw.Src)
	}
	var data bytes.Buffer
	_ = jpeg.Encode(&data, both, nil) // a buffer cannot fail
	return file{"both.jpg", data.Bytes()}
}

// finds waits for a search with some parameter, whose best hit other than "both" is of a kind.
func (b browser) finds(parameter, kind string) {
	b.t.Helper()
	b.until(`decodeURIComponent(location.search).includes(%q) && $$(".tile img").find((hit) => !hit.alt.includes("both")).alt.includes(%q)`, parameter, kind)
}

func TestBrowserSearchesByAPartAndByASketch(t *testing.T) {
	b := newBrowser(t, serve(t))
	both := beside(t, drawing("forest", 3), drawing("sunset", 3))
	b.add(both)
	for _, kind := range []string{"forest", "sunset", "reef"} {
		b.add(drawings(kind, 0, 3)...)
	}

	b.open("/images/1")
	b.click("[data-opens=crop]")
	b.dragMouse(".cropper", [4]float64{0.5, 0.95, 0.05, 0.05})
	b.click("#crop .primary")
	b.finds("like=1~5-5-45-90", "forest")
	b.until(`$(".example img").naturalWidth < 128 && $(".example img").naturalWidth`)
	b.click("[data-opens=crop]")
	b.press(strings.Repeat(kb.ArrowRight, 12))
	b.press(kb.ArrowUp, chromedp.ModifierShift)
	b.press(kb.Enter)
	b.finds("?like=1~55-5-45-85", "sunset")

	b.open("/")
	b.click("[data-opens=sketch]")
	b.click("[name=paint][value=f]")
	b.dragMouse(".pad", [4]float64{0.01, 0.9, 0.99, 0.9})
	b.click("#sketch .primary")
	b.finds("sketch="+strings.Repeat("-", 40)+"ffffffff", "forest")
	b.click(".refinements [data-opens=sketch]")
	b.click("#wipe")
	b.until(`!$(".pad [value=f]")`)
	b.click("#sketch [data-closes]")
	b.until(`$$(".pad [value=f]").length === 8`)
	b.click(".refinements [data-opens=sketch]")
	b.click("#wipe")
	b.text(`$("[name=paint]").focus()`)
	b.press(kb.ArrowRight + kb.Tab + kb.ArrowDown + kb.ArrowDown + " " + kb.ArrowRight + kb.ArrowRight)
	b.press(kb.ArrowRight, chromedp.ModifierShift)
	b.press(kb.Tab + kb.Tab + kb.Tab + kb.Enter)
	b.finds("sketch="+strings.Repeat("-", 16)+"o-oo"+strings.Repeat("-", 28), "sunset")

	b.do("take a phone", chromedp.EmulateViewport(360, 740, chromedp.EmulateTouch))
	b.open("/")
	b.choose("#example", both)
	b.click("[data-opens=crop]")
	b.dragFinger(".cropper", [4]float64{0.55, 0.05, 0.95, 0.95})
	b.click("#crop .primary")
	b.finds("~55-5-40-90", "sunset")
	b.click("[data-opens=sketch]")
	b.dragFinger(".pad", [4]float64{0.05, 0.05, 0.05, 0.95})
	b.click("#sketch .primary")
	b.until(`location.search.includes("sketch=%s") && $$(".example").length === 2`, strings.Repeat("r-------", 6))
}
