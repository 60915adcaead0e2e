package extract

import (
	"regexp"
	"strconv"
	"strings"
)

// visitBackgrounds finds the pictures that an element other than <img> shows.
// A lazy loader's attribute stands in for whatever the style holds.
func (d *document) visitBackgrounds(e *element) {
	refs := lazyBackgrounds(e)
	if refs == nil {
		refs = backgroundURLs(e.attr("style"))
	}
	for _, ref := range refs {
		d.show(e, tagCSS, d.resolve(ref))
	}
}

func lazyBackgrounds(e *element) []string {
	for _, a := range e.Attr {
		switch a.Key {
		case "data-bg", "data-background", "data-background-image", "data-bg-src", "data-bg-image":
			if strings.Contains(a.Val, "url(") {
				return backgroundURLs("background:" + a.Val)
			}
			if looksLikeReference(a.Val) {
				return []string{strings.TrimSpace(a.Val)}
			}
		case "data-src", "data-original":
			// Scripts, frames and videos are loaded by the same attributes.
			if ref, _, _ := strings.Cut(a.Val, "?"); e.Data != "source" && typeOfName(ref) == pictureFile {
				return []string{strings.TrimSpace(a.Val)}
			}
		}
	}
	return nil
}

// cssToken matches a url(), whose inside may hold anything, or a property name.
var cssToken = regexp.MustCompile(`(?i)url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))\s*\)|([\w-]+)\s*:`)

// backgroundURLs returns the references in a style attribute's backgrounds.
func backgroundURLs(style string) []string {
	if !strings.Contains(strings.ToLower(style), "url(") {
		return nil
	}
	var refs []string
	inBackground := false
	for _, match := range cssToken.FindAllStringSubmatch(style, maxCSSTokens) {
		if property := strings.ToLower(match[4]); property != "" {
			inBackground = property == "background" || property == "background-image"
		} else if inBackground {
			refs = append(refs, unescapeCSS(strings.TrimSpace(match[1]+match[2]+match[3])))
		}
	}
	return refs
}

// maxCSSTokens bounds the searches in one style attribute, each of which may
// run to its end.
const maxCSSTokens = 64

var cssEscape = regexp.MustCompile(`\\([0-9a-fA-F]{1,6} ?|.)`)

// unescapeCSS undoes the escapes that templates write: "\/" and "\2f ".
func unescapeCSS(s string) string {
	return cssEscape.ReplaceAllStringFunc(s, func(escape string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}
