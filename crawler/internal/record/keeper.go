package record

import (
	"context"

	"bowerbird/internal/collection"
	"bowerbird/internal/curate"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A picture is one that is ready to be stored.
type picture struct {
	store.Content
	costlyID     schema.DescriptorID
	costlyVector []float32

	score        float64
	modelVersion int64 // 0 if it was not scored

	// Of one that has yet to be judged, the score is a guess.
	unjudged bool
	spooled  int // bytes
	caption  string
}

// A Keeper does the slow part of storing pictures, in the goroutines of their visits.
type Keeper struct {
	Collection *collection.Collection
	Scores     *collection.Subscription
	CheapID    int64 // of the descriptor that every visit runs
	JudgeID    int64 // of the topic's; the same, unless that is costly
	KeepAll    bool
}

func (v *Visit) optedOut() bool { return v.Barred || v.Result.Robots.BarsPictures() }

// Prepare scores a visit's picture, if it has one, and makes its file durable if
// that is to be kept. One that a costly descriptor has yet to see gets a guess
// instead, and its file waits in the spool.
func (k Keeper) Prepare(ctx context.Context, v *Visit) error {
	if v.Result.Picture == nil || v.optedOut() {
		return nil
	}
	data, p := v.Result.Body, &v.picture
	v.Result.Body = nil
	p.Content = store.Content{Picture: *v.Result.Picture, Digest: store.Digest(v.Result.Digest), Bytes: len(data), DescriptorID: k.CheapID}
	p.costlyID, p.costlyVector = schema.DescriptorID(k.JudgeID), v.Result.CostlyVector
	p.Kept = k.KeepAll || v.Entry.Kind == store.Original
	accepted, err := k.judge(ctx, p, func() ([]store.Text, error) { return k.Collection.URLTexts(ctx, v.Entry.ID) })
	p.Kept = p.Kept || accepted
	switch {
	case err != nil:
		return err
	case p.Kept:
		return k.Collection.WriteOriginal(p.Digest, p.Format, data)
	case p.unjudged:
		p.spooled = len(data)
		return k.Collection.Spool(schema.TopicID(k.Scores.Scorer().Topic.ID), p.Digest, data)
	}
	return nil
}

// judge scores a picture. It asks for the verdict only if the file depends on it.
func (k Keeper) judge(ctx context.Context, p *picture, texts func() ([]store.Text, error)) (accepted bool, err error) {
	scorer := k.Scores.Scorer()
	if scorer.Descriptor.ID != k.JudgeID { // it has been changed, and the run is about to stop
		return false, nil
	}
	vector, err := k.judgesVector(ctx, p)
	if err != nil {
		return false, err
	}
	if vector == nil {
		said, err := texts()
		p.unjudged, p.score, p.caption = true, k.Scores.Backlog().Guess(p.Vector, said), curate.Caption(said)
		return false, err
	}
	p.modelVersion = scorer.Version
	if p.score, err = scorer.Score(vector, texts); err != nil || p.Kept {
		return false, err
	}
	verdict, err := k.Collection.Curator.Verdict(ctx, scorer, p.Content, p.score)
	return verdict.Accepted, err
}

// judgesVector returns nil if the topic's descriptor has not seen the picture.
func (k Keeper) judgesVector(ctx context.Context, p *picture) ([]float32, error) {
	switch {
	case k.JudgeID == k.CheapID:
		return p.Vector, nil
	case p.costlyVector != nil:
		return p.costlyVector, nil
	}
	return k.Collection.VectorOf(ctx, k.JudgeID, p.Digest)
}
