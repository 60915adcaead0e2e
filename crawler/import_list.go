package crawler

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"bowerbird/internal/sheet"
	"bowerbird/internal/weburl"
	"bowerbird/seeds"
	"bowerbird/store"
)

// listedURLs is the key column of a picture list.
var listedURLs = sheet.Key{
	Names: []string{"image url", "img url", "photo url", "picture url", "url", "image", "src", "link"},
	Is: func(cell string) bool {
		_, err := seeds.Parse(cell)
		return err == nil && strings.Contains(cell, "/")
	},
}

// queueList queues the pictures of a list, with their captions.
func (c *crawl) queueList(ctx context.Context, list source) error {
	const batchSize = 1000
	table, err := sheet.Open(list.reader(), listedURLs)
	if err != nil {
		return err
	}
	batch := map[string]store.Occurrence{}
	var order []string
	save := func() error {
		return c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
			for _, url := range order {
				c.queueListed(tx, url, batch[url])
			}
			clear(batch)
			order = order[:0]
		})
	}
	found, garbled := false, false
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		url, err := parseListed(row.Cell(table.KeyColumn()))
		if err != nil {
			c.Log.Warn(fmt.Sprintf("%s, line %d: skipped %.80q: %v", list.path, row.Line, row.Text, err))
			continue
		}
		if _, repeated := batch[url]; repeated || len(order) == batchSize {
			if err := save(); err != nil {
				return err
			}
		}
		o := describeListed(table, row)
		if !garbled && strings.ContainsRune(o.Caption+o.License+o.Author, unicode.ReplacementChar) {
			garbled = true
			c.Log.Warn(fmt.Sprintf("%s, line %d: some letters are not UTF-8 and were lost, here and perhaps below. "+
				"Save the list as UTF-8 (in Excel, \"CSV UTF-8\") and import it again, which mends the text", list.path, row.Line))
		}
		found, order, batch[url] = true, append(order, url), o
	}
	if !found {
		return errors.New("it is no WARC archive, and lists no URL; put one on each line, or in one column")
	}
	return save()
}

// parseListed also takes the spaces that file names have, once the scheme shows that a URL is meant.
func parseListed(cell string) (string, error) {
	url, err := seeds.Parse(cell)
	if err != nil && strings.Count(cell, "://") == 1 && strings.HasPrefix(strings.ToLower(cell), "http") {
		return weburl.Parse(cell)
	}
	return url, err
}

func describeListed(table *sheet.Sheet, row sheet.Row) store.Occurrence {
	cell := func(column int) string {
		return fmt.Sprintf("%.1000s", strings.Join(strings.Fields(row.Cell(column)), " "))
	}
	o := store.Occurrence{
		Tag: "list", Caption: cell(table.Column("caption", "text", "description", "title", "alt")),
		License: cell(table.Column("license", "licence")), Author: cell(table.Column("author", "creator", "photographer")),
	}
	// Of two columns, the other describes the picture, unless it numbers it.
	other := cell(1 - table.KeyColumn())
	if len(row.Cells) == 2 && o.Caption+o.License+o.Author == "" && !listedURLs.Is(other) && strings.Trim(other, "#.,0123456789") != "" {
		o.Caption = other
	}
	return o
}

func (c *crawl) queueListed(tx *store.CrawlTx, url string, o store.Occurrence) {
	e := tx.Locate(url)
	o.URLID = e.ID
	tx.SaveOccurrence(o)
	if e = destination(tx, e); e.ImageID != 0 {
		c.progress.Duplicates++
	} else if e.Kind != "" && e.Outcome != store.Junk {
		c.requeue(tx, e, store.Image, listPriority)
		return
	}
	c.offer(tx, e, lead{kind: store.Image, depth: 1, priority: listPriority})
}
