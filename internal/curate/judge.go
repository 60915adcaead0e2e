package curate

import (
	"context"
	"fmt"

	"bowerbird/store"
	"bowerbird/topic"
)

const backgroundSample = 1000

// By how much a collection must have grown for a topic to be fitted again.
const (
	// WhileGrowing is for a running crawl, which will soon outgrow the fit anyway.
	WhileGrowing = 2.0
	// AtRest is for results that a person is about to see.
	AtRest = 1.2
)

// A Judge scores pictures for a topic, with one version of its model. It never changes.
type Judge struct {
	Topic      store.Topic
	Model      *topic.Model
	Version    int64
	Descriptor Descriptor
	words      keywords
}

// Threshold returns the least score that is accepted.
func (j *Judge) Threshold() float64 {
	if j.Topic.Threshold != nil {
		return *j.Topic.Threshold
	}
	return j.Model.Threshold()
}

// Accepts reports whether an unlabelled picture of that score and size belongs
// to the topic. It mirrors the store's verdicts, for pictures not stored yet.
func (j *Judge) Accepts(score float64, width, height int) bool {
	return score >= j.Threshold() && min(width, height) >= j.Topic.MinSize
}

// Score returns the probability that a picture belongs to the topic. It asks
// for the picture's texts only if the topic has words; texts may be nil.
func (j *Judge) Score(vector []float32, texts func() ([]store.Text, error)) (float64, error) {
	if len(j.words) == 0 || texts == nil {
		return j.Model.Score(vector, 0), nil
	}
	said, err := texts()
	return j.Model.Score(vector, j.words.share(said)), err
}

// Judge returns the topic's judge, after fitting a new model if its labels,
// words or descriptor have changed, or the collection has grown by that factor.
func (c *Curator) Judge(ctx context.Context, name string, growth float64) (*Judge, error) {
	t, err := c.store.Topic(ctx, name)
	if err != nil {
		return nil, err
	}
	judge := &Judge{Topic: t, words: parseKeywords(t.Words)}
	if judge.Descriptor, err = c.StoredDescriptor(ctx, t.Descriptor); err != nil {
		return nil, err
	}
	c.mu.Lock()
	if known := c.judges[t.ID]; known != nil {
		judge.Model, judge.Version = known.Model, known.Version
	}
	c.mu.Unlock()

	stored, err := c.currentModel(ctx, judge, growth)
	if err != nil {
		return nil, err
	}
	if stored.Version != judge.Version {
		judge.Model, judge.Version = new(topic.Model), stored.Version
		if err := judge.Model.UnmarshalBinary(stored.Data); err != nil {
			return nil, fmt.Errorf("read the model of topic %q (`bowerbird reindex` rebuilds it): %w", name, err)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.judges[t.ID] = judge
	return judge, nil
}

// currentModel fits until the stored model is current, which takes a second fit
// only when another process saved an older one meanwhile.
func (c *Curator) currentModel(ctx context.Context, j *Judge, growth float64) (store.Model, error) {
	size, err := c.store.LastImageID(ctx)
	for err == nil {
		var stored store.Model
		if stored, err = c.store.Model(ctx, j.Topic.ID, j.Version); err != nil {
			break
		}
		if stored.Revision >= j.Topic.Revision && stored.DescriptorID == j.Descriptor.ID && !outgrown(stored.Size, size, growth) {
			return stored, nil
		}
		err = c.fit(ctx, j, store.Model{Version: stored.Version + 1, Revision: j.Topic.Revision, DescriptorID: j.Descriptor.ID, Size: size})
	}
	return store.Model{}, err
}

func (c *Curator) fit(ctx context.Context, j *Judge, next store.Model) error {
	space, err := c.Space(ctx, j.Descriptor)
	if err != nil {
		return err
	}
	training, err := c.store.Training(ctx, j.Topic.ID, j.Descriptor.ID, backgroundSample)
	if err != nil {
		return err
	}
	if len(training.Like) == 0 {
		return fmt.Errorf("topic %q has no examples: add some with --like", j.Topic.Name)
	}
	model, err := topic.Fit(space.Space, topic.Examples{
		Like: values(training.Like), Unlike: values(training.Unlike), Background: training.Background,
	})
	if err != nil {
		return fmt.Errorf("fit topic %q: %w", j.Topic.Name, err)
	}
	next.Threshold = model.Threshold()
	if next.Data, err = model.MarshalBinary(); err != nil {
		return err
	}
	return c.store.SaveModel(ctx, j.Topic.ID, next)
}

func values(vectors []store.Vector) [][]float32 {
	result := make([][]float32, len(vectors))
	for i, v := range vectors {
		result[i] = v.Values
	}
	return result
}
