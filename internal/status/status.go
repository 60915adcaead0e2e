// Package status sums up a topic's crawls from the collection, for whichever
// process asks. The command line and the console show the same figures.
package status

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"bowerbird/internal/collection"
	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// Counts cover all runs, for a topic or one of its hosts.
type Counts struct {
	Pages    int `json:"pages"`    // fetched
	Pictures int `json:"pictures"` // fetched, junk aside
	Accepted int `json:"accepted"` // distinct
	Waiting  int `json:"waiting"`
}

// A Status says where a topic's crawl stands.
type Status struct {
	Topic    string          `json:"topic"`
	Crawling bool            `json:"crawling"`
	Updated  time.Time       `json:"updated,omitzero"`   // when its last run last reported
	Stop     string          `json:"stop,omitempty"`     // why that run ended, if it could say
	Error    string          `json:"error,omitempty"`    // with which the console's last crawl failed
	LastRun  json.RawMessage `json:"last_run,omitempty"` // that run's own counters
	// Workers is nil unless a crawl is running on a cluster.
	Workers []Worker `json:"workers,omitzero"`
	Counts
	// AcceptedFiles are the accepted pictures that no host has, since they were added from files.
	AcceptedFiles int    `json:"accepted_files"`
	Unjudged      int    `json:"unjudged"` // fetched pictures that the model has yet to see
	Unlikely      int    `json:"unlikely"` // and that it has skipped
	NeedScript    int    `json:"need_script"`
	Losses        []Loss `json:"losses"` // most first
	Hosts         []Host `json:"hosts"`  // by accepted pictures, then by activity
}

// A Worker takes visits from a running crawl.
type Worker struct {
	Name    string `json:"name"`
	Running int    `json:"running"`
	Done    int    `json:"done"`
}

// A Loss counts the URLs that brought nothing for one reason.
type Loss struct {
	Outcome store.Outcome `json:"outcome"`
	Reason  string        `json:"reason"`
	Meaning string        `json:"meaning"`
	Count   int           `json:"count"`
}

// A Host is one host's part of a crawl.
type Host struct {
	Host string `json:"host"`
	Counts
	Losses map[string]int `json:"losses"` // by reason

	activity int // URLs that were not merely skipped
}

// Of returns a topic's status. It reads the topic's whole queue.
func Of(ctx context.Context, c *collection.Collection, t store.Topic) (Status, error) {
	c.Refresh(ctx, t)
	s := c.Store
	status := Status{Topic: t.Name}
	if err := status.readRun(ctx, s, t); err != nil {
		return Status{}, err
	}
	tallies, err := s.Tallies(ctx, t.ID)
	if err != nil {
		return Status{}, err
	}
	_, yields, err := s.Yields(ctx, t.ID, -1)
	if err != nil {
		return Status{}, err
	}
	backlog, err := s.Backlog(ctx, schema.TopicID(t.ID))
	if err != nil {
		return Status{}, err
	}
	status.Unjudged = backlog.Pictures
	if status.Unlikely, err = s.CountSkipped(ctx, schema.TopicID(t.ID)); err != nil {
		return Status{}, err
	}
	status.Accepted, err = s.Accepted(ctx, t.ID, 0)
	status.tally(tallies, yields)
	return status, err
}

// Seeds returns the seeds that were typed or found, without the places they have moved to.
func Seeds(ctx context.Context, s *store.Store, t store.Topic) ([]string, error) {
	all, err := s.Seeds(ctx, t.ID)
	urls := []string{}
	for _, seed := range all {
		if seed.Typed || seed.Found != schema.NotFound {
			urls = append(urls, seed.URL)
		}
	}
	return urls, err
}

func (s *Status) readRun(ctx context.Context, from *store.Store, t store.Topic) (err error) {
	if s.Crawling, err = from.Crawling(t.ID); err != nil {
		return err
	}
	run, err := from.LastRun(ctx, t.ID)
	if err != nil || run.Progress == nil {
		return err
	}
	var ending struct {
		Stop, Error string
		Workers     []Worker
	}
	err = json.Unmarshal(run.Progress, &ending)
	s.Updated, s.LastRun, s.Stop = run.Updated, run.Progress, ending.Stop
	if s.Crawling {
		s.Workers = ending.Workers
	} else {
		s.Error = ending.Error
	}
	return err
}

// add counts a tally, and reports whether it is of losses.
func (c *Counts) add(t store.Tally) (lost bool) {
	switch t.Outcome {
	case store.Waiting:
		c.Waiting += t.Count
	case store.Stored, store.Duplicate:
		c.Pictures += t.Count
	case store.Fetched:
		if t.Kind == store.Page {
			c.Pages += t.Count
		}
	case store.Redirected:
	default:
		return true
	}
	return false
}

func (s *Status) tally(tallies []store.Tally, yields []store.Yield) {
	hosts, losses := map[string]Host{}, map[Loss]int{}
	host := func(name string) Host {
		if h, known := hosts[name]; known {
			return h
		}
		return Host{Host: name, Losses: map[string]int{}}
	}
	for _, t := range tallies {
		h := host(t.Host)
		h.add(t)
		if s.add(t) {
			h.Losses[t.Reason] += t.Count
			losses[Loss{Outcome: t.Outcome, Reason: t.Reason}] += t.Count
		}
		if t.Outcome != store.Skipped {
			h.activity += t.Count
		}
		if reason.Code(t.Reason) == reason.NeedsScript {
			s.NeedScript += t.Count
		}
		hosts[t.Host] = h
	}
	s.AcceptedFiles = s.Accepted
	for _, y := range yields {
		h := host(y.Place)
		h.Accepted = y.Accepted
		hosts[y.Place] = h
		s.AcceptedFiles = max(s.AcceptedFiles-y.Accepted, 0)
	}
	s.Hosts = slices.AppendSeq([]Host{}, maps.Values(hosts))
	slices.SortFunc(s.Hosts, func(a, b Host) int {
		return cmp.Or(b.Accepted-a.Accepted, b.activity-a.activity, cmp.Compare(a.Host, b.Host))
	})
	s.Losses = []Loss{}
	for loss, n := range losses {
		s.Losses = append(s.Losses, Loss{loss.Outcome, loss.Reason, reason.Code(loss.Reason).Explain(), n})
	}
	slices.SortFunc(s.Losses, func(a, b Loss) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Reason, b.Reason)) })
}
