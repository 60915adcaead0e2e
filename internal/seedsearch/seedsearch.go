// Package seedsearch asks a MediaWiki or a SearXNG instance for pages and pictures
// that a crawl could start from.
//
// It makes one request at a time, through the caller's Getter, and stores nothing.
// It believes nothing of an answer: every URL that it returns is canonical, and
// every text is one bounded line without markup.
package seedsearch

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"bowerbird/internal/weburl"
	"bowerbird/seeds"
)

// Commons is the name of the one source that is built in.
const Commons = "commons"

const commonsAPI = "https://commons.wikimedia.org/w/api.php"

// Limits on the results of one search.
const (
	DefaultLimit = 200
	MaxLimit     = 10_000
)

// A Request says where to search, and for what.
type Request struct {
	Address string   // from ParseSource
	Queries []string // alternatives, which share the limit
	Limit   int
	MaxTime time.Duration // zero is no limit
	DryRun  bool          // the results are not to become seeds
}

// A Result is a page, or a picture with the page that it belongs to.
type Result struct {
	Kind    Kind   `json:"kind"`
	URL     string `json:"url"`
	Page    string `json:"page,omitempty"`
	Title   string `json:"title"`
	Caption string `json:"caption,omitempty"`
	Author  string `json:"author,omitempty"`
	License string `json:"license,omitempty"`
}

// A Kind says what a result's URL serves.
type Kind string

// The kinds of result.
const (
	Page    Kind = "page"
	Picture Kind = "picture"
)

// A Service is a program that can be searched.
type Service string

// The services.
const (
	MediaWiki Service = "MediaWiki"
	SearXNG   Service = "SearXNG"
)

// A Report is what came of a search.
type Report struct {
	Service Service  `json:"service"`
	Queries []string `json:"queries"`
	Results []Result `json:"results"`
	Added   int      `json:"added"`   // seeds that the topic did not have; the caller fills it in
	More    bool     `json:"more"`    // a limit ended the search
	Notices []string `json:"notices"` // sentences for the user
}

// A SourceError is a search that failed for no fault of this program or its collection.
type SourceError struct{ error }

func (e SourceError) Unwrap() error { return e.error }

// ParseSource returns the address of a source that a person has named.
func ParseSource(typed string) (string, error) {
	if strings.EqualFold(strings.TrimSpace(typed), Commons) {
		return commonsAPI, nil
	}
	address, err := seeds.Parse(typed)
	if err != nil {
		return "", fmt.Errorf("%.100q is no source: give %s, or the address of a MediaWiki or of a SearXNG instance", typed, Commons)
	}
	return address, nil
}

// WantsContact reports whether an address is one of Wikimedia's, whose User-Agent policy asks for a contact.
func WantsContact(address string) bool {
	for project := range strings.FieldsSeq("wikimedia wikipedia wikivoyage wikibooks wikisource wikinews wikiquote wikiversity wiktionary wikidata mediawiki") {
		if strings.HasSuffix("."+weburl.Host(address), "."+project+".org") {
			return true
		}
	}
	return false
}

// A step makes a request, or the few that complete one batch, and queues the steps that follow from it.
type step func(context.Context) error

// A search takes its steps in turn, so that every query and category gets a share of the limit.
type search struct {
	Request
	client *client
	steps  []step
	report Report

	seen       map[string]bool // the results, by key
	unreadable map[string]bool // the files that a crawl could not read
}

// Search finds out which service is at the request's address, and asks it. A fault
// that comes after the first results only ends the search, with a notice.
func Search(ctx context.Context, get Getter, r Request) (Report, error) {
	if r.MaxTime > 0 {
		limited, cancel := context.WithTimeout(ctx, r.MaxTime)
		defer cancel()
		ctx = limited
	}
	s := &search{Request: r, client: &client{get: get}, seen: map[string]bool{}, unreadable: map[string]bool{}}
	s.report = Report{Queries: r.Queries, Results: []Result{}, Notices: []string{}}
	err := s.recognize(ctx)
	for err == nil && len(s.steps) > 0 && !s.full() && s.client.requests < s.maxRequests() {
		err = s.takeStep(ctx)
	}
	if err != nil && (len(s.report.Results) == 0 || errors.Is(ctx.Err(), context.Canceled)) {
		return Report{}, SourceError{err}
	}
	if err != nil {
		s.notice("The search ended early: %v.", err)
	}
	if len(s.unreadable) > 0 {
		s.notice("Files that are too large, or no pictures that can be read, were passed over: %d.", len(s.unreadable))
	}
	s.report.More = s.report.More || err == nil && len(s.steps) > 0
	return s.report, nil
}

// maxRequests ends a search of a source that keeps answering with nothing new.
func (s *search) maxRequests() int { return 40 + s.Limit/10 }

func (s *search) full() bool { return len(s.report.Results) >= s.Limit }

func (s *search) then(next step) { s.steps = append(s.steps, next) }

func (s *search) takeStep(ctx context.Context) error {
	next := s.steps[0]
	s.steps = s.steps[1:]
	return next(ctx)
}

func (s *search) notice(format string, args ...any) {
	s.report.Notices = append(s.report.Notices, fmt.Sprintf(format, args...))
}

// add takes a result as the answer from an address gave it. One without a usable URL is dropped.
func (s *search) add(from string, r Result) {
	r.URL, r.Page = resolve(from, r.URL), resolve(from, r.Page)
	key := weburl.Key(r.URL)
	if r.URL == "" || s.seen[key] {
		return
	}
	if s.full() {
		s.report.More = true
		return
	}
	s.seen[key] = true
	r.Title, r.Caption, r.Author, r.License = oneLine(r.Title), oneLine(r.Caption), oneLine(r.Author), oneLine(r.License)
	s.report.Results = append(s.report.Results, r)
}

// resolve returns "" for a reference that is empty or leads to no web address.
func resolve(from, reference string) string {
	base, err := weburl.NewBase(from)
	if err != nil || strings.TrimSpace(reference) == "" {
		return ""
	}
	resolved, _ := base.Resolve(reference)
	return resolved
}

func withoutQuery(address string) string { return weburl.Origin(address) + weburl.Path(address) }

func withQuery(address string, query url.Values) string { return address + "?" + query.Encode() }
