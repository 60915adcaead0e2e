// Package extract turns the bytes of an HTML page into its links, its images
// and the text that describes them.
package extract

// Options adapt Parse to one crawl.
type Options struct {
	Wrappers []Wrapper
	Agent    string // the crawler's robots token, for <meta name=TOKEN>
}

// A Page is everything that the crawler wants from one HTML document.
type Page struct {
	Title       string // empty when it is an editor's default
	Meta        string // keywords and description
	Links       []Link
	Images      []Image
	Robots      Directives
	NeedsScript bool // the page seems to be built by JavaScript
	Truncated   bool // a limit was reached, and links or images are missing
}

// A Link leads to another page.
type Link struct {
	URL       string
	Text      string
	Thumbnail string // URL of an image inside the link
	Section   int    // equal for the links of one list, also across pages of one template
}

// An Image is a picture that a page shows or links to.
type Image struct {
	URL           string
	Tag           string // "img", "link", "meta" or "css"
	Link          string // URL of the link around it: a page, or the full-size picture
	Uses          int    // times shown on the page
	Width, Height int    // as declared in the markup, else 0

	Caption, Alt, Anchor, Cell, Nearby string
	License, Author                    string
}

// Directives are what a page or a response asks of robots.
type Directives struct{ NoIndex, NoImages, NoFollow bool }

// A Wrapper is a user's rule for the captions of one site.
type Wrapper struct{ Site, Item, Image, Caption string }

// Parse reads a page.
func Parse(body []byte, pageURL, contentType string, o Options) (Page, error) { return Page{}, nil }

// HeaderDirectives reads the values of a response's X-Robots-Tag headers.
func HeaderDirectives(values []string, agent string) Directives { return Directives{} }

// ParseWrappers reads a wrappers file.
func ParseWrappers(data []byte) ([]Wrapper, error) { return nil, nil }

// LooksLikeImage reports whether the URL's file extension is that of a picture.
func LooksLikeImage(url string) bool { return false }
