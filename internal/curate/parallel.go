package curate

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inParallel maps inputs to outputs, in order, on all cores.
func inParallel[In, Out any](ctx context.Context, inputs []In, fn func(In) (Out, error)) ([]Out, error) {
	outputs := make([]Out, len(inputs))
	group, ctx := errgroup.WithContext(ctx)
	// More than the cores, since some wait for the disk or for a batch to fill.
	group.SetLimit(4 * runtime.GOMAXPROCS(0))
	for i, input := range inputs {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			outputs[i], err = fn(input)
			return err
		})
	}
	return outputs, group.Wait()
}
