package ui

import (
	"cmp"
	"errors"
	"mime"
	"net/http"
	"strings"
	"time"
	"unicode"

	"bowerbird/internal/export"
)

// serveExport streams what a search matches as a data set.
func (c *console) serveExport(w http.ResponseWriter, r *http.Request) error {
	q, err := c.query(r.URL.Query())
	if err != nil {
		return err
	}
	options, err := export.ParseValues(r.URL.Query())
	if err != nil {
		return badRequest("%w", err)
	}
	file := &download{w: w, contentType: options.ContentType(), name: fileName(q.Topic) + options.Extension()}
	_, err = export.New(c.store, c.curator, c.engine).Stream(r.Context(), file, q, options)
	switch {
	case err != nil && file.started:
		if r.Context().Err() == nil {
			c.log.Error("an export failed:", "error", err)
		}
		panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
	case errors.Is(err, export.ErrBadOptions):
		return badRequest("%w", err)
	case errors.Is(err, export.ErrEmpty):
		return refuse(http.StatusConflict, "%w", err)
	}
	return err
}

func fileName(topic string) string {
	words := strings.FieldsFunc(topic, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "-"), "pictures")
}

// A download sends its headers with its first bytes, so that an earlier error
// can still be answered as one. It may take any time, as long as it moves.
type download struct {
	w                 http.ResponseWriter
	contentType, name string
	started           bool
}

func (d *download) Write(data []byte) (int, error) {
	if !d.started {
		d.started = true
		d.w.Header().Set("Content-Type", d.contentType)
		d.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
	}
	if err := http.NewResponseController(d.w).SetWriteDeadline(time.Now().Add(transferTimeout)); err != nil {
		return 0, err
	}
	return d.w.Write(data)
}
