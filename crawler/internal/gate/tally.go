package gate

import (
	"context"
	"slices"

	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A Tally counts the distinct pictures among some, by their verdicts. The zero value is empty.
type Tally struct {
	imageIDs []int64
	groups   map[int64]standing
	counts   [accepted + 1]int
}

// A standing is a verdict on a group of copies: the highest of theirs.
type standing int8

const (
	skipped standing = iota
	rejected
	unjudged
	accepted
)

func standingOf(v schema.Verdict) standing {
	switch {
	case v.Accepted:
		return accepted
	case v.Unjudged:
		return unjudged
	case v.Skipped:
		return skipped
	}
	return rejected
}

// Add counts a picture.
func (t *Tally) Add(imageID int64, v schema.Verdict) {
	t.imageIDs = append(t.imageIDs, imageID)
	t.count(v)
}

func (t *Tally) count(v schema.Verdict) {
	if t.groups == nil {
		t.groups = map[int64]standing{}
	}
	before, counted := t.groups[v.Group]
	if counted {
		t.counts[before]--
	}
	t.groups[v.Group] = max(before, standingOf(v))
	t.counts[t.groups[v.Group]]++
}

// Has reports whether a group of copies has been counted.
func (t *Tally) Has(group int64) bool {
	_, counted := t.groups[group]
	return counted
}

// Accepted returns the number of distinct accepted pictures.
func (t *Tally) Accepted() int { return t.counts[accepted] }

// Rejected returns the number of distinct pictures that are judged and not accepted.
func (t *Tally) Rejected() int { return t.counts[rejected] }

// Skipped returns the number of distinct pictures that were too unlikely to be judged.
func (t *Tally) Skipped() int { return t.counts[skipped] }

// Recount returns a function that counts again, by the present scores. That may
// run in another goroutine, and returns the one that puts its count in place.
func (t *Tally) Recount(s *store.Store, topic schema.TopicID) func(context.Context) (func(*store.CrawlTx), error) {
	fresh := Tally{imageIDs: slices.Clip(t.imageIDs)}
	return func(ctx context.Context) (func(*store.CrawlTx), error) {
		verdicts, err := s.GroupVerdicts(ctx, topic, fresh.imageIDs)
		for _, v := range verdicts {
			fresh.count(v)
		}
		return func(tx *store.CrawlTx) {
			for _, id := range t.imageIDs[len(fresh.imageIDs):] {
				fresh.Add(id, tx.Verdict(id))
			}
			*t = fresh
		}, err
	}
}
