package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"bowerbird/internal/search"
)

func (a *app) searchCommand() *cobra.Command {
	var q search.Query
	var like []string
	cmd := &cobra.Command{
		Use:     "search [WORDS...]",
		Short:   "Search by words, by example or by both",
		Example: "  bowerbird search kingfisher --like perched.jpg",
		RunE: runs(func(ctx context.Context, args []string) error {
			q.Words = strings.Join(args, " ")
			for _, path := range like {
				data, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				q.Like = append(q.Like, search.Example{Data: data, Name: path})
			}
			return a.open(ctx, func(c collection) error { return a.search(ctx, c, q) })
		}),
	}
	cmd.Flags().StringArrayVar(&like, "like", nil, "find pictures like this `FILE`")
	cmd.Flags().StringVar(&q.Topic, "topic", "", "only those that the topic of this `NAME` accepts")
	cmd.Flags().IntVar(&q.Limit, "limit", search.DefaultLimit, "show at most `N` hits")
	cmd.Flags().BoolVar(&q.Duplicates, "duplicates", false, "show every copy of a picture, not only the largest")
	descriptorFlag(cmd, &q.Descriptor)
	completeWith(cmd, "topic", a.completeTopic)
	return cmd
}

func (a *app) search(ctx context.Context, c collection, q search.Query) error {
	results, err := c.engine.Search(ctx, q)
	if err != nil {
		return err
	}
	return list(a, results.Hits, []string{"ID", "SCORE", "SIZE", "CAPTION", "FROM"}, func(h search.Hit) []string { return recordRow(h.Record) })
}
