package pagerank

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"
)

// randomGraph has dangling nodes, and nodes that nothing links to.
func randomGraph(nodes int) Graph {
	random, g := rand.New(rand.NewPCG(1, 2)), make(Graph, nodes)
	for from := range int32(nodes) {
		for range random.IntN(4) {
			if to := random.Int32N(int32(nodes)); to != from && !slices.Contains(g[to], from) {
				g[to] = append(g[to], from)
			}
		}
	}
	return g
}

func TestRanksAgreeWithGonum(t *testing.T) {
	g, reference := randomGraph(60), simple.NewDirectedGraph()
	for node := range g {
		reference.AddNode(simple.Node(node))
	}
	for to, sources := range g {
		for _, from := range sources {
			reference.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
		}
	}
	ranks, err := Ranks(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	for node, want := range network.PageRank(reference, Damping, 1e-10) {
		if math.Abs(ranks[node]-want) > 1e-6 {
			t.Errorf("node %d has the rank %v, want %v", node, ranks[node], want)
		}
	}
}

func TestRanksDoNotDependOnTheNumberOfThreads(t *testing.T) {
	g := randomGraph(5 * chunkNodes / 2)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, _ := Ranks(t.Context(), g)
	runtime.GOMAXPROCS(3)
	together, err := Ranks(t.Context(), g)
	if err != nil || !slices.Equal(alone, together) {
		t.Errorf("the ranks differ; error %v", err)
	}
}

func TestAnEmptyGraphAndCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if ranks, err := Ranks(ctx, nil); len(ranks) != 0 || err != nil {
		t.Errorf("got %v, %v", ranks, err)
	}
	cancel()
	if _, err := Ranks(ctx, randomGraph(9)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
