package extract

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"bowerbird/internal/weburl"
)

// A target is a URL with everything that the page's links say about it.
type target struct {
	url       string
	text      string
	section   sectionHash
	isPicture bool
}

func (d *document) visitAnchor(e *element) {
	label := cmp.Or(e.attr("title"), e.attr("aria-label"), e.attr("alt"))
	if t := d.addLink(e, e.attr("href"), pool(d.textOf(e), clean(label))); t != nil {
		d.anchors[e] = t
	}
}

func (d *document) visitLinkElement(e *element) {
	switch rel := e.attr("rel"); {
	case hasToken(rel, "next"), hasToken(rel, "prev"):
		d.addLink(e, e.attr("href"), clean(e.attr("title")))
	case hasToken(rel, "image_src"):
		d.mention(e, e.attr("href"))
	}
}

// addLink records that e leads to ref. It returns nil if that is not a link to
// follow.
func (d *document) addLink(e *element, ref, text string) *target {
	if hasToken(e.attr("rel"), "nofollow") {
		return nil
	}
	url := d.resolve(ref)
	key := weburl.Key(url)
	if url == "" || key == weburl.Key(d.self) {
		return nil
	}
	t := d.targets[key]
	if t == nil {
		t = &target{url: url, section: e.section, isPicture: LooksLikeImage(url)}
		d.targets[key] = t
		d.links = append(d.links, t)
	}
	t.text = pool(t.text, text)
	if t.isPicture {
		d.show(e, tagLink, t.url)
	}
	return t
}

// linkAround returns the target of the link that e is, or is in, if any.
func (d *document) linkAround(e *element) *target {
	return d.anchors[e.closest(atom.A)]
}

// pageLinks returns the links to pages. One without text of its own takes its
// thumbnail's alt, as a screen reader does.
func (d *document) pageLinks(images []Image) []Link {
	thumbnails := d.thumbnails(images)
	var links []Link
	for _, t := range d.links {
		if t.isPicture {
			continue
		}
		if len(links) == maxLinks {
			d.truncated = true
			break
		}
		thumbnail := thumbnails[t]
		links = append(links, Link{
			URL:       t.url,
			Text:      strings.Clone(cmp.Or(t.text, thumbnail.Alt)),
			Thumbnail: thumbnail.URL,
			Section:   t.section.number(),
		})
	}
	return links
}

// thumbnails picks one of the images inside the links to each target: the least
// repeated, since a "new" badge or a play button is on many tiles.
func (d *document) thumbnails(images []Image) map[*target]Image {
	byKey := make(map[string]*Image, len(images))
	for i := range images {
		byKey[weburl.Key(images[i].URL)] = &images[i]
	}
	thumbnails := map[*target]Image{}
	for _, s := range d.pictures {
		image := byKey[weburl.Key(s.url)]
		if image == nil || s.link == nil {
			continue
		}
		if rival, found := thumbnails[s.link]; !found || image.Uses < rival.Uses {
			thumbnails[s.link] = *image
		}
	}
	return thumbnails
}

// refreshTarget returns the reference in a refresh value: "5; url='next.html'".
func refreshTarget(content string) string {
	const space = " \t\r\n"
	ref := strings.TrimLeft(content, "0123456789."+space)
	if ref == content {
		return "" // no delay
	}
	ref = strings.TrimLeft(ref, ";,"+space)
	if name, value, found := strings.Cut(ref, "="); found && strings.EqualFold(strings.TrimSpace(name), "url") {
		ref = strings.TrimSpace(value)
	}
	if ref != "" && (ref[0] == '\'' || ref[0] == '"') {
		ref, _, _ = strings.Cut(ref[1:], ref[:1])
	}
	return ref
}
