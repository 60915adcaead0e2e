package export

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"bowerbird/store"
)

const recordBatch = 500

// The classes of a topic's data set.
const (
	yes = "yes"
	no  = "no"
)

// A sample is one picture of a data set.
type sample struct {
	metadata
	image *imageFile // nil in a list
}

// metadata is what a data set says about a picture. No field is ever null or a
// list that may be empty: loaders infer a column's type from each file's values,
// and refuse splits that disagree.
type metadata struct {
	ID      int64  `json:"id"`
	URL     string `json:"url"`
	Page    string `json:"page"`
	Caption string `json:"caption"`

	Width  int    `json:"width"` // these four describe the exported file
	Height int    `json:"height"`
	Format string `json:"format"`
	Bytes  int64  `json:"bytes"`

	OriginalWidth  int          `json:"original_width"`
	OriginalHeight int          `json:"original_height"`
	SHA256         store.Digest `json:"sha256"` // of the original
	Group          int64        `json:"group"`

	Score    *decimal `json:"score,omitempty"`  // in every row or in none
	Label    string   `json:"label"`            // the class; "" without a topic
	Labels   []string `json:"labels,omitempty"` // multi-label only: all its classes, the likeliest first
	Labelled bool     `json:"labelled"`         // a curator decided it, not the model

	License string `json:"license"`
	Author  string `json:"author"`
	Tags    string `json:"tags"`
	Fetched string `json:"fetched"`
}

// A decimal is written with a point even if it is whole, so that it is never taken for an integer.
type decimal float64

func (d decimal) String() string { return strconv.FormatFloat(float64(d), 'f', 6, 64) }

func (d decimal) MarshalJSON() ([]byte, error) { return []byte(d.String()), nil }

func (d *dataSet) describe(r chosen) metadata {
	m := metadata{
		ID: r.ID, URL: r.URL, Page: r.Page, Caption: r.Caption,
		Width: r.Width, Height: r.Height, Format: r.Format, Bytes: r.Bytes,
		OriginalWidth: r.Width, OriginalHeight: r.Height, SHA256: r.SHA256, Group: r.Group,
		Score: (*decimal)(r.pick.score), Label: r.pick.label(), Labelled: r.Label != "",
		License: r.License, Author: r.Author, Tags: strings.Join(r.Tags, ", "), Fetched: r.Fetched.Format(time.RFC3339),
	}
	if d.options.namesClasses() {
		m.Labelled = r.pick.labelled
	}
	if d.options.MultiLabel {
		m.Labels = r.pick.classes
	}
	return m
}

func (m metadata) classes() []string {
	if m.Labels == nil && m.Label != "" {
		return []string{m.Label}
	}
	return m.Labels
}

// eachSample passes a split's samples to write, in order, and tallies them.
func (d *dataSet) eachSample(ctx context.Context, split part, write func(sample) error) error {
	for picks := range slices.Chunk(split.picks, recordBatch) {
		records, err := d.records(ctx, picks)
		if err != nil {
			return err
		}
		d.advance(len(picks) - len(records))
		for few := range slices.Chunk(records, 2*runtime.GOMAXPROCS(0)) {
			samples, err := d.prepare(ctx, few)
			if err != nil {
				return err
			}
			for _, s := range samples {
				if err := write(s); err != nil {
					return err
				}
				d.summary.add(s, split.name)
			}
			d.summary.Damaged += len(few) - len(samples)
			d.advance(len(few))
		}
	}
	return nil
}

// A chosen picture is a pick with its record.
type chosen struct {
	store.Record
	pick pick
}

// records reads the records of picks, less any deleted since they were chosen.
func (d *dataSet) records(ctx context.Context, picks []pick) ([]chosen, error) {
	ids, byID := make([]int64, len(picks)), make(map[int64]pick, len(picks))
	for i, p := range picks {
		ids[i], byID[p.id] = p.id, p
	}
	records, err := d.store.Records(ctx, d.topic.ID, ids)
	found := make([]chosen, len(records))
	for i, r := range records {
		found[i] = chosen{r, byID[r.ID]}
	}
	return found, err
}

// prepare makes the samples of a few records at once, less those whose files are damaged.
func (d *dataSet) prepare(ctx context.Context, records []chosen) ([]sample, error) {
	samples := make([]sample, len(records))
	var group errgroup.Group
	for i, r := range records {
		group.Go(func() (err error) {
			if samples[i], err = d.sample(ctx, r); errors.Is(err, errDamaged) {
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(samples, func(s sample) bool { return s.ID == 0 }), ctx.Err()
}

func (d *dataSet) sample(ctx context.Context, r chosen) (sample, error) {
	s := sample{metadata: d.describe(r)}
	if d.options.Format == CSV {
		return s, nil
	}
	file, err := d.options.render(ctx, r.Record)
	if err != nil {
		return sample{}, err
	}
	s.image, s.Width, s.Height, s.Format, s.Bytes = &file, file.width, file.height, file.format, int64(len(file.data))
	return s, nil
}
