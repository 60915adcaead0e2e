package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// leastGarbage is how many bytes the heap may grow by between collections, however small it
// is. Go collects whenever it has doubled, which in a crawl would be many times a second.
const leastGarbage = 40 << 20

// collectLessOften holds for the rest of the process, unless the user has set a pace.
var collectLessOften = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
})

// paceCollector runs again after each collection.
func paceCollector() {
	const smallestHeap = 4 << 20 // that the runtime reckons with
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100, 100*leastGarbage/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
