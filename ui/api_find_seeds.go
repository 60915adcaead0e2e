package ui

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"bowerbird/internal/seedsearch"
	"bowerbird/store"
	"bowerbird/ui/internal/locale"
)

// A search must end while its request can still be answered. What it has found by then counts.
const (
	maxFoundSeeds = 1000
	maxFindTime   = transferTimeout - time.Minute
)

type seedFinder func(ctx context.Context, t store.Topic, r seedsearch.Request, contact string) (seedsearch.Report, error)

// A seedOffer is what the crawl page's form starts with.
type seedOffer struct {
	Words           string
	Limit, MaxLimit int
}

func (c *console) offerSeeds(t store.Topic) *seedOffer {
	if c.finder == nil {
		return nil
	}
	return &seedOffer{strings.Join(seedsearch.Queries("", t.About, t.Words, t.Name), ", "), seedsearch.DefaultLimit, maxFoundSeeds}
}

func (c *console) findSeeds(r *http.Request, t store.Topic) (report seedsearch.Report, _ error) {
	if c.finder == nil {
		return report, refuse(http.StatusNotFound, "this console cannot find seeds")
	}
	request := struct {
		From    string `json:"from"`
		Words   string `json:"words"`
		Limit   int    `json:"limit"`
		Contact string `json:"contact"`
		DryRun  bool   `json:"dry_run"`
	}{Limit: seedsearch.DefaultLimit}
	if err := readJSON(r, &request); err != nil {
		return report, err
	}
	address, err := seedsearch.ParseSource(request.From)
	switch {
	case err != nil:
		return report, badRequest("%w", err)
	case request.Limit < 1 || request.Limit > maxFoundSeeds:
		return report, badRequest("the limit must be from 1 to %d", maxFoundSeeds)
	case !httpguts.ValidHeaderFieldValue(request.Contact):
		return report, badRequest("the contact must be one line of text")
	}
	report, err = c.finder(r.Context(), t, seedsearch.Request{
		Address: address, Queries: seedsearch.Queries(request.Words, t.About, t.Words, t.Name),
		Limit: request.Limit, MaxTime: maxFindTime, DryRun: request.DryRun,
	}, strings.TrimSpace(request.Contact))
	if _, failed := errors.AsType[seedsearch.SourceError](err); failed {
		return report, refuse(http.StatusBadGateway, "the search failed: %w", err)
	}
	report.Notices = translated(locale.Of(r), report.Notices)
	return report, err
}
