package sitemap

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"

	"bowerbird/internal/weburl"
)

type jsonItem struct {
	URL, Title, Image string
	Banner            string `json:"banner_image"`
	Modified          string `json:"date_modified"`
	Attachments       json.RawMessage
}

type jsonAttachment struct {
	URL, Title string
	Type       string `json:"mime_type"`
}

func parseJSONFeed(text io.Reader, base weburl.Base) (found Sitemap, _ error) {
	var feed struct {
		Version string
		Items   json.RawMessage
	}
	err := json.NewDecoder(text).Decode(&feed)
	if err != nil || !strings.Contains(feed.Version, "jsonfeed.org/version/") {
		return found, errors.Join(ErrNotSitemap, err)
	}
	if !isArray(feed.Items) && len(feed.Items) > 0 && string(feed.Items) != "null" {
		return found, errors.New("the feed's items are not a list")
	}
	for entry := range elements[jsonItem](feed.Items, maxEntries+1) {
		it := item{title: words(entry.Title), pictures: imagesAt(base, entry.Image, ""), previews: imagesAt(base, entry.Banner, "")}
		for a := range elements[jsonAttachment](entry.Attachments, maxImagesPerPage) {
			if isPicture(a.Type, a.URL) {
				it.pictures = append(it.pictures, imagesAt(base, a.URL, words(a.Title))...)
			}
		}
		url := resolve(base, entry.URL)
		found.addItem(url, it)
		found.noteChange(url, entry.Modified)
		if found.overfull() {
			break
		}
	}
	return found, nil
}

func isArray(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("[")) }

// elements yields the start of a valid JSON array, and nothing of any other value.
// Decoded whole, an array can take hundreds of times its size.
func elements[T any](array json.RawMessage, most int) iter.Seq[T] {
	return func(yield func(T) bool) {
		if !isArray(array) {
			return
		}
		decoder := json.NewDecoder(bytes.NewReader(array))
		_, _ = decoder.Token() // the bracket
		for n := 0; n < most && decoder.More(); n++ {
			var element T
			_ = decoder.Decode(&element) // a field of the wrong type spoils no other
			if !yield(element) {
				return
			}
		}
	}
}
