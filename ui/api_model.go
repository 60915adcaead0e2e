package ui

import (
	"net/http"

	"bowerbird/internal/collection"
	"bowerbird/ui/internal/locale"
)

func (c *console) modelDownload(r *http.Request) (collection.Download, error) {
	d := c.collection.Download()
	d.Error = locale.Of(r).Message(d.Error)
	return d, nil
}

func (c *console) startModelDownload(r *http.Request) (collection.Download, error) {
	c.collection.StartDownload()
	return c.modelDownload(r)
}
