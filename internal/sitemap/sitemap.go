// Package sitemap reads the files of the sitemaps.org protocol: URL sets with
// their image entries, indexes, plain lists of URLs, and RSS, Atom and JSON feeds,
// each of them gzipped or not.
//
// Every URL returned is canonical, and an entry without a usable one is left
// out. Whether a URL is in scope is for the caller to decide.
package sitemap

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bowerbird/internal/weburl"
)

// The protocol's limits.
const (
	maxSize          = 50 << 20 // bytes, after decompression
	maxEntries       = 50_000
	maxImagesPerPage = 1000
)

// The reasons for which a file is refused.
var (
	ErrNotSitemap = errors.New("not a sitemap")
	ErrTooLarge   = fmt.Errorf("larger than %d MB", maxSize>>20)
	ErrTooMany    = fmt.Errorf("more than %d entries", maxEntries)
)

// A Sitemap lists pages or, if it is an index, other sitemaps.
type Sitemap struct {
	Sitemaps []string
	Pages    []Page
	Loose    []Image // in a feed's items that link to no page

	// Changed has the latest time at which a page or sitemap may have changed, where that is stated.
	Changed map[string]time.Time
}

// A Page is one entry of a sitemap.
type Page struct {
	URL    string
	Images []Image
}

// An Image is a picture that a page shows. License is usually a URL, as written.
type Image struct {
	URL, Caption, Title, License string
}

// Parse reads the sitemap that was fetched from url. If the file is cut off,
// malformed or over a limit, Parse returns the whole entries before the fault
// together with the error.
func Parse(body []byte, url string) (Sitemap, error) {
	base, err := weburl.NewBase(url)
	if err != nil {
		return Sitemap{}, fmt.Errorf("sitemap address %q: %w", url, err)
	}
	text, err := open(body)
	if err != nil {
		return Sitemap{}, fmt.Errorf("unpacking the sitemap: %w", err)
	}
	var found Sitemap
	switch firstSign(text) {
	case '<':
		found, err = parseXML(text, base)
	case '{':
		found, err = parseJSONFeed(text, base)
	default:
		found, err = parseList(text)
	}
	if found.overfull() {
		found.Sitemaps = found.Sitemaps[:min(len(found.Sitemaps), maxEntries)]
		found.Pages = found.Pages[:min(len(found.Pages), maxEntries-len(found.Sitemaps))]
		found.Loose = found.Loose[:min(len(found.Loose), maxEntries-len(found.Sitemaps)-len(found.Pages))]
		err = ErrTooMany
	}
	return found, err
}

func (s *Sitemap) overfull() bool { return len(s.Sitemaps)+len(s.Pages)+len(s.Loose) > maxEntries }

// open goes by the bytes, since servers label gzipped sitemaps in every way.
func open(body []byte) (*bufio.Reader, error) {
	var content io.Reader = bytes.NewReader(body)
	if bytes.HasPrefix(body, []byte("\x1f\x8b")) {
		unpacked, err := gzip.NewReader(content)
		if err != nil {
			return nil, err
		}
		// Caches append comments to the archive, which are not another one.
		unpacked.Multistream(false)
		content = unpacked
	}
	return bufio.NewReader(transform.NewReader(&cappedReader{content, maxSize}, unicode.BOMOverride(transform.Nop))), nil
}

// firstSign returns the first byte that is not white space, or 0.
func firstSign(text *bufio.Reader) byte {
	start, _ := text.Peek(text.Size()) // the decoder repeats an error on the next read
	if start = bytes.TrimSpace(start); len(start) > 0 {
		return start[0]
	}
	return 0
}

// A cappedReader fails where io.LimitReader would pretend that the file ends.
type cappedReader struct {
	content io.Reader
	left    int
}

func (r *cappedReader) Read(p []byte) (int, error) {
	n, err := r.content.Read(p)
	r.left -= n
	if r.left < 0 {
		return 0, ErrTooLarge
	}
	return n, err
}
