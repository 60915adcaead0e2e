package collection

import (
	"context"

	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
)

// An Addition says what became of the readable files that a person added.
type Addition struct {
	IDs    []int64          // one for each file
	Fresh  int              // files whose bytes are new to the collection
	Copies []schema.Arrival // those of them that join an earlier picture's group, and so add no search result
}

// AddPictures puts files in the collection, with a tidy annotation. Pictures that
// were there before keep their titles and tags, and gain the new tags.
func (c *Collection) AddPictures(ctx context.Context, in curate.Intake, files []curate.File, note schema.Annotation) (a Addition, err error) {
	var fresh []schema.Arrival
	in.Arrived = func(arrival schema.Arrival) {
		if arrival.Fresh {
			fresh = append(fresh, arrival)
		}
	}
	if a.IDs, a.Fresh, err = c.Curator.Add(ctx, in, files); err != nil {
		return a, err
	}
	if note.KeepTitles = true; !note.Empty() {
		if _, err := c.Annotate(ctx, a.IDs, note); err != nil {
			return a, err
		}
	}
	if len(fresh) == 0 {
		return a, nil
	}
	// Resized copies are known at once, and edited ones only once they are grouped.
	if _, err := c.catchUpFewGroups(ctx); err != nil {
		return a, err
	}
	a.Copies, err = c.CopiesAmong(ctx, fresh)
	return a, err
}
