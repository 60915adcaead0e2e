package ui

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"time"
	"unicode"

	"bowerbird/internal/export"
	"bowerbird/internal/search"
	"bowerbird/ui/internal/locale"
)

// serveExport streams what a search matches as a data set.
func (c *console) serveExport(w http.ResponseWriter, r *http.Request) error {
	q, options, err := c.readExport(r)
	if err != nil {
		return err
	}
	file := &download{w: w, contentType: options.ContentType(), name: fileName(q.Topic, options.Topics) + options.Extension()}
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
	values := r.URL.Query()
	if options, err = export.ParseValues(values); err != nil {
		return q, options, badRequest("%w", err)
	}
	if len(options.Topics) > 0 && values.Get("topic") == "" {
		values.Set("topic", options.Topics[0]) // the filter by label asks for one
	}
	q, err = c.query(values)
	return q, options, err
}

type exportCheck struct {
	Pictures    int            `json:"pictures"`
	Labels      map[string]int `json:"labels"`
	Splits      map[string]int `json:"splits"`
	Gaps        []export.Gap   `json:"gaps"`
	Unavailable int            `json:"unavailable"`
	Ambiguous   int            `json:"ambiguous"`
	Capped      int            `json:"capped"`
	Omissions   []string       `json:"omissions"`
}

// checkExport says beforehand what a download could not: why it is refused, or
// what it holds and lacks.
func (c *console) checkExport(r *http.Request) (exportCheck, error) {
	q, options, err := c.readExport(r)
	if err != nil {
		return exportCheck{}, err
	}
	p, err := c.exporter.Preview(r.Context(), q, options)
	return exportCheck{
		Pictures: p.Pictures, Labels: p.Labels, Splits: p.Splits, Gaps: listed(p.Gaps),
		Unavailable: p.Unavailable, Ambiguous: p.Ambiguous, Capped: p.Capped, Omissions: translated(locale.Of(r), p.Omissions),
	}, err
}

func fileName(topic string, classes []string) string {
	const mostNamed = 3
	if len(classes) > mostNamed {
		return fmt.Sprintf("%d-classes", len(classes))
	}
	topic = cmp.Or(strings.Join(classes, " "), topic)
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
