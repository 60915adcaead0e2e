package decode

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/semaphore"
)

const (
	// budgetBytes is the memory that all pictures in flight may hold together.
	budgetBytes = 512 << 20
	// collectAbove is the size from which a picture's memory is given back at
	// once. Left to its own pace, the collector lets the heap double first.
	collectAbove = 40 << 20
)

// inFlight is process-wide because the memory and the cores are.
var inFlight = semaphore.NewWeighted(budgetBytes)

// A Reservation is a share of the process's memory and CPU for one picture.
type Reservation struct{ bytes, weight int64 }

// Reserve waits until there is room to decode f at the needed size and to make
// two copies of that size. Every picture counts for at least one core's share
// of the budget, and one that exceeds the whole budget runs alone.
func (f File) Reserve(ctx context.Context, need image.Point) (Reservation, error) {
	bytes := f.codec.memory(need) + 2*4*area(need)
	weight := min(max(bytes, budgetBytes/int64(runtime.GOMAXPROCS(0))), budgetBytes)
	if err := inFlight.Acquire(ctx, weight); err != nil {
		return Reservation{}, fmt.Errorf("waiting to decode: %w", err)
	}
	return Reservation{bytes, weight}, nil
}

// Release ends the reservation. The decoded pixels must be unreachable by now.
func (r Reservation) Release() {
	if r.bytes > collectAbove {
		debug.FreeOSMemory()
	}
	inFlight.Release(r.weight)
}
