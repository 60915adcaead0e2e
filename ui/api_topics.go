package ui

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"bowerbird/internal/collection"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
	"bowerbird/ui/internal/locale"
)

type topicList struct {
	Topics []collection.Standing `json:"topics"`
}

func (c *console) topics(r *http.Request) (topicList, error) {
	topics, err := c.collection.Topics(r.Context())
	list := topicList{make([]collection.Standing, len(topics))}
	for i := 0; i < len(topics) && err == nil; i++ {
		list.Topics[i], err = c.collection.Standing(r.Context(), topics[i])
	}
	return list, err
}

func (c *console) topic(r *http.Request, t store.Topic) (collection.Standing, error) {
	return c.collection.Standing(r.Context(), t)
}

// A definedTopic answers an upload of examples.
type definedTopic struct {
	Name    string `json:"name"`
	Skipped skips  `json:"skipped"`
}

func (c *console) createTopic(r *http.Request) (definedTopic, error) {
	f, err := readForm(r, "like", "unlike")
	if err != nil {
		return definedTopic{}, err
	}
	name := strings.TrimSpace(f.Get("name"))
	if _, err := c.collection.Topic(r.Context(), name); err == nil {
		return definedTopic{}, refuse(http.StatusConflict, "there is a topic %q already: choose another name, or add examples to that one", name)
	}
	d := descriptionsIn(f.Values).definition()
	d.Like, d.Words, d.Descriptor = f.files["like"], new(f.Get("words")), f.Get("descriptor")
	if !d.CanCreate() {
		return definedTopic{}, badRequest("say what you are looking for, or give at least one example picture")
	}
	urls, err := parseSeeds(oneToALine(f.Values["seeds"]))
	if err != nil {
		return definedTopic{}, err
	}
	t, defined, err := c.define(r, name, f, d)
	if err == nil {
		_, err = c.collection.AddSeeds(r.Context(), t.ID, urls)
	}
	return defined, err
}

func (c *console) addExamples(r *http.Request, t store.Topic) (definedTopic, error) {
	f, err := readForm(r, "like", "unlike")
	if err != nil {
		return definedTopic{}, err
	}
	if len(f.files["like"])+len(f.files["unlike"]) == 0 {
		return definedTopic{}, badRequest(`no picture was given: send some in the form fields "like" or "unlike"`)
	}
	var defined definedTopic
	undo, err := c.collection.LabelUndoably(r.Context(), schema.TopicID(t.ID), func() (err error) {
		_, defined, err = c.define(r, t.Name, f, curate.Definition{})
		return err
	})
	if err == nil {
		c.offerTopicUndo(r, t, undo.Restore)
	}
	return defined, err
}

// define applies a definition together with a form's examples.
func (c *console) define(r *http.Request, name string, f form, d curate.Definition) (store.Topic, definedTopic, error) {
	var defined definedTopic
	d.Like, d.Unlike, d.Skip = f.files["like"], f.files["unlike"], defined.Skipped.add
	t, err := c.collection.Define(r.Context(), name, d)
	if _, badInput := errors.AsType[curate.InputError](err); badInput && len(defined.Skipped) > 0 {
		err = errors.Join(err, defined.Skipped.refusal())
	}
	defined.Name, defined.Skipped = t.Name, defined.Skipped.in(locale.Of(r))
	if err == nil {
		c.collection.TopicChanged(t)
	}
	return t, defined, err
}

func (c *console) changeTopic(r *http.Request, t store.Topic) (collection.Standing, error) {
	var change struct {
		descriptions
		Words     *string         `json:"words"`
		Threshold json.RawMessage `json:"threshold"`
		MinSize   *int            `json:"min_size"`
	}
	if err := readJSON(r, &change); err != nil {
		return collection.Standing{}, err
	}
	threshold, err := parseThreshold(change.Threshold)
	if err != nil {
		return collection.Standing{}, err
	}
	if change.MinSize != nil && *change.MinSize < 0 {
		return collection.Standing{}, badRequest("the least size cannot be negative")
	}
	d := change.definition()
	d.Words, d.Threshold, d.MinSize = change.Words, threshold, change.MinSize
	changed, _, err := c.define(r, t.Name, form{}, d)
	if err != nil {
		return collection.Standing{}, err
	}
	c.offerSettingsUndo(r, t, changed)
	return c.topic(r, changed)
}

// parseThreshold returns what a store.TopicChange takes: nil for no change, and
// a negative number for JSON's null.
func parseThreshold(given json.RawMessage) (*float64, error) {
	switch string(given) {
	case "":
		return nil, nil
	case "null":
		return new(-1.0), nil
	}
	var threshold float64
	if err := json.Unmarshal(given, &threshold); err != nil || threshold < 0 || threshold > 1 {
		return nil, badRequest("the threshold must be a number from 0 to 1, or null to leave it to the model")
	}
	return &threshold, nil
}

func (c *console) removeTopic(r *http.Request, t store.Topic) (nothing, error) {
	if undoKey(r) == "" {
		return nothing{}, c.collection.RemoveTopic(r.Context(), t)
	}
	undo, err := c.collection.RemoveTopicUndoably(r.Context(), t)
	if err == nil {
		c.undos.offer(r, undo)
	}
	return nothing{}, err
}
