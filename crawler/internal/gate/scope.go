package gate

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// A scope is where a topic's seeds and blocked hosts lie.
type scope struct {
	folders map[string][]string // of the seeds, by site
	typed   map[string]bool     // the hosts that a person gave, as seeds or as sources of them
	found   map[string]bool     // the sites that only a search has named
	blocked weburl.Blocklist
}

func newScope(seeds []store.Seed, blocked []string) scope {
	s := scope{folders: map[string][]string{}, typed: map[string]bool{}, found: map[string]bool{}, blocked: weburl.NewBlocklist(blocked)}
	for _, seed := range seeds {
		s.extend(seed.URL)
		if seed.Typed || seed.Found == schema.FoundOnSource {
			s.typed[weburl.Host(seed.URL)] = true
		}
		if seed.Found != schema.NotFound {
			s.found[site(seed.URL)] = true
		}
	}
	for _, seed := range seeds {
		if seed.Typed {
			delete(s.found, site(seed.URL))
		}
	}
	return s
}

func (s scope) blocks(url string) bool { return s.blocked.Covering(weburl.Host(url)) != "" }

func (s scope) onSeedSite(url string) bool { return s.folders[site(url)] != nil }

// site is a URL's host, which is the same with and without "www.".
func site(url string) string { return strings.TrimPrefix(weburl.Host(url), "www.") }

var fileName = regexp.MustCompile(`(?i)\.([sxp]?html?|php\d?|aspx?|jsp|cgi|cfm|pl|do|xml|gz|rss|txt|jpe?g|png|gif|webp|avif|bmp|tiff?|hei[cf])$`)

func (s scope) extend(seed string) {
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

// SetSeeds replaces the seeds and the blocked hosts.
func (g *Gate) SetSeeds(seeds []store.Seed, blocked []string) { g.scope = newScope(seeds, blocked) }

// ExtendScope takes in the target of a seed's redirect.
func (g *Gate) ExtendScope(url string) { g.scope.extend(url) }

// SeedHosts returns about how many hosts were typed or found as seeds.
func (g *Gate) SeedHosts() int { return max(len(g.scope.typed), len(g.scope.found)) }

// OnlyFound reports whether a URL is on a site that a search has named, and no person.
func (g *Gate) OnlyFound(url string) bool { return g.scope.found[site(url)] }

// OnSeedSite reports whether a URL is on the site of a seed.
func (g *Gate) OnSeedSite(url string) bool { return g.scope.onSeedSite(url) }

// SeedSites returns OnSeedSite as it is now, for another goroutine.
func (g *Gate) SeedSites() func(url string) bool {
	return scope{folders: maps.Clone(g.scope.folders)}.onSeedSite
}

// InScope reports whether a page lies near enough to the seeds.
func (g *Gate) InScope(url string) bool {
	switch g.rules.Scope {
	case glossary.Host:
		return g.OnSeedSite(url)
	case glossary.Prefix:
		path := weburl.Path(url) + "/"
		return slices.ContainsFunc(g.scope.folders[site(url)], func(folder string) bool { return strings.HasPrefix(path, folder) })
	}
	return true
}
