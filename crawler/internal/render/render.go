// Package render runs a page's scripts in Chromium, scrolls it, presses its
// "load more" buttons, and returns the markup that it showed. It is the only
// importer of chromedp.
//
// The browser has no network. It is handed the page, and whatever else it asks
// for is refused, faked (pictures) or put to the caller's Fetch function.
package render

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"sync"
	"time"
)

// The limits for one page. docs/collect.md lists them.
const (
	maxScrolls  = 200
	maxPresses  = 50
	maxRoutes   = 25
	maxRequests = 200
	maxPictures = 5_000    // that the browser asks for
	maxBytes    = 50 << 20 // of all answers
	maxMarkup   = 30 << 20 // of all views

	// MaxAnswerBytes is the size of the largest script, style sheet or data.
	MaxAnswerBytes = 20 << 20
)

// timing holds a page's time limits, which tests shorten.
type timing struct {
	hang  time.Duration // for one answer from the tab
	work  time.Duration // in all; like hang, without the waits for a host's turn
	total time.Duration // with those waits
}

var defaultTiming = timing{hang: 15 * time.Second, work: time.Minute, total: 5 * time.Minute}

// A Request is for a page's script, style sheet or data.
type Request struct {
	Method, URL string
	Header      http.Header
	Body        []byte
	// Sending must be called when a wait for the host's turn is over, since the page's clock stops for that.
	Sending func()
}

// A Response has a body that is already decompressed.
type Response struct {
	Status  int
	Header  http.Header
	Body    []byte
	Picture bool // it turned out to be one, and was not read
}

// A Page is a document that has been fetched, and the means to fetch its parts.
type Page struct {
	URL string
	Response
	UserAgent string
	// Fetch is called concurrently, and not after Render has returned. The browser sees an error as a failed connection.
	Fetch func(context.Context, Request) (Response, error)
	// Pages with the same CacheKey share their scripts and style sheets.
	CacheKey string
}

// A Rendering is what a page showed.
type Rendering struct {
	// Views are HTML documents in UTF-8: the last state, and before it each that had something which was then removed.
	Views    []string
	Pictures []string // the URLs of those that it loaded without an <img>, as for a canvas
	Redirect string   // where a script tried to go of its own accord
	Link     string   // where one first tried to go, also at the press of a button
	Limit    string   // the one that cut it short, if any
	Fault    string   // why the tab was lost, if it was
}

// A Browser starts Chromium when it is first needed, and again if that dies. It is safe for concurrent use.
type Browser struct {
	path       string
	log        *slog.Logger
	timing     timing
	isolations []isolation // to try, in order
	tabs       chan struct{}
	cache      cache

	mu      sync.Mutex
	process *process
}

// New finds Chromium: the named program or, without a name, one on the PATH.
func New(program string, log *slog.Logger) (*Browser, error) {
	path, err := find(program)
	if err != nil {
		return nil, err
	}
	tabs := min(max(runtime.NumCPU(), 4), 8) // tabs mostly wait, so even one core can keep several
	return &Browser{path: path, log: log, timing: defaultTiming, isolations: isolations, tabs: make(chan struct{}, tabs)}, nil
}

// Close ends Chromium and removes its profile.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process != nil {
		b.process.stop()
		b.process = nil
	}
}

// Render shows a page in a tab that shares no cookies or storage with any other. What goes
// wrong with the page is part of the Rendering; an error means that ctx has ended or Chromium does not start.
func (b *Browser) Render(ctx context.Context, page Page) (Rendering, error) {
	select {
	case b.tabs <- struct{}{}:
		defer func() { <-b.tabs }()
	case <-ctx.Done():
		return Rendering{}, ctx.Err()
	}
	for retried := false; ; retried = true {
		p, err := b.running(ctx)
		if err != nil {
			return Rendering{}, err
		}
		rendering := b.renderIn(ctx, p, page)
		// When the whole browser dies, that is seldom this page's doing.
		if rendering.Fault == "" || p.alive() || retried || ctx.Err() != nil {
			return rendering, ctx.Err()
		}
	}
}

func (b *Browser) running(ctx context.Context) (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process != nil {
		if b.process.alive() {
			return b.process, nil
		}
		b.process.stop()
		b.process = nil
	}
	var err error
	for i, how := range b.isolations {
		b.process, err = start(ctx, b.path, how)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			continue
		}
		if !how.sandbox && i > 0 {
			b.log.Warn("Chromium's sandbox cannot run here, so pages' scripts run without it. It needs user namespaces, or a user other than root and the package chromium-sandbox.")
		}
		b.isolations = b.isolations[i:]
		return b.process, nil
	}
	return nil, errors.Join(fmt.Errorf("%s does not start: name a working Chromium in BOWERBIRD_CHROMIUM, or give --render never", b.path), err)
}
