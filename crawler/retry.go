package crawler

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"bowerbird/crawler/internal/fetch"
	"bowerbird/crawler/internal/visit"
	"bowerbird/store"
)

const (
	maxAttempts   = 4
	firstRetry    = time.Second // and twice as long for each further one
	maxRetryAfter = 24 * time.Hour
)

// A setback is a visit that brought nothing. The zero value is none.
type setback struct {
	reason, detail string
	attempts       int  // how many the URL deserves in all
	hostTrouble    bool // it is the host's fault rather than this URL's
	retryAfter     time.Duration
}

func setbackOf(r visit.Result, now time.Time) setback {
	if f := r.Failure; f != nil {
		s := setback{reason: f.Reason, detail: f.Detail, attempts: 1}
		if f.Transient() {
			s.attempts, s.hostTrouble = maxAttempts, f.Reason != fetch.CutShort
		}
		switch f.Reason {
		case fetch.Timeout: // each attempt ties the host up for long
			s.attempts = 2
		case visit.WorkerLost: // rarely the URL's fault, but one that kills workers must run out
			s.attempts = 2 * maxAttempts
		}
		return s
	}
	if r.Status/100 == 2 || r.Location != "" {
		return setback{}
	}
	s := setback{reason: "http_" + strconv.Itoa(r.Status), attempts: 1}
	switch r.Status {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		s.attempts, s.hostTrouble = maxAttempts, true
		s.retryAfter = retryAfter(r.Header, now)
	case http.StatusRequestTimeout, http.StatusInternalServerError:
		s.attempts = maxAttempts
	}
	return s
}

// retryAfter reads seconds or a date. A date is measured against the server's own clock.
func retryAfter(header http.Header, now time.Time) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if serverNow, err := http.ParseTime(header.Get("Date")); err == nil {
		now = serverNow
	}
	return min(max(date.Sub(now), 0), maxRetryAfter)
}

func (s setback) outcome() store.Outcome {
	if s.reason == fetch.Private {
		return store.Forbidden
	}
	return store.Failed
}

func (c *crawl) recordSetback(tx *store.CrawlTx, e store.Entry, s setback, at time.Time) {
	if e.Attempts+1 >= s.attempts {
		e.Outcome, e.Reason = s.outcome(), s.reason
		if c.finish(tx, e, s.detail); e.Kind == store.Page && !e.Revisit {
			c.ranker.learn(tx, e) // a broken link costs a page too
		}
		return
	}
	tx.Postpone(e.ID, at.Add(max(s.retryAfter, firstRetry<<min(e.Attempts, maxAttempts))), s.reason, s.detail)
	c.pending.resolve(e.ID) // its page does not wait for the retry
}
