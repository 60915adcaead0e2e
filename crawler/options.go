package crawler

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"time"

	"golang.org/x/net/http/httpguts"

	"bowerbird/crawler/internal/extract"
	"bowerbird/crawler/internal/gate"
	"bowerbird/crawler/internal/visit"
	"bowerbird/features"
	"bowerbird/internal/collection"
	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// Options describe one run. A zero budget is no budget.
type Options struct {
	Topic    string
	Seeds    []string // canonical URLs, which are added to the topic's
	Settings Settings // start from Remembered; the topic remembers them in turn

	MaxPages  int // page requests, redirect hops and retries included
	MaxImages int // distinct accepted pictures
	MaxTime   time.Duration
	MaxDepth  *int  // links from a seed
	MaxDisk   int64 // bytes in the collection
	// Earlier is what paused runs have used of a budget, of which MaxPages and MaxImages are the rest.
	Earlier schema.Usage

	AllowPrivate bool                   // hosts typed as seeds are allowed anyway
	Headers      map[string]http.Header // by host, with or without its port; never stored
	RetryFailed  bool                   // try the failed URLs again, and only them
	NewOnly      bool                   // a recheck looks only for what is new
	WARC         string                 // a file to append every exchange to; gzipped if it ends in .gz
	FetchLog     string                 // a file to append a line to for every request
	Cluster      Cluster                // the zero value visits in this process
	Version      string                 // of the program, for the User-Agent
	Chromium     string                 // the program that renders pages; empty looks on the PATH

	// The columns of an imported list, by heading or by number from 1. If empty, they are chosen.
	URLColumn, CaptionColumn string

	// Descriptors looks up a topic's descriptor. Nil knows classic and paper.
	Descriptors func(name string) (features.Descriptor, error)
	// Collection is for this module's own commands, which share one. It takes the place of Descriptors.
	Collection *collection.Collection

	Progress func(Progress) // is called a few times a second; may be nil
	Log      *slog.Logger   // gets what a user should hear of at once; may be nil
}

// Settings are what a topic remembers about how it is crawled.
type Settings struct {
	Strategy string   `json:"strategy"` // focused, paper or bfs
	Scope    string   `json:"scope"`    // web, host or prefix
	Include  []string `json:"include"`  // regular expressions: a page's URL must match one, if any
	Exclude  []string `json:"exclude"`  // and none of these
	KeepAll  bool     `json:"keep_all"` // store the originals of rejected pictures too

	Judge schema.Judging `json:"judge"` // which pictures a costly descriptor is run on; with KeepAll, all

	PicturesInScope bool   `json:"pictures_in_scope"` // the scope holds for pictures as for pages
	Render          string `json:"render"`            // where pages' scripts are run: never (or empty), auto or always

	Delay       time.Duration `json:"delay"` // from a host's reply to its next request
	Timeout     time.Duration `json:"timeout"`
	Concurrency int           `json:"concurrency"` // requests in flight, over all hosts
	Contact     string        `json:"contact"`     // goes into the User-Agent
	Wrappers    []byte        `json:"wrappers"`    // the content of a wrappers file

	// Zero switches a junk rule off.
	Junk             features.JunkFilter `json:"junk"`
	BulletUses       int                 `json:"bullet_uses"`       // on one page
	PlaceholderPaths int                 `json:"placeholder_paths"` // that serve one picture
}

// Remembered returns the settings of a topic's last crawl, or the defaults. The
// zero Topic has the defaults.
func Remembered(t store.Topic) (Settings, error) {
	s := Settings{
		Strategy: glossary.Focused, Scope: glossary.Web, Render: glossary.Never,
		Delay: time.Second, Timeout: 20 * time.Second, Concurrency: 256,
		Junk: features.DefaultJunkFilter(), BulletUses: 10, PlaceholderPaths: 10,
	}
	if t.Settings == "" {
		return s, nil
	}
	if err := json.Unmarshal([]byte(t.Settings), &s); err != nil {
		return s, fmt.Errorf("read the settings of topic %q: %w", t.Name, err)
	}
	return s, nil
}

// Validate says what is wrong with the settings, if anything.
func (s Settings) Validate() error {
	_, includeErr := compileAll(s.Include)
	_, excludeErr := compileAll(s.Exclude)
	_, wrappersErr := s.wrappers()
	problems := []error{glossary.Strategies.Check("strategy", s.Strategy), glossary.Scopes.Check("scope", s.Scope), includeErr, excludeErr, wrappersErr}
	problems = append(problems, glossary.RenderModes.Check("render mode", cmp.Or(s.Render, glossary.Never)))
	check := func(ok bool, format string, args ...any) {
		if !ok {
			problems = append(problems, fmt.Errorf(format, args...))
		}
	}
	check(s.Judge == "" || s.Judge == schema.JudgeLikely || s.Judge == schema.JudgeAll, "cannot judge %q: use likely or all", s.Judge)
	check(s.Delay >= 0, "the delay cannot be negative: use 0 for none")
	check(s.Timeout > 0, "the timeout must be positive, such as 20s")
	check(s.Concurrency > 0 && s.Concurrency <= 4096, "the concurrency must be from 1 to 4096")
	check(httpguts.ValidHeaderFieldValue(s.Contact), "the contact must be one line of text")
	check(min(s.Junk.MinBytes, s.Junk.MinSide, s.Junk.FlatColors, s.BulletUses, s.PlaceholderPaths) >= 0 && s.Junk.MaxAspect >= 0,
		"a junk limit cannot be negative: use 0 to switch its rule off")
	return errors.Join(problems...)
}

// maySkip is false with KeepAll since only a judged picture's missing file is fetched.
func (s Settings) maySkip() bool { return s.Judge != schema.JudgeAll && !s.KeepAll }

func (o Options) product() string { return visit.Agent + "/" + cmp.Or(o.Version, "dev") }

// rules returns what the options say about requests.
func (o Options) rules() (gate.Rules, error) {
	s, comment := o.Settings, "image crawler"
	if s.Contact != "" {
		comment += "; " + s.Contact
	}
	r := gate.Rules{
		Scope: s.Scope, PicturesInScope: s.PicturesInScope, MaxDepth: o.MaxDepth, Delay: s.Delay,
		UserAgent: o.product() + " (" + comment + ")", Headers: o.Headers, AllowPrivate: o.AllowPrivate,
		Job: visit.Job{Timeout: s.Timeout, Junk: s.Junk, KeepBody: o.WARC != ""},
	}
	// Validate reports these errors.
	r.Include, _ = compileAll(s.Include)
	r.Exclude, _ = compileAll(s.Exclude)
	r.Job.Wrappers, _ = s.wrappers()
	return r, s.Validate()
}

func (s Settings) wrappers() ([]extract.Wrapper, error) {
	if len(s.Wrappers) == 0 {
		return nil, nil
	}
	wrappers, err := extract.ParseWrappers(s.Wrappers)
	if err != nil {
		return nil, fmt.Errorf("in the wrappers file: %w", err)
	}
	return wrappers, nil
}

func compileAll(patterns []string) ([]*regexp.Regexp, error) {
	var compiled []*regexp.Regexp
	for _, pattern := range patterns {
		re, err := regexp.Compile(pattern)
		if err != nil {
			return nil, fmt.Errorf("%q is not a regular expression (for \"anything\" write .* and not *): %w", pattern, err)
		}
		compiled = append(compiled, re)
	}
	return compiled, nil
}
