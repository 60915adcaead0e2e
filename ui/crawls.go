package ui

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"bowerbird/internal/background"
	"bowerbird/internal/collection"
	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// crawls starts and pauses crawls. Whether one is running is for the store's lock to say.
type crawls struct {
	collection *collection.Collection
	crawler    Crawler
	running    *background.Group
	log        *slog.Logger

	starting sync.Mutex
}

func (p Plan) check() error {
	const week, century = 7 * 24 * 3600, 100 * 365 * 24 * 3600 // a time.Duration ends at 292 years
	switch {
	case p.MaxPages < 0 || p.MaxImages < 0 || p.MaxSeconds < 0 || p.MaxSeconds > century:
		return badRequest("a budget must be a positive number, or 0 for no limit")
	case p.Delay < 0 || p.Delay > week:
		return badRequest("the delay must be from 0 to %s", glossary.Counted(week, "second"))
	}
	err := cmp.Or(glossary.Scopes.Check("scope", p.Scope), glossary.Strategies.Check("strategy", p.Strategy),
		glossary.RenderModes.Check("render mode", cmp.Or(p.Render, glossary.Never)))
	if err != nil {
		return badRequest("%w", err)
	}
	return nil
}

// after returns what is left of the plan's limits. Once one is reached, they count afresh.
func (p Plan) after(used schema.Usage) Plan {
	if (schema.Budget{MaxPages: p.MaxPages, MaxImages: p.MaxImages, Used: used}).Spent() {
		return p
	}
	p.MaxPages, p.MaxImages, p.Earlier = max(p.MaxPages-used.Pages, 0), max(p.MaxImages-used.Accepted, 0), used
	return p
}

// start returns once the crawl is running, or has ended.
func (c *crawls) start(ctx context.Context, t store.Topic, plan Plan) error {
	c.starting.Lock()
	defer c.starting.Unlock()
	running, err := c.collection.Crawling(t.ID)
	if err != nil {
		return err
	}
	if running {
		return refuse(http.StatusConflict, "topic %q is being crawled already", t.Name)
	}
	ended := make(chan error, 1)
	c.running.Go(func(ctx context.Context) { ended <- c.run(ctx, t, plan) })
	for !running && err == nil {
		select {
		case err := <-ended:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
			running, err = c.collection.Crawling(t.ID)
		}
	}
	return err
}

func (c *crawls) run(ctx context.Context, t store.Topic, plan Plan) error {
	err := c.crawler.Crawl(ctx, t, plan)
	c.collection.CrawlEnded(t)
	if err != nil && ctx.Err() == nil {
		c.log.Error("a crawl failed:", "topic", t.Name, "error", err)
		return errors.Join(err, c.collection.SaveFailure(ctx, schema.TopicID(t.ID), err.Error(), time.Now()))
	}
	return err
}

// pause waits a few seconds for the crawl to stop, in whichever process it runs.
// It keeps asking, since a crawl that is still starting does not listen yet.
func (c *crawls) pause(ctx context.Context, t store.Topic) error {
	for range 50 {
		if running, err := c.collection.Crawling(t.ID); err != nil || !running {
			return err
		}
		if err := c.collection.RequestPause(ctx, t.ID); err != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}
