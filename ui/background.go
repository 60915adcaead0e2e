package ui

import (
	"context"
	"sync"
)

// background runs the work that outlives a request, but not the console.
type background struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu   sync.Mutex // orders start and stop
	jobs sync.WaitGroup
}

func newBackground(ctx context.Context) *background {
	b := &background{}
	b.ctx, b.cancel = context.WithCancel(ctx)
	return b
}

// start runs a job in a goroutine of its own. After stop it still does, so that
// the job can report the end of its context.
func (b *background) start(job func(context.Context)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ctx.Err() != nil {
		go job(b.ctx)
		return
	}
	b.jobs.Go(func() { job(b.ctx) })
}

// stop cancels the jobs and waits for them.
func (b *background) stop() {
	b.mu.Lock()
	b.cancel()
	b.mu.Unlock()
	b.jobs.Wait()
}
