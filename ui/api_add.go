package ui

import (
	"cmp"
	"net/http"
	"strings"

	"bowerbird/internal/curate"
	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/store"
	"bowerbird/ui/internal/locale"
)

type addition struct {
	Images  []store.Record   `json:"images"`
	Added   int              `json:"added"`  // of those, how many are new to the collection
	Copies  []schema.Arrival `json:"copies"` // of the new ones, those that are copies of an earlier picture
	Skipped skips            `json:"skipped"`
}

func (c *console) addPictures(r *http.Request) (a addition, err error) {
	ctx := r.Context()
	files, values, err := readSomePictures(r)
	if err != nil {
		return a, err
	}
	note := schema.Annotation{Title: values.Get("title"), AddTags: glossary.SplitList(strings.Join(values["tags"], ","))}
	if err := curate.TidyAnnotation(&note); err != nil {
		return a, err
	}
	descriptor, err := c.collection.Curator.Descriptor(ctx, cmp.Or(values.Get("descriptor"), curate.DefaultDescriptor))
	if err != nil {
		return a, err
	}
	added, err := c.collection.AddPictures(ctx, curate.Intake{Descriptor: descriptor, Skip: a.Skipped.add}, files, note)
	if err != nil {
		return a, err
	}
	if len(added.IDs) == 0 {
		return a, a.Skipped.refusal()
	}
	a.Added, a.Copies, a.Skipped = added.Fresh, listed(added.Copies), a.Skipped.in(locale.Of(r))
	if a.Images, err = c.collection.Records(ctx, 0, added.IDs); err != nil {
		return a, err
	}
	return a, c.collection.PicturesChanged(ctx)
}
