package ui

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"bowerbird/features"
	"bowerbird/internal/search"
	"bowerbird/store"
)

const (
	previewSide = 640  // fills a tile on a screen of double density
	largeSide   = 2560 // fills the window
)

// originalTypes are the only types that a crawled file is served as. None can hold a script.
var originalTypes = map[string]string{
	"jpeg": "image/jpeg", "png": "image/png", "webp": "image/webp", "avif": "image/avif", "gif": "image/gif",
	"heic": "image/heic", "tiff": "image/tiff", "bmp": "image/bmp",
}

func allowCaching(w http.ResponseWriter, r *http.Request, picture store.Record) {
	policy := "private, no-cache"
	if r.URL.Query().Get("v") == contentVersion(picture) {
		policy = cacheForever
	}
	w.Header().Set("Cache-Control", policy)
}

func (c *console) serveThumbnail(w http.ResponseWriter, r *http.Request) error {
	picture, err := c.record(r)
	if err != nil {
		return err
	}
	thumbnail, err := c.collection.Thumbnail(r.Context(), picture.ID)
	if err != nil {
		return err
	}
	if thumbnail, err = partOfThumbnail(r, thumbnail); err != nil {
		return err
	}
	allowCaching(w, r, picture)
	send(w, http.StatusOK, "image/jpeg", thumbnail)
	return nil
}

// partOfThumbnail cuts out the part that a request names, if it names one.
func partOfThumbnail(r *http.Request, thumbnail []byte) ([]byte, error) {
	part := r.URL.Query().Get("part")
	if part == "" {
		return thumbnail, nil
	}
	_, box, err := search.CutPart("~" + part)
	if err != nil {
		return nil, badRequest("%w", err)
	}
	data, err := box.Cut(r.Context(), thumbnail)
	if err != nil {
		return nil, err
	}
	picture, err := features.Analyze(r.Context(), data, features.Options{})
	return picture.Thumbnail, err
}

func (c *console) servePreview(w http.ResponseWriter, r *http.Request) error {
	return c.serveJPEG(w, r, previewSide)
}

func (c *console) serveLarge(w http.ResponseWriter, r *http.Request) error {
	return c.serveJPEG(w, r, largeSide)
}

// serveJPEG shrinks the original or, if there is none to read, serves the thumbnail.
func (c *console) serveJPEG(w http.ResponseWriter, r *http.Request, longerSide int) error {
	picture, err := c.record(r)
	if err != nil {
		return err
	}
	original, err := os.ReadFile(picture.File)
	if err != nil {
		return c.serveThumbnail(w, r)
	}
	pixels, err := features.Decode(r.Context(), original, longerSide)
	if err != nil {
		return c.serveThumbnail(w, r)
	}
	var preview bytes.Buffer
	// Opaque pixels are the same in both types, and only RGBA has a fast path.
	if err := jpeg.Encode(&preview, (*image.RGBA)(pixels), &jpeg.Options{Quality: 82}); err != nil {
		return err
	}
	allowCaching(w, r, picture)
	send(w, http.StatusOK, "image/jpeg", preview.Bytes())
	return nil
}

func (c *console) serveOriginal(w http.ResponseWriter, r *http.Request) error {
	picture, err := c.record(r)
	if err != nil {
		return err
	}
	contentType, safe := originalTypes[picture.Format]
	if !safe || picture.File == "" {
		return refuse(http.StatusNotFound, "only the thumbnail of picture %d is kept", picture.ID)
	}
	file, err := os.Open(picture.File)
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(http.StatusNotFound, "the file of picture %d is missing: `bowerbird check` tells more", picture.ID)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	allowCaching(w, r, picture)
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", `inline; filename="`+contentVersion(picture)+filepath.Ext(picture.File)+`"`)
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}
