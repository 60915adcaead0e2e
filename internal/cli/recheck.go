package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"bowerbird/crawler"
	"bowerbird/store"
)

func (a *app) recheckCommand() *cobra.Command {
	var flags crawlFlags
	var olderThan time.Duration
	cmd := &cobra.Command{
		Use:   "recheck [TOPIC]",
		Short: "Find new pictures, and dead and changed links",
		Long: `Recheck revisits the pictures and productive pages of one topic, or of all,
politely and with conditional requests. A link is dead after two rechecks in a
row that say it is gone, or three that fail otherwise. The stored copy stays.`,
		Example:           "  bowerbird recheck kingfishers --older-than 720h",
		Args:              takes(0, 1),
		ValidArgsFunction: a.completeTopic,
		RunE: runs(func(ctx context.Context, args []string) error {
			options, err := flags.options()
			if err != nil {
				return err
			}
			seenBefore := time.Now().Add(-olderThan)
			job := func(ctx context.Context, s *store.Store, o crawler.Options) (crawler.Progress, error) {
				return crawler.Recheck(ctx, s, o, seenBefore)
			}
			recheck := func(c collection, t store.Topic) error {
				a.stderr.say("Rechecking topic %s.", t.Name)
				return a.runAndReport(ctx, c, t, &flags, options, job)
			}
			if len(args) == 1 {
				return a.openTopic(ctx, args[0], recheck)
			}
			return a.open(ctx, func(c collection) error {
				topics, err := c.Topics(ctx)
				for i := 0; i < len(topics) && err == nil && ctx.Err() == nil; i++ {
					err = recheck(c, topics[i])
				}
				return err
			})
		}),
	}
	flags.set = cmd.Flags()
	flags.set.SortFlags = false
	flags.set.DurationVar(&olderThan, "older-than", 0, "only URLs not seen for this `TIME`, such as 720h")
	flags.set.DurationVar(&flags.run.MaxTime, "max-time", 0, "stop a topic after this `TIME`; the next recheck goes on")
	flags.registerAccess()
	flags.registerIntake(cmd)
	return cmd
}
