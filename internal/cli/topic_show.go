package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bowerbird/internal/collection"
	"bowerbird/internal/curate"
	"bowerbird/internal/estimate"
	"bowerbird/internal/glossary"
	"bowerbird/store"
)

func (a *app) topicShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show NAME",
		Short:             "Explain a topic's model",
		Example:           "  bowerbird topic show kingfishers",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeTopic,
		RunE: runs(func(ctx context.Context, args []string) error {
			return a.openTopic(ctx, args[0], func(c *collection.Collection, t store.Topic) error {
				s, err := summarizeTopic(ctx, c, t.Name)
				if err != nil {
					return err
				}
				if a.json {
					return a.emit(s)
				}
				return a.showTopic(s)
			})
		}),
	}
}

func (a *app) showTopic(s curate.Summary) error {
	a.table(topicRows(s))
	switch {
	case s.AcceptsAll:
		a.print("\nIt has no description or example, so it accepts all that its crawl finds.")
	case s.Accepted > 0 && (s.PrecisionRange == nil || s.RecallRange == nil):
		a.print("\nLabel some more stored pictures, both accepted and rejected ones, to learn how good it is: `bowerbird serve` is the quickest way.")
	}
	if s.Advice != "" {
		a.print("\n%s", s.Advice)
	}
	if len(s.Suspects) == 0 {
		return nil
	}
	a.print("\nThese labels look like mistakes; `bowerbird label %s clear ID` removes one:", glossary.ShellWord(s.Name))
	return list(a, s.Suspects, []string{"ID", "LABEL", "PICTURE"}, func(suspect curate.Suspect) []string {
		return []string{fmt.Sprint(suspect.ID), suspect.Label, suspect.Name}
	})
}

func topicRows(s curate.Summary) (rows [][]string) {
	row := func(shown bool, name, value string) {
		if shown {
			rows = append(rows, []string{name, value})
		}
	}
	chosenBy := "set by you; --threshold auto leaves it to the model"
	if s.AutoThreshold {
		chosenBy = "chosen by the model; `bowerbird topic set " + glossary.ShellWord(s.Name) + " --threshold X` moves it"
	}
	var blocks []string
	for _, b := range s.Blocks {
		blocks = append(blocks, fmt.Sprintf("%s %.0f%%", b.Name, 100*b.Share))
	}
	row(true, "Topic", s.Name)
	row(true, "About", quoted(s.About))
	row(len(s.NotAbout) > 0, "Not about", quoted(s.NotAbout))
	row(true, "Examples", fmt.Sprintf("%s yes, %s no", glossary.Count(s.Likes), glossary.Count(s.Unlikes)))
	row(true, "Words", cmp.Or(s.Words, "none"))
	row(true, "Descriptor", s.Descriptor)
	row(!s.AcceptsAll, "Threshold", fmt.Sprintf("%.2f (%s)", s.Threshold, chosenBy))
	row(!s.AcceptsAll, "Precision", estimate.Words(s.Precision, s.PrecisionRange))
	row(!s.AcceptsAll, "Recall", estimate.Words(s.Recall, s.RecallRange))
	row(len(blocks) > 0, "What counts", strings.Join(blocks, ", "))
	row(true, "Accepted", glossary.Counted(s.Accepted, "stored picture"))
	row(s.Unlikely > 0, "Skipped as unlikely", glossary.Counted(s.Unlikely, "picture"))
	row(s.Unjudged > 0, "Not yet judged", glossary.Counted(s.Unjudged, "picture"))
	row(s.MinSize > 0, "Least size", fmt.Sprintf("%d px", s.MinSize))
	return rows
}
