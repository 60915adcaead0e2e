package store_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"bowerbird/internal/collectiontest"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// withCopies returns a collection of one group, whose best copy has the id 1. The others have the tag "old".
func withCopies(t *testing.T, copies int) *collectiontest.Collection {
	c := collectiontest.Open(t, t.TempDir())
	picture := collectiontest.JPEG("sunset", 1, collectiontest.Side)
	var files []curate.File
	for i := range copies {
		files = append(files, curate.File{Name: fmt.Sprint("copy ", i), Data: slices.Concat(picture, []byte{byte(i)})})
	}
	c.Add(files...)
	c.SQL(`UPDATE images SET tags = '["old"]' WHERE id > 1`)
	return c
}

func wantRows(t *testing.T, c *collectiontest.Collection, query string, want ...string) {
	t.Helper()
	if got := c.SQL(query); !slices.Equal(got, want) {
		t.Errorf("%s = %q, want %q", query, got, want)
	}
}

// retaggings are the ways to leave picture 1 with the tag "new" in place of "old".
var retaggings = map[string]func(*testing.T, *collectiontest.Collection) (schema.Undo, error){
	"edit": func(t *testing.T, c *collectiontest.Collection) (schema.Undo, error) {
		return c.EditImageUndoably(t.Context(), 1, store.Edit{Tags: &[]string{"new"}})
	},
	"annotation": func(t *testing.T, c *collectiontest.Collection) (schema.Undo, error) {
		return c.Annotate(t.Context(), schema.ImageIDs{1}, schema.Annotation{AddTags: []string{"new"}, RemoveTags: []string{"OLD"}})
	},
}

func TestARemovedTagLeavesEveryCopyUntilThatIsUndone(t *testing.T) {
	for name, retag := range retaggings {
		t.Run(name, func(t *testing.T) {
			const tally = `SELECT count(*) || tags FROM images GROUP BY tags ORDER BY min(id)`
			c := withCopies(t, 20)
			c.SQL(`UPDATE images SET tags = '["old","unseen"]' WHERE id = 20`) // too far down to be shown
			undo, err := retag(t, c)
			c.Must(err)
			wantRows(t, c, tally, `1["new"]`, `18[]`, `1["unseen"]`)
			c.Must(undo.Restore(t.Context()))
			wantRows(t, c, tally, `1[]`, `18["old"]`, `1["old","unseen"]`)
		})
	}
}

func TestUndoOfTagsKeepsALaterTitle(t *testing.T) {
	for name, retag := range retaggings {
		t.Run(name, func(t *testing.T) {
			c := withCopies(t, 2)
			undo, err := retag(t, c)
			c.Must(err)
			c.Must(c.EditImage(t.Context(), 1, store.Edit{Title: new("Later")}))
			c.Must(undo.Restore(t.Context()))
			wantRows(t, c, `SELECT title || tags FROM images ORDER BY id`, `Later[]`, `["old"]`)
		})
	}
}

func TestUndoOfAnEditPassesOverDeletedPicturesUnlessAllAre(t *testing.T) {
	c, ctx := withCopies(t, 2), t.Context()
	both, err := c.Annotate(ctx, schema.ImageIDs{1, 2}, schema.Annotation{Title: "Both"})
	c.Must(err)
	second, err := c.EditImageUndoably(ctx, 2, store.Edit{Description: new("Second")})
	c.Must(err)
	_, err = c.DeleteImage(ctx, 2, false)
	c.Must(err)
	if err := second.Restore(ctx); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("with nothing left to restore: %v", err)
	}
	c.Must(both.Restore(ctx))
	wantRows(t, c, `SELECT title || description || tags FROM images`, `[]`, `[]`)
}
