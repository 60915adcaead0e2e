// Package crawler runs a topic's crawl: it follows the links that lead to
// pictures like the topic's examples, and stores what it finds.
//
// One goroutine, the coordinator, makes every decision and every write. In each
// turn, a single transaction records the visits that have ended and claims the
// next ones, so the process may die at any moment and lose only the requests in
// flight. Visits run in goroutines of their own and decide nothing.
package crawler

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"bowerbird/crawler/internal/cluster"
	"bowerbird/crawler/internal/extract"
	"bowerbird/crawler/internal/fetch"
	"bowerbird/crawler/internal/frontier"
	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/curate"
	"bowerbird/store"
)

// Priorities above those of links, which lie between 0 and 1. A host's pictures
// come before its pages, since they say which pages are worth fetching.
const (
	seedPriority     = 1
	retryPriority    = 1.5
	imagePriority    = 2
	listPriority     = 2.5
	originalPriority = 3
)

// A mode is the job of a run.
type mode int

const (
	crawling mode = iota
	importing
	rechecking
)

// A crawl is the coordinator's state.
type crawl struct {
	Options
	mode         mode
	store        *store.Store
	topic        store.Topic
	wrappers     []extract.Wrapper
	local        visit.Local
	visitor      visit.Visitor // local or remote
	remote       *cluster.Remote
	journal      *journal
	keeper       *keeper
	descriptorID int64

	frontier  *frontier.Frontier
	floor     float64 // entries of lower priority are not for this run
	scope     *scope
	traps     traps
	robots    robotsCache
	ranker    *ranker
	pending   pendingPages
	disguises disguises
	followUps map[int64]followUp // by entry id

	inFlight      map[*task]bool
	done          chan *task
	pagesInFlight int
	alone         bool // a suspect of crashes is in flight
	unfinished    bool // the last turn was cut short

	began, now time.Time
	runID      int64
	firstImage int64 // the last id before this run
	progress   Progress
	distinct   int            // pictures fetched that were no copies of others
	asked      map[int64]bool // host ids
	disk       diskUse
}

// Run crawls a topic until a budget is spent, nothing is left to fetch or ctx
// ends. None of those is an error, and the next Run goes on from there.
func Run(ctx context.Context, s *store.Store, o Options) (Progress, error) {
	return withCrawl(ctx, s, o, crawling, func(c *crawl) error { return c.run(ctx) })
}

// withCrawl calls fn with a prepared coordinator that holds the topic's lock.
func withCrawl(ctx context.Context, s *store.Store, o Options, m mode, fn func(*crawl) error) (_ Progress, err error) {
	c, err := newCrawl(ctx, s, o)
	if err != nil {
		return Progress{}, err
	}
	c.mode = m
	unlock, err := s.LockTopic(ctx, c.topic)
	if err != nil {
		return Progress{}, err
	}
	defer func() { err = errors.Join(err, unlock()) }()

	if c.journal, err = openJournal(o); err != nil {
		return Progress{}, err
	}
	defer func() { err = errors.Join(err, c.journal.close()) }()

	client := fetch.NewClient()
	defer client.Close()
	if err := c.prepare(ctx, client); err != nil {
		return Progress{}, err
	}
	leave, err := c.joinCluster(ctx)
	if err != nil {
		return Progress{}, err
	}
	defer leave()
	err = fn(c)
	return c.snapshot(), err
}

func newCrawl(ctx context.Context, s *store.Store, o Options) (*crawl, error) {
	if err := o.Settings.Validate(); err != nil {
		return nil, err
	}
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	c := &crawl{
		Options: o, store: s, began: time.Now(), now: time.Now(),
		frontier:  frontier.New(),
		robots:    robotsCache{},
		disguises: disguises{},
		followUps: map[int64]followUp{},
		inFlight:  map[*task]bool{},
		done:      make(chan *task, o.Settings.Concurrency),
		asked:     map[int64]bool{},
		progress:  Progress{Losses: map[store.Outcome]map[string]int{}},
	}
	var err error
	if c.wrappers, err = o.Settings.wrappers(); err != nil {
		return nil, err
	}
	if c.topic, err = s.Topic(ctx, o.Topic); err != nil {
		return nil, err
	}
	c.keeper = newKeeper(curate.New(s, o.Descriptors), c.topic.Name)
	c.ranker = &ranker{strategyName: o.Settings.Strategy, frontier: c.frontier, traps: &c.traps}
	c.ranker.seedSite = func(url string) bool { return c.scope.hasSeedOn(url) }
	return c, nil
}
