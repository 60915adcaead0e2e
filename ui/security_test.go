package ui_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"net"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"bowerbird/ui"
)

func TestOnlyLoopbackNamesAreAnswered(t *testing.T) {
	c := serve(t)
	for host, want := range map[string]int{
		"localhost:8080": 200, "LOCALHOST": 200, "127.0.0.1": 200, "[::1]:8080": 200, "birds.localhost": 200,
		"rebound.example": 403, "localhost.example": 403, "127.0.0.1.example:80": 403, "192.0.2.1": 403,
	} {
		for _, path := range []string{"/", "/api/search"} {
			if got := c.send("GET "+path, nil, "Host", host).status; got != want {
				t.Errorf("%s as %s: status %d, want %d", path, host, got, want)
			}
		}
	}
}

// filledRoutes returns every route, with values for its wildcards.
func filledRoutes() (requests []string) {
	filler := strings.NewReplacer("{$}", "", "{id}", "1", "{topic}", "reefs", "{upload}", "0", "{version}/{file...}", "0/js/main.js")
	for _, route := range ui.Routes() {
		requests = append(requests, filler.Replace(route))
	}
	return requests
}

func TestCrossOriginWritesAreRefused(t *testing.T) {
	c := serve(t)
	c.createReefs()
	for _, request := range filledRoutes() {
		if !strings.HasPrefix(request, "GET") {
			c.refuses(request, nil, 403, "another site", "Origin", "https://other.example")
			c.refuses(request, nil, 403, "another site", "Sec-Fetch-Site", "same-site") // such as another port
		}
	}
	if a := c.send("DELETE "+reefs, nil, "Origin", c.url); a.status != http.StatusNoContent {
		t.Errorf("a write from the console's own origin: status %d", a.status)
	}
}

func TestEveryAnswerHasTheSecurityHeaders(t *testing.T) {
	c := serve(t)
	for _, request := range append(filledRoutes(), "GET /nowhere") {
		header := c.send(request, nil).header
		policy := header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s has the headers %v", request, header)
		}
	}
}

func TestATokenGuardsAllButStaticFiles(t *testing.T) {
	c := serve(t, "--token", "open sesame")
	for _, request := range filledRoutes() {
		if strings.Contains(request, "/static/") {
			c.must(request, nil)
			continue
		}
		c.refuses(request, nil, 401, "needs its token")
		c.refuses(request, nil, 401, "needs its token", "Authorization", "Bearer open")
	}
	c.refuses("GET /?token=guess", nil, 401, "That did not work")
	if a := c.send("GET /api/topics", nil, "Authorization", "Bearer open sesame", "Host", "birds.example"); a.status != http.StatusOK {
		t.Errorf("with the token, under any name: status %d", a.status)
	}
}

func TestATokenInTheURLBecomesACookie(t *testing.T) {
	c := serve(t, "--token", "sesame")
	for path, want := range map[string]string{"/topics?token=sesame&a=b": "/topics?a=b", "//other.example/?token=sesame": "/other.example/"} {
		a := c.send("GET "+path, nil)
		cookie, err := http.ParseSetCookie(a.header.Get("Set-Cookie"))
		if err != nil || !cookie.HttpOnly || a.header.Get("Location") != want {
			t.Fatalf("%s: %v, with the headers %v", path, err, a.header)
		}
		if a := c.send("GET /topics", nil, "Cookie", cookie.Name+"="+cookie.Value); a.status != http.StatusOK {
			t.Errorf("with the cookie: status %d", a.status)
		}
		c.refuses("GET /topics", nil, 401, "Sign in", "Cookie", cookie.Name+"=forged")
	}
}

// exposed only claims to listen on every address.
type exposed struct{ net.Listener }

func (exposed) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 8080} }
func (exposed) Close() error   { return nil }

func TestOtherAddressesNeedAToken(t *testing.T) {
	if err := ui.Serve(t.Context(), exposed{}, nil, ui.Options{}); err == nil || !strings.Contains(err.Error(), "needs a token") {
		t.Errorf("got %v", err)
	}
}

func TestAConsoleNeedsACrawler(t *testing.T) {
	if err := ui.Serve(t.Context(), exposed{}, nil, ui.Options{Token: "sesame"}); err == nil || !strings.Contains(err.Error(), "needs a Crawler") {
		t.Errorf("got %v", err)
	}
}

func TestCrawledTextStaysText(t *testing.T) {
	c, _ := crawled(t)
	picture := fmt.Sprint("/images/", c.lineup("best")[0].ID)
	c.must("PATCH /api"+picture, object{"description": hostile, "tags": []string{hostile}})
	c.must("PATCH "+reefs, object{"words": hostile})
	for _, path := range []string{"/", "/?q=%22%3E%3Cscript%3E+reef", "/browse", picture, "/topics/reefs", "/topics/reefs/label", "/topics/reefs/crawl"} {
		page := c.must("GET "+path, nil).body
		if !strings.Contains(page, "&lt;script&gt;alert(2)") {
			t.Errorf("%s does not show the text", path)
		}
		document, err := html.Parse(strings.NewReader(page))
		if err != nil {
			t.Fatal(err)
		}
		for node := range document.Descendants() {
			checkInert(t, path, node)
		}
	}
}

func checkInert(t *testing.T, path string, node *html.Node) {
	t.Helper()
	if node.Type == html.ElementNode && node.Data == "script" && node.FirstChild != nil {
		t.Errorf("%s has an inline script", path)
	}
	for _, a := range node.Attr {
		isAddress := a.Key == "href" || a.Key == "src"
		safe := strings.IndexAny(a.Val, "/?#") == 0 && !strings.Contains(a.Val, "Zgotmpl") || a.Key == "href" && strings.HasPrefix(a.Val, "http://")
		if strings.HasPrefix(a.Key, "on") || a.Key == "style" || isAddress && !safe {
			t.Errorf("%s has <%s %s=%q>", path, node.Data, a.Key, a.Val)
		}
	}
}

// pixelBomb is a small PNG that claims to have 900 megapixels.
func pixelBomb(t *testing.T) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	header := file.Bytes()[12:]
	binary.BigEndian.PutUint32(header[4:], 30_000)
	binary.BigEndian.PutUint32(header[8:], 30_000)
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	return file.Bytes()
}

func TestBadUploadsAreRefusedWithTheReason(t *testing.T) {
	c := serve(t)
	c.createReefs()
	for _, bad := range []struct {
		file
		status int
		reason string
	}{
		{file{"notes.txt", []byte("not a picture")}, 400, "notes.txt: the file is not an image"},
		{file{"openapi.json", nil}, 400, "openapi.json"},
		{file{"logo.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>`)}, 400, "not supported"},
		{file{"cut.jpg", drawing("reef", 0).data[:400]}, 400, "damaged"},
		{file{"bomb.png", pixelBomb(t)}, 413, "too large"},
	} {
		for path, field := range map[string]string{
			"/api/search": "image", "/api/uploads": "image", "/api/images": "image", "/api/topics": "like", reefs + "/examples": "unlike",
		} {
			c.refuses("POST "+path, form{"name": "new", field: []file{bad.file}}, bad.status, bad.reason)
		}
	}
	c.refuses("POST /api/images", form{"image": []file{{"huge.jpg", make([]byte, 50<<20+1)}}}, 413, "huge.jpg is over the limit of 50 MB")
	c.refuses("POST /api/images", form{"photo": "none"}, 400, "no picture was given")
	c.refuses("POST /api/search", "q=reef", 400, "multipart")
	c.refuses("POST /api/clicks", `{"q": "`+strings.Repeat("a", 1<<20), 413, "over the limit")
}

func TestRequestsCannotNameAFolderAsADescriptor(t *testing.T) {
	c := serve(t)
	c.refuses("GET /api/search?like=1&descriptor=./model", nil, 400, "first be used on the command line")
	c.refuses("POST /api/topics", form{"name": "a", "like": drawings("reef", 0, 1), "descriptor": c.dir}, 400, "first be used on the command line")
}

func TestFilesAreServedAsWhatTheyAre(t *testing.T) {
	c := serve(t)
	disguised := file{"picture.svg", drawing("reef", 0).data}
	id := c.add(disguised)[0].ID
	for _, size := range []string{"thumbnail", "preview", "original"} {
		a := c.must(fmt.Sprintf("GET /api/images/%d/%s", id, size), nil)
		if got := a.header.Get("Content-Type"); got != "image/jpeg" || size == "original" && a.body != string(disguised.data) {
			t.Errorf("the %s is %d bytes of %s", size, len(a.body), got)
		}
	}
}
