// Package collection is the one owner, in a process, of all that is derived from
// a store. Whoever labels, adds or crawls tells it. It alone refits, rescores,
// describes, groups and indexes, in the background, and tells its subscribers.
package collection

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"bowerbird/features"
	"bowerbird/internal/background"
	"bowerbird/internal/curate"
	"bowerbird/internal/search"
	"bowerbird/store"
)

// Options adapt a Collection to its process. All may be left out.
type Options struct {
	// Descriptors looks up a descriptor by name. Nil knows classic and paper.
	Descriptors func(name string) (features.Descriptor, error)
	// Installer gets the model for descriptions when it is first needed.
	Installer Installer
	// Describing is told how many stored pictures a descriptor has caught up on.
	Describing func(descriptor string, done, total int)
	// Grouping is told how far a long search for edited copies has come.
	Grouping func(done, total int)
	// Measuring is told how far the pictures that a filter of quality needs have come.
	Measuring func(done, total int)
	// JudgingSkipped is told how far the skipped pictures that a search by meaning needs have come.
	JudgingSkipped func(done, total int)
	Log            *slog.Logger
}

// A Collection is safe for concurrent use.
type Collection struct {
	*store.Store
	Curator *curate.Curator
	Engine  *search.Engine

	log      *slog.Logger
	group    *background.Group
	indexing *background.Loop[struct{}]

	grouping         *background.Loop[struct{}]
	groupingProgress func(done, total int)
	rationing        *background.Loop[struct{}] // of grouping, during a crawl

	installer  Installer
	installing *background.Loop[struct{}]
	download   atomic.Pointer[Download] // nil until one has been started

	mu     sync.Mutex
	topics map[int64]*topicState
}

// New returns the Collection of an open store. Stop it before the store is closed.
func New(s *store.Store, o Options) *Collection {
	c := &Collection{
		Store: s, Curator: curate.New(s, o.Descriptors), log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
		group: background.NewGroup(context.Background()), topics: map[int64]*topicState{},
	}
	c.Curator.Embedding, c.Curator.Log = o.Describing, c.log
	c.Engine = search.New(s, c.Curator)
	c.Engine.Measure = c.newFlawFinder(o.Measuring).await
	c.Engine.DescribeSkipped = c.newSkippedDescriber(o.JudgingSkipped).await
	c.indexing = background.NewLoop(c.group, c.index)
	c.grouping, c.groupingProgress = background.NewLoop(c.group, c.groupAll), ignoreProgress
	c.rationing = background.NewLoop(c.group, c.groupRation)
	if o.Grouping != nil {
		c.groupingProgress = o.Grouping
	}
	c.installer, c.installing = o.Installer, background.NewLoop(c.group, c.install)
	return c
}

// Stop ends the background work. Whoever next needs its results goes on from there.
func (c *Collection) Stop() { c.group.Stop() }

// PicturesChanged has every topic, the groups and the search catch up, in the background.
func (c *Collection) PicturesChanged(ctx context.Context) error {
	topics, err := c.Topics(ctx)
	for _, t := range topics {
		c.TopicChanged(t)
	}
	c.grouping.Request()
	c.indexing.Request()
	return err
}

// CatchUpSearch waits until the search has caught up.
func (c *Collection) CatchUpSearch(ctx context.Context) error {
	_, err := c.indexing.Request().Wait(ctx)
	return err
}

// CatchUpCaptions learns what the sites repeat, and so what is no caption.
func (c *Collection) CatchUpCaptions(ctx context.Context) error { return c.LearnFurniture(ctx, atRest) }

// index leaves the search's models until this process has stopped crawling, since
// they would soon be outgrown.
func (c *Collection) index(ctx context.Context) (struct{}, error) {
	if c.hasSubscriber() {
		return struct{}{}, cmp.Or(c.LearnFurniture(ctx, whileCrawling), c.Engine.Index(ctx))
	}
	return struct{}{}, cmp.Or(c.CatchUpCaptions(ctx), c.Engine.Rebuild(ctx))
}
