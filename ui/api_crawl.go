package ui

import (
	"net/http"

	"bowerbird/internal/schema"
	"bowerbird/internal/status"
	"bowerbird/store"
)

const (
	harvestMilestones = 120
	frontierLength    = 10
)

// A crawlReport says where a topic's crawl stands, and what would come next.
type crawlReport struct {
	status.Status
	Plan         Plan                 `json:"plan"`
	Budget       *schema.Budget       `json:"budget,omitempty"` // of the latest crawl
	Harvest      []store.Milestone    `json:"harvest"`
	Frontier     []store.Prospect     `json:"frontier"`
	Seeds        []string             `json:"seeds"`
	SeedOutcomes []status.SeedOutcome `json:"seed_outcomes"`
	Blocked      []string             `json:"blocked_hosts"`
}

func (c *console) crawl(r *http.Request, t store.Topic) (report crawlReport, err error) {
	ctx := r.Context()
	if report.Status, err = status.Of(ctx, c.collection, t); err != nil {
		return report, err
	}
	if report.Budget, err = c.collection.LastBudget(ctx, schema.TopicID(t.ID)); err != nil {
		return report, err
	}
	if report.Plan, err = c.crawls.crawler.Plan(t); err != nil {
		return report, err
	}
	if report.Harvest, err = c.collection.Harvest(ctx, t.ID, harvestMilestones); err != nil {
		return report, err
	}
	if report.Frontier, err = c.collection.Prospects(ctx, t.ID, frontierLength); err != nil {
		return report, err
	}
	if report.Seeds, err = status.Seeds(ctx, c.collection.Store, t); err != nil {
		return report, err
	}
	if report.SeedOutcomes, err = status.SeedOutcomes(ctx, c.collection.Store, t, report.Seeds); err != nil {
		return report, err
	}
	report.Blocked, err = c.collection.BlockedHosts(ctx, t.ID)
	report.Harvest, report.Frontier, report.Blocked = listed(report.Harvest), listed(report.Frontier), listed(report.Blocked)
	return report, err
}

func (c *console) startCrawl(r *http.Request, t store.Topic) (nothing, error) {
	plan, err := c.crawls.crawler.Plan(t)
	if err != nil {
		return nothing{}, err
	}
	request := struct {
		*Plan
		GoOn bool `json:"go_on"`
	}{Plan: &plan}
	if err := readJSON(r, &request); err != nil {
		return nothing{}, err
	}
	if err := plan.check(); err != nil {
		return nothing{}, err
	}
	last, err := c.collection.LastBudget(r.Context(), schema.TopicID(t.ID))
	if err != nil {
		return nothing{}, err
	}
	if request.GoOn && last != nil && !last.Spent() {
		plan = plan.after(last.Used)
	}
	known, err := c.collection.Seeds(r.Context(), t.ID)
	if err != nil {
		return nothing{}, err
	}
	if len(known) == 0 {
		return nothing{}, refuse(http.StatusConflict, "there is nowhere to start: add a seed, the address of a page with such pictures")
	}
	return nothing{}, c.crawls.start(r.Context(), t, plan)
}

func (c *console) pauseCrawl(r *http.Request, t store.Topic) (nothing, error) {
	return nothing{}, c.crawls.pause(r.Context(), t)
}
