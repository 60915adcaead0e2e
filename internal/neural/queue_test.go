package neural

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
)

// A gate is an inference that notes the size of each batch, and waits until it is opened.
type gate struct {
	open    chan struct{}
	mu      sync.Mutex
	batches []int
}

func gatedQueue(threads, batch int) (*queue, *gate) {
	g := &gate{open: make(chan struct{})}
	return &queue{threads: threads, batch: batch, infer: func(crops []*image.NRGBA) (vectors [][]float32, _ error) {
		g.mu.Lock()
		g.batches = append(g.batches, len(crops))
		g.mu.Unlock()
		<-g.open
		for _, crop := range crops {
			vectors = append(vectors, []float32{float32(int(crop.Pix[0])<<8 + int(crop.Pix[1]))})
		}
		return vectors, nil
	}}, g
}

func numbered(n int) *image.NRGBA { return &image.NRGBA{Pix: []byte{byte(n >> 8), byte(n)}} }

// ask has the pictures embedded side by side, submitting them in order.
func ask(t *testing.T, q *queue, numbers ...int) {
	for _, n := range numbers {
		go func() {
			if got, err := q.embed(t.Context(), numbered(n)); err != nil || got[0] != float32(n) {
				t.Errorf("picture %d got %v, %v", n, got, err)
			} else {
				got[0] = -1 // each caller owns its vector
			}
		}()
		synctest.Wait()
	}
}

func (g *gate) want(t *testing.T, batches ...int) {
	t.Helper()
	synctest.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	if !slices.Equal(g.batches, batches) {
		t.Errorf("the batches were %v, want %v", g.batches, batches)
	}
}

func TestWhatWaitsIsBatched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, g := gatedQueue(1, 4)
		ask(t, q, 1, 2, 3, 4, 5, 6, 7)
		close(g.open)
		g.want(t, 1, 4, 2)
	})
}

func TestThreadsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, g := gatedQueue(2, 1)
		ask(t, q, 1, 2, 3, 4)
		g.want(t, 1, 1)
		close(g.open)
		g.want(t, 1, 1, 1, 1)
	})
}

func TestCopiesAreInferredOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, g := gatedQueue(4, 4)
		ask(t, q, 1, 1, 1)
		close(g.open)
		ask(t, q, 1)
		g.want(t, 1)
	})
}

func TestOldVectorsAreForgotten(t *testing.T) {
	q, g := gatedQueue(1, 1)
	close(g.open)
	for n := range 3 * recentPictures {
		if _, err := q.embed(t.Context(), numbered(n)); err != nil {
			t.Fatal(err)
		}
	}
	if kept := len(q.newer) + len(q.older); kept < recentPictures || kept > 2*recentPictures {
		t.Errorf("%d vectors are kept", kept)
	}
}

func TestOneCallerLeavingDoesNotFailAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, g := gatedQueue(1, 1)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := q.embed(ctx, numbered(1)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		ask(t, q, 1)
		close(g.open)
		g.want(t, 1)
	})
}

func TestAFailureIsNotRemembered(t *testing.T) {
	failure := errors.New("no runtime")
	q := &queue{threads: 1, batch: 1, infer: func([]*image.NRGBA) ([][]float32, error) { return [][]float32{{1}}, failure }}
	if _, err := q.embed(t.Context(), numbered(1)); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	failure = nil
	if _, err := q.embed(t.Context(), numbered(1)); err != nil {
		t.Errorf("the second time: %v", err)
	}
}
