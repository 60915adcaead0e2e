package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

func TestTheCollectorReturnsToItsUsualPaceOnceTheHeapIsLarge(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC sets the pace")
	}
	collectLessOften()
	held := make([]byte, 2*leastGarbage)
	defer runtime.KeepAlive(held)
	debug.SetGCPercent(1000) // as for the smallest heap
	pace := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		runtime.GC()
		if metrics.Read(pace); pace[0].Value.Uint64() == 100 {
			return
		}
	}
	t.Errorf("the pace stays at %d%%", pace[0].Value.Uint64())
}
