package extract

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A sectionHash sums up the path from the root to an element. It leaves out
// whatever differs between the items of one list or the pages of one template.
type sectionHash uint32

// extend returns the hash for a child of the element that has hash h.
func (h sectionHash) extend(node *html.Node, class string) sectionHash {
	switch tag := node.DataAtom; {
	case tag == atom.A || tag == atom.Span || tag == atom.Html || tag == atom.Body || isFormatting(tag):
		return h
	case tag == atom.Li || tag == atom.Article || tag == atom.P || isTablePart(tag):
		return h.add(node.Data) // their classes describe the one item
	}
	return h.add(node.Data).add(role(class, attr(node, "id")))
}

// add takes FNV-1a steps, which unlike hash/maphash agree between processes.
func (h sectionHash) add(name string) sectionHash {
	const prime = 16777619
	for i := range len(name) {
		h = (h ^ sectionHash(name[i])) * prime
	}
	return (h ^ '/') * prime
}

func (h sectionHash) number() int { return int(uint16(h ^ h>>16)) }

// role returns the first class, or else the id, that names a kind of element
// and not its state or number.
func role(class, id string) string {
	for name := range strings.FieldsSeq(class) {
		if namesAKind(name) {
			return name
		}
	}
	if namesAKind(id) {
		return id
	}
	return ""
}

func namesAKind(name string) bool {
	switch name {
	case "odd", "even", "first", "last", "active", "current", "selected":
		return false
	}
	return !strings.ContainsFunc(name, unicode.IsDigit)
}
