package store

import (
	"slices"
	"strings"
)

// A wording is what a curator has said of one picture, without what is said of its copies.
type wording struct {
	id                 int64
	title, description string
	tags               []string
}

const selectWordings = `SELECT id, title, description, tags FROM images `

func (w *wording) fields() []any { return []any{&w.id, &w.title, &w.description, fromJSON{&w.tags}} }

func wordingOf(db *session, id int64) wording {
	w, found := one(db, (*wording).fields, selectWordings+`WHERE id = ? AND state IN ('listed', 'example')`, id)
	if !found {
		db.fail(noPicture(id))
	}
	return w
}

// hasTag ignores letter case.
func hasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(other string) bool { return strings.EqualFold(other, tag) })
}

func withTags(tags, added []string) []string {
	tags = slices.Clone(tags)
	for _, tag := range added {
		if !hasTag(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func withoutTags(tags, removed []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return hasTag(removed, tag) })
}
