package crawler

import (
	"regexp"
	"slices"
	"strings"

	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// A scope says which URLs a crawl may follow.
type scope struct {
	mode             string
	include, exclude []*regexp.Regexp
	maxDepth         *int

	folders map[string][]string // of the seeds, by site
	typed   map[string]bool     // the hosts that a person gave as seeds
	blocked map[string]bool
}

func newScope(s Settings, maxDepth *int, seeds []store.Seed, blocked []string) (*scope, error) {
	sc := &scope{
		mode: s.Scope, maxDepth: maxDepth,
		folders: map[string][]string{}, typed: map[string]bool{}, blocked: map[string]bool{},
	}
	for _, seed := range seeds {
		sc.extend(seed.URL)
		if seed.Typed {
			sc.typed[weburl.Host(seed.URL)] = true
		}
	}
	for _, host := range blocked {
		sc.blocked[strings.TrimPrefix(host, "www.")] = true
	}
	var err error
	if sc.include, err = compileAll(s.Include); err != nil {
		return nil, err
	}
	sc.exclude, err = compileAll(s.Exclude)
	return sc, err
}

// site is a URL's host, which is the same with and without "www.".
func site(url string) string { return strings.TrimPrefix(weburl.Host(url), "www.") }

var fileName = regexp.MustCompile(`(?i)\.([sxp]?html?|php\d?|aspx?|jsp|cgi|cfm|pl|do|xml|gz|rss|txt|jpe?g|png|gif|webp|avif)$`)

// extend takes in a seed, or the target of a seed's redirect.
func (s *scope) extend(seed string) {
	// People type /birds for the folder /birds/, and /john.doe likewise, but /birds/index.html for a file in it.
	folder := weburl.Path(seed)
	if fileName.MatchString(folder) {
		folder = weburl.Path(weburl.Folder(seed))
	}
	folder = strings.TrimSuffix(folder, "/") + "/"
	if !slices.Contains(s.folders[site(seed)], folder) {
		s.folders[site(seed)] = append(s.folders[site(seed)], folder)
	}
}

// hasSeedOn reports whether a URL is on the site of a seed.
func (s *scope) hasSeedOn(url string) bool { return s.folders[site(url)] != nil }

// refusal returns the reason for not following an entry, or "". Seeds, pictures
// and sitemaps may lie anywhere that is not blocked.
func (s *scope) refusal(e store.Entry) string {
	matches := func(re *regexp.Regexp) bool { return re.MatchString(e.URL) }
	switch {
	case s.blocked[site(e.URL)]:
		return blockedHost
	case e.Kind != store.Page || e.Depth == 0:
		return ""
	case !s.covers(e.URL), slices.ContainsFunc(s.exclude, matches), len(s.include) > 0 && !slices.ContainsFunc(s.include, matches):
		return outOfScope
	case s.maxDepth != nil && e.Depth > *s.maxDepth:
		return tooDeep
	}
	return ""
}

func (s *scope) covers(url string) bool {
	switch s.mode {
	case "host":
		return s.hasSeedOn(url)
	case "prefix":
		path := weburl.Path(url) + "/"
		return slices.ContainsFunc(s.folders[site(url)], func(folder string) bool { return strings.HasPrefix(path, folder) })
	}
	return true
}
