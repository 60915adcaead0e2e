package extract

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"bowerbird/internal/weburl"
)

// These signs say that a link without a picture's extension may lead to its thumbnail's original.

var lightboxSign = regexp.MustCompile(`lightbox|fancybox|colorbox|thickbox|pswp|photoswipe|mfp-|zoom|imageanchor|download|^image/`)

// opensPicture reports whether a link is marked for a lightbox, or as leading to a picture.
func opensPicture(link *element) bool {
	return slices.ContainsFunc(link.Attr, func(a html.Attribute) bool {
		return a.Key != "href" && lightboxSign.MatchString(a.Key) ||
			(a.Key == "class" || a.Key == "rel" || a.Key == "type") && lightboxSign.MatchString(strings.ToLower(a.Val))
	})
}

var pictureStore = regexp.MustCompile(`(?i)^https?://(i|im(g|ages?)|photos?|pics?|cdn|media|static)\d*[.-]|` +
	`/(im(g|ages?)|originals?|full|blobs?)/.|[?&](format|fm|type)=(jpe?g|png|webp)`)

// liesWithPictures reports whether a link leads to another host, and there to where its thumbnail is or where pictures usually are.
func (d *document) liesWithPictures(url, thumbnail string) bool {
	host := weburl.Host(url)
	if host == weburl.Host(d.self) || weburl.Path(url) == "/" {
		return false
	}
	const longName = 8 // a shorter one may be equal by chance
	name := path.Base(weburl.Path(thumbnail))
	name = strings.TrimSuffix(name, path.Ext(name))
	return host == weburl.Host(thumbnail) || len(name) >= longName && strings.Contains(url, name) || pictureStore.MatchString(url)
}
