package extract

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// In each list of attributes, the more wanted come first.
var (
	// Magnifiers and carousels name a larger version than the page shows.
	fullSrcs = []string{
		"data-orig-file", "data-full-url", "data-full", "data-old-hires",
		"data-zoom-image", "data-zoom-src", "zoomfile", "data-large_image", "data-large-image", "data-large",
	}
	// Lazy loaders keep the real picture in these, and a placeholder in src or srcset.
	lazySrcsets = []string{"data-srcset", "data-lazy-srcset", "data-original-set", "data-lazy-set"}
	lazySrcs    = []string{
		"data-full-src", "data-hi-res-src", "data-src-large", "data-large-src",
		"data-original", "data-original-src", "data-src", "data-lazy-src", "data-lazysrc", "data-lazy",
		"data-lazyload", "data-lazy-load", "data-lazyload-src", "data-actualsrc", "data-echo",
		"data-cfsrc", "data-defer-src", "data-delayed-url", "data-flickity-lazyload", "data-ks-lazyload",
		"data-img-src", "data-image-src", "data-image", "data-img",
		"lazy-src", "lazysrc", "original", "_src",
	}
)

var (
	// An original may be a TIFF or a page, where the version that is shown can be read.
	readableName    = regexp.MustCompile(`(?i)\.(jpe?g|png|webp)($|\?)`)
	placeholderName = regexp.MustCompile(`(?i)\.gif$|blank|spacer|placeholder|loading|loader|lazy|transparent|pixel|1x1`)
	// Every plug-in has its own attribute, but these words are common to them.
	lazyKey = regexp.MustCompile(`src|lazy|url|file|orig|im(g|age)`)
	sideKey = regexp.MustCompile(`thumb|low|lqip|placeholder|fallback|error|hover|^on|^src(set)?$`)
)

const (
	maxSources          = 32 // siblings of an <img> that are searched for <source>s
	maxSourceAttributes = 32 // attributes of an element that are searched for its picture
)

// bestSource returns the URL of the one best version of an <img>, and whether
// a script was to fetch it.
func (d *document) bestSource(img *element) (url string, lazy bool) {
	preferred, lastResort := sourcesOf(img.Node)
	sized := sizedVersions(img)
	best := largestVersion(sized)
	if len(sized) > 1 && best.size.class > unsized {
		return d.resolve(best.ref), true
	}
	if url := d.firstReference(img, fullSrcs); url != "" && readableName.MatchString(url) {
		return url, true
	}
	if url := d.largest(preferred, lazySrcsets...); url != "" {
		return url, true
	}
	// One that the srcset lists too is a size among others.
	if url := d.firstReference(img, lazySrcs); url != "" && !d.inSrcset(img, url) {
		return url, true
	}
	if url := d.largest(preferred, "srcset"); url != "" && !outgrowsSrcset(img, preferred) {
		return url, false
	}
	src := d.resolve(img.attr("src"))
	showsNone := src == "" || placeholderName.MatchString(path.Base(src))
	if best.size.class > unsized || showsNone && len(sized) > 1 {
		return d.resolve(best.ref), true
	}
	if showsNone {
		if url := d.guessLazySource(img); url != "" {
			return url, true
		}
	}
	if src != "" {
		return src, false
	}
	return d.largest(lastResort, "data-srcset", "srcset"), false
}

// firstReference returns the URL in the first of the attributes that holds one.
func (d *document) firstReference(e *element, keys []string) string {
	for _, key := range keys {
		if ref := e.attr(key); looksLikeReference(ref) {
			if url := d.resolve(withWidth(ref, e)); url != "" {
				return url
			}
		}
	}
	return ""
}

// withWidth fills a template's blank with the largest of data-widths, as lazysizes does.
func withWidth(ref string, e *element) string {
	widest := 0
	for width := range strings.FieldsFuncSeq(e.attr("data-widths"), func(r rune) bool { return r < '0' || r > '9' }) {
		widest = max(widest, integer(width))
	}
	if widest == 0 {
		return ref
	}
	return strings.ReplaceAll(ref, "{width}", strconv.Itoa(widest))
}

func (d *document) inSrcset(img *element, url string) bool {
	return slices.ContainsFunc(parseSrcset(img.attr("srcset")), func(c candidate) bool { return d.resolve(c.ref) == url })
}

// outgrowsSrcset reports whether src is an original, of which srcset lists only reductions.
func outgrowsSrcset(img *element, nodes []*html.Node) bool {
	src, best := img.attr("src"), largestCandidate(nodes, "srcset")
	if best.width == 0 || integer(img.attr("width")) <= best.width || !worthResolving(src) || placeholderName.MatchString(path.Base(src)) {
		return false
	}
	return !slices.ContainsFunc(parseSrcset(img.attr("srcset")), func(c candidate) bool { return c.ref == src })
}

// guessLazySource finds the picture of an <img> that shows none, under an attribute of any likely name.
func (d *document) guessLazySource(img *element) string {
	var sets, singles []string
	for _, a := range img.Attr[:min(len(img.Attr), maxSourceAttributes)] {
		switch {
		case !lazyKey.MatchString(a.Key) || sideKey.MatchString(a.Key):
		case strings.HasSuffix(a.Key, "srcset"):
			sets = append(sets, a.Key)
		case strings.HasSuffix(a.Key, "src") || a.Key == "data-url" || namesPicture(a.Val):
			singles = append(singles, a.Key)
		}
	}
	return cmp.Or(d.largest([]*html.Node{img.Node}, sets...), d.firstReference(img, singles))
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
		case kind == "image/avif", kind == "image/jxl", kind == "image/heic", kind == "image/heif",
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
	return d.resolve(largestCandidate(nodes, keys...).ref)
}

func largestCandidate(nodes []*html.Node, keys ...string) (best candidate) {
	for _, node := range nodes {
		for _, key := range keys {
			for _, c := range parseSrcset(attr(node, key)) {
				if worthResolving(c.ref) && (best.ref == "" || c.largerThan(best)) {
					best = c
				}
			}
		}
	}
	return best
}
