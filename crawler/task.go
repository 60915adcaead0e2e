package crawler

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"syscall"
	"time"

	"bowerbird/crawler/internal/visit"
	"bowerbird/internal/weburl"
	"bowerbird/store"
)

// A task is one visit on its way from the coordinator and back.
type task struct {
	entry    store.Entry // as it was before the claim
	robots   *robotsFile // set when the job is for this, ahead of the entry
	lenderID int64       // the host that is asked for it, if it has moved to another
	via      string      // the URL that led to the entry
	followUp followUp
	barred   bool // it is linked from a page that opts its pictures out, so it may only be a page
	job      visit.Job

	result  visit.Result
	endedAt time.Time
	err     error // ends the run

	content      store.Content // of a picture
	score        float64
	modelVersion int64 // 0 if it was not scored
}

func (o Options) product() string { return visit.Agent + "/" + cmp.Or(o.Version, "dev") }

func (o Options) job(url string, purpose visit.Purpose, trusted bool) visit.Job {
	agent := o.product() + " (image crawler"
	if o.Settings.Contact != "" {
		agent += "; " + o.Settings.Contact
	}
	header := http.Header{"User-Agent": {agent + ")"}}
	host := weburl.Host(url)
	if name, _, err := net.SplitHostPort(host); err == nil {
		maps.Copy(header, o.Headers[name])
	}
	maps.Copy(header, o.Headers[host])
	return visit.Job{
		URL: url, Purpose: purpose, Header: header, AllowPrivate: o.AllowPrivate || trusted,
		Timeout: o.Settings.Timeout, Junk: o.Settings.Junk, KeepBody: o.WARC != "",
	}
}

func (c *crawl) robotsJob(url string) visit.Job {
	return c.job(url, visit.ForRobots, c.scope.typed[weburl.Host(url)])
}

func (c *crawl) contentJob(e store.Entry, via string) visit.Job {
	job := c.job(e.URL, visit.ForContent, c.scope.typed[weburl.Host(e.URL)])
	job.Wrappers = c.wrappers
	switch {
	case e.Kind == store.Sitemap:
		job.Purpose = visit.ForSitemap
	case e.Kind != store.Page && via != "" && job.Header.Get("Referer") == "":
		job.Header.Set("Referer", via)
	}
	return job
}

// perform runs in a goroutine of its own, and does all that is slow.
func (c *crawl) perform(ctx context.Context, visitor visit.Visitor, t *task) {
	t.result, t.err = visitor.Visit(ctx, t.job)
	if t.endedAt = time.Now(); t.err == nil {
		t.err = c.journal.write(t)
	}
	if t.err == nil && t.result.Picture != nil && !t.optedOut() {
		t.err = c.appraise(ctx, t)
	}
	if errors.Is(t.err, syscall.ENOSPC) {
		t.err = stopped(DiskFull)
	}
	c.done <- t
}

func (t *task) optedOut() bool {
	return t.barred || t.result.Robots.BarsPictures()
}

// appraise scores a picture and, if it is to be kept, makes its file durable.
func (c *crawl) appraise(ctx context.Context, t *task) (err error) {
	judge, picture, data := c.keeper.judge.Load(), *t.result.Picture, t.result.Body
	t.result.Body = nil
	t.content = store.Content{
		Picture: picture, Digest: store.Digest(t.result.Digest), Bytes: len(data), DescriptorID: c.descriptorID,
		Kept: c.Settings.KeepAll || t.entry.Kind == store.Original,
	}
	if picture.Vector != nil && judge.Descriptor.ID == c.descriptorID {
		t.score, err = judge.Score(picture.Vector, func() ([]store.Text, error) { return c.store.URLTexts(ctx, t.entry.ID) })
		t.modelVersion = judge.Version
		t.content.Kept = t.content.Kept || judge.Accepts(t.score, picture.Width, picture.Height)
	}
	if err != nil || !t.content.Kept {
		return err
	}
	return c.store.WriteOriginal(t.content.Digest, picture.Format, data)
}
