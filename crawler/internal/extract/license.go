package extract

import (
	"cmp"

	"golang.org/x/net/html/atom"
)

// findLicenses maps elements to the licence that a rel=license link gives their
// pictures. Links that disagree give "": no licence is better than a wrong one.
func (d *document) findLicenses() map[*element]string {
	licenses := map[*element]string{}
	links := 0
	for _, e := range d.elements {
		if e.DataAtom != atom.A && e.DataAtom != atom.Link || !hasToken(e.attr("rel"), "license") {
			continue
		}
		if links++; links > maxImages {
			break
		}
		if url := d.licenseURL(e.attr("href")); url != "" {
			scope := d.scopeOf(e)
			if earlier, found := licenses[scope]; found && earlier != url {
				url = ""
			}
			licenses[scope] = url
		}
	}
	return licenses
}

// licenseURL differs from resolve in that a licence may be a PDF.
func (d *document) licenseURL(ref string) string {
	if !worthResolving(ref) {
		return ""
	}
	url, err := d.base.Resolve(ref)
	if err != nil {
		return ""
	}
	return url
}

// scopeOf returns the element that a licence link speaks for: the smallest one
// around it with a picture, not counting its own badge or a footer's logos.
func (d *document) scopeOf(link *element) *element {
	notice := link
	if footer := link.closest(atom.Footer); footer != nil {
		notice = footer
	}
	scope, badges := notice, len(d.picturesIn(notice))
	for scope.parent != nil && len(d.picturesIn(scope)) == badges {
		scope = scope.parent
	}
	return scope
}

// credit fills in licence and author. What JSON-LD says of the very picture
// outranks a link near it.
func (d *document) credit(image *Image, sightings []*sighting) {
	for _, s := range sightings {
		image.License = cmp.Or(image.License, s.license)
		image.Author = cmp.Or(image.Author, s.author)
	}
	for _, s := range sightings {
		image.License = cmp.Or(image.License, d.licenseAround(s.element))
	}
}

func (d *document) licenseAround(e *element) string {
	for ; e != nil && len(d.licenses) > 0; e = e.parent {
		if license, found := d.licenses[e]; found {
			return license
		}
	}
	return ""
}
