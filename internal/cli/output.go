package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// printable neutralises whatever could steer a terminal or reorder its text.
// Line feeds stay.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// print writes a line of results for a person.
func (a *app) print(format string, args ...any) {
	a.stderr.endStatus()
	a.writeLine(printable(fmt.Sprintf(format, args...)))
}

// writeLine keeps a failure for the end, where it fails the command.
func (a *app) writeLine(line string) {
	if _, err := fmt.Fprintln(a.stdout, line); err != nil {
		a.unwritten = err
	}
}

// emit writes a line of results for a program.
func (a *app) emit(v any) error {
	a.stderr.endStatus()
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// list prints items as JSON lines, or as a table with one row for each.
func list[T any](a *app, items []T, header []string, row func(T) []string) error {
	if a.json {
		for _, item := range items {
			if err := a.emit(item); err != nil {
				return err
			}
		}
		return nil
	}
	if len(items) == 0 {
		return nil
	}
	var rows [][]string
	if header != nil {
		rows = append(rows, header)
	}
	for _, item := range items {
		rows = append(rows, row(item))
	}
	a.table(rows)
	return nil
}

// table prints rows in aligned columns, also for wide characters.
func (a *app) table(rows [][]string) {
	a.stderr.endStatus()
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = printable(strings.ReplaceAll(cell, "\n", " "))
			widths[i] = max(widths[i], runewidth.StringWidth(row[i]))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(runewidth.FillRight(cell, widths[i]+2))
		}
		a.writeLine(strings.TrimRight(line.String(), " "))
	}
}

func shorten(s string, columns int) string { return runewidth.Truncate(s, columns, "…") }

func percent(part, whole int) string {
	return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(max(whole, 1)))
}
