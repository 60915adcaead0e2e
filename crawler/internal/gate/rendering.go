package gate

import (
	"strings"

	"bowerbird/crawler/internal/extract"
	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/glossary"
	"bowerbird/internal/weburl"
)

const (
	// After this many pages in a row to which rendering added nothing, a site's pages
	// of that kind are only sampled. A site on which it has paid gets longer.
	trialPages, provenPages = 3, 12
	// The gap between samples starts at firstGap pages, and doubles.
	firstGap, longestGap = 8, 256
	// Pages that seem complete are only sampled from the start, since signs can be missed.
	plainGap         = 32
	maxRenderedSites = 20_000
)

// A RenderPolicy decides which pages are rendered. It is not safe for concurrent use.
type RenderPolicy struct {
	mode  string // one of glossary.RenderModes
	sites map[string]*siteRecord
}

type siteRecord struct {
	paid  bool
	kinds [extract.Shell + 1]trial
}

// A trial is the record of one kind of page on one site.
type trial struct {
	misses    int // in a row
	gap, skip int // between samples; until the next
}

// NewRenderPolicy returns a policy that knows no site yet.
func NewRenderPolicy(mode string) *RenderPolicy {
	return &RenderPolicy{mode: mode, sites: map[string]*siteRecord{}}
}

func (p *RenderPolicy) learns(kind extract.Scripting) bool {
	return p.mode == glossary.Auto && kind >= extract.Plain && kind <= extract.Shell
}

func (p *RenderPolicy) recordOf(url string) *siteRecord {
	s := p.sites[site(url)]
	if s == nil {
		if len(p.sites) >= maxRenderedSites {
			clear(p.sites) // each costs a few pages to learn again
		}
		s = &siteRecord{}
		s.kinds[extract.Plain] = trial{misses: trialPages, gap: plainGap, skip: plainGap}
		p.sites[site(url)] = s
	}
	return s
}

// Wants reports whether to render a page.
func (p *RenderPolicy) Wants(url string, kind extract.Scripting) bool {
	if !p.learns(kind) {
		return p.mode == glossary.Always
	}
	t := &p.recordOf(url).kinds[kind]
	if t.skip > 0 {
		t.skip--
		return false
	}
	return true
}

// Learn is told whether rendering a page found anything that the crawl did not have.
// It reports whether a sample has, so that the pages between samples should have been rendered too.
func (p *RenderPolicy) Learn(url string, kind extract.Scripting, paid bool) (missed bool) {
	if !p.learns(kind) {
		return false
	}
	s := p.recordOf(url)
	t, patience := &s.kinds[kind], trialPages
	if paid {
		missed, *t = t.gap > 0, trial{}
		if !s.paid { // its plain pages deserve a trial now
			s.paid, s.kinds[extract.Plain] = true, trial{}
		}
		return missed
	}
	if s.paid && kind != extract.Plain {
		patience = provenPages
	}
	t.misses++
	if t.misses >= patience {
		t.gap = min(max(2*t.gap, firstGap), longestGap)
		t.skip = t.gap
	}
	return false
}

// Finds returns the URLs that rendering has added to a page, without those that scripts
// add to any: links to other sites, as for sharing, and the pictures of counters.
func Finds(page string, r visit.Result) (urls []string) {
	const counterSide = 8
	added := map[string]bool{}
	for _, url := range r.Rendering.Added {
		added[url] = true
	}
	for _, image := range r.Page.Images {
		side := max(image.Width, image.Height)
		if added[image.URL] && (side == 0 || side > counterSide) && !strings.HasSuffix(weburl.Path(image.URL), ".gif") {
			urls = append(urls, image.URL)
		}
	}
	for _, link := range r.Page.Links {
		if added[link.URL] && (site(link.URL) == site(page) || link.URL == r.Page.Refresh) {
			urls = append(urls, link.URL)
		}
	}
	return urls
}
