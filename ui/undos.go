package ui

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"bowerbird/internal/schema"
)

const (
	undoLifetime = time.Hour
	mostUndos    = 1000
)

// undos holds the ways back from recent changes. A request asks for one by choosing a key
// for it, so the answers are the same with and without, and one that is lost costs no undo.
type undos struct {
	log *slog.Logger

	mu     sync.Mutex
	offers []*undoOffer // oldest first
}

type undoOffer struct {
	schema.Undo
	key   string
	made  time.Time
	taken bool
}

func undoKey(r *http.Request) string { return r.URL.Query().Get("undo") }

// offer keeps the way back from a request's change, if that asked for one.
func (u *undos) offer(r *http.Request, undo schema.Undo) {
	if undoKey(r) == "" {
		return
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	for len(u.offers) >= mostUndos || len(u.offers) > 0 && time.Since(u.offers[0].made) > undoLifetime {
		u.discard(r.Context(), u.offers[0])
		u.offers = slices.Delete(u.offers, 0, 1)
	}
	u.offers = append(u.offers, &undoOffer{Undo: undo, key: undoKey(r), made: time.Now()})
}

// take undoes the changes with a key, as the batches of one upload are, newest first.
// After a failure it can be tried again, and after a success it does nothing.
func (u *undos) take(ctx context.Context, key string) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if !slices.ContainsFunc(u.offers, func(o *undoOffer) bool { return o.key == key }) {
		return refuse(http.StatusNotFound, "that can no longer be undone: it is too long ago, or the console has been restarted")
	}
	for _, o := range slices.Backward(u.offers) {
		if o.key != key || o.taken {
			continue
		}
		if err := o.Restore(ctx); err != nil {
			return err
		}
		o.taken = true
		u.discard(ctx, o)
	}
	return nil
}

func (u *undos) discard(ctx context.Context, o *undoOffer) {
	if o.Discard != nil {
		if err := o.Discard(context.WithoutCancel(ctx)); err != nil {
			u.log.Error("discarding an undo failed:", "error", err)
		}
	}
	o.Undo = schema.Undo{}
}
