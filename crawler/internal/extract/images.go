package extract

import (
	"cmp"
	"slices"
)

// images merges the sightings of each URL.
func (d *document) images() []Image {
	var urls []string
	byURL := map[string][]*sighting{}
	thumbnails := map[string][]*sighting{} // by the URL of the full-size picture
	for _, s := range d.sightings {
		if byURL[s.url] == nil {
			urls = append(urls, s.url)
		}
		byURL[s.url] = append(byURL[s.url], s)
		if s.isShown() && s.link.target != nil && s.link.isPicture {
			thumbnails[s.link.url] = append(thumbnails[s.link.url], s)
		}
	}
	if len(urls) > maxImages {
		urls, d.truncated = urls[:maxImages], true
	}
	var images []Image
	for _, url := range urls {
		image := merge(byURL[url])
		d.describe(&image, slices.Concat(thumbnails[url], byURL[url]))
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
		if s.link.target != nil && s.link.url != image.URL {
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
