package extract

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"
)

// maxDescribed is how many sightings of one image contribute text. An image
// with more is a bullet or a spacer.
const maxDescribed = 8

// A pattern is one way in which pages attach text to a picture.
type pattern struct {
	find  func(*document, *sighting) string
	field func(*Image) *string
	// A guess goes by position alone. It is made only while no earlier pattern
	// has found a caption or made a guess.
	guess bool
}

// patterns are applied in order, each to every sighting of an image.
var patterns = []pattern{
	{find: statedCaption, field: func(i *Image) *string { return &i.Caption }},
	{find: figureCaption, field: func(i *Image) *string { return &i.Caption }},
	{find: lightboxCaption, field: func(i *Image) *string { return &i.Caption }},
	{find: altAndTitle, field: func(i *Image) *string { return &i.Alt }},
	{find: linksToPicture, field: func(i *Image) *string { return &i.Anchor }},
	{find: linksToSameTarget, field: func(i *Image) *string { return &i.Anchor }},
	{find: tableCell, field: func(i *Image) *string { return &i.Cell }, guess: true},
	{find: surroundingText, field: func(i *Image) *string { return &i.Nearby }, guess: true},
}

// describe fills in an image's text from its sightings and its thumbnails'.
func (d *document) describe(image *Image, sightings []*sighting) {
	sightings = sightings[:min(len(sightings), maxDescribed)]
	for _, p := range patterns {
		if p.guess && (image.Caption != "" || image.Cell != "") {
			break
		}
		field := p.field(image)
		for _, s := range sightings {
			if p.guess && (!s.isInFlow() || *field != "") {
				continue
			}
			*field = pool(*field, p.find(d, s))
		}
		*field = strings.Clone(*field)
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
	if s.caption != "" {
		return "" // a wrapper overrides it
	}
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
	if caption == "" || s.caption != "" {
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
