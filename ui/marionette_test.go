package ui_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A firefox is a headless Firefox with one tab, driven by Marionette: JSON
// messages over TCP, each after its length and a colon.
type firefox struct {
	*console
	conn      net.Conn
	answers   *bufio.Reader
	sent      int
	downloads string // a folder
}

func findFirefox(t *testing.T) string { return findBrowser(t, "firefox-esr", "firefox") }

// offlinePreferences keep Firefox from reaching any other machine. All but loopback goes
// to a proxy that refuses it, names unresolved, and there is no way around the proxy.
func offlinePreferences(t *testing.T) object {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	t.Cleanup(proxy.Close)
	preferences := object{
		"network.proxy.type": 1, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"network.proxy.socks_remote_dns": true, "network.proxy.socks5_remote_dns": true,
		"network.dns.disabled": true, "network.dns.disablePrefetch": true, "network.trr.mode": 5,
		"network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
		"app.update.disabledForTesting": true, "extensions.update.enabled": false, "app.normandy.enabled": false,
		"services.settings.server": "data:,#remote-settings-dummy/v1", "media.peerconnection.enabled": false,
		"datareporting.policy.dataSubmissionEnabled": false, "datareporting.healthreport.uploadEnabled": false,
		"toolkit.telemetry.shutdownPingSender.enabled": false, // a program of its own, which knows no proxy
	}
	for _, scheme := range []string{"http", "ssl", "socks"} {
		preferences["network.proxy."+scheme] = "127.0.0.1"
		preferences["network.proxy."+scheme+"_port"] = proxy.Listener.Addr().(*net.TCPAddr).Port
	}
	return preferences
}

func writeProfile(t *testing.T, downloads string) string {
	preferences := object{
		"marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": downloads,
		"browser.download.alwaysOpenPanel": false, "browser.sessionhistory.max_total_viewers": 8, // the back/forward cache
		"ui.primaryPointerCapabilities": 6, "ui.allPointerCapabilities": 6, // a mouse, which headless browsers lack
	}
	maps.Copy(preferences, offlinePreferences(t))
	var lines strings.Builder
	for name, value := range preferences {
		fmt.Fprintf(&lines, "user_pref(%q, %#v);\n", name, value)
	}
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(lines.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	return profile
}

func newFirefox(t *testing.T, c *console) *firefox {
	f := &firefox{console: c, downloads: t.TempDir()}
	profile := writeProfile(t, f.downloads)
	process := exec.Command(findFirefox(t), "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env = []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1"}
	// Its children inherit this pipe, so Wait returns when they too have left the profile alone.
	process.Stderr, process.WaitDelay = io.Discard, 10*time.Second
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Process.Kill(); _ = process.Wait() })
	eventually(t, "Firefox listens", func() bool {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err == nil
	})
	t.Cleanup(func() { f.conn.Close() })
	f.answers = bufio.NewReader(f.conn)
	f.receive(new(object)) // the greeting
	f.command("WebDriver:NewSession", object{})
	f.command("WebDriver:SetWindowRect", object{"width": 1280, "height": 900})
	return f
}

func (f *firefox) receive(message any) {
	f.t.Helper()
	var length int
	err := f.conn.SetDeadline(time.Now().Add(2 * time.Minute))
	if err == nil {
		_, err = fmt.Fscanf(f.answers, "%d:", &length)
	}
	data := make([]byte, length)
	if err == nil {
		_, err = io.ReadFull(f.answers, data)
	}
	if err == nil {
		err = json.Unmarshal(data, message)
	}
	if err != nil {
		f.t.Fatalf("reading from Firefox: %v", err)
	}
}

// attempt returns a command's value, or why it failed.
func (f *firefox) attempt(name string, parameters object) (any, error) {
	f.t.Helper()
	f.sent++
	message, _ := json.Marshal([]any{0, f.sent, name, parameters})
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message); err != nil {
		f.t.Fatalf("writing to Firefox: %v", err)
	}
	var failure *struct{ Error, Message string }
	var result struct{ Value any }
	f.receive(&[]any{new(int), new(int), &failure, &result})
	if failure != nil {
		return nil, fmt.Errorf("%s: %s", failure.Error, failure.Message)
	}
	return result.Value, nil
}

func (f *firefox) command(name string, parameters object) any {
	f.t.Helper()
	value, err := f.attempt(name, parameters)
	if err != nil {
		f.t.Fatalf("%s %v: %v", name, parameters, err)
	}
	return value
}

func returning(expression string) object {
	return object{"script": "return " + script(expression), "args": []any{}}
}

// value returns that of a JavaScript expression, in which $ and $$ find elements.
func (f *firefox) value(expression string) any {
	f.t.Helper()
	return f.command("WebDriver:ExecuteScript", returning(expression))
}

// until waits for a JavaScript condition to hold on a page whose scripts have started.
func (f *firefox) until(format string, args ...any) {
	f.t.Helper()
	condition := fmt.Sprintf(format, args...)
	eventually(f.t, condition, func() bool {
		holds, _ := f.attempt("WebDriver:ExecuteScript", returning("!!document.body.dataset.ready && !!("+condition+")")) // it fails between pages
		return holds == true
	})
}

func (f *firefox) reads(selector, text string) {
	f.t.Helper()
	f.until(`$(%q).innerText.includes(%q)`, selector, text)
}

func (f *firefox) open(path string) {
	f.t.Helper()
	f.command("WebDriver:Navigate", object{"url": f.url + path})
	f.until("true")
}

// act uses the mouse or the keyboard.
func (f *firefox) act(device string, actions ...object) {
	f.t.Helper()
	f.command("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

// click uses the mouse, at the place where the element is now: a live page may replace it at any time.
func (f *firefox) click(selector string) {
	f.t.Helper()
	f.until(`$(%q).checkVisibility()`, selector)
	move := f.value(fmt.Sprintf(`((e) => {
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		return {type: "pointerMove", x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
	})($(%q))`, selector))
	// Or two quick clicks on one spot would be a double click. On a new page, a move to 0, 0 sends no event.
	away := object{"type": "pointerMove", "x": 1, "y": 1}
	f.act("pointer", away, move.(object), object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// follow clicks a link, and runs no script until its page has come. Marionette listens for unload
// while a script runs, and a page that is left with such a listener is not kept in the back/forward cache.
func (f *firefox) follow(link string) {
	f.t.Helper()
	destination := f.value(fmt.Sprintf(`$(%q).href`, link))
	f.click(link)
	eventually(f.t, fmt.Sprint("Firefox is at ", destination), func() bool {
		return f.command("WebDriver:GetCurrentURL", object{}) == destination
	})
}

// WebDriver's names for keys.
const (
	enterKey  = "\uE006"
	escapeKey = "\uE00C"
	rightKey  = "\uE014"
)

func (f *firefox) press(keys string) {
	f.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.act("key", actions...)
}

// fill types over what a field holds.
func (f *firefox) fill(selector, text string) {
	f.t.Helper()
	f.until(`$(%q).checkVisibility()`, selector)
	f.value(fmt.Sprintf(`($(%q).focus(), $(%[1]q).select())`, selector))
	f.press(text)
}

// choose picks files in a file input.
func (f *firefox) choose(selector string, files ...file) {
	f.t.Helper()
	f.until(`$(%q)`, selector)
	for _, id := range f.value(fmt.Sprintf(`$(%q)`, selector)).(object) { // a reference has one entry
		f.command("WebDriver:ElementSendKeys", object{"id": id, "text": strings.Join(onDisk(f.t, files), "\n")})
	}
}
