package ui

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"bowerbird/internal/schema"
	"bowerbird/internal/status"
	"bowerbird/seeds"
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

var commaBeforeAddress = regexp.MustCompile(`[,，] *(https?://)`)

// oneToALine breaks a line at the commas between addresses. From a query on, they may be part of one.
func oneToALine(typed string) string {
	var lines strings.Builder
	for line := range strings.Lines(typed) {
		query := strings.IndexAny(line+"?", "?#")
		lines.WriteString(commaBeforeAddress.ReplaceAllString(line[:query], "\n$1") + line[query:])
	}
	return lines.String()
}

// parseSeeds takes addresses as people type them, several lines at a time. One bad address refuses all.
func parseSeeds(typed []string) (urls []string, err error) {
	for line := range strings.Lines(oneToALine(strings.Join(typed, "\n"))) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		url, err := seeds.Parse(line)
		if err != nil {
			return nil, badRequest("cannot start from %.100q: %w", line, err)
		}
		urls = append(urls, url)
	}
	return urls, nil
}

type seedChange struct {
	Changed int `json:"changed"`
}

func (c *console) addSeeds(r *http.Request, t store.Topic) (seedChange, error) {
	var request struct {
		URLs []string `json:"urls"`
	}
	if err := readJSON(r, &request); err != nil {
		return seedChange{}, err
	}
	return changeSeeds(r, t, request.URLs, c.collection.AddSeeds)
}

func (c *console) removeSeeds(r *http.Request, t store.Topic) (seedChange, error) {
	return changeSeeds(r, t, r.URL.Query()["url"], c.collection.RemoveSeeds)
}

func changeSeeds(r *http.Request, t store.Topic, typed []string, change func(context.Context, int64, []string) (int, error)) (seedChange, error) {
	urls, err := parseSeeds(typed)
	if err != nil {
		return seedChange{}, err
	}
	if len(urls) == 0 {
		return seedChange{}, badRequest("give at least one address, such as https://example.org/photos")
	}
	changed, err := change(r.Context(), t.ID, urls)
	return seedChange{changed}, err
}

func (c *console) blockHost(r *http.Request, t store.Topic) (nothing, error) {
	var request struct {
		Host string `json:"host"`
	}
	if err := readJSON(r, &request); err != nil {
		return nothing{}, err
	}
	_, err := c.collection.Block(r.Context(), t, request.Host)
	return nothing{}, err
}

func (c *console) unblockHost(r *http.Request, t store.Topic) (nothing, error) {
	_, err := c.collection.Unblock(r.Context(), t, r.URL.Query().Get("host"))
	return nothing{}, err
}
