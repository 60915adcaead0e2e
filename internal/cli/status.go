package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bowerbird/internal/collection"
	"bowerbird/internal/glossary"
	"bowerbird/internal/schema"
	"bowerbird/internal/status"
	"bowerbird/store"
)

func (a *app) statusCommand() *cobra.Command {
	var lost string
	cmd := &cobra.Command{
		Use:   "status [TOPIC]",
		Short: "Show progress, and losses by reason and by host",
		Example: `  bowerbird status kingfishers
  bowerbird status kingfishers --lost banner`,
		Args:              takes(0, 1),
		ValidArgsFunction: a.completeTopic,
		RunE: runs(func(ctx context.Context, args []string) error {
			switch {
			case lost != "" && len(args) == 0:
				return misuse("--lost needs a topic: bowerbird status TOPIC --lost %s", glossary.ShellWord(lost))
			case lost != "":
				return a.openTopic(ctx, args[0], func(c *collection.Collection, t store.Topic) error { return a.listLost(ctx, c, t, lost) })
			case len(args) == 1:
				return a.openTopic(ctx, args[0], func(c *collection.Collection, t store.Topic) error { return a.topicStatus(ctx, c, t) })
			}
			return a.open(ctx, func(c *collection.Collection) error { return a.collectionStatus(ctx, c) })
		}),
	}
	cmd.Flags().StringVar(&lost, "lost", "", "list the URLs that were lost for a `REASON`, or with an outcome such as junk or failed")
	return cmd
}

// listLost prints a URL a line, so that the list can be given to another command.
func (a *app) listLost(ctx context.Context, c *collection.Collection, t store.Topic, cause string) error {
	found := false
	for loss, err := range c.LostURLs(ctx, schema.TopicID(t.ID), strings.ToLower(cause)) {
		switch {
		case err != nil:
		case a.json:
			err = a.emit(loss)
		default:
			a.print("%s", loss.URL)
		}
		if err != nil {
			return err
		}
		found = true
	}
	if !found {
		a.stderr.say("No URL was lost as %q. `bowerbird status %s` names the reasons.", cause, glossary.ShellWord(t.Name))
	}
	return nil
}

func (a *app) collectionStatus(ctx context.Context, c *collection.Collection) error {
	totals, err := c.Totals(ctx)
	if err != nil {
		return err
	}
	topics, err := c.Topics(ctx)
	if err != nil {
		return err
	}
	if a.json {
		err = a.emit(struct {
			Dir string `json:"dir"`
			store.Totals
		}{c.Dir(), totals})
	} else {
		a.print("%s: %s (%s distinct) from %s; %s on disk, %s.", c.Dir(), glossary.Counted(totals.Images, "picture"), glossary.Count(totals.Groups),
			glossary.Counted(totals.Pages, "page"), glossary.Counted(totals.Kept, "original"), glossary.Size(totals.Bytes))
	}
	for i := 0; i < len(topics) && err == nil; i++ {
		if !a.json {
			a.print("")
		}
		err = a.topicStatus(ctx, c, topics[i])
	}
	return err
}

func (a *app) topicStatus(ctx context.Context, c *collection.Collection, t store.Topic) error {
	s, err := status.Of(ctx, c, t)
	if err != nil {
		return err
	}
	if a.json {
		return a.emit(s)
	}
	a.print("Topic %s: %s.", s.Topic, describeState(s))
	if s.Error != "" {
		a.print("Its last crawl in the console ended with an error: %s", s.Error)
	}
	a.print("%s fetched, %s fetched, %s accepted, %s queued.",
		glossary.Counted(s.Pages, "page"), glossary.Counted(s.Pictures, "picture URL"), glossary.Counted(s.Accepted, "picture"), glossary.Counted(s.Waiting, "URL"))
	if s.Unjudged > 0 {
		a.print("The model has yet to judge %s.", glossary.Counted(s.Unjudged, "picture"))
	}
	if s.Unlikely > 0 {
		a.print("The model skipped %s as unlikely. %s", glossary.Counted(s.Unlikely, "picture"), judgeSkipped(s.Topic))
	}
	if s.NeedScript > 0 {
		a.print("%s seemed to need JavaScript, which `crawl --render` runs.", glossary.Counted(s.NeedScript, "page"))
	}
	a.showLosses(s)
	if len(s.Workers) > 0 {
		a.print("")
	}
	return list(a, s.Workers, []string{"WORKER", "RUNNING", "DONE"}, func(w status.Worker) []string {
		return []string{w.Name, glossary.Count(w.Running), glossary.Count(w.Done)}
	})
}

func describeState(s status.Status) string {
	switch {
	case s.Workers != nil && len(s.Workers) == 0:
		return "its crawl is waiting for a worker"
	case s.Crawling:
		return "being crawled"
	case s.Updated.IsZero():
		return "not crawled yet"
	case s.Stop == "":
		return "its last crawl was cut off at " + s.Updated.Local().Format(time.DateTime)
	default:
		return fmt.Sprintf("its last crawl stopped at %s (%s)", s.Updated.Local().Format(time.DateTime), glossary.Stop(s.Stop))
	}
}

func (a *app) showLosses(s status.Status) {
	const mostHosts = 20
	rows := [][]string{{"LOSS", "REASON", "URLS", "MEANING"}}
	for _, l := range s.Losses {
		rows = append(rows, []string{string(l.Outcome), l.Reason, glossary.Count(l.Count), l.Meaning})
	}
	if len(s.Losses) > 0 {
		a.print("")
		a.table(rows)
		a.print("--lost REASON lists the URLs.")
	}
	rows = [][]string{{"HOST", "PAGES", "PICTURE URLS", "ACCEPTED", "QUEUED", "LOSSES"}}
	for _, h := range s.Hosts[:min(len(s.Hosts), mostHosts)] {
		rows = append(rows, []string{h.Host, glossary.Count(h.Pages), glossary.Count(h.Pictures), glossary.Count(h.Accepted), glossary.Count(h.Waiting), byReason(h.Losses)})
	}
	if len(s.Hosts) > 0 {
		a.print("")
		a.table(rows)
	}
	if len(s.Hosts) > 0 && s.AcceptedFiles > 0 {
		a.print("The topic also accepts %s added from files.", glossary.Counted(s.AcceptedFiles, "picture"))
	}
	if len(s.Hosts) > mostHosts {
		a.print("and %s; --json lists all.", glossary.Counted(len(s.Hosts)-mostHosts, "more host"))
	}
}
