package sitemap

import (
	"regexp"
	"strings"

	"bowerbird/internal/weburl"
)

// An item is an entry of a feed, as far as it has been read.
type item struct {
	title              string
	pictures, previews []Image
}

var pictureName = regexp.MustCompile(`(?i)\.(jpe?g|png|webp|avif|gif|heic|tiff?|bmp)($|\?)`)

// isPicture goes by a media type or Media RSS's medium, and without either by the file's name.
func isPicture(kind, url string) bool {
	if kind == "" {
		return pictureName.MatchString(url)
	}
	return strings.HasPrefix(strings.ToLower(kind), "image") && !strings.Contains(kind, "svg")
}

// addItem takes a preview only if the item has no picture, and gives each picture the item's title.
func (s *Sitemap) addItem(url string, it item) {
	images := it.pictures
	if len(images) == 0 {
		images = it.previews
	}
	images = images[:min(len(images), maxImagesPerPage)]
	for i := range images {
		images[i].Title = it.title
	}
	if url == "" {
		s.Loose = append(s.Loose, images...)
	} else {
		s.Pages = append(s.Pages, Page{url, images})
	}
}

// imagesAt returns the one image at a reference, or none if that is unusable.
func imagesAt(base weburl.Base, ref, caption string) []Image {
	if url := resolve(base, ref); url != "" {
		return []Image{{URL: url, Caption: caption}}
	}
	return nil
}
