package ui

import (
	"context"
	"sync"
	"time"

	"bowerbird/internal/curate"
	"bowerbird/store"
)

// patience is how long a page waits for a refit before it shows the last one.
const patience = 2 * time.Second

// A learner refits topics in the background, one round at a time for each. The
// labels that arrive during a round share the next.
type learner struct {
	store      *store.Store
	curator    *curate.Curator
	background *background

	mu      sync.Mutex
	courses map[int64]*course // by topic id
}

// A course is what the learner has made of one topic.
type course struct {
	latest  standing // its Name is empty before the first round
	studied stamp    // the topic as that round found it
	err     error    // of the last round
	busy    bool
	next    chan struct{} // is closed after the round that has been asked for; nil if none has
}

// A stamp changes whenever a topic's standing may have.
type stamp struct {
	revision, lastImage int64
	threshold           float64
	minSize             int
}

func (l *learner) stampOf(ctx context.Context, t store.Topic) (s stamp, err error) {
	s = stamp{revision: t.Revision, threshold: -1, minSize: t.MinSize}
	if t.Threshold != nil {
		s.threshold = *t.Threshold
	}
	s.lastImage, err = l.store.LastImageID(ctx)
	return s, err
}

// standing returns where a topic stands. If that is out of date, it asks for a
// round and waits for it: with patience, or to the end if there is nothing else to show.
func (l *learner) standing(ctx context.Context, t store.Topic) (standing, error) {
	now, err := l.stampOf(ctx, t)
	if err != nil {
		return standing{}, err
	}
	if known := l.course(t); known.studied != now {
		timeout := time.After(patience)
		if known.latest.Name == "" || known.err != nil {
			timeout = nil
		}
		select {
		case <-l.nudge(t):
		case <-timeout:
		case <-ctx.Done():
			return standing{}, ctx.Err()
		}
	}
	known := l.course(t)
	known.latest.Learning = known.studied.revision < t.Revision
	return known.latest, known.err
}

func (l *learner) course(t store.Topic) course {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c := l.courses[t.ID]; c != nil {
		return *c
	}
	return course{}
}

// nudge asks for a round, and returns a channel that is closed after it.
func (l *learner) nudge(t store.Topic) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.courses[t.ID] == nil {
		l.courses[t.ID] = &course{}
	}
	c := l.courses[t.ID]
	if c.next == nil {
		c.next = make(chan struct{})
	}
	if !c.busy {
		c.busy = true
		l.background.start(func(ctx context.Context) {
			for done := l.take(c); done != nil; done = l.take(c) {
				l.round(ctx, t.Name, c)
				close(done)
			}
		})
	}
	return c.next
}

func (l *learner) take(c *course) (done chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	done, c.next = c.next, nil
	c.busy = done != nil
	return done
}

func (l *learner) round(ctx context.Context, name string, c *course) {
	s, studied, err := l.study(ctx, name)
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.err = err; err != nil {
		c.studied = stamp{} // so that the next request tries again
		return
	}
	c.latest, c.studied = s.after(c.latest), studied
}

func (l *learner) study(ctx context.Context, name string) (s standing, studied stamp, err error) {
	t, err := l.store.Topic(ctx, name)
	if err != nil {
		return s, studied, err
	}
	if studied, err = l.stampOf(ctx, t); err != nil {
		return s, studied, err
	}
	if s.Summary, err = l.curator.Summarize(ctx, name); err != nil {
		return s, studied, err
	}
	s.bands, err = l.store.ScoreBands(ctx, t.ID)
	s.Expected = s.expectAt(s.Threshold)
	return s, studied, err
}
