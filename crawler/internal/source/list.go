package source

import (
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bowerbird/store"
)

// sampleRows is how many rows have a say in the choice of columns.
const sampleRows = 1000

// A Picture is a row of a list.
type Picture struct {
	URL string
	store.Occurrence
}

// A List is a file of picture URLs: text, a table, JSON or Parquet.
type List struct {
	File *io.SectionReader
	// Each names a column by its heading or its number from 1. If empty, it is chosen.
	URLColumn, CaptionColumn string

	Chose func(columns string) // is told which columns are read, if there are several
	Warn  func(problem string) // about a row that is read all the same
	Skip  func(problem string) // about a row that is lost
}

// Pictures yields the list's rows. An error means that none can be read.
func (l List) Pictures() iter.Seq2[Picture, error] {
	return func(yield func(Picture, error) bool) {
		t, err := openTable(l.File, l.URLColumn)
		if err != nil {
			yield(Picture{}, err)
			return
		}
		next, stop := iter.Pull(t.rows)
		defer stop()
		r := listReader{List: l, table: t}
		for row, ok := next(); ok; row, ok = next() {
			r.sample = append(r.sample, row)
			if len(r.sample) == sampleRows {
				break
			}
		}
		if err := r.chooseColumns(); err != nil {
			yield(Picture{}, err)
			return
		}
		take := func(row row) bool {
			p, ok := r.picture(row)
			return !ok || yield(p, nil)
		}
		for _, row := range r.sample {
			if !take(row) {
				return
			}
		}
		for row, ok := next(); ok; row, ok = next() {
			if !take(row) {
				return
			}
		}
	}
}

type listReader struct {
	List
	table   *table
	sample  []row
	columns columns
	garbled bool
}

func (r *listReader) chooseColumns() (err error) {
	if len(r.sample) == 1 && r.sample[0].err != nil {
		return r.sample[0].err
	}
	if r.columns, err = chooseColumns(r.table.header, r.sample, r.URLColumn, r.CaptionColumn); err != nil {
		return err
	}
	hasURL := func(row row) bool { return isURL(row.Cell(r.columns.url)) }
	if len(r.sample) == sampleRows && !slices.ContainsFunc(r.sample, hasURL) {
		return fmt.Errorf("its first %d rows have no URL in column %s", sampleRows, r.columns.name(r.columns.url))
	}
	if r.columns.width > 1 && len(r.sample) > 0 {
		r.Chose(r.columns.String())
	}
	return nil
}

func (r *listReader) picture(row row) (Picture, bool) {
	if len(r.table.header) > len(r.columns.header) { // a JSON record has brought a new key
		r.columns.header = r.table.header
		r.columns.chooseText(r.sample)
	}
	url, caption, err := splitListed(row.Cell(r.columns.url))
	if row.err != nil || err != nil {
		r.Skip(r.at(row) + skipped(row, err))
		return Picture{}, false
	}
	text := func(column int) string { return tidy(row.Cell(column)) }
	o := store.Occurrence{Tag: "list", Caption: text(r.columns.caption), License: text(r.columns.license), Author: text(r.columns.author)}
	if r.columns.captionGuessed && !isProse(o.Caption) {
		o.Caption = ""
	}
	if o.Caption == "" {
		o.Caption = tidy(caption)
	}
	r.check(row, o)
	return Picture{url, o}, true
}

func (r *listReader) at(row row) string { return fmt.Sprintf("%s %d: ", r.table.unit, row.Line) }

func skipped(row row, err error) string {
	if row.err != nil {
		return row.err.Error()
	}
	text := row.Text
	if text == "" {
		text = strings.Join(slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" }), ", ")
	}
	return fmt.Sprintf("skipped %.80q: %v", text, err)
}

var swallowedRow = regexp.MustCompile(`\nhttps?://[^\s,;]+[,;]|[,;]https?://\S+\r?\n`)

// check warns of text that may not be what its author meant.
func (r *listReader) check(row row, o store.Occurrence) {
	if !r.garbled && strings.ContainsRune(o.Caption+o.License+o.Author, unicode.ReplacementChar) {
		r.garbled = true
		r.Warn(r.at(row) + "some letters are not UTF-8 and were lost, here and perhaps below. " +
			`Save the list as UTF-8 (in Excel, "CSV UTF-8") and import it again, which mends the text`)
	}
	if r.table.quoted && strings.Contains(row.Text, "\n") && slices.ContainsFunc(row.Cells, swallowedRow.MatchString) {
		r.Warn(r.at(row) + `a quoted cell runs over lines that look like rows. If they are, put the cell in quotes and write its own " as ""`)
	}
}

func tidy(cell string) string {
	return fmt.Sprintf("%.1000s", strings.Join(strings.Fields(strings.ToValidUTF8(cell, "\ufffd")), " "))
}
