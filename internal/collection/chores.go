package collection

import (
	"time"

	"bowerbird/internal/background"
)

const (
	// rationInterval is how often a crawl's pictures are grouped.
	rationInterval = 2 * time.Second
	// indexInterval is how often they are indexed; a search catches up on the rest. Links and copies
	// keep adding to a new picture's text, so indexing it at once would mean doing so several times.
	indexInterval = 10 * time.Second
)

// A chore is background work that a crawl asks for at intervals.
type chore struct {
	loop     *background.Loop[struct{}]
	interval time.Duration
	askedAt  time.Time
	round    *background.Round[struct{}]
}

func (c *Collection) crawlChores() []*chore {
	return []*chore{
		{loop: c.rationing, interval: rationInterval, askedAt: time.Now()},
		{loop: c.indexing, interval: indexInterval, askedAt: time.Now()},
	}
}

// poll asks for a round if one is due and none is under way. It returns the failure of the last.
func (c *chore) poll() error {
	ended, err := c.round.Ended()
	if ended && time.Since(c.askedAt) >= c.interval {
		c.round, c.askedAt = c.loop.Request(), time.Now()
	}
	return err
}
