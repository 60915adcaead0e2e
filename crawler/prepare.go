package crawler

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"bowerbird/crawler/internal/fetch"
	"bowerbird/crawler/internal/visit"
	"bowerbird/store"
)

// prepare takes up the topic's queue where the last run left it.
func (c *crawl) prepare(ctx context.Context, getter visit.Getter) error {
	judge, err := c.keeper.start(ctx)
	if err != nil {
		return err
	}
	c.descriptorID = judge.Descriptor.ID
	c.local = visit.Local{
		Getter: getter, Descriptor: judge.Descriptor.Descriptor,
		Described: func(ctx context.Context, digest string) bool {
			described, _ := c.store.Described(ctx, judge.Descriptor.ID, store.Digest(digest)) // if in doubt, describe it
			return described
		},
	}
	c.visitor = c.local
	if c.firstImage, err = c.store.LastImageID(ctx); err != nil {
		return err
	}
	if c.MaxDisk > 0 {
		if c.disk.originals, c.disk.database, err = c.store.Bytes(ctx); err != nil {
			return err
		}
	}
	if len(c.Seeds) > 0 {
		if _, err := c.store.AddSeeds(ctx, c.topic.ID, c.Seeds); err != nil {
			return err
		}
	}
	if err := c.resume(ctx); err != nil {
		return err
	}
	if err := c.steer(ctx); err != nil {
		return err
	}
	return c.relearn(ctx)
}

// resume revives what the last run left unfinished, or refused for reasons that
// may no longer hold, and then stores the new settings.
func (c *crawl) resume(ctx context.Context) error {
	before, err := Remembered(c.topic)
	if err != nil {
		return err
	}
	err = c.store.Crawl(ctx, c.topic.ID, func(tx *store.CrawlTx) {
		c.runID = tx.StartRun(c.now)
		tx.ReviveClaims()
		tx.ReopenUnasked()
		for hostID, until := range tx.RestingHosts(c.now) {
			c.frontier.Rest(hostID, until)
		}
		if c.RetryFailed {
			tx.Reopen([]string{string(store.Failed)}, retryPriority)
		}
		tx.Reopen(c.lapsedRefusals(before), 0)
	})
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(c.Settings)
	if err != nil {
		return fmt.Errorf("remember the settings: %w", err)
	}
	c.topic, err = c.store.ChangeTopic(ctx, c.topic.Name, store.TopicChange{Settings: string(encoded)})
	return err
}

// lapsedRefusals lists the reasons whose entries deserve another look. Any that
// still holds is found again when the entry's turn comes.
func (c *crawl) lapsedRefusals(before Settings) []string {
	now := c.Settings
	reasons := []string{tooDeep}
	if c.AllowPrivate {
		reasons = append(reasons, fetch.Private)
	}
	if now.Scope != before.Scope || !reflect.DeepEqual([][]string{now.Include, now.Exclude}, [][]string{before.Include, before.Exclude}) {
		reasons = append(reasons, outOfScope)
	}
	if now.Strategy != before.Strategy {
		reasons = append(reasons, tooFar)
	}
	for reason, changed := range map[string]bool{
		"small_file": now.Junk.MinBytes < before.Junk.MinBytes,
		smallPicture: now.Junk.MinSide < before.Junk.MinSide,
		"banner":     now.Junk.MaxAspect != before.Junk.MaxAspect,
		"flat":       now.Junk.FlatColors < before.Junk.FlatColors,
		"gif":        now.Junk.DropGIF != before.Junk.DropGIF,
		bullet:       now.BulletUses != before.BulletUses,
	} {
		if changed {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}
