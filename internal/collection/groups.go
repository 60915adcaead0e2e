package collection

import (
	"context"

	"bowerbird/internal/schema"
)

const (
	// crawlRation is how many pictures are grouped in each rationInterval of a crawl.
	// That keeps up with a polite crawl of a dozen hosts, and takes little from a faster one.
	crawlRation = 32
	// fewUngrouped is about as many pictures as can be grouped within a page's patience.
	fewUngrouped = 200
)

// CatchUpGroups waits until edited copies have joined their groups.
func (c *Collection) CatchUpGroups(ctx context.Context) error {
	_, err := c.grouping.Request().Wait(ctx)
	return err
}

// RefreshGroups is CatchUpGroups for a page that is worth showing even if it is
// behind: it waits only if there is little to do, and leaves a failure to others.
func (c *Collection) RefreshGroups(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if tooMany, _ := c.catchUpFewGroups(ctx); tooMany {
		c.grouping.Request()
	}
}

// catchUpFewGroups is CatchUpGroups unless too many pictures wait, since thousands take minutes.
func (c *Collection) catchUpFewGroups(ctx context.Context) (tooMany bool, _ error) {
	waiting, err := c.CountUnaligned(ctx, fewUngrouped)
	if err != nil || waiting == 0 {
		return false, err
	}
	if waiting >= fewUngrouped {
		return true, nil
	}
	return false, c.CatchUpGroups(ctx)
}

// SetUngrouped takes pictures out of their groups for good, or undoes that.
func (c *Collection) SetUngrouped(ctx context.Context, ids schema.ImageIDs, ungrouped bool) error {
	// A copy that joined later would not have been parted from them.
	if err := c.CatchUpGroups(ctx); err != nil {
		return err
	}
	change := c.UndoUngroup
	if ungrouped {
		change = c.Ungroup
	}
	if err := change(ctx, ids); err != nil {
		return err
	}
	return c.CatchUpGroups(ctx)
}

func (c *Collection) groupAll(ctx context.Context) (struct{}, error) {
	return struct{}{}, c.Curator.Group(ctx, -1, c.groupingProgress)
}

func (c *Collection) groupRation(ctx context.Context) (struct{}, error) {
	return struct{}{}, c.Curator.Group(ctx, crawlRation, ignoreProgress)
}

func ignoreProgress(_, _ int) {}
