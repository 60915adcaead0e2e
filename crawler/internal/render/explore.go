package render

import (
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const (
	// settleWait is how long a page that keeps changing, or keeps setting timers, is waited for after a step.
	settleWait = 3500 * time.Millisecond
	// lastWait is for what a page does unannounced, before it is left; emptyWait if it has shown no picture yet.
	lastWait, emptyWait = 300 * time.Millisecond, 2 * time.Second
	// After this many rounds of requests that brought nothing to see, a page is taken to be polling.
	pollingRounds = 8
)

// stepLimits are by the names that step() in page.js returns.
var stepLimits = map[string]struct {
	most   int
	plural string
}{"scroll": {maxScrolls, "scrolls"}, "press": {maxPresses, "presses"}, "route": {maxRoutes, "routes"}}

// A look is what page.js reports of the page, once that has drawn itself.
type look struct {
	Markup string   `json:"markup"` // empty if it has not changed
	Lost   bool     `json:"lost"`   // the last markup had a picture or a link that this one lacks
	Gained bool     `json:"gained"` // it has one that no earlier markup had
	Busy   bool     `json:"busy"`   // the document is loading, or a timer is due soon
	Empty  bool     `json:"empty"`  // it has shown no picture so far
	Large  bool     `json:"large"`  // its markup is over the limit
	Shown  []string `json:"shown"`  // the URLs that <img> elements have newly loaded
}

// An explorer goes through a page as a reader would, and keeps what it shows.
type explorer struct {
	*tab
	views    []string
	markup   int // bytes in them
	shown    map[string]bool
	redirect string
	empty    bool

	dataRequests, roundsWithoutGain int
}

func (e *explorer) explore() error {
	e.shown = map[string]bool{}
	opened, err := cdp.Call(e.ctx, e.session, page.Navigate, page.NavigateParams{URL: e.page.URL})
	if err != nil {
		return err
	}
	if opened.ErrorText != "" {
		return errors.New("the browser did not show it: " + opened.ErrorText)
	}
	if _, err := e.settle(); err != nil {
		return err
	}
	e.redirect = e.traffic.departed()

	taken := map[string]int{}
	for {
		step, err := ask[string](e.tab, "step()")
		if err != nil {
			return err
		}
		if step == "" {
			if gained, err := e.linger(); !gained || err != nil {
				return err
			}
			continue
		}
		if step != "scroll" {
			e.notePolling(true)
		}
		if _, err := e.settle(); err != nil {
			return err
		}
		taken[step]++
		if allowed := stepLimits[step]; taken[step] >= allowed.most {
			return limit(fmt.Sprint(allowed.most, " ", allowed.plural))
		}
	}
}

// settle waits until the page has its answers and stands still. It reports whether that brought anything new.
func (e *explorer) settle() (gained bool, err error) {
	for deadline, wasBusy := time.Now().Add(settleWait), false; ; {
		seen, err := e.look()
		if err != nil {
			return false, err
		}
		gained = gained || seen.Gained
		busy := e.notePolling(seen.Gained)
		switch {
		case busy:
			deadline = time.Now().Add(settleWait)
			time.Sleep(25 * time.Millisecond)
		case !wasBusy && !seen.Busy && seen.Markup == "", time.Now().After(deadline):
			return gained, nil
		}
		wasBusy = busy
	}
}

// notePolling stops the waiting for requests that lead to nothing. It reports whether any is still waited for.
func (e *explorer) notePolling(progress bool) (busy bool) {
	busy, dataRequests := e.traffic.state()
	if progress {
		e.roundsWithoutGain = 0
	} else if dataRequests > e.dataRequests {
		e.roundsWithoutGain++
	}
	e.dataRequests = dataRequests
	e.traffic.ignoreData(e.roundsWithoutGain >= pollingRounds)
	return busy
}

// linger waits a little longer for a page that has no step left.
func (e *explorer) linger() (gained bool, err error) {
	wait := lastWait
	if e.empty && e.traffic.departed() == "" {
		wait = emptyWait
	}
	for deadline := time.Now().Add(wait); !gained && err == nil && time.Now().Before(deadline); {
		time.Sleep(lastWait)
		gained, err = e.settle()
	}
	return gained, err
}

func (e *explorer) look() (look, error) {
	seen, err := ask[look](e.tab, "look()")
	switch {
	case err != nil:
		return seen, err
	case seen.Large:
		return seen, limit("the size of a page")
	}
	e.empty = seen.Empty
	for _, url := range seen.Shown[:min(len(seen.Shown), max(2*maxPictures-len(e.shown), 0))] {
		e.shown[url] = true
	}
	if seen.Markup == "" {
		return seen, nil
	}
	if last := len(e.views) - 1; last >= 0 && !seen.Lost {
		e.markup, e.views = e.markup-len(e.views[last]), e.views[:last]
	}
	e.markup, e.views = e.markup+len(seen.Markup), append(e.views, seen.Markup)
	if e.markup > maxMarkup {
		return seen, limit(fmt.Sprint(maxMarkup>>20, " MB of markup"))
	}
	return seen, nil
}

// ask calls a function of page.js.
func ask[T any](t *tab, function string) (T, error) {
	defer t.answers.Add(1)
	return chromedp.Evaluate[T]("__bowerbird."+function, chromedp.EvalAwaitPromise)(t.ctx, t.session)
}

func (e *explorer) rendering() Rendering {
	pictures, exceeded := e.traffic.summary()
	r := Rendering{Views: e.views, Redirect: e.redirect, Link: e.traffic.departed(), Limit: exceeded}
	if e.empty { // a page that only says "you are being redirected" may take its time
		r.Redirect = r.Link
	}
	if len(e.views) == 0 { // any opt-out that its scripts have set is unknown
		return r
	}
	for _, url := range pictures {
		if url != "" && !e.shown[url] {
			e.shown[url] = true
			r.Pictures = append(r.Pictures, url)
		}
	}
	return r
}
