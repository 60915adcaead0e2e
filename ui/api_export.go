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
	"bowerbird/internal/search"
)

// serveExport streams what a search matches as a data set.
func (c *console) serveExport(w http.ResponseWriter, r *http.Request) error {
	q, options, err := c.readExport(r)
	if err != nil {
		return err
	}
	file := &download{w: w, contentType: options.ContentType(), name: fileName(q.Topic) + options.Extension()}
	_, err = c.exporter.Stream(r.Context(), file, q, options)
	if err != nil && file.started {
		if r.Context().Err() == nil {
			c.log.Error("an export failed:", "error", err)
		}
		panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
	}
	return err
}

func (c *console) readExport(r *http.Request) (q search.Query, options export.Options, err error) {
	if q, err = c.query(r.URL.Query()); err != nil {
		return q, options, err
	}
	if options, err = export.ParseValues(r.URL.Query()); err != nil {
		err = badRequest("%w", err)
	}
	return q, options, err
}

type exportCheck struct {
	Unavailable int `json:"unavailable"`
}

// checkExport says beforehand what a download could not: why it is refused, or
// what it lacks. The pictures are chosen before the first byte, so it stops there.
func (c *console) checkExport(r *http.Request) (exportCheck, error) {
	q, options, err := c.readExport(r)
	if err != nil {
		return exportCheck{}, err
	}
	summary, err := c.exporter.Stream(r.Context(), dryRun{}, q, options)
	if errors.Is(err, errDryRun) {
		err = nil
	}
	return exportCheck{summary.Unavailable}, err
}

var errDryRun = errors.New("a dry run writes nothing")

type dryRun struct{}

func (dryRun) Write([]byte) (int, error) { return 0, errDryRun }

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
