package sitemap

import (
	"bytes"
	"io"
	"regexp"
	"slices"
)

// sniffLength is how far into a file its kind must show, after decompression.
const sniffLength = 64 << 10

var (
	htmlStart       = regexp.MustCompile(`(?i)<(!doctype\s+)?html`)
	jsonFeedVersion = regexp.MustCompile(`"version"\s*:\s*"https?:(\\?/){2}jsonfeed\.org`)
	onlyComments    = regexp.MustCompile(`\A(\s|#.*)*\z`)
	listStart       = regexp.MustCompile(`(?i)\A(\s|#.*\n)*https?://[^\s<>"]+[ \t]*([\r\n]|\z)`)
)

// Sniff reports whether a body starts like an XML sitemap, a sitemap index or a feed.
func Sniff(body []byte) bool {
	text := bytes.TrimSpace(start(body))
	root, _ := sniffRoot(text)
	return slices.Contains(roots, root) || bytes.HasPrefix(text, []byte("{")) && jsonFeedVersion.Match(text)
}

// SniffList reports whether a body starts like a plain-text sitemap.
func SniffList(body []byte) bool { return listStart.Match(start(body)) }

// Undecided reports whether the first bytes of a body end before they show its
// kind. Plugins put long comments and lists of namespaces there.
func Undecided(prefix []byte) bool {
	text := start(prefix)
	root, isXML := sniffRoot(text)
	return onlyComments.Match(text) || isXML && root == "" && !htmlStart.Match(text)
}

// start returns as much as can be unpacked of a body's beginning.
func start(body []byte) []byte {
	const glance = 256
	isPage := func(first []byte) bool { return htmlStart.Match(first) && !bytes.Contains(first, []byte("<?xml")) }
	// Most bodies are pages, and need neither unpacking nor a second look.
	if first := body[:min(len(body), glance)]; bytes.HasPrefix(first, []byte("<")) && isPage(first) {
		return first
	}
	text, err := open(body)
	if err != nil {
		return nil
	}
	if first, _ := text.Peek(glance); isPage(first) {
		return first
	}
	unpacked, _ := io.ReadAll(io.LimitReader(text, sniffLength))
	return unpacked
}

func sniffRoot(text []byte) (root string, isXML bool) {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return "", false
	}
	root, _ = rootName(newDecoder(bytes.NewReader(text)))
	return root, true
}
