package crawler

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"bowerbird/crawler/internal/warc"
	"bowerbird/store"
)

// Import takes files through the same path as a crawl. A WARC archive, plain or
// gzipped, is read without the network. Any other file is a list of picture
// URLs, perhaps with captions, which are then fetched by a crawl's rules.
// Damaged records and bad lines are logged and skipped.
func Import(ctx context.Context, s *store.Store, o Options, paths []string) (Progress, error) {
	var archives, lists []source
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return Progress{}, err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return Progress{}, errors.Join(err, fmt.Errorf("%s is not a file: give a WARC archive or a list of picture URLs", path))
		}
		prefix := make([]byte, 16)
		if n, _ := file.ReadAt(prefix, 0); warc.Sniff(prefix[:n]) {
			archives = append(archives, source{path, file, info.Size()})
		} else {
			lists = append(lists, source{path, file, info.Size()})
		}
	}
	return withCrawl(ctx, s, o, importing, func(c *crawl) error {
		for _, list := range lists {
			if err := c.queueList(ctx, list); err != nil {
				return fmt.Errorf("read %s: %w", list.path, err)
			}
		}
		if err := c.replay(ctx, archives); err != nil {
			return err
		}
		if len(lists) > 0 {
			return c.run(ctx)
		}
		c.progress.Stop = Exhausted
		return c.close(ctx)
	})
}

// A source is a file that is being imported.
type source struct {
	path string
	file io.ReaderAt
	size int64
}

func (s source) reader() *io.SectionReader { return io.NewSectionReader(s.file, 0, s.size) }
