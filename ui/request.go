package ui

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"

	"bowerbird/internal/curate"
	"bowerbird/store"
)

// Limits in bytes. Pixels are limited by features.Analyze.
const (
	maxTextBytes = 1 << 20  // of a JSON body, or one field of a form
	maxFileBytes = 50 << 20 // as for any picture
	maxFormBytes = 128 << 20
)

// ofTopic hands a function the topic that the request's path names.
func ofTopic[T any](c *console, call func(*http.Request, store.Topic) (T, error)) func(*http.Request) (T, error) {
	return func(r *http.Request) (result T, err error) {
		t, err := c.collection.Topic(r.Context(), r.PathValue("topic"))
		if err != nil {
			return result, err
		}
		return call(r, t)
	}
}

func pictureID(r *http.Request) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return 0, refuse(http.StatusNotFound, "%q is no picture's id", r.PathValue("id"))
	}
	return id, nil
}

// number reads a URL parameter that must lie from 0 to most.
func number[T int | float64](r *http.Request, name string, fallback, most T) (T, error) {
	typed := r.URL.Query().Get(name)
	if typed == "" {
		return fallback, nil
	}
	n, err := strconv.ParseFloat(typed, 64)
	if err != nil || !(0 <= n && n <= float64(most)) {
		return 0, badRequest("%s must be a number from 0 to %v, and not %q", name, most, typed)
	}
	return T(n), nil
}

// readJSON reads a request's body into v, which an empty body leaves as it is.
func readJSON(r *http.Request, v any) error {
	decoder := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxTextBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil && !errors.Is(err, io.EOF) {
		return unreadableBody("JSON", err)
	}
	return nil
}

func unreadableBody(wanted string, err error) error {
	if excess, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge("the request", excess.Limit)
	}
	return badRequest("cannot read the request as %s: %w", wanted, err)
}

func tooLarge(what string, limit int64) error {
	return refuse(http.StatusRequestEntityTooLarge, "%s is over the limit of %d MB", what, limit>>20)
}

// A form is a multipart body, and the URL's parameters.
type form struct {
	url.Values
	files map[string][]curate.File
}

// readForm takes the named fields as files, and all others as text.
func readForm(r *http.Request, fileFields ...string) (form, error) {
	const maxParts = 2000
	f := form{r.URL.Query(), map[string][]curate.File{}}
	for _, name := range fileFields {
		f.files[name] = nil
	}
	r.Body = http.MaxBytesReader(nil, r.Body, maxFormBytes)
	parts, err := r.MultipartReader()
	if err != nil {
		return f, unreadableBody("a multipart form", err)
	}
	for range maxParts {
		part, err := parts.NextPart()
		if err == io.EOF { // and not one that is wrapped, which means that the body was cut short
			return f, nil
		}
		if err != nil {
			return f, unreadableBody("a multipart form", err)
		}
		if err := f.add(part); err != nil {
			return f, err
		}
	}
	return f, refuse(http.StatusRequestEntityTooLarge, "the form has over %d parts: send fewer files at a time", maxParts)
}

func (f form) add(part *multipart.Part) error {
	field, limit := part.FormName(), int64(maxTextBytes)
	name := cmp.Or(part.FileName(), field)
	_, isFile := f.files[field]
	if isFile {
		limit = maxFileBytes
	}
	data, err := io.ReadAll(io.LimitReader(part, limit+1))
	switch {
	case err != nil:
		return unreadableBody("a multipart form", err)
	case int64(len(data)) > limit && isFile:
		f.files[field] = append(f.files[field], curate.File{Name: name, Data: []byte{}, Refusal: tooLarge(name, limit)})
	case int64(len(data)) > limit:
		return tooLarge(name, limit)
	case !isFile:
		f.Add(field, string(data))
	case len(data) > 0 || part.FileName() != "": // browsers send an empty part for an unused input
		// Data is never nil, which would make curate read the file of that name.
		f.files[field] = append(f.files[field], curate.File{Name: name, Data: listed(data)})
	}
	return nil
}

// readPictures is readSomePictures for a request that needs every one of its files.
func readPictures(r *http.Request) ([]curate.File, url.Values, error) {
	files, values, err := readSomePictures(r)
	for _, file := range files {
		err = cmp.Or(err, file.Refusal)
	}
	return files, values, err
}

// readSomePictures reads a form that must have files in its field "image".
func readSomePictures(r *http.Request) ([]curate.File, url.Values, error) {
	f, err := readForm(r, "image")
	if err == nil && len(f.files["image"]) == 0 {
		err = badRequest(`no picture was given: send one in the form field "image"`)
	}
	return f.files["image"], f.Values, err
}
