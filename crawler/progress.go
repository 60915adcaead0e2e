package crawler

import (
	"time"

	"bowerbird/internal/schema"
	"bowerbird/store"
)

// A Stop is the reason for which a run ended.
type Stop string

// The reasons for which runs end.
const (
	Exhausted   Stop = "exhausted"     // nothing is left to fetch
	RetriesLeft Stop = "retries_later" // only retries remain, and not soon
	PageBudget  Stop = "max_pages"
	ImageBudget Stop = "max_images"
	TimeBudget  Stop = "max_time"
	DiskBudget  Stop = "max_disk"
	DiskFull    Stop = "disk_full"
	Interrupted Stop = "interrupted"
	Paused      Stop = "paused" // at the request of another process
)

// Progress counts what one run has done.
type Progress struct {
	Stop    Stop    `json:"stop,omitempty"` // empty while it runs
	Seconds float64 `json:"seconds"`
	Pages   int     `json:"pages"`   // page requests
	Hosts   int     `json:"hosts"`   // that were asked for anything
	Waiting int     `json:"waiting"` // URLs in the queue

	// Each fetched picture is accepted, off topic or a duplicate (exact or near).
	Accepted   int `json:"accepted"`
	OffTopic   int `json:"off_topic"`
	Duplicates int `json:"duplicates"`

	// NewPages counts the pages that were fetched for the first time.
	NewPages int `json:"new_pages"`

	// Unjudged counts the fetched pictures that a model has yet to put among those.
	Unjudged int `json:"unjudged"`
	// Unlikely counts those that it has skipped, since cheap evidence rules them out.
	Unlikely schema.Skips `json:"unlikely"`

	// Losses counts the other URLs by outcome (junk, failed, forbidden, skipped) and reason.
	Losses map[store.Outcome]map[string]int `json:"losses"`

	// Of the URLs that were rechecked.
	Unchanged int `json:"unchanged,omitempty"`
	Dead      int `json:"dead,omitempty"`

	NeedScript int `json:"need_script"`        // pages that seem to be built by JavaScript, and were not rendered
	Rendered   int `json:"rendered,omitempty"` // pages whose scripts were run

	Workers []Worker `json:"workers,omitzero"` // nil without a cluster
}

// Lost returns the number of URLs that had an outcome.
func (p Progress) Lost(outcome store.Outcome) int {
	total := 0
	for _, n := range p.Losses[outcome] {
		total += n
	}
	return total
}

// progress returns the run's counters, sharing nothing with them.
func (c *crawl) progress(stop Stop) Progress {
	queued := c.queue.Counts()
	return Progress{
		Stop: stop, Seconds: time.Since(c.began).Seconds(), Pages: c.budget.Pages, Hosts: len(c.visits.asked), Waiting: queued.Waiting,
		Accepted: c.budget.Found.Accepted(), OffTopic: c.budget.Found.Rejected(), Duplicates: c.recorder.Duplicates,
		Unjudged: c.budget.Backlog.Pictures, Unlikely: schema.Skips(c.budget.Found.Skipped()),
		Losses: queued.Losses, Unchanged: queued.Unchanged, Dead: queued.Dead,
		NewPages: c.recorder.NewPages, NeedScript: c.recorder.NeedScript, Rendered: c.renders.count, Workers: c.visits.workers(),
	}
}

// publish saves the run's counters for other processes and, if it is a crawl, its budget.
func (c *crawl) publish(tx *store.CrawlTx, p Progress) {
	saved := struct {
		Progress
		Budget *schema.Budget `json:"budget,omitempty"`
	}{Progress: p}
	if o := c.options; c.plan.seeds && !o.RetryFailed {
		whole := func(rest, used int) int {
			if rest == 0 {
				return 0
			}
			return rest + used
		}
		saved.Budget = &schema.Budget{
			MaxPages: whole(o.MaxPages, o.Earlier.Pages), MaxImages: whole(o.MaxImages, o.Earlier.Accepted), MaxSeconds: o.MaxTime.Seconds(),
			Used: schema.Usage{Pages: o.Earlier.Pages + p.Pages, Accepted: o.Earlier.Accepted + p.Accepted},
		}
	}
	tx.SaveProgress(c.runID, saved, time.Now())
}
