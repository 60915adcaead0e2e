package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"bowerbird/internal/collection"
	"bowerbird/internal/glossary"
	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
	"bowerbird/seeds"
	"bowerbird/store"
)

func (a *app) whyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "why URL",
		Short:   "Tell what became of a URL",
		Example: "  bowerbird why https://birds.example/photos/17.jpg",
		Args:    takes(1, 1),
		RunE: runs(func(ctx context.Context, args []string) error {
			url, err := seeds.Parse(args[0])
			if err != nil {
				return misuse("%q: %w", args[0], err)
			}
			return a.open(ctx, func(c *collection.Collection) error { return a.why(ctx, c, url) })
		}),
	}
}

// why follows redirects, telling the fate of each URL on the way.
func (a *app) why(ctx context.Context, c *collection.Collection, url string) error {
	var fates []store.Fate
	for next, seen := url, map[string]bool{"": true}; !seen[next]; {
		seen[next] = true
		found, err := c.Fates(ctx, next)
		if err != nil {
			return err
		}
		fates = append(fates, found...)
		if len(found) > 0 {
			next = found[0].Redirect
		}
	}
	if a.json {
		if len(fates) == 0 {
			return a.emit(map[string]string{"url": url, "outcome": "unseen"})
		}
		return list(a, fates, nil, nil)
	}
	if len(fates) == 0 {
		a.print("%s\n  Never seen: no crawled page leads to it.", url)
	}
	for _, f := range fates {
		a.print("%s\n  Topic %s: %s", f.URL, f.Topic, describeFate(f))
		if f.Detail != "" {
			a.print("  Detail: %s", f.Detail)
		}
		if f.Via != "" {
			a.print("  Found on %s, at depth %d; %s.", f.Via, f.Depth, glossary.Counted(f.Attempts, "request"))
		}
	}
	return nil
}

func describeFate(f store.Fate) string {
	because := ""
	if f.Reason != "" {
		because = fmt.Sprintf(" (%s): %s", f.Reason, reason.Code(f.Reason).Explain())
	}
	switch {
	case f.Outcome == "waiting" && !f.Due.IsZero():
		return fmt.Sprintf("will be tried again from %s; it failed%s", f.Due.Local().Format(time.DateTime), because)
	case f.Outcome == "waiting":
		return fmt.Sprintf("queued, with priority %.3f", f.Priority)
	case f.Outcome == store.Redirected:
		return "redirected to " + f.Redirect
	case f.Outcome == store.Stored:
		return fmt.Sprintf("stored as picture %d%s", f.ImageID, describeVerdict(f))
	case f.Outcome == store.Duplicate:
		return fmt.Sprintf("a duplicate of picture %d%s", f.ImageID, describeVerdict(f))
	default:
		return string(f.Outcome) + because
	}
}

func describeVerdict(f store.Fate) string {
	switch {
	case f.Score == nil && f.Pending == schema.Unlikely:
		return ", which the model skipped: its look, text and page make it unlikely. " + judgeSkipped(f.Topic)
	case f.Score == nil && f.Pending == schema.Unjudged:
		return ", which the model has yet to judge"
	case f.Score == nil:
		return ""
	case f.Accepted:
		return fmt.Sprintf(", accepted with a score of %.3f", *f.Score)
	default:
		return fmt.Sprintf(", not accepted (off topic, or under --min-size) with a score of %.3f", *f.Score)
	}
}
