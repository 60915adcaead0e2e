package cli

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/net/http/httpguts"

	"bowerbird/crawler"
	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// crawlFlags are the flags of `crawl`, apart from those that define its topic.
type crawlFlags struct {
	set       *pflag.FlagSet
	run       crawler.Options  // the parts that flags can be bound to
	given     crawler.Settings // meaningful only where a flag was given
	seedFiles []string
	headers   []string
	maxDepth  int
	gifs      bool

	maxDisk, keep, wrappersFile, metrics string
}

func (f *crawlFlags) register(cmd *cobra.Command) {
	f.set = cmd.Flags()
	f.set.StringArrayVar(&f.seedFiles, "seeds", nil, "read URLs from a `FILE`: one a line, or a CSV column")
	f.set.IntVar(&f.run.MaxPages, "max-pages", 0, "stop after `N` page requests; the pictures of those pages are finished")
	f.set.IntVar(&f.run.MaxImages, "max-images", 0, "stop after `N` distinct pictures are accepted")
	f.set.DurationVar(&f.run.MaxTime, "max-time", 0, "stop after this `TIME`, such as 90s or 2h")
	f.set.IntVar(&f.maxDepth, "max-depth", 0, "follow at most `N` links from a seed")
	f.set.StringVar(&f.maxDisk, "max-disk", "", "stop when the collection has this `SIZE`, such as 20GB")
	f.set.BoolVar(&f.run.RetryFailed, "retry-failed", false, "try the failed URLs again, and only them")
	f.registerAccess()

	s, d := &f.given, f.given
	f.set.StringVar(&s.Strategy, "strategy", d.Strategy, "the order of links (`NAME`): "+glossary.Strategies.String())
	f.set.StringVar(&s.Scope, "scope", d.Scope, "follow pages on the whole web, or only on the seeds' host or prefix (`NAME`)")
	f.set.BoolVar(&s.PicturesInScope, "pictures-in-scope", false, "fetch no picture from outside the scope either")
	f.set.StringArrayVar(&s.Include, "include", nil, "follow only pages whose URL matches a `REGEXP` (repeatable; \"\" clears)")
	f.set.StringArrayVar(&s.Exclude, "exclude", nil, "follow no page whose URL matches a `REGEXP` (repeatable; \"\" clears)")
	f.set.StringVar(&s.Render, "render", d.Render, "`WHEN` to run pages' JavaScript in Chromium: never, auto (where it seems needed) or always")
	completeWith(cmd, "render", choices(glossary.RenderModes.Values()...))
	completeWith(cmd, "strategy", choices(glossary.Strategies.Values()...))
	completeWith(cmd, "scope", choices(glossary.Scopes.Values()...))
	f.registerIntake(cmd)

	clusterFlags(f.set, &f.run.Cluster, &f.metrics)
	f.set.StringVar(&f.run.Cluster.Listen, "cluster-listen", "", "run a NATS server for workers at this `ADDR`, such as 127.0.0.1:4222")
}

// registerIntake adds the flags of every command that stores what it fetches.
func (f *crawlFlags) registerIntake(cmd *cobra.Command) {
	s, d := &f.given, f.given
	f.registerKeep(cmd)
	f.set.StringVar((*string)(&s.Judge), "judge", string(schema.JudgeLikely), "`WHICH` pictures a model such as siglip2 is run on: likely ones, or all")
	completeWith(cmd, "judge", choices(string(schema.JudgeLikely), string(schema.JudgeAll)))
	f.set.StringVar(&f.wrappersFile, "wrappers", "", "read per-site caption rules from a `FILE` (\"\" clears)")
	f.set.IntVar(&s.Concurrency, "concurrency", d.Concurrency, "at most `N` requests in flight, over all hosts")
	f.set.StringVar(&f.run.WARC, "warc", "", "append every exchange to a WARC `FILE`, gzipped if it ends in .gz")
	f.set.StringVar(&f.run.FetchLog, "log", "", "append a line for each fetch to a `FILE`")

	f.set.BoolVar(&f.gifs, "gifs", false, "take GIFs, which are junk otherwise")
	f.set.IntVar(&s.Junk.MinBytes, "junk-bytes", d.Junk.MinBytes, "junk: files under `N` bytes (0 switches a junk rule off)")
	f.set.IntVar(&s.Junk.MinSide, "junk-side", d.Junk.MinSide, "junk: a shorter side under `PX`")
	f.set.Float64Var(&s.Junk.MaxAspect, "junk-aspect", d.Junk.MaxAspect, "junk: banners, with sides in this `RATIO` or more")
	f.set.IntVar(&s.Junk.FlatColors, "junk-colors", d.Junk.FlatColors, "junk: `N` colours or fewer")
	f.set.IntVar(&s.BulletUses, "junk-uses", d.BulletUses, "junk: used `N` times or more on one page")
	f.set.IntVar(&s.PlaceholderPaths, "junk-paths", d.PlaceholderPaths, "junk: served for `N` different paths or more")
}

func (f *crawlFlags) registerKeep(cmd *cobra.Command) {
	f.set.StringVar(&f.keep, "keep", "accepted", "whose original files are stored (`WHICH`): accepted or all")
	completeWith(cmd, "keep", choices("accepted", "all"))
}

// registerAccess adds the flags of every command that makes requests to sites.
func (f *crawlFlags) registerAccess() {
	f.given, _ = crawler.Remembered(store.Topic{}) // the defaults cannot fail
	s, d := &f.given, f.given
	f.set.DurationVar(&s.Delay, "delay", d.Delay, "the least `TIME` from a host's reply to its next request")
	f.set.DurationVar(&s.Timeout, "timeout", d.Timeout, "the `TIME` for one request, plus a second per 100 KB received")
	f.set.StringVar(&s.Contact, "contact", "", "`TEXT` for the User-Agent that tells sites how to reach you")
	f.set.StringArrayVar(&f.headers, "header", nil, "send a header to one host (`'HOST=Name: value'`; repeatable; never stored)")
	f.set.BoolVar(&f.run.AllowPrivate, "allow-private", false, "allow loopback and private addresses besides those of seeds")
}

// options checks all the flags, and returns those that hold for one run.
func (f *crawlFlags) options() (o crawler.Options, err error) {
	o = f.run
	for _, budget := range []struct {
		flag     string
		positive bool
	}{{"max-pages", o.MaxPages > 0}, {"max-images", o.MaxImages > 0}, {"max-time", o.MaxTime > 0}} {
		if f.set.Changed(budget.flag) && !budget.positive {
			return o, misuse("--%s must be above zero; leave it out for no limit", budget.flag)
		}
	}
	if f.set.Changed("max-depth") {
		o.MaxDepth = &f.maxDepth
		if f.maxDepth < 0 {
			return o, misuse("--max-depth cannot be negative; 0 fetches only the seeds")
		}
	}
	if f.set.Changed("max-disk") {
		size, err := humanize.ParseBytes(f.maxDisk)
		o.MaxDisk = int64(size)
		if err != nil || o.MaxDisk <= 0 {
			return o, misuse("--max-disk %s: give a size such as 500MB or 20GB", f.maxDisk)
		}
	}
	if o.Headers, err = parseHeaders(f.headers); err != nil {
		return o, err
	}
	o.Settings, err = f.settings(store.Topic{})
	return o, err
}

// settings returns what the topic remembers, changed by the flags that were given.
func (f *crawlFlags) settings(t store.Topic) (s crawler.Settings, err error) {
	if s, err = crawler.Remembered(t); err != nil {
		return s, err
	}
	given, isEmpty := f.given, func(pattern string) bool { return pattern == "" }
	for flag, apply := range map[string]func(){
		"strategy":          func() { s.Strategy = given.Strategy },
		"scope":             func() { s.Scope = given.Scope },
		"pictures-in-scope": func() { s.PicturesInScope = given.PicturesInScope },
		"render":            func() { s.Render = given.Render },
		"include":           func() { s.Include = slices.DeleteFunc(slices.Clone(given.Include), isEmpty) },
		"exclude":           func() { s.Exclude = slices.DeleteFunc(slices.Clone(given.Exclude), isEmpty) },
		"keep":              func() { s.KeepAll = f.keep == "all" },
		"judge":             func() { s.Judge = given.Judge },
		"delay":             func() { s.Delay = given.Delay },
		"timeout":           func() { s.Timeout = given.Timeout },
		"concurrency":       func() { s.Concurrency = given.Concurrency },
		"contact":           func() { s.Contact = given.Contact },
		"wrappers":          func() { s.Wrappers = nil },
		"gifs":              func() { s.Junk.DropGIF = !f.gifs },
		"junk-bytes":        func() { s.Junk.MinBytes = given.Junk.MinBytes },
		"junk-side":         func() { s.Junk.MinSide = given.Junk.MinSide },
		"junk-aspect":       func() { s.Junk.MaxAspect = given.Junk.MaxAspect },
		"junk-colors":       func() { s.Junk.FlatColors = given.Junk.FlatColors },
		"junk-uses":         func() { s.BulletUses = given.BulletUses },
		"junk-paths":        func() { s.PlaceholderPaths = given.PlaceholderPaths },
	} {
		if f.set.Changed(flag) {
			apply()
		}
	}
	if f.set.Changed("keep") && f.keep != "accepted" && f.keep != "all" {
		return s, misuse("--keep %s: use accepted or all", f.keep)
	}
	if f.wrappersFile != "" {
		if s.Wrappers, err = os.ReadFile(f.wrappersFile); err != nil {
			return s, fmt.Errorf("read the wrappers: %w", err)
		}
	}
	if err := s.Validate(); err != nil {
		return s, usageError{err}
	}
	return s, nil
}

// parseHeaders never repeats a value in an error, since it may be a secret.
func parseHeaders(typed []string) (map[string]http.Header, error) {
	headers := map[string]http.Header{}
	for i, flag := range typed {
		place, field, _ := strings.Cut(flag, "=")
		name, value, hasValue := strings.Cut(field, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		host, err := weburl.ParseHost(place)
		if err != nil || !hasValue || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, misuse("--header number %d is not of the form 'example.org=Name: value'", i+1)
		}
		if headers[host] == nil {
			headers[host] = http.Header{}
		}
		headers[host].Add(name, value)
	}
	return headers, nil
}
