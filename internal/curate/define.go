package curate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"bowerbird/store"
)

const maxNameLength = 64

// A Definition creates or extends a topic. Empty fields change nothing.
type Definition struct {
	Like, Unlike []File
	Words        *string
	Descriptor   string
	Threshold    *float64 // negative leaves it to the model
	MinSize      *int
	Skip         func(name string, err error) // is told of each file that is no readable picture
}

// An InputError says what is wrong with what a person gave, and what to do about it.
type InputError string

func (e InputError) Error() string { return string(e) }

// Define creates or extends a topic, all or nothing.
func (c *Curator) Define(ctx context.Context, name string, d Definition) (store.Topic, error) {
	current, err := c.store.Topic(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		if len(d.Like) == 0 {
			return store.Topic{}, fmt.Errorf("%w. To create it, give example pictures with --like PATH", err)
		}
		err = checkName(name)
	}
	if err != nil {
		return store.Topic{}, err
	}
	change := store.TopicChange{
		Descriptor: cmp.Or(d.Descriptor, current.Descriptor, DefaultDescriptor),
		Words:      d.Words, Threshold: d.Threshold, MinSize: d.MinSize,
	}
	descriptor, err := c.StoredDescriptor(ctx, change.Descriptor)
	if err != nil {
		return store.Topic{}, err
	}
	if change.Examples, err = c.examples(ctx, Intake{Descriptor: descriptor, Skip: d.Skip}, d); err != nil {
		return store.Topic{}, err
	}
	return c.store.ChangeTopic(ctx, name, change)
}

func checkName(name string) error {
	odd := func(r rune) bool { return !unicode.IsPrint(r) || r == '/' || r == '\\' }
	if strings.Trim(name, " .") == "" || name != strings.TrimSpace(name) ||
		utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, odd) {
		return InputError(fmt.Sprintf("%q cannot name a topic: use up to %d characters and no slashes, such as \"kingfishers\"",
			name, maxNameLength))
	}
	return nil
}

func (c *Curator) examples(ctx context.Context, in Intake, d Definition) ([]store.Example, error) {
	likes, err := c.readExamples(ctx, in, d.Like, true)
	if err != nil {
		return nil, err
	}
	unlikes, err := c.readExamples(ctx, in, d.Unlike, false)
	if err != nil {
		return nil, err
	}
	liked := map[store.Digest]string{}
	for _, e := range likes {
		liked[e.Digest] = e.Source
	}
	for _, e := range unlikes {
		if other, both := liked[e.Digest]; both {
			return nil, InputError(fmt.Sprintf("the example %s and the counter-example %s are the same picture: remove one", other, e.Source))
		}
	}
	return append(likes, unlikes...), nil
}

func (c *Curator) readExamples(ctx context.Context, in Intake, files []File, liked bool) ([]store.Example, error) {
	var examples []store.Example
	err := in.analyze(ctx, files, c.store, func(images []store.LocalImage) error {
		for _, image := range images {
			examples = append(examples, store.Example{LocalImage: image, Liked: liked})
		}
		return nil
	})
	if err == nil && len(files) > 0 && len(examples) == 0 {
		role := map[bool]string{true: "examples", false: "counter-examples"}[liked]
		err = InputError("none of the " + role + " is a readable picture: give JPEG, PNG, WebP, AVIF or GIF files")
	}
	return examples, err
}
