package ui

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"

	"bowerbird/internal/curate"
	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A picture is all that is known about one.
type picture struct {
	store.Record
	store.Details
	Texts     []store.Text `json:"texts"`
	Verdicts  []verdict    `json:"topics"`
	Ungrouped bool         `json:"ungrouped"` // a curator has taken it out of a group
}

// A verdict is what one topic makes of a picture.
type verdict struct {
	Topic    string  `json:"topic"`
	Score    float64 `json:"score"`
	Label    string  `json:"label,omitempty"`
	Accepted bool    `json:"accepted"`
	Why      string  `json:"why"`
}

func (c *console) picture(r *http.Request) (p picture, err error) {
	ctx := r.Context()
	c.collection.RefreshGroups(ctx)
	if p.Record, err = c.record(r); err != nil {
		return p, err
	}
	if p.Ungrouped, err = c.collection.Ungrouped(ctx, schema.ImageID(p.ID)); err != nil {
		return p, err
	}
	if p.Details, err = c.collection.Details(ctx, p.ID); err != nil {
		return p, err
	}
	if p.Texts, err = c.collection.GroupTexts(ctx, schema.ImageID(p.ID)); err != nil {
		return p, err
	}
	p.Palette, p.Pages, p.Duplicates, p.Texts = listed(p.Palette), listed(p.Pages), listed(p.Duplicates), listed(p.Texts)
	p.Verdicts, err = c.verdicts(ctx, p.ID)
	return p, err
}

func (c *console) record(r *http.Request) (store.Record, error) {
	id, err := pictureID(r)
	if err != nil {
		return store.Record{}, err
	}
	return c.collection.Record(r.Context(), 0, id)
}

func (c *console) verdicts(ctx context.Context, id int64) ([]verdict, error) {
	topics, err := c.collection.Topics(ctx)
	if err != nil {
		return nil, err
	}
	verdicts := []verdict{}
	for _, t := range topics {
		r, err := c.collection.Record(ctx, t.ID, id)
		if err != nil {
			return nil, err
		}
		if r.Score == nil {
			continue
		}
		v, err := c.collection.Judge(ctx, schema.TopicID(t.ID), schema.Candidate{Digest: string(r.SHA256), Score: *r.Score, Width: r.Width, Height: r.Height})
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, verdict{Topic: t.Name, Score: v.Score, Label: r.Label, Accepted: v.Accepted, Why: explainVerdict(v, r.Label, t)})
	}
	return verdicts, nil
}

func explainVerdict(v schema.Verdict, label string, t store.Topic) string {
	threshold := strconv.FormatFloat(v.Threshold, 'f', -1, 64)
	switch {
	case label == "yes":
		return "It is labelled yes, which overrides the model."
	case label == "no":
		return "It is labelled no, which overrides the model."
	case v.Passed && v.Accepted:
		return "A copy of it is labelled yes, which overrides the model."
	case v.Passed && v.Score == 0:
		return "A copy of it is labelled no, which overrides the model."
	case v.Accepted:
		return fmt.Sprintf("Its score reaches the threshold of %s.", threshold)
	case v.Score < v.Threshold:
		return fmt.Sprintf("Its score is under the threshold of %s.", threshold)
	}
	return fmt.Sprintf("It looks right, but its shorter side is under %s px.", glossary.Count(t.MinSize))
}

func (c *console) editPicture(r *http.Request) (picture, error) {
	id, err := pictureID(r)
	if err != nil {
		return picture{}, err
	}
	var edit store.Edit
	if err := readJSON(r, &edit); err != nil {
		return picture{}, err
	}
	if err := curate.TidyEdit(edit); err != nil {
		return picture{}, err
	}
	undo, err := c.collection.EditImageUndoably(r.Context(), schema.ImageID(id), edit)
	if err != nil {
		return picture{}, err
	}
	c.undos.offer(r, undo)
	return c.picture(r)
}

// ungroup takes a picture out of its group or, for a DELETE, undoes that.
func (c *console) ungroup(r *http.Request) (picture, error) {
	id, err := pictureID(r)
	if err != nil {
		return picture{}, err
	}
	if err := c.collection.SetUngrouped(r.Context(), schema.ImageIDs{id}, r.Method == http.MethodPost); err != nil {
		return picture{}, err
	}
	return c.picture(r)
}

type deletion struct {
	IDs []int64 `json:"deleted"`
}

func (c *console) deletePicture(r *http.Request) (d deletion, err error) {
	id, err := pictureID(r)
	if err != nil {
		return d, err
	}
	duplicates, err := strconv.ParseBool(cmp.Or(r.URL.Query().Get("duplicates"), "false"))
	if err != nil {
		return d, badRequest("duplicates must be true or false")
	}
	if d.IDs, err = c.deleteImage(r, id, duplicates); err != nil {
		return d, err
	}
	return d, c.collection.PicturesChanged(r.Context())
}

// deleteImage copies what it deletes only for a request that asks for an undo.
func (c *console) deleteImage(r *http.Request, id int64, withDuplicates bool) ([]int64, error) {
	if undoKey(r) == "" {
		return c.collection.DeleteImage(r.Context(), id, withDuplicates)
	}
	ids, undo, err := c.collection.DeleteImageUndoably(r.Context(), schema.ImageID(id), withDuplicates)
	if err == nil {
		c.undos.offer(r, undo)
	}
	return ids, err
}
