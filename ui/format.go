package ui

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"net/url"
	"path"
	"strings"

	"bowerbird/internal/glossary"
	"bowerbird/store"
	"bowerbird/ui/internal/locale"
)

var templateFuncs = template.FuncMap{
	"static":     staticURL,
	"topicURL":   topicURL,
	"pictureURL": pictureURL,
	"largeURL":   largeURL,
	"searchURL":  func(name string, value any) string { return "/?" + url.Values{name: {fmt.Sprint(value)}}.Encode() },
	"isWeb":      isWeb,
	"bare":       bare,
	"ratioOf":    ratioOf,
	"count":      glossary.Count,
	"percent":    func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"score":      func(score float64) string { return fmt.Sprintf("%.2f", score) },
	"bytes":      glossary.Size,
	"capitalize": capitalize,
	"stop":       glossary.Stop,
	"scopes":     func() glossary.Choices { return glossary.Scopes },
	"renders":    func() glossary.Choices { return glossary.RenderModes },
	"strategies": func() glossary.Choices { return glossary.Strategies },
	"join":       strings.Join,
	"upper":      strings.ToUpper,
}

func topicURL(name string) string { return "/topics/" + url.PathEscape(name) }

// pictureURL names one of a picture's files. Another collection may be served
// at the same address tomorrow, so the URL has part of the digest in it.
func pictureURL(r store.Record, file string) string {
	return fmt.Sprintf("/api/images/%d/%s?v=%s", r.ID, file, contentVersion(r))
}

func contentVersion(r store.Record) string { return string(r.SHA256[:12]) }

// isWeb reports whether a crawled string may become a link.
func isWeb(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// bare shortens a URL for display.
func bare(address string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(address, "https://"), "http://"), "/")
}

// captionOf gives every picture a name.
func captionOf(l *locale.Language, r store.Record) string {
	if file := cmp.Or(r.Source, r.URL); r.Caption == "" && file != "" {
		return path.Base(file)
	}
	return cmp.Or(r.Caption, l.Text("Picture %d", r.ID))
}

// ratioOf is a picture's width in tenths of its height, within the range that
// grid.css has rules for. The content security policy allows no inline styles.
func ratioOf(r store.Record) int {
	return min(max(int(math.Round(10*float64(r.Width)/float64(r.Height))), 6), 24)
}

// largeURL is where a browser gets the best view of a picture that it can show.
func largeURL(r store.Record) string {
	switch {
	case r.File == "":
		return pictureURL(r, "thumbnail")
	case r.Format == "heic", r.Format == "tiff", r.Format == "bmp":
		return pictureURL(r, "large")
	}
	return pictureURL(r, "original")
}
