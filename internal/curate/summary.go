package curate

import (
	"cmp"
	"context"
	"slices"

	"bowerbird/store"
)

// A Summary explains a topic and its model.
type Summary struct {
	Name       string `json:"name"`
	Descriptor string `json:"descriptor"`
	Words      string `json:"words"`
	MinSize    int    `json:"min_size"`
	Likes      int    `json:"likes"`
	Unlikes    int    `json:"unlikes"`
	Accepted   int    `json:"accepted"` // distinct stored pictures

	Threshold     float64 `json:"threshold"`
	AutoThreshold bool    `json:"auto_threshold"`
	// Leave-one-out estimates at the threshold.
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`

	Blocks   []Block   `json:"blocks"` // largest share first
	Suspects []Suspect `json:"suspects"`
}

// A Block is a part of the descriptor, with its share of the model's distances.
type Block struct {
	Name  string  `json:"name"`
	Share float64 `json:"share"`
}

// A Suspect is a labelled picture that looks like a mistake.
type Suspect struct {
	ID    int64  `json:"id"`
	Label string `json:"label"`
	Name  string `json:"name"` // its file or URL
}

// Summarize catches a topic up and explains it.
func (c *Curator) Summarize(ctx context.Context, name string) (Summary, error) {
	j, err := c.CatchUp(ctx, name)
	if err != nil {
		return Summary{}, err
	}
	labels, err := c.store.Labels(ctx, j.Topic.ID)
	if err != nil {
		return Summary{}, err
	}
	likes := slices.DeleteFunc(slices.Clone(labels), func(l store.Label) bool { return !l.Liked })
	unlikes := slices.DeleteFunc(labels, func(l store.Label) bool { return l.Liked })
	s := Summary{
		Name: j.Topic.Name, Descriptor: j.Topic.Descriptor, Words: j.Topic.Words, MinSize: j.Topic.MinSize,
		Likes: len(likes), Unlikes: len(unlikes), Threshold: j.Threshold(), AutoThreshold: j.Topic.Threshold == nil,
	}
	s.Precision, s.Recall = j.Model.Estimate(s.Threshold)
	report := j.Model.Report()
	for _, b := range report.Blocks {
		s.Blocks = append(s.Blocks, Block(b))
	}
	if s.Accepted, err = c.store.Accepted(ctx, j.Topic.ID, 0); err != nil {
		return Summary{}, err
	}
	// The model was fitted on the labels in this same order.
	s.Suspects, err = c.suspects(ctx, j.Topic.ID, append(pick(likes, report.SuspectLikes), pick(unlikes, report.SuspectUnlikes)...))
	return s, err
}

// SummarizeAll is Summarize for every topic, by name.
func (c *Curator) SummarizeAll(ctx context.Context) ([]Summary, error) {
	topics, err := c.store.Topics(ctx)
	summaries := make([]Summary, len(topics))
	for i := 0; i < len(topics) && err == nil; i++ {
		summaries[i], err = c.Summarize(ctx, topics[i].Name)
	}
	return summaries, err
}

func pick(labels []store.Label, indexes []int) []store.Label {
	var picked []store.Label
	for _, i := range indexes {
		if i < len(labels) { // another process may have just cleared one
			picked = append(picked, labels[i])
		}
	}
	return picked
}

func (c *Curator) suspects(ctx context.Context, topicID int64, labels []store.Label) ([]Suspect, error) {
	suspects := []Suspect{}
	for _, l := range labels {
		r, err := c.store.Record(ctx, topicID, l.ImageID)
		if err != nil {
			return nil, err
		}
		suspects = append(suspects, Suspect{r.ID, r.Label, cmp.Or(l.Example, r.URL, r.Source)})
	}
	return suspects, nil
}
