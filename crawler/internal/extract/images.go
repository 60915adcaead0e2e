package extract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bowerbird/internal/weburl"
)

// The values of Image.Tag.
const (
	tagImg  = "img"
	tagLink = "link"
	tagCSS  = "css"
	tagMeta = "meta"
)

// maxDescribed is how many sightings of one image contribute text. An image
// with more is a bullet or a spacer.
const maxDescribed = 8

// A sighting is one place where a page shows, links to or names a picture.
type sighting struct {
	*element
	url, tag      string
	link          *target // of the link around it
	width, height int

	// What a wrapper or the page's metadata says about it outright.
	caption, alt, license, author string
}

func (s *sighting) isShown() bool { return s.tag == tagImg || s.tag == tagCSS }

// show records a picture that has a place in the page's text.
func (d *document) show(e *element, tag, url string) *sighting {
	s := &sighting{element: e, tag: tag, url: url, link: d.linkAround(e)}
	if url != "" && url != d.self {
		d.pictures = append(d.pictures, s)
		d.sightings = append(d.sightings, s)
	}
	return s
}

// mention records a picture that the page's metadata names.
func (d *document) mention(e *element, ref string) *sighting {
	s := &sighting{element: e, tag: tagMeta, url: d.resolve(ref)}
	if s.url != "" && s.url != d.self {
		d.sightings = append(d.sightings, s)
	}
	return s
}

func (d *document) visitImg(e *element) {
	url, lazy := d.bestSource(e)
	s := d.show(e, tagImg, url)
	s.width, s.height = pixels(e.attr("width")), pixels(e.attr("height"))
	if lazy && s.width <= 1 && s.height <= 1 { // the size of the placeholder
		s.width, s.height = 0, 0
	}
}

// pixels reads a declared length. It returns 0 for a relative one.
func pixels(length string) int {
	whole, _, _ := strings.Cut(strings.TrimSuffix(length, "px"), ".")
	if whole == "" || strings.HasSuffix(length, "%") {
		return 0
	}
	n, err := strconv.ParseUint(whole, 10, 16)
	if err != nil {
		return 0
	}
	return int(n)
}

// images merges the sightings of each URL.
func (d *document) images() []Image {
	var keys []string
	byKey := map[string][]*sighting{}
	thumbnails := map[string][]*sighting{} // by the key of the full-size picture
	for _, s := range d.sightings {
		key := weburl.Key(s.url)
		if byKey[key] == nil {
			keys = append(keys, key)
		}
		byKey[key] = append(byKey[key], s)
		if s.isShown() && s.link != nil && s.link.isPicture {
			fullSize := weburl.Key(s.link.url)
			thumbnails[fullSize] = append(thumbnails[fullSize], s)
		}
	}
	if len(keys) > maxImages {
		keys, d.truncated = keys[:maxImages], true
	}
	var images []Image
	for _, key := range keys {
		image := merge(byKey[key])
		d.describe(&image, slices.Concat(thumbnails[key], byKey[key]))
		images = append(images, image)
	}
	return images
}

// merge sums up the sightings of one URL, without their text.
func merge(sightings []*sighting) Image {
	image := Image{URL: sightings[0].url, Tag: tagMeta, Uses: countUses(sightings)}
	linked := false
	for _, s := range sightings {
		if tagRank(s.tag) < tagRank(image.Tag) {
			image.Tag = s.tag
		}
		if s.link != nil && s.link.url != image.URL {
			image.Link = cmp.Or(image.Link, s.link.url)
		}
		if s.width+s.height > image.Width+image.Height {
			image.Width, image.Height = s.width, s.height
		}
		linked = linked || s.tag == tagLink
	}
	if linked { // a picture that is its own thumbnail is larger than declared
		image.Width, image.Height = 0, 0
	}
	return image
}

func tagRank(tag string) int {
	return slices.Index([]string{tagImg, tagLink, tagCSS, tagMeta}, tag)
}

// countUses counts a lazy image and its <noscript> twin once.
func countUses(sightings []*sighting) int {
	var withScript, without int
	for _, s := range sightings {
		switch {
		case s.isShown() && s.inNoscript:
			without++
		case s.isShown():
			withScript++
		}
	}
	return max(withScript, without)
}

// picturesIn returns the pictures inside e, in document order.
func (d *document) picturesIn(e *element) []*sighting {
	byIndex := func(s *sighting, index int) int { return cmp.Compare(s.index, index) }
	first, _ := slices.BinarySearchFunc(d.pictures, e.index, byIndex)
	end, _ := slices.BinarySearchFunc(d.pictures, e.end, byIndex)
	return d.pictures[first:end]
}
