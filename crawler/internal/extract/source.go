package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Lazy loaders keep the real picture in these attributes, and a placeholder in
// src or srcset. The more wanted come first.
var (
	lazySrcsets = []string{"data-srcset", "data-lazy-srcset", "data-original-set", "data-lazy-set"}
	lazySrcs    = []string{
		"data-full-src", "data-hi-res-src", "data-src-large", "data-large-src",
		"data-original", "data-original-src", "data-src", "data-lazy-src", "data-lazysrc", "data-lazy",
		"data-lazyload", "data-lazy-load", "data-lazyload-src", "data-actualsrc", "data-echo",
		"data-cfsrc", "data-defer-src", "data-delayed-url", "data-flickity-lazyload", "data-ks-lazyload",
		"data-img-src", "data-image-src", "data-image", "data-img", "data-url",
		"lazy-src", "lazysrc", "original", "_src",
	}
)

// maxSources is how many siblings of an <img> are searched for <source>s.
const maxSources = 32

// bestSource returns the URL of the one best version of an <img>, and whether
// a lazy loader was to fetch it.
func (d *document) bestSource(img *element) (url string, lazy bool) {
	preferred, lastResort := sourcesOf(img.Node)
	if url := d.largest(preferred, lazySrcsets...); url != "" {
		return url, true
	}
	for _, key := range lazySrcs {
		if ref := img.attr(key); looksLikeReference(ref) {
			if url := d.resolve(ref); url != "" {
				return url, true
			}
		}
	}
	if url := d.largest(preferred, "srcset"); url != "" {
		return url, false
	}
	if url := d.resolve(img.attr("src")); url != "" {
		return url, false
	}
	return d.largest(lastResort, "data-srcset", "srcset"), false
}

// looksLikeReference tells a URL from the flags, ids and JSON that share the
// names of lazy attributes: data-lazy="true".
func looksLikeReference(value string) bool {
	return strings.ContainsAny(value, "./") && !strings.ContainsAny(value[:1], "{[<")
}

// sourcesOf returns an <img> and the <source>s of its <picture>. Those meant
// for narrow screens, or in a format that is slow to decode, are set apart.
func sourcesOf(img *html.Node) (preferred, lastResort []*html.Node) {
	var sources []*html.Node
	for node, n := img.PrevSibling, 0; node != nil && n < maxSources; node, n = node.PrevSibling, n+1 {
		if node.DataAtom == atom.Img {
			break
		}
		if node.DataAtom == atom.Source {
			sources = append(sources, node)
		}
	}
	preferred = append(preferred, img)
	for _, source := range slices.Backward(sources) {
		switch kind := strings.ToLower(attr(source, "type")); {
		case kind == "image/svg+xml":
		case kind == "image/avif", kind == "image/jxl", kind == "image/heic",
			strings.Contains(attr(source, "media"), "max-width"):
			lastResort = append(lastResort, source)
		default:
			preferred = append(preferred, source)
		}
	}
	return preferred, lastResort
}

// largest returns the URL of the largest candidate in the nodes' srcset-like
// attributes; of equals, the first.
func (d *document) largest(nodes []*html.Node, keys ...string) string {
	var best candidate
	for _, node := range nodes {
		for _, key := range keys {
			for _, c := range parseSrcset(attr(node, key)) {
				if worthResolving(c.ref) && (best.ref == "" || c.largerThan(best)) {
					best = c
				}
			}
		}
	}
	return d.resolve(best.ref)
}
