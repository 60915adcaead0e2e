package curate

import (
	"context"

	"bowerbird/store"
)

// CatchUp brings a topic's model and all its scores up to date.
func (c *Curator) CatchUp(ctx context.Context, name string) (*Judge, error) {
	judge, err := c.Judge(ctx, name, AtRest)
	if err != nil {
		return nil, err
	}
	return judge, c.Rescore(ctx, judge, nil)
}

// Rescore scores the pictures that the judge's model has not, newest first. It
// calls progress, unless nil, with the number done so far.
func (c *Curator) Rescore(ctx context.Context, j *Judge, progress func(done int)) error {
	const slice = 1000
	last, err := c.store.LastImageID(ctx)
	if err != nil {
		return err
	}
	if err := c.Embed(ctx, j.Descriptor); err != nil {
		return err
	}
	for through, done := last, 0; ; {
		vectors, err := c.store.Unscored(ctx, j.Topic.ID, j.Version, through, slice)
		if err != nil {
			return err
		}
		if len(vectors) == 0 {
			return c.store.FinishScoring(ctx, j.Topic.ID, j.Version, last)
		}
		if err := c.score(ctx, j, vectors); err != nil {
			return err
		}
		through, done = vectors[len(vectors)-1].ImageID-1, done+len(vectors)
		if progress != nil {
			progress(done)
		}
	}
}

func (c *Curator) score(ctx context.Context, j *Judge, vectors []store.Vector) error {
	scores := make([]store.Score, len(vectors))
	for i, v := range vectors {
		score, err := j.Score(v.Values, func() ([]store.Text, error) { return c.store.Texts(ctx, v.ImageID) })
		if err != nil {
			return err
		}
		scores[i] = store.Score{ImageID: v.ImageID, Value: score}
	}
	return c.store.SaveScores(ctx, j.Topic.ID, j.Version, scores)
}

// ScoreFile scores a picture that need not be stored. If it is, and has a label, that decides.
func (c *Curator) ScoreFile(ctx context.Context, j *Judge, content store.Content) (score float64, accepted bool, err error) {
	liked, err := c.store.LabelOf(ctx, j.Topic.ID, content.Digest)
	switch {
	case err != nil || liked != nil && !*liked:
		return 0, false, err
	case liked != nil:
		return 1, true, nil
	}
	score = j.Model.Score(content.Vector, 0)
	return score, j.Accepts(score, content.Width, content.Height), nil
}
