// Package pagerank ranks the nodes of a link graph by power iteration.
package pagerank

import (
	"context"
	"math"
	"runtime"
	"sync"
)

const (
	// Damping is the chance of following a link, as Brin and Page set it.
	Damping = 0.85
	// tolerance is the total change in rank at which to stop.
	tolerance = 1e-7
	// chunkNodes is fixed so that sums, and so ranks, do not depend on the number of cores.
	chunkNodes = 4096
)

// A Graph lists, for each node, the distinct nodes that link to it.
type Graph [][]int32

// Ranks returns each node's rank. They add up to 1: a node without links of its
// own shares its rank among all.
func Ranks(ctx context.Context, g Graph) ([]float64, error) {
	w := newWalk(g)
	for change := 1.0; change > tolerance; change = w.step() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return w.ranks, nil
}

type walk struct {
	graph     Graph
	outDegree []int32
	ranks     []float64
	perLink   []float64 // what a node passes along each of its links
}

func newWalk(g Graph) *walk {
	w := &walk{g, make([]int32, len(g)), make([]float64, len(g)), make([]float64, len(g))}
	for node, sources := range g {
		w.ranks[node] = 1 / float64(len(g))
		for _, source := range sources {
			w.outDegree[source]++
		}
	}
	return w
}

// step lets each node pull its new rank, so no two threads write to one place.
func (w *walk) step() (change float64) {
	dangling := sumInParallel(len(w.graph), func(node int) float64 {
		if w.outDegree[node] == 0 {
			return w.ranks[node]
		}
		w.perLink[node] = w.ranks[node] / float64(w.outDegree[node])
		return 0
	})
	base := (1 - Damping + Damping*dangling) / float64(len(w.graph))
	return sumInParallel(len(w.graph), func(node int) float64 {
		var inflow float64
		for _, source := range w.graph[node] {
			inflow += w.perLink[source]
		}
		before := w.ranks[node]
		w.ranks[node] = base + Damping*inflow
		return math.Abs(w.ranks[node] - before)
	})
}

func sumInParallel(nodes int, term func(node int) float64) (total float64) {
	sums := make([]float64, (nodes+chunkNodes-1)/chunkNodes)
	workers := min(runtime.GOMAXPROCS(0), len(sums))
	var wg sync.WaitGroup
	for worker := range workers {
		wg.Go(func() {
			for chunk := worker; chunk < len(sums); chunk += workers {
				var sum float64
				for node := chunk * chunkNodes; node < min((chunk+1)*chunkNodes, nodes); node++ {
					sum += term(node)
				}
				sums[chunk] = sum
			}
		})
	}
	wg.Wait()
	for _, sum := range sums {
		total += sum
	}
	return total
}
