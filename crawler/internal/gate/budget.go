package gate

import (
	"context"

	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A Budget holds a run's limits, of which zero is none, and what it has used of them.
type Budget struct {
	MaxPages, MaxPictures int

	Pages int   // page requests
	Bytes int64 // of the files that the run has stored
	Found Tally // the pictures that are new to the collection
	Kept  Tally // those, new or not, whose files the run has stored
	Files int   // that are being fetched for stored pictures

	Backlog schema.Backlog // pictures that wait to be judged; never fewer than there are
	added   schema.Backlog // to it, since it was last counted
}

// CountUnjudged counts a picture that has joined the backlog.
func (b *Budget) CountUnjudged(spooled int) {
	one := schema.Backlog{Pictures: 1, Bytes: int64(spooled)}
	b.Backlog, b.added = b.Backlog.Plus(one), b.added.Plus(one)
}

// RecountBacklog is like Tally.Recount.
func (b *Budget) RecountBacklog(s *store.Store, topic schema.TopicID) func(context.Context) (func(*store.CrawlTx), error) {
	b.added = schema.Backlog{}
	return func(ctx context.Context) (func(*store.CrawlTx), error) {
		counted, err := s.Backlog(ctx, topic)
		return func(*store.CrawlTx) { b.Backlog = counted.Plus(b.added) }, err
	}
}

// MayBeSpent reports whether the backlog, with some pictures that are on their way,
// may well hold all that the run still wants. It assumes twice the share so far.
func (b *Budget) MayBeSpent(coming int) bool {
	accepted, judged := b.Found.Accepted(), b.Found.Accepted()+b.Found.Rejected()+b.Found.Skipped()
	share := min(1, 2*float64(accepted+1)/float64(judged+2))
	return b.MaxPictures > 0 && float64(accepted)+share*float64(b.Backlog.Pictures+coming) >= float64(b.MaxPictures)
}

// CountPicture counts a picture that has been fetched for the first time.
func (b *Budget) CountPicture(a store.Arrival, v schema.Verdict) {
	if !a.NewGroup && !b.Found.Has(v.Group) {
		return // it is a copy of an earlier run's
	}
	b.Found.Add(a.ImageID, v)
	if a.NewFile {
		b.CountFile(a.ImageID, v)
	}
}

// CountFile counts a picture whose file has been stored.
func (b *Budget) CountFile(imageID int64, v schema.Verdict) {
	if b.MaxPictures > 0 {
		b.Kept.Add(imageID, v)
	}
}

// PagesSpent reports whether no further page may be requested.
func (b *Budget) PagesSpent() bool { return b.MaxPages > 0 && b.Pages >= b.MaxPages }

// PicturesSpent reports whether no further picture may be taken.
func (b *Budget) PicturesSpent() bool { return b.Least() >= schema.Original }

// NearlySpent reports whether a refit could leap past the number of pictures.
func (b *Budget) NearlySpent() bool {
	return b.MaxPictures > 0 && 2*b.Found.Accepted() >= b.MaxPictures
}

// Least returns the lowest class of work that the budget still allows. Labels can
// make a topic accept far more pictures than were asked for; the run then fetches
// the files of the best, and leaves the rest queued.
func (b *Budget) Least() schema.Class {
	switch {
	case b.MaxPictures > 0 && b.Kept.Accepted()+b.Files >= b.MaxPictures:
		return schema.NoWork
	case b.MaxPictures > 0 && b.Found.Accepted() >= b.MaxPictures:
		return schema.Original
	case b.PagesSpent():
		return schema.Picture
	}
	return schema.Link
}
