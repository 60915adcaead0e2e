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
	{classedCaption, func(i *Image) *string { return &i.Caption }, structural},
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
				if text := p.find(d, s); p.standing != guess || !isListingLine(text) {
					*field = pool(*field, text)
				}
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

// lightboxCaption is the caption that a gallery script was to show.
func lightboxCaption(_ *document, s *sighting) string {
	caption := cmp.Or(s.attr("data-caption"), s.attr("data-image-caption"), s.attr("data-sub-html"))
	if s.tag == tagLink {
		caption = cmp.Or(caption, pool(cleanMarkup(s.attr("data-title")), cleanMarkup(s.attr("data-description"))))
	}
	if selector := strings.IndexAny(caption, ".#") == 0 && !strings.Contains(caption, " "); selector {
		return ""
	}
	return unlessFiller(cleanMarkup(caption))
}

// classedCaption is a <figcaption> in all but name: an element whose class says
// "caption", and which holds all the text of the box around the picture.
func classedCaption(d *document, s *sighting) string {
	caption := d.classedCaptions[s.from]
	if caption == nil || !s.isInFlow() || caption.index < s.end || figureCaption(d, s) != "" {
		return ""
	}
	box := s.element
	for box.end <= caption.index {
		box = box.parent
	}
	pictures := d.picturesIn(box)
	followsAnother := len(pictures) > 0 && pictures[len(pictures)-1].index >= s.end
	if followsAnother || box.from != caption.from || box.to != caption.to || box.parent == nil {
		return ""
	}
	return strings.TrimSpace(d.textOf(caption))
}

func (d *document) visitClass(e *element) {
	const maxCaption = 2 * maxText
	if e.to > e.from && e.to-e.from <= maxCaption && strings.Contains(strings.ToLower(e.attr("class")), "caption") {
		// Of nested ones the inner is wanted, as the outer may hold the picture; but not a mere part, such as a credit.
		if outer := d.classedCaptions[e.from]; outer == nil || outer.to == e.to {
			d.classedCaptions[e.from] = e
		}
	}
}

// altAndTitle is what the element itself says, unless that is filler.
func altAndTitle(_ *document, s *sighting) string {
	if !s.isShown() {
		return unlessFiller(s.alt)
	}
	var text string
	for _, key := range []string{"alt", "title", "aria-label", "data-alt"} {
		text = pool(text, unlessFiller(cleanMarkup(s.attr(key))))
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
