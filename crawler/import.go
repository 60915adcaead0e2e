package crawler

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"bowerbird/crawler/internal/source"
	"bowerbird/internal/reason"
	"bowerbird/internal/schema"
	"bowerbird/store"
)

// Import takes files through the same path as a crawl. A WARC archive, plain,
// gzipped or in a WACZ file, is read without the network. Any other file is a
// list of picture URLs, perhaps with captions, which are then fetched by a
// crawl's rules. Damaged records and bad rows are logged, counted and skipped.
func Import(ctx context.Context, s *store.Store, o Options, paths []string) (Progress, error) {
	var files inputs
	defer files.close()
	for _, path := range paths {
		if err := files.open(path); err != nil {
			return Progress{}, err
		}
	}
	progress, err := execute(ctx, s, o, plan{least: schema.Listed, work: func(ctx context.Context, c *crawl) error {
		for _, list := range files.lists {
			if err := c.queueList(ctx, list); err != nil {
				return fmt.Errorf("read %s: %w", list.path, err)
			}
		}
		if err := c.replay(ctx, files.archives); err != nil {
			return err
		}
		if len(files.lists) > 0 {
			return c.loop(ctx)
		}
		return cmp.Or[error](c.finishBacklog(ctx), stopped(Exhausted))
	}})
	if err == nil && len(files.archives) == 0 && foundOnlyPages(progress) {
		err = errors.New("no listed URL led to a picture. If they are pages, name the pictures' column with --url-column, or give the list to crawl --seeds")
	}
	return progress, err
}

func foundOnlyPages(p Progress) bool {
	pictures := p.Accepted + p.OffTopic + p.Duplicates + p.Unjudged + int(p.Unlikely) + p.Lost(store.Junk)
	return p.Stop == Exhausted && pictures == 0 && p.Losses[store.Failed][string(reason.NotImage)] > 0
}

// queueList queues the pictures of a list, with their captions.
func (c *crawl) queueList(ctx context.Context, in input) error {
	const batchSize = 1000
	var batch []source.Picture
	save := func() error {
		return c.write(ctx, func(tx *store.CrawlTx) {
			for _, p := range batch {
				c.recorder.Listed(tx, p)
			}
		})
	}
	warn := func(problem string) { c.options.Log.Warn(in.path + ", " + problem) }
	list := source.List{
		File: in.reader(), URLColumn: c.options.URLColumn, CaptionColumn: c.options.CaptionColumn,
		Chose: func(columns string) { c.options.Log.Info(in.path + ": " + columns + ".") },
		Warn:  warn,
		Skip: func(problem string) {
			c.queue.CountLoss(store.Entry{}.Because(reason.BadRow), 1)
			warn(problem)
		},
	}
	for p, err := range list.Pictures() {
		if err == nil && len(batch) == batchSize {
			err = save()
			batch = nil
		}
		if err != nil {
			return err
		}
		batch = append(batch, p)
	}
	if len(batch) == 0 {
		return errors.New("it is no WARC archive, and lists no URL; put one on each line, or in one column")
	}
	return save()
}
