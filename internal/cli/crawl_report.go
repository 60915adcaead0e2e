package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"bowerbird/crawler"
	"bowerbird/internal/collection"
	"bowerbird/internal/glossary"
	"bowerbird/store"
)

var losses = []store.Outcome{store.Junk, store.Failed, store.Forbidden, store.Skipped}

func elapsed(p crawler.Progress) time.Duration {
	d := time.Duration(p.Seconds * float64(time.Second))
	if d < 10*time.Second {
		return d.Round(100 * time.Millisecond)
	}
	return d.Round(time.Second)
}

func (a *app) showProgress(p crawler.Progress) {
	workers := ""
	if p.Workers != nil {
		workers = " | " + glossary.Counted(len(p.Workers), "worker")
	}
	unjudged := ""
	if p.Unjudged > 0 {
		unjudged = " | " + glossary.Count(p.Unjudged) + " to judge"
	}
	a.stderr.status("%s | %s accepted (%s of the new ones)%s | %s queued | %s%s | %s",
		glossary.Counted(p.Pages, "page request"), glossary.Counted(p.Accepted, "picture"), percent(p.Accepted, p.Accepted+p.OffTopic+int(p.Unlikely)), unjudged,
		glossary.Count(p.Waiting), glossary.Counted(p.Hosts, "host"), workers, elapsed(p).Round(time.Second))
}

// summarize says why a run stopped and where its candidates went.
func (a *app) summarize(ctx context.Context, c *collection.Collection, t store.Topic, p crawler.Progress) error {
	accepted, err := c.Accepted(ctx, t.ID, 0)
	if err != nil {
		return err
	}
	a.stderr.endStatus()
	if a.json {
		if err := a.emit(p); err != nil {
			return err
		}
	} else {
		a.print("Stopped: %s. %s on %s in %s.", glossary.Stop(string(p.Stop)),
			glossary.Counted(p.Pages, "page request"), glossary.Counted(p.Hosts, "host"), elapsed(p))
		rows := [][]string{
			{"  new, accepted", glossary.Count(p.Accepted)},
			{"  new, off topic", glossary.Count(p.OffTopic)},
			{"  duplicate", glossary.Count(p.Duplicates)},
		}
		if p.Unlikely > 0 {
			rows = slices.Insert(rows, 2, []string{"  new, unlikely", glossary.Count(int(p.Unlikely)), "the model skipped them"})
		}
		if p.Unjudged > 0 {
			rows = append(rows, []string{"  not yet judged", glossary.Count(p.Unjudged)})
		}
		if p.Unchanged+p.Dead > 0 {
			rows = append(rows, []string{"  unchanged", glossary.Count(p.Unchanged)}, []string{"  dead", glossary.Count(p.Dead)})
		}
		for _, outcome := range losses {
			rows = append(rows, []string{"  " + string(outcome), glossary.Count(p.Lost(outcome)), byReason(p.Losses[outcome])})
		}
		a.table(rows)
		a.print("Topic %s accepts %s in all.", t.Name, glossary.Counted(accepted, "picture"))
	}
	if p.NeedScript > 0 {
		a.stderr.say("%s seemed to need JavaScript, which was not run: --render auto runs it where that pays, and --render always everywhere.", glossary.Counted(p.NeedScript, "page"))
	}
	if p.Rendered > 0 {
		a.stderr.say("Chromium rendered %s.", glossary.Counted(p.Rendered, "page"))
	}
	if p.Unlikely > 0 {
		a.stderr.say("%s", judgeSkipped(t.Name))
	}
	if p.Waiting > 0 {
		a.stderr.say("Still queued: %s. `bowerbird crawl %s` goes on from here.", glossary.Counted(p.Waiting, "URL"), glossary.ShellWord(t.Name))
	} else if p.Unjudged > 0 {
		a.stderr.say("`bowerbird crawl %s` judges the rest.", glossary.ShellWord(t.Name))
	}
	if p.Stop != crawler.Interrupted {
		a.advise(ctx, c, t, p)
	}
	return nil
}

func judgeSkipped(topic string) string {
	return fmt.Sprintf("A search by meaning has skipped pictures judged. So does `bowerbird crawl %s --judge all`, which also ends the skipping.", glossary.ShellWord(topic))
}

// advise names the cure for a topic that is doing badly, if there is one.
func (a *app) advise(ctx context.Context, c *collection.Collection, t store.Topic, p crawler.Progress) {
	const meagre = 50 // rejected pictures for each accepted one
	scorer, err := c.Scorer(ctx, t)
	if err != nil || scorer.Cure() == "" {
		return // the run has reported its own errors
	}
	if s, _ := c.Curator.Summarize(ctx, scorer); s.Advice != "" || p.OffTopic+int(p.Unlikely) >= meagre*(p.Accepted+1) {
		a.stderr.say("%s", scorer.Cure())
	}
}

// byReason lists counts, the largest first: "flat 24, banner 3".
func byReason(counts map[string]int) string {
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%s %s", reason, glossary.Count(counts[reason]))
	}
	return strings.Join(reasons, ", ")
}
