package curate

import (
	"context"
	"slices"

	"bowerbird/internal/schema"
	"bowerbird/internal/screen"
)

const (
	// One picture in so many is judged whatever the evidence, so that another look of the topic is found.
	auditOneIn = 16

	commonShare   = 0.15 // of all pictures: from here on a topic is too common for skipping to pay
	fruitfulShare = 0.25 // of a page's pictures: with so many on topic, the rest are judged
	closeAffinity = 0.4  // of a caption that speaks of the topic in other words

	acceptedSample, otherSample = 200, 1500
)

// A Skipper says which pictures a topic's costly descriptor need not see: those that are not
// audited, for which neither words nor page vouch, and that look unlike the topic. It never changes.
type Skipper struct {
	topicID schema.TopicID
	words   keywords
	cheap   Descriptor
	space   Space
	screen  *screen.Screen
	common  bool

	grounds   schema.Grounds
	described int64
}

func groundsOf(s *Scorer) schema.Grounds {
	t := s.Topic
	return schema.Grounds{Descriptor: s.Descriptor.key(), About: t.About, NotAbout: t.NotAbout, Revision: t.Revision, Threshold: s.Threshold()}
}

// Outdated reports whether a skipper, which may be nil, would learn much from being fitted again.
func (k *Skipper) Outdated(s *Scorer, described int64) bool {
	const growth = 1.2
	return k == nil || k.grounds != groundsOf(s) || outgrown(k.described, described, growth)
}

// Skipper learns from the scores that a scorer has stored.
func (c *Curator) Skipper(ctx context.Context, s *Scorer) (_ *Skipper, err error) {
	k := &Skipper{topicID: s.key(), words: cuesOf(s.Topic), grounds: groundsOf(s)}
	if k.described, err = c.store.CountDescribed(ctx, s.Descriptor.key()); err != nil {
		return nil, err
	}
	census, err := c.store.Census(ctx, k.topicID, acceptedSample, otherSample)
	if err != nil || s.AcceptsAll() || len(census.OnTopic) == 0 {
		return k, err
	}
	if k.cheap, err = c.Descriptor(ctx, DefaultDescriptor); err != nil {
		return nil, err
	}
	if described, err := c.store.CountDescribed(ctx, k.cheap.key()); err != nil || described == 0 {
		return k, err
	}
	if k.space, err = c.spaceSoFar(ctx, k.cheap); err != nil {
		return nil, err
	}
	sample, err := c.sample(ctx, k, census)
	k.screen, k.common = screen.Fit(sample), census.Share >= commonShare
	return k, err
}

func (c *Curator) sample(ctx context.Context, k *Skipper, census schema.Census) (sample screen.Sample, _ error) {
	looks, err := c.looks(ctx, k, slices.Concat(census.OnTopic, census.Others))
	if err != nil {
		return sample, err
	}
	lookless := func(p schema.Specimen) bool { return looks[p.ImageID] == nil }
	for _, p := range slices.DeleteFunc(census.Others, lookless) {
		if p.Score == nil {
			sample.Unjudged = append(sample.Unjudged, looks[p.ImageID])
		} else {
			sample.Rejected = append(sample.Rejected, screen.Case{Look: looks[p.ImageID], Score: *p.Score})
		}
	}
	onTopic := slices.DeleteFunc(census.OnTopic, lookless)
	for _, p := range onTopic {
		sample.Accepted = append(sample.Accepted, screen.Case{Look: looks[p.ImageID], Score: *p.Score})
	}
	atRisk, err := c.unvouched(ctx, k, onTopic, nil)
	sample.Vouched = len(onTopic) - len(atRisk)
	return sample, err
}

// looks returns the projected cheap vectors of those pictures that have one, by id.
func (c *Curator) looks(ctx context.Context, k *Skipper, pictures []schema.Specimen) (map[int64][]float32, error) {
	vectors, err := c.store.VectorsOf(ctx, k.cheap.key(), idsOf(pictures))
	looks := make(map[int64][]float32, len(vectors))
	for _, v := range vectors {
		looks[v.ImageID] = k.space.Project(v.Values)
	}
	return looks, err
}

// unvouched returns the pictures for which neither their text nor the other pictures of their page speak.
func (c *Curator) unvouched(ctx context.Context, k *Skipper, pictures []schema.Specimen, affinity Affinity) (rest []schema.Specimen, _ error) {
	pageIDs := make([]int64, len(pictures))
	for i, p := range pictures {
		pageIDs[i] = p.PageID
	}
	yields, err := c.store.PageYields(ctx, k.topicID, pageIDs)
	if err != nil {
		return nil, err
	}
	for _, p := range pictures {
		page := yields[p.PageID]
		if p.Score != nil { // it is on topic, and cannot vouch for itself
			page.OnTopic--
		}
		if page.OnTopic > 0 && float64(page.OnTopic) >= fruitfulShare*float64(page.Pictures) {
			continue
		}
		texts, err := c.store.Texts(ctx, p.ImageID)
		if err != nil {
			return nil, err
		}
		if k.words.share(texts) == 0 && (affinity == nil || affinity(Caption(texts)) < closeAffinity) {
			rest = append(rest, p)
		}
	}
	return rest, nil
}

// audited picks evenly among any run of ids, and the same ones in every process.
func audited(p schema.Specimen) bool {
	const goldenRatio = 2654435769 // in 32 bits after the point
	return uint32(p.VariantID)*goldenRatio < 1<<32/auditOneIn
}

// unlikely returns those of some pictures that the evidence rules out.
func (c *Curator) unlikely(ctx context.Context, k *Skipper, imageIDs []int64, affinity Affinity) ([]int64, error) {
	if k.screen == nil {
		return nil, nil
	}
	pictures, err := c.store.Skippable(ctx, k.topicID, imageIDs)
	if err != nil {
		return nil, err
	}
	looks, err := c.looks(ctx, k, pictures)
	if err != nil {
		return nil, err
	}
	pictures = slices.DeleteFunc(pictures, func(p schema.Specimen) bool {
		return audited(p) || looks[p.ImageID] == nil || !k.screen.RulesOut(looks[p.ImageID])
	})
	pictures, err = c.unvouched(ctx, k, pictures, affinity)
	return idsOf(pictures), err
}

// SkipUnlikely skips those of some waiting pictures that the evidence rules out, and returns the others.
func (c *Curator) SkipUnlikely(ctx context.Context, k *Skipper, imageIDs []int64, affinity Affinity) (rest []int64, _ error) {
	if k.common {
		return imageIDs, nil
	}
	unlikely, err := c.unlikely(ctx, k, imageIDs, affinity)
	if err != nil || len(unlikely) == 0 {
		return imageIDs, err
	}
	return without(imageIDs, unlikely), c.store.Skip(ctx, k.topicID, unlikely, k.grounds)
}

// Reconsider puts back in the backlog the skipped pictures that the skipper does not rule out.
func (c *Curator) Reconsider(ctx context.Context, k *Skipper, affinity Affinity) (reopened int, _ error) {
	skipped, err := c.store.SkippedBy(ctx, k.topicID)
	if err != nil || len(skipped) == 0 {
		return 0, err
	}
	var doubtful []int64
	for slice := range slices.Chunk(skipped, 500) {
		unlikely, err := c.unlikely(ctx, k, slice, affinity)
		if err != nil {
			return 0, err
		}
		doubtful = append(doubtful, without(slice, unlikely)...)
	}
	return len(doubtful), c.store.Unskip(ctx, k.topicID, doubtful, k.grounds)
}

// CheckSkips withdraws all of a topic's skips if it may now want a new kind of picture, of
// which those that were judged are no fair sample. It reports whether the topic has
// changed in a lesser way, which is a reason to Reconsider.
func (c *Curator) CheckSkips(ctx context.Context, s *Scorer) (changed bool, _ error) {
	then, err := c.store.SkipGrounds(ctx, s.key())
	now := groundsOf(s)
	if err != nil || then == (schema.Grounds{}) || then == now {
		return false, err
	}
	gained := func(before, after string) bool {
		return len(without(Descriptions(after), Descriptions(before))) > 0
	}
	if then.Descriptor != now.Descriptor || gained(then.About, now.About) || then.About != "" && now.About == "" || gained(now.NotAbout, then.NotAbout) {
		return false, c.store.UnskipAll(ctx, s.key())
	}
	return true, nil
}

func without[T comparable](all, some []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return slices.Contains(some, x) })
}

func idsOf(pictures []schema.Specimen) []int64 {
	ids := make([]int64, len(pictures))
	for i, p := range pictures {
		ids[i] = p.ImageID
	}
	return ids
}
