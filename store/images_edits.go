package store

import (
	"context"
	"slices"

	"bowerbird/internal/schema"
)

// An Edit changes what a curator says about a picture. Nil fields stay as they are.
type Edit struct {
	Title       *string   `json:"title"`
	Description *string   `json:"description"`
	Tags        *[]string `json:"tags"`
}

// EditImage applies an edit.
func (s *Store) EditImage(ctx context.Context, id int64, e Edit) error {
	_, err := s.EditImageUndoably(ctx, schema.ImageID(id), e)
	return err
}

// EditImageUndoably is EditImage with a way back.
func (s *Store) EditImageUndoably(ctx context.Context, id schema.ImageID, e Edit) (schema.Undo, error) {
	return s.edit(ctx, func(ed *editor) { ed.apply(int64(id), e) })
}

// Annotate applies an annotation to all of the pictures, or to none.
func (s *Store) Annotate(ctx context.Context, ids schema.ImageIDs, a schema.Annotation) (schema.Undo, error) {
	return s.edit(ctx, func(ed *editor) {
		for _, id := range ids {
			ed.annotate(id, a)
		}
	})
}

// An editor changes pictures' wordings in one transaction, and remembers how to go back.
type editor struct {
	db   *session
	back []reversal // oldest first
}

// A reversal names only the fields that were changed, so that later edits of the others survive it.
type reversal struct {
	id int64
	Edit
}

func (s *Store) edit(ctx context.Context, change func(*editor)) (schema.Undo, error) {
	var ed editor
	err := s.writeDurably(ctx, func(db *session) {
		ed.db = db
		change(&ed)
	})
	return schema.Undo{Restore: func(ctx context.Context) error {
		return s.writeDurably(ctx, func(db *session) { reverse(db, ed.back) })
	}}, err
}

// reverse passes over pictures that have been deleted since, and fails if all have.
func reverse(db *session, back []reversal) {
	var restored int64
	for _, r := range slices.Backward(back) {
		restored += saveEdit(db, r.id, r.Edit)
	}
	if len(back) > 0 && restored == 0 {
		db.fail(noPicture(back[0].id))
	}
}

func (ed *editor) apply(id int64, e Edit) {
	old := wordingOf(ed.db, id)
	ed.change(old, e)
	if e.Tags != nil && leads(ed.db, id) {
		// Only a tag that the picture showed can have been removed from it.
		shown := pooledTags(old.tags, wordingsOfCopies(ed.db, id))
		ed.untagCopies(id, withoutTags(shown, *e.Tags))
	}
}

func (ed *editor) annotate(id int64, a schema.Annotation) {
	old := wordingOf(ed.db, id)
	tags := withTags(withoutTags(old.tags, a.RemoveTags), a.AddTags)
	if len(tags) > max(schema.MostTags, len(old.tags)) {
		ed.db.fail(schema.ErrTooManyTags)
	}
	e := Edit{Tags: &tags}
	if a.Title != "" && (old.title == "" || !a.KeepTitles) {
		e.Title = &a.Title
	}
	ed.change(old, e)
	if len(a.RemoveTags) > 0 && leads(ed.db, id) {
		ed.untagCopies(id, a.RemoveTags)
	}
}

// untagCopies is for tags that are removed from a group's best copy, which would otherwise show them again.
func (ed *editor) untagCopies(id int64, removed []string) {
	for _, other := range all(ed.db, (*wording).fields, selectWordings+`WHERE tags != '[]' AND id IN (`+otherCopies+`)`, id) {
		ed.change(other, Edit{Tags: new(withoutTags(other.tags, removed))})
	}
}

// change applies an edit to one picture alone.
func (ed *editor) change(old wording, e Edit) {
	var back Edit
	if e.Title != nil && *e.Title != old.title {
		back.Title = &old.title
	}
	if e.Description != nil && *e.Description != old.description {
		back.Description = &old.description
	}
	if e.Tags != nil && !slices.Equal(*e.Tags, old.tags) {
		back.Tags = &old.tags
	}
	if back != (Edit{}) {
		saveEdit(ed.db, old.id, e)
		ed.back = append(ed.back, reversal{old.id, back})
	}
}

// saveEdit returns 0 if the picture is gone.
func saveEdit(db *session, id int64, e Edit) int64 {
	var tags *string
	if e.Tags != nil {
		tags = new(jsonArray(*e.Tags))
	}
	return db.exec(`UPDATE images SET title = coalesce(?, title), description = coalesce(?, description), tags = coalesce(?, tags)
		WHERE id = ? AND state IN ('listed', 'example')`, e.Title, e.Description, tags, id)
}
