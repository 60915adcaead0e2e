package curate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// The longest texts about a picture, in characters.
const (
	longestTitle       = 300
	longestDescription = 5000
	longestTag         = 100
)

// TidyEdit trims an edit's texts, and checks them.
func TidyEdit(e store.Edit) error {
	return cmp.Or(tidy(e.Title, "a title", longestTitle), tidy(e.Description, "a description", longestDescription), tidyTags(e.Tags))
}

// TidyAnnotation is TidyEdit for what is said of several pictures.
func TidyAnnotation(a *schema.Annotation) error {
	return cmp.Or(tidy(&a.Title, "a title", longestTitle), tidyTags(&a.AddTags), tidyTags(&a.RemoveTags))
}

// tidy trims a text, unless it is nil, and checks its length.
func tidy(text *string, what string, longest int) error {
	if text == nil {
		return nil
	}
	*text = strings.TrimSpace(*text)
	if utf8.RuneCountInString(*text) > longest {
		return InputError(fmt.Sprintf("%s may have up to %s", what, glossary.Counted(longest, "character")))
	}
	return nil
}

// tidyTags drops empty tags, and repeats in any letter case.
func tidyTags(tags *[]string) error {
	if tags == nil {
		return nil
	}
	var distinct []string
	for _, tag := range *tags {
		if err := tidy(&tag, "a tag", longestTag); err != nil {
			return err
		}
		if tag != "" && !slices.ContainsFunc(distinct, func(other string) bool { return strings.EqualFold(tag, other) }) {
			distinct = append(distinct, tag)
		}
		if len(distinct) > schema.MostTags {
			return InputError(schema.ErrTooManyTags.Error())
		}
	}
	*tags = distinct
	return nil
}
