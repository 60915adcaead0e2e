package export

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A Format is a layout of a data set.
type Format string

// The formats.
const (
	Folder     Format = "folder"     // image files and metadata.jsonl
	WebDataset Format = "webdataset" // tar shards, as img2dataset writes them
	CSV        Format = "csv"        // URLs and captions, as img2dataset reads them
)

// Formats lists the formats, the default first.
var Formats = []Format{Folder, WebDataset, CSV}

// DefaultShardSize is img2dataset's.
const DefaultShardSize = 10_000

// ErrBadOptions is wrapped by errors that are the fault of the options.
var ErrBadOptions = errors.New("bad export options")

// Options shape a data set. The zero value gives a folder of untouched originals.
type Options struct {
	Format          Format
	Resize          int // the most pixels on the longer side; 0 is no limit
	StripEXIF       bool
	Split           Split
	CounterExamples bool // adds the pictures labelled no, as a second class
	ShardSize       int  // pictures in a shard; 0 is DefaultShardSize

	Progress func(done, total int) // may be nil
}

func badOptions(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrBadOptions, fmt.Errorf(format, args...))
}

// Check returns what is wrong with the options, if anything.
func (o Options) Check() error {
	switch {
	case o.Format != "" && !slices.Contains(Formats, o.Format):
		return badOptions("there is no format %q: use folder, webdataset or csv", o.Format)
	case o.Resize < 0 || o.ShardSize < 0:
		return badOptions("resize and shard-size cannot be negative")
	case o.Format == CSV && (o.Resize > 0 || o.StripEXIF):
		return badOptions("a CSV list holds no pictures to resize or strip: use the format folder or webdataset")
	case o.Format != WebDataset && o.ShardSize > 0:
		return badOptions("only the format webdataset has shards")
	}
	return nil
}

// Extension returns the file name extension of what Stream writes, with its dot.
func (o Options) Extension() string {
	if o.Format == CSV {
		return ".csv"
	}
	return ".zip"
}

// ContentType returns the media type of what Stream writes.
func (o Options) ContentType() string {
	if o.Format == CSV {
		return "text/csv; charset=utf-8"
	}
	return "application/zip"
}

// ParseValues reads options from a URL's parameters: as, resize, strip-exif,
// split, counter-examples and shard-size. The format is "as", since "format"
// is a filter of the query that shares the URL. Empty values are ignored.
func ParseValues(values url.Values) (Options, error) {
	text := func(name string) string { return strings.ToLower(strings.TrimSpace(values.Get(name))) }
	on := func(name string) bool { return !slices.Contains([]string{"", "0", "false", "off", "no"}, text(name)) }
	o := Options{Format: Format(text("as")), StripEXIF: on("strip-exif"), CounterExamples: on("counter-examples")}
	for name, field := range map[string]*int{"resize": &o.Resize, "shard-size": &o.ShardSize} {
		var err error
		if *field, err = strconv.Atoi(cmp.Or(text(name), "0")); err != nil {
			return Options{}, badOptions("%s %q is not a whole number", name, text(name))
		}
	}
	if err := o.Split.Set(text("split")); err != nil {
		return Options{}, badOptions("split %q: %w", text("split"), err)
	}
	return o, o.Check()
}
