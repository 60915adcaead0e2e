package ui_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A browser is a headless Chromium with one tab. Any error in its console, such
// as an exception or a breach of the content security policy, fails the test.
type browser struct {
	*console
	ctx context.Context
}

// gone ends the address of a page that a test means to answer 404.
const gone = "?gone"

func findChromium(t *testing.T) string {
	return findBrowser(t, "chromium", "chromium-browser", "google-chrome")
}

// findBrowser is given the same names as the Makefile, which says when these tests are skipped.
func findBrowser(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("there is no %s on the PATH", names[0])
	}
	t.Skipf("there is no %s on the PATH", names[0])
	return ""
}

func newBrowser(t *testing.T, c *console, flags ...chromedp.ExecAllocatorOption) browser {
	// Without the sandbox, since CI runs as root. The browser sees only the test's own pages.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.NoSandbox,
		chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(options, flags...)...)
	ctx, closeTab := chromedp.NewContext(ctx)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for m, err := range messages {
			provoked := m.Source == "network" && (strings.Contains(m.URL, "/api/") || strings.Contains(m.Text, "net::ERR_") || strings.HasSuffix(m.URL, gone))
			if err == nil && (m.IsException() || m.Type == "error" && !provoked) {
				t.Errorf("the browser's console: %s (%s)", m.Text, m.URL)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); stopBrowser(); <-read })
	return browser{c, ctx}
}

func (b browser) do(what string, action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, action); err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
}

// until waits for a JavaScript condition to hold on a page whose scripts have
// started. In it, $ and $$ find elements.
func (b browser) until(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	b.poll(condition, script("!!document.body.dataset.ready && !!("+condition+")"))
}

// poll waits for an expression to be true, on any page.
func (b browser) poll(what, expression string) {
	b.t.Helper()
	eventually(b.t, what, func() bool {
		holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression)) // it fails between pages
		return holds
	})
}

func script(expression string) string {
	return `(($, $$) => ` + expression + `)((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`
}

// text returns the value of a JavaScript expression.
func (b browser) text(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script("String("+expression+")")))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

func (b browser) shows(selector, text string) {
	b.t.Helper()
	b.until(`$(%q).textContent.includes(%q)`, selector, text)
}

// mayLeave is false while a page would ask before it is left. Its dialog would block the browser,
// and a label is in the collection a moment before the page hears that it is saved.
const mayLeave = `dispatchEvent(new Event("beforeunload", {cancelable: true}))`

func (b browser) open(path string) {
	b.t.Helper()
	b.poll("the page may be left", mayLeave)
	b.do("open "+path, chromedp.Navigate(b.url+path))
	b.until("true")
}

// click uses the mouse, at the place where the element is now: a live page may replace it at any time.
func (b browser) click(selector string, options ...chromedp.MouseOption) {
	b.t.Helper()
	b.until(`$(%q).checkVisibility() && !$(%[1]q).form?.ariaBusy && (!$(%[1]q).closest("a") || %s)`, selector, mayLeave)
	var x, y float64
	place := b.text(fmt.Sprintf(`((e) => {
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		return (box.x + box.width / 2) + " " + (box.y + box.height / 2);
	})($(%q))`, selector))
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		b.t.Fatal(err)
	}
	b.do("move the mouse away", chromedp.MouseEvent("mouseMoved", 0, 0)) // or two quick clicks on one spot would be a double click
	b.do("click "+selector, chromedp.MouseClickXY(x, y, options...))
}

func (b browser) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.do("press "+keys, chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// fill types over what a field holds, once its form can be sent again.
func (b browser) fill(selector, text string) {
	b.t.Helper()
	b.until(`!$(%q).form?.ariaBusy`, selector)
	b.text(fmt.Sprintf(`($(%q).focus(), $(%[1]q).select())`, selector))
	b.press(text)
}

// choose picks files in a file input.
func (b browser) choose(selector string, files ...file) {
	b.t.Helper()
	b.do("choose files", chromedp.SetUploadFiles(chromedp.CSS(selector), onDisk(b.t, files)))
}

func onDisk(t testing.TB, files []file) (paths []string) {
	folder := t.TempDir()
	for i, f := range files {
		paths = append(paths, filepath.Join(folder, f.name))
		if err := os.WriteFile(paths[i], f.data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

// transfer drops or pastes a file on an element.
func (b browser) transfer(event, selector string, f file) {
	b.t.Helper()
	b.text(fmt.Sprintf(`((data) => {
		data.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		const init = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
		$(%q).dispatchEvent(%q === "drop" ? new DragEvent("drop", init) : new ClipboardEvent("paste", init));
	})(new DataTransfer())`, base64.StdEncoding.EncodeToString(f.data), f.name, selector, event))
}
