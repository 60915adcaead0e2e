package extract

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"bowerbird/internal/weburl"
)

// Galleries keep their pictures as JSON or JavaScript literals, in a script or an
// attribute. Those are read as a run of strings and brackets, which also serves where
// they are no valid JSON. Nothing is run.

const (
	maxCode      = 2 << 20 // bytes that are read of one script or style sheet
	maxCodeDepth = 2       // of data inside strings
	maxBrackets  = 64      // open at once; a URL may be examined again as each one closes
)

// mayNamePicture cheaply rules out most code.
func mayNamePicture(code []byte) bool {
	return slices.ContainsFunc([]string{".jp", ".JP", ".png", ".PNG", ".webp", ".avif", "url(", "URL(", `mage"`, "mage_url", "mageUrl"},
		func(sign string) bool { return bytes.Contains(code, []byte(sign)) })
}

var (
	// These hold a picture even if its URL has no extension.
	pictureKey = regexp.MustCompile(`(?i)^(image|img|photo|full|original|large)[_-]?(url|src)?$`)
	// And these hold site furniture.
	furnitureKey = regexp.MustCompile(`(?i)icon|logo|avatar|sprite|placeholder|loader|loading|spinner|emoji|fallback|error|default|blur|marker|flag`)
	captionKeys  = []string{"caption", "description", "alt", "title"}
)

// A literal is an object or a list in the code, as far as it has been read.
type literal struct {
	key      string // under which it stands
	versions []version
	texts    map[string]string // by one of captionKeys
}

func (d *document) visitScript(e *element) {
	if isJSONLD(e.Node) {
		d.visitJSONLD(e)
		return
	}
	d.hasScripts = true
	if e.FirstChild != nil {
		d.visitData(e, e.FirstChild.Data, 0)
	}
}

// visitData records the pictures that some code names.
func (d *document) visitData(e *element, code string, depth int) {
	open := []literal{{}}
	for t := range dataTokens(code[:min(len(code), maxCode)]) {
		current := &open[len(open)-1]
		key := cmp.Or(t.key, current.key)
		switch {
		case t.bracket == '{' || t.bracket == '[':
			if len(open) > maxBrackets {
				open = d.closeLiteral(e, open)
			}
			open = append(open, literal{key: key})
		case t.bracket != 0 && len(open) > 1:
			open = d.closeLiteral(e, open)
		case t.bracket != 0 || furnitureKey.MatchString(key):
		case namesPictureInData(t.text, key):
			current.versions = append(current.versions, version{t.text, rankSize(t.key, t.text)})
		case slices.Contains(captionKeys, strings.ToLower(t.key)):
			if current.texts == nil {
				current.texts = map[string]string{}
			}
			current.texts[strings.ToLower(t.key)] = t.text
		case depth < maxCodeDepth && strings.ContainsAny(t.text, `"'`) && mayNamePicture([]byte(t.text)):
			d.visitData(e, t.text, depth+1)
		}
	}
	for len(open) > 0 {
		open = d.closeLiteral(e, open)
	}
}

// closeLiteral ends the innermost of the open literals, and returns the others.
func (d *document) closeLiteral(e *element, open []literal) []literal {
	last, outer := open[len(open)-1], open[:len(open)-1]
	if len(outer) > 0 && len(last.versions) == 1 && last.texts == nil {
		ref := last.versions[0].ref
		// As in "large": {"url": …}, which is one size among others.
		if size := rankSize(last.key, ref); size.class != unsized {
			parent := &outer[len(outer)-1]
			parent.versions = append(parent.versions, version{ref, size})
			return outer
		}
	}
	d.recordLiteral(e, last)
	return outer
}

// namesPictureInData wants a path from the root or a whole URL: a script may put any folder before a bare name.
func namesPictureInData(text, key string) bool {
	whole := strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
	if !whole && !strings.HasPrefix(text, "/") || len(text) > weburl.MaxLength || strings.ContainsAny(text, "{}<>\"'\\*\n") {
		return false
	}
	if namesPicture(text) {
		return !strings.HasPrefix(path.Base(text), ".") && !placeholderName.MatchString(path.Base(text))
	}
	return whole && pictureKey.MatchString(key) && !strings.HasSuffix(text, "/")
}

// recordLiteral takes only the largest, if the pictures of an object are named for their sizes.
func (d *document) recordLiteral(e *element, l literal) {
	versions := l.versions
	if slices.ContainsFunc(versions, func(v version) bool { return v.size.class != unsized }) {
		best := largestVersion(versions)
		versions = slices.DeleteFunc(versions, func(v version) bool { return v != best && (v.size.class != unsized || best.size.class != unsized) })
	}
	for _, v := range versions {
		if p := d.mention(e, v.ref); len(versions) == 1 {
			p.alt = l.caption()
		}
	}
}

func (l literal) caption() string {
	for _, key := range captionKeys {
		if text := cleanMarkup(l.texts[key]); text != "" {
			return text
		}
	}
	return ""
}

// visitDataAttributes reads JSON in an element's attributes.
func (d *document) visitDataAttributes(e *element) {
	if e.DataAtom == atom.Img { // it would list that picture's other sizes
		return
	}
	for _, a := range e.Attr {
		if len(a.Val) > 1 && (a.Val[0] == '{' || a.Val[0] == '[') && mayNamePicture([]byte(a.Val)) {
			d.visitData(e, a.Val, 0)
		}
	}
}
