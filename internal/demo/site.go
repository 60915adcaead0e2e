package demo

import (
	"fmt"
	"image/color"
	"regexp"
	"strings"
)

// A site is one host. It does not change once it is built.
type site struct {
	Name, Author string
	Licence      licence
	// A gallery's indexes show thumbnails; a blog's are text.
	IsGallery bool
	Menu      []link

	origin string
	colour color.NRGBA
	pages  map[string]*page  // by path
	photos map[string]*photo // by the name of their files
	albums []*album
}

type licence struct{ Name, URL string }

type album struct {
	kind   *kind // of most of its photos
	photos []*photo
	page   *page
}

// A photo is a picture as one site publishes it.
type photo struct {
	picture
	Title, Caption, Alt string
	URL, ThumbnailURL   string

	kind *kind
	page *page
}

// A page is the data of page.html.
type page struct {
	Site  *site
	Title string
	Photo *photo
	Prose []string
	Lists []list

	path string
}

type list struct {
	Heading string
	Links   []link
}

type link struct{ URL, Text, ThumbnailURL string }

// addPage publishes a page under a folder, at an address made from its title.
func (s *site) addPage(folder, title string) *page {
	path := folder + slug(title)
	for n := 2; s.pages[path] != nil; n++ {
		path = fmt.Sprintf("%s%s-%d", folder, slug(title), n)
	}
	return s.addPageAt(path, title)
}

func (s *site) addPageAt(path, title string) *page {
	s.pages[path] = &page{Site: s, Title: title, path: path}
	return s.pages[path]
}

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)

func slug(title string) string {
	return strings.Trim(notAlphanumeric.ReplaceAllString(strings.ToLower(title), "-"), "-")
}

func (p *page) addList(heading string, links ...link) {
	p.Lists = append(p.Lists, list{heading, links})
}

func (p *page) link() link { return p.linkAs(p.Title) }

func (p *page) linkAs(text string) link { return link{URL: p.Site.origin + p.path, Text: text} }

// teaser links to a page in the way of the site s: with the photo's thumbnail
// in a gallery, and with words alone in a blog.
func (s *site) teaser(target *page, cover *photo) link {
	teaser := target.link()
	if s.IsGallery {
		teaser.ThumbnailURL = cover.ThumbnailURL
	}
	return teaser
}
