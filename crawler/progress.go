package crawler

import (
	"maps"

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

	// Losses counts the other URLs by outcome (junk, failed, forbidden, skipped) and reason.
	Losses map[store.Outcome]map[string]int `json:"losses"`

	// Of the URLs that were rechecked.
	Unchanged int `json:"unchanged,omitempty"`
	Dead      int `json:"dead,omitempty"`

	NeedScript int `json:"need_script"` // pages that seem to be built by JavaScript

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

// lose adds to the count of an entry's outcome, if that is a loss.
func (p *Progress) lose(e store.Entry, n int) {
	switch e.Outcome {
	case store.Junk, store.Failed, store.Forbidden, store.Skipped:
		if p.Losses[e.Outcome] == nil {
			p.Losses[e.Outcome] = map[string]int{}
		}
		// What an earlier run lost was never counted in this one.
		if p.Losses[e.Outcome][e.Reason] += n; p.Losses[e.Outcome][e.Reason] <= 0 {
			delete(p.Losses[e.Outcome], e.Reason)
		}
	}
}

// snapshot returns the run's counters, sharing nothing with them.
func (c *crawl) snapshot() Progress {
	p := c.progress
	p.Seconds = c.now.Sub(c.began).Seconds()
	p.Hosts, p.Workers = len(c.asked), c.workers()
	p.OffTopic = max(c.distinct-p.Accepted, 0)
	p.Losses = maps.Clone(p.Losses)
	for outcome, reasons := range p.Losses {
		p.Losses[outcome] = maps.Clone(reasons)
	}
	return p
}
