package curate

import (
	"bytes"
	"context"
	"fmt"

	"bowerbird/internal/meaning"
	"bowerbird/internal/schema"
	"bowerbird/store"
	"bowerbird/topic"
)

const backgroundSample = 1000

// noModel is stored for a topic that accepts all. No topic.Model is encoded so.
var noModel = []byte{0}

func decodeModel(data []byte) (*topic.Model, error) {
	if bytes.Equal(data, noModel) {
		return nil, nil
	}
	model := new(topic.Model)
	return model, model.UnmarshalBinary(data)
}

// fit stores the next version of a topic's model.
func (c *Curator) fit(ctx context.Context, s *Scorer, next store.Model) error {
	model, err := c.learn(ctx, s)
	if err != nil {
		return err
	}
	next.Threshold, next.Data = acceptAllThreshold, noModel
	if model != nil {
		next.Threshold = model.Threshold()
		if next.Data, err = model.MarshalBinary(); err != nil {
			return err
		}
	}
	return c.store.SaveModel(ctx, s.Topic.ID, next)
}

// learn returns nil for a topic without a description or an example.
func (c *Curator) learn(ctx context.Context, s *Scorer) (*topic.Model, error) {
	if err := c.embedLabelled(ctx, s.key(), s.Descriptor); err != nil {
		return nil, err
	}
	training, err := c.store.Training(ctx, s.Topic.ID, s.Descriptor.ID, backgroundSample)
	if err != nil {
		return nil, err
	}
	if len(training.Like) == 0 && s.Topic.About == "" {
		return nil, c.checkNoExamples(ctx, s)
	}
	prior, err := c.prior(ctx, s.Descriptor, s.Topic)
	if err != nil {
		return nil, err
	}
	return c.learnFrom(ctx, s.Descriptor, prior, training)
}

func (c *Curator) learnFrom(ctx context.Context, d Descriptor, prior meaning.Prior, training store.Training) (_ *topic.Model, err error) {
	var space Space
	if len(prior.Wanted) == 0 {
		if space, err = c.spaceSoFar(ctx, d); err != nil {
			return nil, err
		}
	}
	return topic.FitDescribed(space.Space, prior, topic.Examples{
		Like: values(training.Like), Unlike: values(training.Unlike), Background: training.Background,
	})
}

// checkNoExamples keeps a topic whose examples have all lost their pixels from accepting everything.
func (c *Curator) checkNoExamples(ctx context.Context, s *Scorer) error {
	has, err := c.store.HasExamples(ctx, s.key())
	if has {
		return InputError(fmt.Sprintf("no example of topic %q can be read any more: give it others with --like, or a description with --about", s.Topic.Name))
	}
	return err
}

func (c *Curator) embedLabelled(ctx context.Context, topicID schema.TopicID, d Descriptor) error {
	ids, err := c.store.UnembeddedLabels(ctx, topicID, d.key())
	if err != nil {
		return err
	}
	return c.EmbedListed(ctx, d, ids, func(int, int) {})
}

func values(vectors []store.Vector) [][]float32 {
	result := make([][]float32, len(vectors))
	for i, v := range vectors {
		result[i] = v.Values
	}
	return result
}
