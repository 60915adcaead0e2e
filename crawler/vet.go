package crawler

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"bowerbird/crawler/internal/extract"
	"bowerbird/crawler/internal/fetch"
	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/glossary"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// A SeedReport says whether a URL is a good place to start.
type SeedReport struct {
	URL     string `json:"url"`
	Verdict string `json:"verdict"` // ok, no_pictures, forbidden or dead
	Detail  string `json:"detail"`
}

// Vet visits the options' seeds by the rules of a crawl, and stores nothing.
func Vet(ctx context.Context, o Options) ([]SeedReport, error) {
	if err := o.Settings.Validate(); err != nil {
		return nil, err
	}
	client := fetch.NewClient()
	defer client.Close()
	v := &vetter{Options: o, visitor: visit.Local{Getter: client}, typed: map[string]bool{}}
	for _, url := range o.Seeds {
		v.typed[weburl.Host(url)] = true
	}
	reports := make([]SeedReport, len(o.Seeds))
	var group errgroup.Group
	group.SetLimit(o.Settings.Concurrency)
	for i, url := range o.Seeds {
		group.Go(func() error {
			reports[i].URL = url
			reports[i].Verdict, reports[i].Detail = v.vet(ctx, url)
			return ctx.Err()
		})
	}
	return reports, group.Wait()
}

type vetter struct {
	Options
	visitor visit.Visitor
	typed   map[string]bool
	hosts   sync.Map // of *vettedHost, by name
}

// A vettedHost is held for the length of a request, and of the pause before it.
type vettedHost struct {
	sync.Mutex
	robots    robotsCache
	repliedAt time.Time
}

func (v *vetter) vet(ctx context.Context, url string) (verdict, detail string) {
	result, outcome, reason := v.follow(ctx, url, "")
	switch {
	case outcome == store.Forbidden:
		return "forbidden", glossary.Explain(reason)
	case outcome == store.Failed:
		return "dead", glossary.Explain(reason)
	case result.Robots.BarsPictures():
		return "forbidden", glossary.Explain(optOut)
	case result.Picture != nil:
		return "ok", "a picture"
	case result.Sitemap != nil:
		return "ok", "a sitemap"
	case result.Page == nil:
		return "no_pictures", glossary.Explain(otherType)
	}
	detail = fmt.Sprintf("links: %d, images: %d", len(result.Page.Links), len(result.Page.Images))
	if result.Page.NeedsScript {
		detail += "; " + glossary.Explain(needsScript)
	}
	if !v.anyPicture(ctx, url, result.Page.Images) {
		return "no_pictures", detail
	}
	return "ok", detail
}

// anyPicture looks past logos and icons, starting from the middle of the page.
func (v *vetter) anyPicture(ctx context.Context, page string, images []extract.Image) bool {
	const mostTries = 6
	for i := range min(len(images), mostTries) {
		if result, _, _ := v.follow(ctx, images[(len(images)/2+i)%len(images)].URL, page); result.Picture != nil {
			return true
		}
	}
	return false
}

// follow requests a URL and its redirects. The outcome is Waiting if it got an answer.
func (v *vetter) follow(ctx context.Context, url, referer string) (visit.Result, store.Outcome, string) {
	for range maxHops {
		result, outcome, reason := v.request(ctx, url, referer)
		if result.Location == "" {
			return result, outcome, reason
		}
		url = result.Location
	}
	return visit.Result{}, store.Failed, redirectLoop
}

func (v *vetter) request(ctx context.Context, url, referer string) (visit.Result, store.Outcome, string) {
	known, _ := v.hosts.LoadOrStore(weburl.Host(url), &vettedHost{robots: robotsCache{}})
	host := known.(*vettedHost)
	host.Lock()
	defer host.Unlock()
	ask := func(target string, purpose visit.Purpose) (visit.Result, setback) {
		select {
		case <-ctx.Done():
		case <-time.After(time.Until(host.repliedAt.Add(max(v.Settings.Delay, host.robots.delay(url))))):
		}
		job := v.job(target, purpose, v.typed[weburl.Host(target)])
		if referer != "" {
			job.Header.Set("Referer", referer)
		}
		result, _ := v.visitor.Visit(ctx, job) // its only error is the context's, which Vet returns
		host.repliedAt = time.Now()
		return result, setbackOf(result, host.repliedAt)
	}
	for file := host.robots.wanted(weburl.Origin(url), time.Now()); file != nil && file.expires.IsZero(); {
		result, s := ask(file.url, visit.ForRobots)
		file.take(result, s, time.Now())
	}
	if outcome, reason, _ := host.robots.verdict(url, time.Now()); outcome != store.Waiting {
		return visit.Result{}, outcome, reason
	}
	result, s := ask(url, visit.ForContent)
	if s.reason != "" {
		return result, s.outcome(), s.reason
	}
	return result, store.Waiting, ""
}
