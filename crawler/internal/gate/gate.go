// Package gate decides whether a request may be made, and how: scope, traps,
// robots.txt, the address guard, pacing and budgets. Every request passes it.
package gate

import (
	"maps"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"bowerbird/crawler/internal/queue"
	"bowerbird/crawler/internal/trap"
	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/reason"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// Rules are what a user has said about requests.
type Rules struct {
	Scope            string // one of glossary.Scopes
	PicturesInScope  bool
	Include, Exclude []*regexp.Regexp
	MaxDepth         *int

	Delay        time.Duration
	UserAgent    string
	Headers      map[string]http.Header // by host, with or without its port
	AllowPrivate bool
	Job          visit.Job // what all jobs have in common
}

// A Gate is not safe for concurrent use.
type Gate struct {
	rules  Rules
	traps  *trap.Detector
	scope  scope
	robots map[string]*RobotsFile // by origin
}

// New returns a gate that knows no seeds yet.
func New(r Rules, traps *trap.Detector) *Gate {
	return &Gate{rules: r, traps: traps, scope: newScope(nil, nil), robots: map[string]*RobotsFile{}}
}

// Fork returns a gate with the same rules and seeds, for another goroutine. Neither
// may be given other seeds afterwards. It has no trap detector, and so is not for Admit or Check.
func (g *Gate) Fork() *Gate {
	return &Gate{rules: g.rules, scope: g.scope, robots: map[string]*RobotsFile{}}
}

// Admit returns the crawl's own reason for not following an entry, if any. Seeds,
// sitemaps and, by default, pictures may lie anywhere that is not blocked.
func (g *Gate) Admit(tx *store.CrawlTx, e store.Entry) reason.Code {
	switch {
	case g.scope.blocks(e.URL):
		return reason.BlockedHost
	case e.Kind == store.Image && g.rules.PicturesInScope && e.Depth > 0 && !g.InScope(e.URL):
		return reason.OutOfScope
	case e.Kind != store.Page || e.Depth == 0:
		return ""
	case !g.InScope(e.URL) || !g.rules.pass(e.URL):
		return reason.OutOfScope
	case g.rules.MaxDepth != nil && e.Depth > *g.rules.MaxDepth:
		return reason.TooDeep
	case !e.Revisit && g.traps.Caught(tx, e.URL):
		return reason.Trap
	}
	return ""
}

func (r Rules) pass(url string) bool {
	matches := func(re *regexp.Regexp) bool { return re.MatchString(url) }
	return !slices.ContainsFunc(r.Exclude, matches) && (len(r.Include) == 0 || slices.ContainsFunc(r.Include, matches))
}

// Check returns any reason for not requesting an entry now. It admits the entry
// again, because the rules change while it waits.
func (g *Gate) Check(tx *store.CrawlTx, e store.Entry, now time.Time) (why reason.Code, detail string) {
	if why := g.Admit(tx, e); why != "" {
		return why, ""
	}
	if why, detail := g.Robots(e.URL, now); why != "" {
		return why, detail
	}
	if e.Strikes >= queue.FatalStrikes {
		return reason.Crashes, ""
	}
	return "", ""
}

// Job returns the job that asks for a URL. The page that shows it may be empty.
func (g *Gate) Job(url string, purpose visit.Purpose, page string) visit.Job {
	job, host := g.rules.Job, weburl.Host(url)
	job.URL, job.Purpose, job.AllowPrivate = url, purpose, g.rules.AllowPrivate || g.scope.typed[host]
	job.Header = http.Header{"User-Agent": {g.rules.UserAgent}}
	if referer := refererFor(url, page); referer != "" {
		job.Header.Set("Referer", referer)
	}
	if name, _, err := net.SplitHostPort(host); err == nil {
		maps.Copy(job.Header, g.rules.Headers[name])
	}
	maps.Copy(job.Header, g.rules.Headers[host])
	return job
}

// refererFor follows browsers' default policy, strict-origin-when-cross-origin.
func refererFor(url, page string) string {
	switch {
	case page == "" || strings.HasPrefix(page, "https:") && !strings.HasPrefix(url, "https:"):
		return ""
	case weburl.Origin(page) == weburl.Origin(url):
		return page
	}
	return weburl.Origin(page) + "/"
}

// Delay returns the least time from the reply for a URL to its host's next request.
func (g *Gate) Delay(url string) time.Duration {
	if f := g.robots[weburl.Origin(url)]; f != nil {
		return max(g.rules.Delay, f.rules.Delay)
	}
	return g.rules.Delay
}
