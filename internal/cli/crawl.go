package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"bowerbird/crawler"
	"bowerbird/store"
)

func (a *app) crawlCommand() *cobra.Command {
	var definition definitionFlags
	var flags crawlFlags
	cmd := &cobra.Command{
		Use:   "crawl TOPIC [URL...]",
		Short: "Crawl for a topic, or go on from where its last run stopped",
		Long: `Crawl follows the links that lead to pictures like the topic's examples.
--like, --unlike and --words create or extend the topic first.

A topic remembers its seeds, scope, pacing and other settings. Budgets (--max-*),
--allow-private and --header hold for one run. Stop with Ctrl-C at any time: the
same command goes on from there.`,
		Example: `  bowerbird crawl kingfishers --like ./my-kingfishers https://birds.example/
  bowerbird crawl kingfishers --max-pages 5000 --scope host --seeds sites.csv`,
		Args:              takes(1, -1),
		ValidArgsFunction: a.completeTopic,
		RunE: runs(func(ctx context.Context, args []string) error {
			return a.crawl(ctx, args[0], args[1:], &definition, &flags)
		}),
	}
	cmd.Flags().SortFlags = false
	definition.register(cmd)
	flags.register(cmd)
	return cmd
}

func (a *app) crawl(ctx context.Context, name string, urls []string, df *definitionFlags, flags *crawlFlags) error {
	if strings.Contains(name, "://") {
		return misuse("the first argument names the topic, and URLs follow it: bowerbird crawl TOPIC %s", name)
	}
	options, err := flags.options()
	if err != nil {
		return err
	}
	if options.Seeds, err = a.readSeeds(urls, flags.seedFiles); err != nil {
		return err
	}
	definition, err := a.definition(df)
	if err != nil {
		return err
	}
	return a.define(ctx, name, definition, func(c collection, t store.Topic) (err error) {
		options.Topic = t.Name
		if options.Settings, err = flags.settings(t); err != nil {
			return err
		}
		options.Progress = a.showProgress
		progress, err := a.runCrawl(ctx, c, options)
		if progress.Stop != "" {
			err = errors.Join(err, a.summarize(t.Name, progress))
		}
		return err
	})
}

// runCrawl crawls while it keeps the search index current, and then rebuilds the rankings.
func (a *app) runCrawl(ctx context.Context, c collection, o crawler.Options) (progress crawler.Progress, err error) {
	o.Version, o.Descriptors, o.Log = version(), a.descriptor, a.stderr.logger()
	group, running := errgroup.WithContext(ctx)
	indexing, stopIndexing := context.WithCancel(running)
	group.Go(func() error { return keepIndexed(indexing, c) })
	group.Go(func() (err error) {
		defer stopIndexing()
		progress, err = crawler.Run(running, c.Store, o)
		return err
	})
	if err := group.Wait(); err != nil || progress.Stop == crawler.Interrupted || progress.Stop == crawler.DiskFull {
		return progress, err
	}
	return progress, c.engine.Rebuild(ctx)
}

func keepIndexed(ctx context.Context, c collection) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(2 * time.Second): // a search catches up on the rest
		}
		if err := c.engine.Index(ctx); err != nil && ctx.Err() == nil {
			return err
		}
	}
}
