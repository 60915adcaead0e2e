package curate

import (
	"context"
	"math"
	"slices"

	"bowerbird/internal/schema"
	"bowerbird/store"
	"bowerbird/topic"
)

// A guess is in log-odds. These are set by hand: they only order work.
const (
	usualOdds     = -1.7 // of a picture of which nothing is known
	lookWeight    = 0.5  // the cheap descriptor is too sure of itself
	wordsWeight   = 2.5
	captionWeight = 2
)

// precedentSample is as many of each verdict as topic.Fit builds on.
const precedentSample = 200

// A Guide guesses what a topic's costly descriptor will make of a picture, from
// its look and its text. It never changes.
type Guide struct {
	Descriptor Descriptor // the cheap one, whose vectors it takes

	topicID schema.TopicID
	model   *topic.Model // nil until something is accepted
	words   keywords
	basis   guideBasis
}

// A guideBasis is what a guide was fitted on.
type guideBasis struct{ revision, described int64 }

// An Affinity says how near a text is to a topic's description, from -1 to 1. It is 0 if that is not known.
type Affinity func(text string) float64

// Guess returns the probability that the topic will accept a picture.
func (g *Guide) Guess(vector []float32, texts []store.Text, affinity Affinity) float64 {
	logOdds := usualOdds + wordsWeight*g.words.share(texts) + captionWeight*affinity(Caption(texts))
	if g.model != nil && vector != nil {
		score := min(max(g.model.Score(vector, 0), 0.001), 0.999)
		logOdds += lookWeight * (math.Log(score/(1-score)) - usualOdds)
	}
	return 1 / (1 + math.Exp(-logOdds))
}

// Caption returns the text that was written for a picture, if any was.
func Caption(texts []store.Text) string {
	for _, field := range []store.Field{store.CaptionText, store.AltText, store.AnchorText} {
		if i := slices.IndexFunc(texts, func(t store.Text) bool { return t.Field == field }); i >= 0 {
			return texts[i].Text
		}
	}
	return ""
}

// Guide returns a guide that is fitted to a scorer's verdicts so far. That is last,
// which may be nil, if there is little new to learn.
func (c *Curator) Guide(ctx context.Context, s *Scorer, last *Guide) (*Guide, error) {
	const growth = 1.5
	described, err := c.store.CountDescribed(ctx, s.Descriptor.key())
	if err != nil {
		return nil, err
	}
	if last != nil && last.basis.revision == s.Topic.Revision && !outgrown(last.basis.described, described, growth) {
		return last, nil
	}
	g := &Guide{
		topicID: s.key(), words: cuesOf(s.Topic),
		basis: guideBasis{s.Topic.Revision, described},
	}
	if g.Descriptor, err = c.Descriptor(ctx, DefaultDescriptor); err != nil {
		return nil, err
	}
	g.model, err = c.imitate(ctx, g.topicID, g.Descriptor)
	return g, err
}

// imitate fits a cheap descriptor's model to a topic's verdicts. It returns nil if nothing is accepted.
func (c *Curator) imitate(ctx context.Context, topicID schema.TopicID, d Descriptor) (*topic.Model, error) {
	if err := c.embedLabelled(ctx, topicID, d); err != nil {
		return nil, err
	}
	like, unlike, err := c.store.Precedents(ctx, topicID, d.key(), precedentSample)
	if err != nil || len(like) == 0 {
		return nil, err
	}
	space, err := c.spaceSoFar(ctx, d)
	if err != nil {
		return nil, err
	}
	return topic.Fit(space.Space, topic.Examples{Like: like, Unlike: unlike})
}

// Reguess replaces the guesses for some pictures of the guide's backlog.
func (c *Curator) Reguess(ctx context.Context, g *Guide, imageIDs []int64, affinity Affinity) error {
	for slice := range slices.Chunk(imageIDs, 500) {
		vectors, err := c.store.VectorsOf(ctx, g.Descriptor.key(), slice)
		if err != nil {
			return err
		}
		guesses := make([]schema.Guess, len(vectors))
		for i, v := range vectors {
			texts, err := c.store.Texts(ctx, v.ImageID)
			if err != nil {
				return err
			}
			guesses[i] = schema.Guess{ImageID: v.ImageID, Score: g.Guess(v.Values, texts, affinity)}
		}
		if err := c.store.SaveGuesses(ctx, g.topicID, guesses); err != nil {
			return err
		}
	}
	return nil
}
