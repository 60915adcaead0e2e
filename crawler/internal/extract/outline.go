package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// An outline lists a page's elements in document order, beside its visible text
// as one string. An element's descendants are a range of the list and its text
// is a range of the string, so no question about it needs another tree walk.
type outline struct {
	elements  []*element // the first stands for the document
	text      string
	breaks    []int // offsets in text of headings and horizontal rules
	asksForJS bool  // a <noscript> mentions JavaScript
}

type element struct {
	*html.Node
	parent     *element
	index, end int // it and its descendants are elements[index:end]
	from, to   int // its text is text[from:to]
	links      int // how many of its descendants are links with text
	linkedText int // the length of their text
	section    sectionHash
	inNoscript bool
}

func newOutline(root *html.Node) *outline {
	var b outlineBuilder
	b.element(root, &element{}, true)
	b.elements[0].parent = nil
	b.text = b.words.String()
	return &b.outline
}

func (o *outline) textOf(e *element) string { return o.text[e.from:e.to] }

func (e *element) attr(key string) string { return attr(e.Node, key) }

// isEmpty reports whether e has neither elements nor visible text in it.
func (e *element) isEmpty() bool { return e.end == e.index+1 && e.to == e.from }

// closest returns the innermost element with one of the tags, from e outwards.
func (e *element) closest(tags ...atom.Atom) *element {
	for e != nil && !slices.Contains(tags, e.DataAtom) {
		e = e.parent
	}
	return e
}

type outlineBuilder struct {
	outline
	words words
}

func (b *outlineBuilder) element(node *html.Node, parent *element, visible bool) {
	tag, class := node.DataAtom, attr(node, "class")
	e := &element{
		Node:       node,
		parent:     parent,
		index:      len(b.elements),
		from:       b.words.Len(),
		section:    parent.section.extend(node, class),
		inNoscript: parent.inNoscript || tag == atom.Noscript,
	}
	b.elements = append(b.elements, e)
	if tag == atom.Hr || isHeading(tag) {
		b.breaks = append(b.breaks, e.from)
	}
	separate := standsApart(node)
	if separate {
		b.words.separate()
	}
	if tag != atom.Template {
		b.children(e, visible && !holdsNoProse(tag) && !isForScreenReaders(class))
	}
	if separate {
		b.words.separate()
	}
	e.end, e.to = len(b.elements), b.words.Len()
	if tag == atom.A && e.to > e.from {
		e.links, e.linkedText = 1, e.to-e.from
	}
	parent.links += e.links
	parent.linkedText += e.linkedText
}

func (b *outlineBuilder) children(e *element, visible bool) {
	for child := e.FirstChild; child != nil; child = child.NextSibling {
		switch {
		case child.Type == html.ElementNode:
			b.element(child, e, visible)
		case e.inNoscript && strings.Contains(strings.ToLower(child.Data), "javascript"):
			b.asksForJS = true
		case e.inNoscript && strings.Contains(child.Data, "<"): // markup, escaped by a "save page" command
		case visible:
			b.words.write(child.Data)
		}
	}
}

// standsApart reports whether an element's text is a separate word from the
// text around it. Two spans side by side count, since style sheets usually
// part them: a caption and its credit.
func standsApart(node *html.Node) bool {
	tag, before := node.DataAtom, node.PrevSibling
	if isBlock(tag) || tag == atom.Br || tag == atom.Img {
		return true
	}
	return !isFormatting(tag) && before != nil && before.Type == html.ElementNode
}

// isForScreenReaders recognises the classes that hide labels such as "Image
// caption" from sight.
func isForScreenReaders(class string) bool {
	for name := range strings.FieldsSeq(class) {
		switch name {
		case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "off-screen", "offscreen":
			return true
		}
	}
	return false
}
