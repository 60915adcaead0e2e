package crawler

import (
	"net/http"
	"time"

	"bowerbird/crawler/internal/robots"
	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/glossary"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

const (
	// The first two are from RFC 9309.
	robotsLifetime = 24 * time.Hour
	robotsHops     = 5
	robotsAttempts = 3
	// outageLifetime is how long an unreachable robots.txt closes its site.
	outageLifetime = 10 * time.Minute
	maxRobotsFiles = 20_000
)

// A robotsFile is the state of one origin's robots.txt.
type robotsFile struct {
	url                    string // to ask next
	hops, attempts, losses int

	expires time.Time // zero until it is settled
	rules   robots.Rules
	outage  setback
}

// A robotsCache holds the files by origin.
type robotsCache map[string]*robotsFile

// wanted returns the origin's file if it has to be asked for first.
func (c robotsCache) wanted(origin string, now time.Time) *robotsFile {
	f := c[origin]
	if f != nil && f.expires.After(now) {
		return nil
	}
	if f == nil || !f.expires.IsZero() {
		c.makeRoom()
		f = &robotsFile{url: origin + "/robots.txt"}
		c[origin] = f
	}
	return f
}

// makeRoom forgets a settled file at random; it is fetched again if needed.
func (c robotsCache) makeRoom() {
	for origin, f := range c {
		if len(c) < maxRobotsFiles {
			return
		}
		if !f.expires.IsZero() {
			delete(c, origin)
		}
	}
}

// verdict returns Waiting unless the URL is known to be off limits.
func (c robotsCache) verdict(url string, now time.Time) (outcome store.Outcome, reason, detail string) {
	f := c[weburl.Origin(url)]
	switch {
	case f == nil || !f.expires.After(now):
	case f.outage.reason != "":
		return f.outage.outcome(), f.outage.reason, f.outage.detail
	case !f.rules.Allows(weburl.Target(url)):
		return store.Forbidden, robotsRule, ""
	}
	return store.Waiting, "", ""
}

func (c robotsCache) delay(url string) time.Duration {
	if f := c[weburl.Origin(url)]; f != nil {
		return f.rules.Delay
	}
	return 0
}

// take moves the file on by one answer, and reports whether to try again after a pause.
func (f *robotsFile) take(r visit.Result, s setback, now time.Time) (retry bool) {
	switch {
	case r.Location != "" && f.hops < robotsHops:
		f.url = r.Location
		f.hops++
	case s.reason == visit.WorkerLost && f.losses < s.attempts:
		f.losses++
	case r.Status/100 == 5 || r.Status == http.StatusTooManyRequests || r.Status == 0:
		// Unreachable, which forbids everything.
		if r.Status != 0 {
			s = setback{reason: robotsUnreachable, detail: glossary.Explain(s.reason), attempts: robotsAttempts}
		}
		if f.attempts++; f.attempts < min(s.attempts, robotsAttempts) {
			return true
		}
		f.outage, f.expires = s, now.Add(outageLifetime)
	default:
		// With another status it is unavailable, which allows everything.
		if f.expires = now.Add(robotsLifetime); r.Status/100 == 2 {
			f.rules = robots.Parse(r.Body, visit.Agent)
		}
	}
	return false
}

// recordRobots takes in an answer, and reports whether the host needs a pause.
func (c *crawl) recordRobots(tx *store.CrawlTx, t *task, s setback) (trouble bool) {
	trouble = t.robots.take(t.result, s, c.now)
	// Every site that is merely linked to has a sitemap too, and they would drown the crawl.
	if c.scope.hasSeedOn(t.entry.URL) {
		for _, url := range t.robots.rules.Sitemaps {
			c.offer(tx, tx.Locate(url), lead{kind: store.Sitemap, priority: seedPriority})
		}
	}
	return trouble
}
