package ui

import (
	"net/http"

	"bowerbird/internal/collection"
)

type firstRunPage struct {
	frame
	Download collection.Download
	CanFind  bool // seeds
}

// home is the search, unless the collection has neither topics nor pictures.
func (c *console) home(w http.ResponseWriter, r *http.Request) error {
	p, err := c.searchPage(r)
	if err != nil {
		return err
	}
	if p.Fresh && len(p.Topics) == 0 {
		return render(w, r, firstRunPage{frame{template: "first-run"}, c.collection.Download(), c.finder != nil})
	}
	return render(w, r, p)
}
