package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// maxDescribed is how many sightings of one image contribute text. An image
// with more is a bullet or a spacer.
const maxDescribed = 8

// A pattern is one way in which pages attach text to a picture.
type pattern struct {
	find     func(*document, *sighting) string
	field    func(*Image) *string
	standing standing
}

// A standing says what a pattern gives way to.
type standing int

const (
	direct     standing = iota // nothing
	structural                 // a wrapper
	guess                      // any caption, and any earlier guess
)

// patterns are applied in order, each to every sighting of an image.
var patterns = []pattern{
	{statedCaption, func(i *Image) *string { return &i.Caption }, direct},
	{figureCaption, func(i *Image) *string { return &i.Caption }, structural},
	{lightboxCaption, func(i *Image) *string { return &i.Caption }, structural},
	{altAndTitle, func(i *Image) *string { return &i.Alt }, direct},
	{linksToPicture, func(i *Image) *string { return &i.Anchor }, direct},
	{linksToSameTarget, func(i *Image) *string { return &i.Anchor }, direct},
	{tableCell, func(i *Image) *string { return &i.Cell }, guess},
	{surroundingText, func(i *Image) *string { return &i.Nearby }, guess},
}

func (p pattern) applies(s *sighting, sofar *Image, wrapped bool) bool {
	if p.standing == guess {
		return s.isInFlow() && sofar.Caption == "" && sofar.Cell == "" && sofar.Nearby == ""
	}
	return p.standing == direct || !wrapped
}

// describe fills in an image's text from its sightings and its thumbnails'.
func (d *document) describe(image *Image, sightings []*sighting) {
	sightings = sightings[:min(len(sightings), maxDescribed)]
	wrapped := slices.ContainsFunc(sightings, func(s *sighting) bool { return s.isInFlow() && s.caption != "" })
	for _, p := range patterns {
		field := p.field(image)
		for _, s := range sightings {
			if p.applies(s, image, wrapped) {
				*field = pool(*field, p.find(d, s))
			}
		}
		*field = strings.Clone(*field) // lets go of the whole page's text
	}
	if says(image.Anchor, image.Nearby) { // one text must not count twice
		image.Nearby = ""
	}
	d.credit(image, sightings)
}

// statedCaption is the caption that a wrapper or JSON-LD gives.
func statedCaption(_ *document, s *sighting) string { return s.caption }

// figureCaption is the <figcaption> of the innermost <figure> that has one.
func figureCaption(d *document, s *sighting) string {
	for e := s.element; e != nil && e.DataAtom != atom.Figcaption; e = e.parent {
		if caption := d.figcaptions[e]; caption != nil {
			return d.textOf(caption)
		}
	}
	return ""
}

func (d *document) visitFigcaption(e *element) {
	if figure := e.closest(atom.Figure); figure != nil && d.figcaptions[figure] == nil && hasWords(d.textOf(e)) {
		d.figcaptions[figure] = e
	}
}

// lightboxCaption is the caption that a gallery script was to show. It may be HTML.
func lightboxCaption(_ *document, s *sighting) string {
	caption := cmp.Or(s.attr("data-caption"), s.attr("data-image-caption"))
	if caption == "" {
		return ""
	}
	root, _ := buildTree([]byte(caption[:min(len(caption), 4*maxText)]))
	return newOutline(root).text
}

// altAndTitle is what the element itself says, unless that is filler.
func altAndTitle(_ *document, s *sighting) string {
	if !s.isShown() {
		return unlessFiller(s.alt)
	}
	var text string
	for _, key := range []string{"alt", "title", "aria-label", "data-alt"} {
		text = pool(text, unlessFiller(clean(s.attr(key))))
	}
	return text
}

// linksToPicture is the text and title of the links straight to the picture.
func linksToPicture(d *document, s *sighting) string {
	if t := d.targets[s.url]; t != nil {
		return unlessFiller(t.text)
	}
	return ""
}

// linksToSameTarget is the text of the links that lead where the picture does.
func linksToSameTarget(d *document, s *sighting) string {
	samePlace, wholePage := d.anchorTexts[s.link], d.anchorTexts[anchor{target: s.link.target}]
	return pool(unlessFiller(samePlace), unlessFiller(wholePage))
}
