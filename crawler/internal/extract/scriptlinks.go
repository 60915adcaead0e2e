package extract

import (
	"regexp"
	"strings"
)

// lightboxTargets are where gallery scripts keep what a link opens.
var lightboxTargets = []string{"data-pswp-src", "data-mfp-src", "data-full", "data-src", "data-href", "data-image"}

const pageOrPicture = `\.(?:jpe?g|png|webp|avif|bmp|tiff?|hei[cf]|s?html?|php|aspx?)(?:\?[^'"\s]*)?`

var (
	// A string that is joined to another is only part of a URL.
	quotedReference = regexp.MustCompile(`(?i)[(,=]\s*['"]([^'"<>]+` + pageOrPicture + `)['"]\s*(?:[,);]|$)`)
	opensSomething  = regexp.MustCompile(`(?i)open|pop|win|show|view|zoom|enlarge|photo|pic|im(g|age)|location`)
	menuReference   = regexp.MustCompile(`(?i)^(?:(?:https?:/)?/\S+|\S+` + pageOrPicture + `)$`)
)

// isScripted reports whether a link leaves it to a script where it leads.
func isScripted(href string) bool {
	const scheme = "javascript:"
	return href == "" || href == "#" || len(href) >= len(scheme) && strings.EqualFold(href[:len(scheme)], scheme)
}

// scriptedTarget returns what a lightbox or a pop-up window was to show, if the link spells it out.
func scriptedTarget(e *element) string {
	for _, key := range lightboxTargets {
		if ref := e.attr(key); namesPicture(ref) {
			return ref
		}
	}
	for _, key := range []string{"href", "onclick"} {
		// A script that opens nothing may well vote or delete.
		if code := e.attr(key); opensSomething.MatchString(code) {
			if match := quotedReference.FindStringSubmatch(code); match != nil {
				return match[1]
			}
		}
	}
	return ""
}

// visitOption takes an entry of a jump menu for a link.
func (d *document) visitOption(e *element) {
	if ref := e.attr("value"); e.FirstChild != nil && menuReference.MatchString(ref) {
		d.addLink(e, ref, clean(e.FirstChild.Data))
	}
}
