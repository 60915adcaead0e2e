package crawler

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

const maxHops = 10

// A followUp is what a redirect asks of the next request, beyond a canonical URL.
// Sites that hand out sessions redirect to the same URL until it is honoured.
// It is used once and never stored.
type followUp struct {
	url    string // as it was spelled, with any session id
	cookie string // what the host has set along the chain
}

// followUpOf returns what to send to the target of a redirect on the same host.
func followUpOf(t *task) followUp {
	var next followUp
	if from, err := url.Parse(t.job.URL); err == nil {
		if to, err := from.Parse(t.result.Header.Get("Location")); err == nil && to.Host == from.Host && to.Scheme == from.Scheme {
			to.Fragment, to.User = "", nil
			next.url, next.cookie = to.String(), t.followUp.cookie
		}
	}
	for _, line := range t.result.Header.Values("Set-Cookie") {
		if cookie, err := http.ParseSetCookie(line); err == nil && next.url != "" {
			next.cookie = joinCookies(next.cookie, (&http.Cookie{Name: cookie.Name, Value: cookie.Value}).String())
		}
	}
	return next
}

func joinCookies(have, more string) string {
	switch {
	case have == "":
		return more
	case strings.Contains(have, more):
		return have
	}
	return have + "; " + more
}

func (f followUp) apply(job *visit.Job) {
	if f.url != "" {
		job.URL = f.url
	}
	if f.cookie != "" {
		job.Header.Set("Cookie", joinCookies(job.Header.Get("Cookie"), f.cookie))
	}
}

// recordRedirect queues the target in the entry's place, where it meets every check again.
func (c *crawl) recordRedirect(tx *store.CrawlTx, e store.Entry, t *task) {
	target := tx.Locate(t.result.Location)
	circular := destination(tx, target).ID == e.ID
	if e.Hops >= maxHops || circular && !c.comeBack(tx, e, target, t) {
		e.Outcome, e.Reason = store.Failed, redirectLoop
		c.finish(tx, e, "")
		return
	}
	if target.ID == e.ID {
		return
	}
	if e.Kind == store.Page && e.Depth == 0 {
		c.followSeed(tx, e.URL, target.URL)
	}
	if e.Revisit && e.ImageID != 0 {
		tx.SaveFailure(e.ID, deadAfter(""), c.now) // taken back if the target is a picture
	}
	tx.SaveRedirect(e.ID, target.ID)
	if target.ImageID != 0 {
		tx.SaveAlias(e.ID, target.ImageID, c.Settings.PlaceholderPaths)
	}
	if circular || c.offer(tx, target, lead{kind: e.Kind, viaID: e.ViaID, depth: e.Depth, hops: e.Hops + 1, priority: e.Priority}) {
		c.pending.redirect(e.ID, target.ID)
		if next := followUpOf(t); !circular && next.cookie != "" && target.Attempts == 0 {
			c.followUps[target.ID] = followUp{cookie: next.cookie}
		}
	}
	e.Outcome = store.Redirected
	c.finish(tx, e, "")
}

// comeBack queues again a URL to which its own redirects have led, if the
// request would differ this time. It reports whether it did.
func (c *crawl) comeBack(tx *store.CrawlTx, e, target store.Entry, t *task) bool {
	next := followUpOf(t)
	respelled := next.url != "" && next.url != target.URL && next.url != t.job.URL
	// A URL that has redirected elsewhere has yet to see the cookie; one that names itself has seen the old ones.
	cookied := next.cookie != "" && (next.cookie != t.followUp.cookie || target.ID != e.ID && e.Hops < 3)
	if !respelled && !cookied || !c.robots.allowsSpelling(next.url, c.now) {
		return false
	}
	target.Hops = e.Hops + 1
	c.requeue(tx, target, e.Kind, e.Priority)
	c.followUps[target.ID] = next
	return true
}

func (c robotsCache) allowsSpelling(spelled string, now time.Time) bool {
	outcome, _, _ := c.verdict(weburl.Origin(spelled)+weburl.NormalizeEscapes(weburl.Target(spelled)), now)
	return outcome == store.Waiting
}
