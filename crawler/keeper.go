package crawler

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"bowerbird/internal/curate"
)

// A keeper keeps the topic's model and scores current beside the coordinator,
// as labels arrive from any process and as the collection grows.
type keeper struct {
	curator *curate.Curator
	topic   string

	judge    atomic.Pointer[curate.Judge]
	frozen   atomic.Bool   // growth alone causes no refit
	nudged   chan struct{} // pictures have arrived
	rescored chan struct{} // scores have changed under the crawl
	working  sync.Mutex
}

func newKeeper(curator *curate.Curator, topic string) *keeper {
	return &keeper{curator: curator, topic: topic, nudged: make(chan struct{}, 1), rescored: make(chan struct{}, 1)}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (k *keeper) start(ctx context.Context) (*curate.Judge, error) {
	judge, err := k.curator.CatchUp(ctx, k.topic)
	if err != nil {
		return nil, err
	}
	k.judge.Store(judge)
	return judge, judge.Descriptor.Missing
}

func (k *keeper) run(ctx context.Context) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		case <-k.nudged:
		}
		if err := k.refresh(ctx, curate.WhileGrowing); err != nil && ctx.Err() == nil {
			return err
		}
	}
}

// refresh refits if the labels have changed or the collection has grown by the
// factor, and rescores.
func (k *keeper) refresh(ctx context.Context, growth float64) error {
	k.working.Lock()
	defer k.working.Unlock()
	if k.frozen.Load() {
		growth = math.Inf(1)
	}
	judge, err := k.curator.Judge(ctx, k.topic, growth)
	if err != nil {
		return err
	}
	before := k.judge.Swap(judge)
	changed := judge.Version != before.Version || judge.Threshold() != before.Threshold() || judge.Topic.MinSize != before.Topic.MinSize
	// The newest pictures are scored first, and they are the ones that steer: in a
	// large collection the crawl can turn long before the rest are done.
	const enoughToSteer = 5000
	err = k.curator.Rescore(ctx, judge, func(done int) {
		if changed && done == enoughToSteer {
			signal(k.rescored)
		}
	})
	if changed {
		signal(k.rescored)
	}
	return err
}
