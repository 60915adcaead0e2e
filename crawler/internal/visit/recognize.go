package visit

import (
	"bytes"
	"net/http"
	"strings"

	"bowerbird/crawler/internal/robots"
	"bowerbird/features"
	"bowerbird/internal/sitemap"
	"bowerbird/internal/weburl"
)

// A content is the kind of thing that a response holds.
type content int

const (
	unwanted content = iota
	redirect
	errorPage
	robotsFile
	webPage
	siteMap
	picture
)

// drainBytes of a useless body are read all the same, to keep the connection.
const drainBytes = 32 << 10

var limits = [...]int{
	unwanted:   drainBytes,
	redirect:   drainBytes,
	errorPage:  drainBytes,
	robotsFile: robots.MaxSize + 1,
	webPage:    MaxPageBytes,
	siteMap:    MaxImageBytes,
	picture:    MaxImageBytes,
}

// recognize goes by a body's first bytes before its declared type, which is often wrong.
func recognize(job Job, status int, header http.Header, prefix []byte) content {
	switch {
	case status/100 == 3 && status != http.StatusNotModified && header.Get("Location") != "":
		return redirect
	case status/100 != 2:
		return errorPage
	case job.Purpose == ForRobots:
		return robotsFile
	case features.Sniff(prefix) != "":
		return picture
	case job.Purpose == ForSitemap || sitemap.Sniff(prefix) || gzippedSitemap(job.URL, prefix):
		return siteMap
	case strings.Contains(strings.ToLower(header.Get("Content-Type")), "html"),
		strings.HasPrefix(http.DetectContentType(prefix), "text/html"),
		header.Get("Content-Type") == "" && bytes.HasPrefix(bytes.TrimSpace(prefix), []byte("<")):
		return webPage
	default:
		return unwanted
	}
}

func gzippedSitemap(url string, prefix []byte) bool {
	return strings.HasSuffix(weburl.Path(url), ".xml.gz") && bytes.HasPrefix(prefix, []byte{0x1f, 0x8b})
}
