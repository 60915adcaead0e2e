package similar

import "math"

// Manifold ranking (Zhou and others, "Ranking on Data Manifolds") lets pictures
// that resemble the query's neighbours overtake ones that resemble only the
// query. The constants lie on a plateau found on the Wang and Oxford 17 Flowers
// photos.
const (
	graphNeighbours  = 20
	sourceNeighbours = 8    // how many rows each example heats
	conductance      = 0.97 // the share of its heat that a row passes on in a round
	diffusionRounds  = 25

	// In a small pool, graphNeighbours would join every kind of picture to every
	// other. A row then gets one neighbour for this many rows.
	rowsPerNeighbour = 10

	// unlikeChill is the strength of all counter-examples, against 1 for all examples.
	unlikeChill = 0.4
)

// An edge joins two rows both ways. Mutual neighbours have two.
type edge struct {
	a, b   int32
	weight float32
}

type graph []edge

// newGraph joins each row to its nearest ones.
func newGraph(vectors *table) graph {
	neighbours := min(graphNeighbours, vectors.len()/rowsPerNeighbour)
	g := make(graph, 0, neighbours*vectors.len())
	for row := range vectors.len() {
		for _, m := range vectors.neighbours(vectors.vector(row), neighbours+1) {
			if m.row != row && m.similarity > 0 {
				g = append(g, edge{int32(row), int32(m.row), m.similarity})
			}
		}
	}
	g.normalise(vectors.len())
	return g
}

// normalise divides weights by the roots of both ends' degrees, so that
// diffusion converges and well-connected rows do not draw all the heat.
func (g graph) normalise(rows int) {
	degrees := make([]float64, rows)
	for _, e := range g {
		degrees[e.a] += float64(e.weight)
		degrees[e.b] += float64(e.weight)
	}
	for i, e := range g {
		g[i].weight /= float32(math.Sqrt(degrees[e.a] * degrees[e.b]))
	}
}

// diffuse returns each row's heat when the sources keep supplying theirs.
func (g graph) diffuse(sources []float32) []float32 {
	heat, next := make([]float32, len(sources)), make([]float32, len(sources))
	for range diffusionRounds {
		copy(next, sources)
		for _, e := range g {
			next[e.a] += conductance * e.weight * heat[e.b]
			next[e.b] += conductance * e.weight * heat[e.a]
		}
		heat, next = next, heat
	}
	return heat
}

// sources heats the rows nearest to each example and chills those nearest to
// each counter-example.
func sources(vectors *table, q Query) []float32 {
	heat := make([]float32, vectors.len())
	neighbours := min(sourceNeighbours, 1+vectors.len()/rowsPerNeighbour)
	supply := func(examples [][]float32, total float32) {
		for _, example := range examples {
			for _, m := range vectors.neighbours(example, neighbours) {
				s := max(m.similarity, 0)
				heat[m.row] += s * s * s * total / float32(len(examples))
			}
		}
	}
	supply(q.Like, 1)
	supply(q.Unlike, -unlikeChill)
	return heat
}
