package ui

import (
	"context"
	"slices"
	"strings"

	"bowerbird/internal/search"
)

// A filterField is a control of the filter panel.
type filterField struct {
	Name, Label, Hint, Value string
	Choices                  []string // nil for free text
}

// A filterChip shows a filter that is in force.
type filterChip struct {
	filterField
	Remove string
}

// Worded reports whether its values are the console's words, and not the user's.
func (f filterField) Worded() bool { return f.Name != "topic" && f.Choices != nil }

// filterWords holds each filter's label and hint.
var filterWords = map[string]filterField{
	"topic":        {Label: "Topic"},
	"label":        {Label: "Label in the topic"},
	"site":         {Label: "Site", Hint: "example.org"},
	"tag":          {Label: "Tag"},
	"min-size":     {Label: "Shorter side, at least", Hint: "in pixels"},
	"orientation":  {Label: "Shape"},
	"format":       {Label: "Format"},
	"color":        {Label: "Colour"},
	"license":      {Label: "Licence", Hint: "cc-by, cc0 or any"},
	"author":       {Label: "Author"},
	"taken-from":   {Label: "Taken from", Hint: "2024"},
	"taken-to":     {Label: "Taken to", Hint: "2024-05-17"},
	"fetched-from": {Label: "Fetched from", Hint: "2024"},
	"fetched-to":   {Label: "Fetched to", Hint: "2024-05-17"},
	"link":         {Label: "Link"},
	"blurred":      {Label: "Blurred"},
	"upscaled":     {Label: "Upscaled"},
}

var literalFilter = filterField{Label: "Words", Value: "in the text alone", Choices: []string{}}

func (c *console) showFilters(ctx context.Context, p *searchPage) error {
	topics, err := c.collection.Topics(ctx)
	for _, t := range topics {
		p.Topics = append(p.Topics, t.Name)
	}
	controlled := []string{"q", "weight", "duplicates", "literal"}
	for _, filter := range slices.Concat([]search.Parameter{{Name: "topic", Choices: p.Topics}}, search.Filters) {
		field := filterWords[filter.Name]
		field.Name, field.Choices, field.Value = filter.Name, filter.Choices, p.State.Get(filter.Name)
		if i := slices.IndexFunc(field.Choices, func(choice string) bool { return strings.EqualFold(choice, field.Value) }); i >= 0 {
			field.Value = field.Choices[i]
		}
		if field.Value != "" {
			p.Chips = append(p.Chips, filterChip{field, withoutFilter(p.State, field.Name).URL()})
		}
		p.Filters, controlled = append(p.Filters, field), append(controlled, field.Name)
	}
	if p.State.Get("literal") != "" {
		p.Chips = append(p.Chips, filterChip{literalFilter, p.State.except("literal").URL()})
	}
	p.Carried = p.State.except(controlled...)
	return err
}

func withoutFilter(s searchState, name string) searchState {
	if name == "topic" {
		return s.except(name, "label") // which means nothing without one
	}
	return s.except(name)
}
