package curate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"bowerbird/internal/schema"
	"bowerbird/store"
)

const maxNameLength = 64

// A Definition creates or extends a topic. Empty fields change nothing.
type Definition struct {
	About, NotAbout Wording
	Like, Unlike    []File
	Words           *string
	Descriptor      string
	Threshold       *float64 // negative leaves it to the model
	MinSize         *int
	AcceptAll       bool                         // a new topic may have nothing to go by
	Skip            func(name string, err error) // is told of each file that is no readable picture

	// Install, unless nil, is called with the descriptor's name once the definition is known to be sound.
	Install func(ctx context.Context, descriptor string) error
}

// An InputError says what is wrong with what a person gave, and what to do about it.
type InputError string

func (e InputError) Error() string { return string(e) }

// CanCreate reports whether the definition is enough for a new topic.
func (d Definition) CanCreate() bool { return len(d.Like) > 0 || d.describes() || d.AcceptAll }

func (d Definition) describes() bool { return len(Descriptions(strings.Join(d.About.Texts, "\n"))) > 0 }

func (d Definition) needsModel() bool {
	return len(d.Like)+len(d.Unlike)+len(d.About.Texts)+len(d.NotAbout.Texts) > 0
}

// NothingToGoBy says how to create a topic, when CanCreate is false.
const NothingToGoBy = `say what its pictures show with --about TEXT, or give examples with --like PATH. ` +
	"`crawl --keep all` collects a whole site without either"

// Change checks a definition against a topic, which is zero if it is new, and returns
// what it would change apart from examples. Descriptions call for a descriptor that reads them.
func (c *Curator) Change(ctx context.Context, current store.Topic, d Definition) (store.TopicChange, error) {
	about, aboutErr := d.About.apply(current.About)
	notAbout, notAboutErr := d.NotAbout.apply(current.NotAbout)
	if err := cmp.Or(aboutErr, notAboutErr, checkNoContradiction(about, notAbout)); err != nil {
		return store.TopicChange{}, err
	}
	change := store.TopicChange{
		Descriptor: cmp.Or(d.Descriptor, current.Descriptor, DefaultDescriptor), Words: d.Words, Threshold: d.Threshold, MinSize: d.MinSize,
	}
	if about != current.About {
		change.About = &about
	}
	if notAbout != current.NotAbout {
		change.NotAbout = &notAbout
	}
	if about+notAbout != "" && current.About+current.NotAbout == "" {
		change.Descriptor = cmp.Or(d.Descriptor, MeaningDescriptor)
	}
	if notAbout == "" || about != "" || len(d.Like) > 0 {
		return change, nil
	}
	has, err := c.store.HasExamples(ctx, schema.TopicID(current.ID))
	if err == nil && !has {
		err = InputError("that says only what is not wanted: say also what is, with a description or examples")
	}
	return change, err
}

// Define creates or extends a topic, all or nothing.
func (c *Curator) Define(ctx context.Context, name string, d Definition) (store.Topic, error) {
	current, err := c.store.Topic(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		if !d.CanCreate() {
			return store.Topic{}, fmt.Errorf("%w. To create it, %s", err, NothingToGoBy)
		}
		err = checkName(name)
	}
	if err != nil {
		return store.Topic{}, err
	}
	change, err := c.Change(ctx, current, d)
	if err != nil {
		return store.Topic{}, err
	}
	if d.Install != nil && (change.Descriptor != current.Descriptor || d.needsModel()) {
		if err := d.Install(ctx, change.Descriptor); err != nil {
			return store.Topic{}, err
		}
	}
	descriptor, err := c.StoredDescriptor(ctx, change.Descriptor)
	if err != nil {
		return store.Topic{}, err
	}
	// A topic that cannot be fitted must not be saved.
	if _, err := c.description(ctx, descriptor, changed(current, change)); err != nil {
		return store.Topic{}, err
	}
	if change.Examples, err = c.examples(ctx, Intake{Descriptor: descriptor, Skip: d.Skip}, d); err != nil {
		return store.Topic{}, err
	}
	return c.store.ChangeTopic(ctx, name, change)
}

// changed returns a topic with the descriptions and the descriptor of a change.
func changed(t store.Topic, change store.TopicChange) store.Topic {
	t.About, t.NotAbout, t.Descriptor = *cmp.Or(change.About, &t.About), *cmp.Or(change.NotAbout, &t.NotAbout), change.Descriptor
	return t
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
		role := map[bool]string{true: "the examples", false: "the counter-examples"}[liked]
		err = InputError(fmt.Sprintf("none of %s is a readable picture: give JPEG, PNG, WebP, AVIF, GIF, HEIC, TIFF or BMP files", role))
	}
	return examples, err
}
