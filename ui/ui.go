// Package ui serves the console: pages to search, label and steer a collection,
// and the JSON API behind them.
//
// Pages are rendered on the server and change nothing. Every change goes through
// the API, also from the pages' own scripts, which then ask for the page again;
// so each thing is done by one handler and drawn by one template. Crawled text
// reaches a page only through html/template, and only http and https URLs become
// links. No request waits for a model to be refitted, unless there is none yet.
//
// The console knows a crawl only through the store, so it shows and steers one
// that another process runs just like its own.
package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"bowerbird/features"
	"bowerbird/internal/background"
	"bowerbird/internal/collection"
	"bowerbird/internal/export"
	"bowerbird/internal/schema"
	"bowerbird/internal/seedsearch"
	"bowerbird/store"
	"bowerbird/ui/internal/guard"
)

// Options configure a console. Only Crawler is required.
type Options struct {
	Crawler Crawler
	// FindSeeds is for this module's own commands. Without it, the console does not offer to find seeds.
	FindSeeds func(ctx context.Context, t store.Topic, r seedsearch.Request, contact string) (seedsearch.Report, error)
	// Token must accompany every request. Only a loopback address may do without.
	Token string
	// Descriptors looks up a descriptor by name. Nil knows classic and paper.
	// The names come from requests, so it must not take just any for a path.
	Descriptors func(name string) (features.Descriptor, error)
	// Collection is for this module's own commands, which share one. It takes the place of Descriptors.
	Collection *collection.Collection
	// Log gets the failures that are no fault of a request.
	Log *slog.Logger
}

// A Crawler runs the crawls that are started in the console.
type Crawler interface {
	// Plan returns the plan that is offered for a topic's next crawl.
	Plan(store.Topic) (Plan, error)
	// Crawl returns when the crawl has ended, which it must soon after ctx does.
	Crawl(context.Context, store.Topic, Plan) error
}

// A Plan is what a person chooses about a crawl. A zero budget is no budget.
type Plan struct {
	MaxPages   int     `json:"max_pages"`
	MaxImages  int     `json:"max_images"`
	MaxSeconds float64 `json:"max_seconds"`
	Scope      string  `json:"scope"`            // web, host or prefix
	Strategy   string  `json:"strategy"`         // focused, paper or bfs
	Delay      float64 `json:"delay_seconds"`    // from a host's reply to its next request
	Render     string  `json:"render,omitempty"` // never, auto or always; empty leaves it as it is

	// Earlier is what paused runs have used of a budget, of which MaxPages and MaxImages are the rest.
	Earlier schema.Usage `json:"-"`
}

const (
	// transferTimeout allows for a large upload over a slow link.
	transferTimeout = 5 * time.Minute
	shutdownGrace   = 5 * time.Second
)

// Serve serves the console of a collection until ctx ends. It then stops the
// crawls that it started, lets requests finish, closes the listener and returns nil.
func Serve(ctx context.Context, listener net.Listener, s *store.Store, o Options) error {
	if o.Token == "" && !guard.Loopback(listener.Addr().String()) {
		return errors.Join(fmt.Errorf("other machines can reach %s, so it needs a token", listener.Addr()), listener.Close())
	}
	if o.Crawler == nil {
		return errors.Join(errors.New("the console needs a Crawler"), listener.Close())
	}
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if o.Collection == nil {
		o.Collection = collection.New(s, collection.Options{Descriptors: o.Descriptors, Log: o.Log})
		defer o.Collection.Stop()
	}
	c := &console{
		collection: o.Collection, exporter: export.New(o.Collection), log: o.Log, uploads: &uploads{budget: uploadsBudget},
		finder: o.FindSeeds,
		undos:  &undos{log: o.Log},
		crawls: &crawls{collection: o.Collection, crawler: o.Crawler, running: background.NewGroup(ctx), log: o.Log},
	}
	defer c.crawls.running.Stop()
	server := &http.Server{
		Handler:           c.handler(o.Token),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       transferTimeout,
		WriteTimeout:      transferTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(c.log.Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
		return shutDown(server)
	}
}

func shutDown(server *http.Server) error {
	grace, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// A console holds what the handlers share.
type console struct {
	collection *collection.Collection
	exporter   *export.Exporter
	log        *slog.Logger
	crawls     *crawls
	uploads    *uploads
	undos      *undos
	finder     seedFinder // may be nil
}
