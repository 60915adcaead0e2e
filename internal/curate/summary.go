package curate

import (
	"cmp"
	"context"
	"slices"

	"bowerbird/internal/estimate"
	"bowerbird/store"
)

// A Summary explains a topic and its model.
type Summary struct {
	Name       string   `json:"name"`
	Descriptor string   `json:"descriptor"`
	About      []string `json:"about"`
	NotAbout   []string `json:"not_about"`
	Words      string   `json:"words"`
	MinSize    int      `json:"min_size"`
	Likes      int      `json:"likes"`
	Unlikes    int      `json:"unlikes"`
	Accepted   int      `json:"accepted"`    // distinct stored pictures
	Unjudged   int      `json:"unjudged"`    // fetched pictures that the model has yet to see
	Unlikely   int      `json:"unlikely"`    // and that it has skipped
	AcceptsAll bool     `json:"accepts_all"` // it has no description or example

	Threshold        float64            `json:"threshold"`
	AutoThreshold    bool               `json:"auto_threshold"`
	estimate.Quality                    // at the threshold, among the stored pictures
	Estimator        estimate.Estimator `json:"-"`
	Advice           string             `json:"advice"` // empty unless it is doing badly, and there is a cure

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

// Summarize explains a topic by one of its scorers.
func (c *Curator) Summarize(ctx context.Context, scorer *Scorer) (Summary, error) {
	t := scorer.Topic
	s := Summary{
		Name: t.Name, Descriptor: t.Descriptor, About: Descriptions(t.About), NotAbout: Descriptions(t.NotAbout), Words: t.Words,
		MinSize: t.MinSize, AcceptsAll: scorer.AcceptsAll(), Threshold: scorer.Threshold(), AutoThreshold: t.Threshold == nil,
		Blocks: []Block{}, Suspects: []Suspect{},
	}
	labels, labelsErr := c.store.Labels(ctx, t.ID)
	accepted, acceptedErr := c.store.Accepted(ctx, t.ID, 0)
	backlog, backlogErr := c.store.Backlog(ctx, scorer.key())
	skipped, skippedErr := c.store.CountSkipped(ctx, scorer.key())
	if err := cmp.Or(labelsErr, acceptedErr, backlogErr, skippedErr); err != nil {
		return Summary{}, err
	}
	s.Accepted, s.Unjudged, s.Unlikely = accepted, backlog.Pictures, skipped
	for _, l := range labels {
		if l.Liked {
			s.Likes++
		} else {
			s.Unlikes++
		}
	}
	if scorer.AcceptsAll() {
		return s, nil
	}
	return s, c.explainModel(ctx, &s, scorer, labels)
}

func (c *Curator) explainModel(ctx context.Context, s *Summary, scorer *Scorer, labels []store.Label) error {
	fitted, err := c.fittedLabels(ctx, scorer, labels)
	if err != nil {
		return err
	}
	if s.Estimator, err = c.estimator(ctx, scorer, fitted); err != nil {
		return err
	}
	s.Quality = s.Estimator.At(s.Threshold)
	report := scorer.Model.Report()
	for _, b := range report.Blocks {
		s.Blocks = append(s.Blocks, Block(b))
	}
	if doesBadly(*s, report) {
		s.Advice = scorer.Cure()
	}
	s.Suspects, err = c.suspects(ctx, scorer, slices.Concat(at(fitted.like, report.SuspectLikes), at(fitted.unlike, report.SuspectUnlikes)))
	return err
}

func (c *Curator) suspects(ctx context.Context, scorer *Scorer, labels []store.Label) ([]Suspect, error) {
	ids, examples := make([]int64, len(labels)), map[int64]string{}
	for i, l := range labels {
		ids[i], examples[l.ImageID] = l.ImageID, l.Example
	}
	records, err := c.store.Records(ctx, scorer.Topic.ID, ids)
	suspects := make([]Suspect, len(records))
	for i, r := range records {
		suspects[i] = Suspect{r.ID, r.Label, cmp.Or(examples[r.ID], r.URL, r.Source)}
	}
	return suspects, err
}

func at(labels []store.Label, indexes []int) (chosen []store.Label) {
	for _, i := range indexes {
		if i < len(labels) {
			chosen = append(chosen, labels[i])
		}
	}
	return chosen
}
