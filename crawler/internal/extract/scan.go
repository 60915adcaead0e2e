package extract

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"bowerbird/internal/weburl"
)

// A document is an outline and all that was found in it.
type document struct {
	*outline
	self     string
	base     weburl.Base
	resolved map[string]string // by reference; empty if unusable

	metadata  metadata
	links     []*target          // in document order
	targets   map[string]*target // by weburl.Key
	anchors   map[*element]*target
	pictures  []*sighting // those with a place in the text, in document order
	sightings []*sighting // all, in document order

	figcaptions map[*element]*element // by <figure>
	tables      map[*element]*table   // by <table>, filled on demand
	licenses    map[*element]string   // by the element that they cover

	hasScripts, hasEmptyMount, truncated bool
}

// scan finds the links, pictures and metadata of the page at the URL self.
func scan(o *outline, self, agent string) (*document, error) {
	base, err := baseOf(o, self)
	if err != nil {
		return nil, err
	}
	d := &document{
		outline:     o,
		self:        self,
		base:        base,
		resolved:    map[string]string{},
		targets:     map[string]*target{},
		anchors:     map[*element]*target{},
		figcaptions: map[*element]*element{},
		tables:      map[*element]*table{},
	}
	for _, e := range o.elements {
		d.visit(e, agent)
	}
	d.licenses = d.findLicenses()
	return d, nil
}

// baseOf honours the first <base href>, which also governs what precedes it.
func baseOf(o *outline, self string) (weburl.Base, error) {
	base, err := weburl.NewBase(self)
	if err != nil {
		return base, err
	}
	for _, e := range o.elements {
		if e.DataAtom == atom.Base && e.attr("href") != "" {
			if url, err := base.Resolve(e.attr("href")); err == nil {
				return weburl.NewBase(url)
			}
			break
		}
	}
	return base, nil
}

func (d *document) visit(e *element, agent string) {
	switch e.DataAtom {
	case atom.A, atom.Area:
		d.visitAnchor(e)
	case atom.Frame, atom.Iframe:
		d.addLink(e, e.attr("src"), clean(e.attr("title")))
	case atom.Link:
		d.visitLinkElement(e)
	case atom.Meta:
		d.visitMeta(e, agent)
	case atom.Title:
		d.visitTitle(e)
	case atom.Script:
		d.visitScript(e)
	case atom.Figcaption:
		d.visitFigcaption(e)
	case atom.Video:
		d.show(e, tagImg, d.resolve(e.attr("poster")))
	}
	if e.DataAtom == atom.Img || e.Data == "amp-img" {
		d.visitImg(e)
	} else {
		d.visitBackgrounds(e)
	}
	d.hasEmptyMount = d.hasEmptyMount || isEmptyMount(e)
}

// resolve returns the canonical URL for a reference, or "" if it leads to
// neither a page nor a raster picture.
func (d *document) resolve(ref string) string {
	if !worthResolving(ref) {
		return ""
	}
	ref, _, _ = strings.Cut(ref, "#")
	url, known := d.resolved[ref]
	if known {
		return url
	}
	if len(d.resolved) == maxReferences {
		d.truncated = true
		return ""
	}
	url, err := d.base.Resolve(ref)
	if err != nil || typeOf(url) == unwantedFile {
		url = ""
	}
	d.resolved[ref] = url
	return url
}

// worthResolving cheaply refuses places within the page, inline data, and the
// blanks of a template that a script was to fill.
func worthResolving(ref string) bool {
	return ref != "" && ref[0] != '#' && !strings.HasPrefix(ref, "data:") &&
		!strings.Contains(ref, "{{") && !strings.Contains(ref, "${") && !strings.Contains(ref, "{width}")
}

// page gathers the results. Texts are cloned on the way out, here and below,
// since a substring would keep the whole page's text in memory.
func (d *document) page() Page {
	m := d.metadata
	page := Page{
		Title:       unlessDefault(m.title),
		Meta:        pool(head(m.keywords, maxText/2), cmp.Or(m.description, m.sharedDescription)),
		Images:      d.images(),
		Robots:      m.robots,
		NeedsScript: d.needsScript(),
	}
	page.Links = d.pageLinks(page.Images)
	page.Truncated = d.truncated
	return page
}
