package similar

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

const dimensions = 64

func unit(vector ...float32) []float32 {
	length := float32(math.Sqrt(exactDot(vector, vector)))
	for i := range vector {
		vector[i] /= length
	}
	return vector
}

func exactDot(a, b []float32) float64 {
	var sum float64
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// around returns a unit vector about distance away from centre.
func around(random *rand.Rand, centre []float32, distance float64) []float32 {
	vector := make([]float32, dimensions)
	copy(vector, centre)
	for i := range vector {
		vector[i] += float32(random.NormFloat64() * distance / math.Sqrt(dimensions))
	}
	return unit(vector...)
}

// clusters returns an index whose ids count from 0 and take turns among kinds.
func clusters(count, kinds int) *Index {
	random := rand.New(rand.NewPCG(1, 2))
	centres := make([][]float32, kinds)
	for i := range centres {
		centres[i] = around(random, nil, 1)
	}
	x := NewIndex(dimensions)
	for id := range count {
		x.Add(int64(id), around(random, centres[id%kinds], 1))
	}
	return x
}

func (x *Index) vectorsOf(ids ...int64) [][]float32 {
	var vectors [][]float32
	for _, id := range ids {
		vectors = append(vectors, x.Vector(id))
	}
	return vectors
}

func countOfKind(hits []Hit, kind, kinds int64) int {
	return len(slices.DeleteFunc(slices.Clone(hits), func(h Hit) bool { return h.ID%kinds != kind }))
}

func TestRankingIsCompleteOrderedAndIndependentOfTheLimit(t *testing.T) {
	for _, count := range []int{1, 2, 9, 30, poolSize, 2*scanRows + 7} {
		x := clusters(count, 10)
		q := Query{Like: x.vectorsOf(0), Unlike: x.vectorsOf(int64(count - 1))}
		all := x.Search(q)
		seen := map[int64]bool{}
		for _, hit := range all {
			seen[hit.ID] = true
		}
		if len(all) != count || len(seen) != count {
			t.Fatalf("%d hits, %d distinct, of %d vectors", len(all), len(seen), count)
		}
		falling := slices.IsSortedFunc(all, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
		if !falling || all[0].Score > 1 || all[count-1].Score < 0 {
			t.Errorf("%d vectors: scores do not fall within [0, 1]", count)
		}
		for _, q.Limit = range []int{1, 20, poolSize + 1, math.MaxInt} {
			if !slices.Equal(x.Search(q), all[:min(q.Limit, count)]) {
				t.Errorf("%d vectors: the first %d hits depend on the limit", count, q.Limit)
			}
		}
	}
}

func TestCopiesComeFirst(t *testing.T) {
	x, random := clusters(1000, 10), rand.New(rand.NewPCG(3, 4))
	loner := around(random, x.Vector(0), 1) // on the rim of a cluster, which draws the heat
	x.Add(1000, around(random, loner, 0.15))
	x.Add(1001, around(random, loner, 0.03))
	x.Add(1002, loner)
	hits := x.Search(Query{Like: [][]float32{loner}, Limit: 3})
	if hits[0].ID != 1002 || hits[1].ID != 1001 || hits[2].ID != 1000 || hits[0].Score < 0.999 {
		t.Errorf("hits %v, want 1002 with a score of 1, then 1001 and 1000", hits)
	}
}

func TestDiffusionFollowsAChainPastACloserCrowd(t *testing.T) {
	const chain = 60
	x, random := NewIndex(dimensions), rand.New(rand.NewPCG(5, 6))
	for id := range int64(chain) { // an arc of 70 degrees from the query
		sine, cosine := math.Sincos(1.2 * float64(id) / chain)
		x.Add(id, around(random, []float32{float32(cosine), float32(sine)}, 0.1))
	}
	for id := range int64(200) { // 45 degrees away, in another direction
		x.Add(chain+id, around(random, unit(1, 0, 1), 0.1))
	}
	for rank, hit := range x.Search(Query{Like: x.vectorsOf(0), Limit: chain}) {
		if hit.ID >= chain {
			t.Fatalf("the crowd comes in at rank %d of a chain of %d", rank, chain)
		}
	}
}

func TestEachExampleBringsItsKind(t *testing.T) {
	hits := clusters(1000, 20).Search(Query{Like: clusters(3, 20).vectorsOf(1, 2), Limit: 100})
	if first, second := countOfKind(hits, 1, 20), countOfKind(hits, 2, 20); min(first, second) < 45 {
		t.Errorf("%d and %d of the two kinds, of 50 each", first, second)
	}
}

func TestCounterExamplePushesItsKindDown(t *testing.T) {
	x := clusters(1000, 20)
	between := x.Vector(1)
	for i, v := range x.Vector(2) {
		between[i] += v
	}
	q := Query{Like: [][]float32{unit(between...)}, Limit: 30}
	before := countOfKind(x.Search(q), 2, 20)
	q.Unlike = x.vectorsOf(22)
	if after := countOfKind(x.Search(q), 2, 20); before < 10 || after > before/2 {
		t.Errorf("%d of the unwanted kind before, and %d after", before, after)
	}
	q.Limit = x.Len() / 2
	if slices.ContainsFunc(x.Search(q), func(h Hit) bool { return h.ID == 22 }) {
		t.Error("the counter-example itself is in the upper half")
	}
}

func TestAllowFiltersBeforeTheLimit(t *testing.T) {
	x := clusters(5000, 10)
	hits := x.Search(Query{Like: x.vectorsOf(0), Limit: 500, Allow: func(id int64) bool { return id%10 == 7 }})
	if len(hits) != 500 || countOfKind(hits, 7, 10) != 500 {
		t.Errorf("%d hits, %d of them allowed, want 500", len(hits), countOfKind(hits, 7, 10))
	}
}

func TestNothingToFind(t *testing.T) {
	x := clusters(5, 1)
	for name, hits := range map[string][]Hit{
		"empty index":  NewIndex(dimensions).Search(Query{Like: x.vectorsOf(0)}),
		"no examples":  x.Search(Query{Unlike: x.vectorsOf(0)}),
		"none allowed": x.Search(Query{Like: x.vectorsOf(0), Allow: func(int64) bool { return false }}),
	} {
		if len(hits) > 0 {
			t.Errorf("%s: hits %v", name, hits)
		}
	}
}

func TestEqualVectorsRankByID(t *testing.T) {
	x, vector := NewIndex(2), unit(1, 2)
	for id := range int64(2 * poolSize) {
		x.Add(id, vector)
	}
	for rank, hit := range x.Search(Query{Like: [][]float32{vector}, Limit: poolSize + 50}) {
		if hit.ID != int64(rank) {
			t.Fatalf("id %d at rank %d", hit.ID, rank)
		}
	}
}

func TestConcurrentSearchesAgree(t *testing.T) {
	x := clusters(2000, 10)
	q := Query{Like: x.vectorsOf(3), Limit: 50}
	want := x.Search(q)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if !slices.Equal(x.Search(q), want) {
				t.Error("a concurrent search ranked differently")
			}
		})
	}
	group.Wait()
}

func BenchmarkSearch(b *testing.B) {
	for _, c := range []struct{ vectors, limit int }{{1000, 1000}, {100_000, 20}, {1_000_000, 20}} {
		b.Run(fmt.Sprintf("vectors=%d/limit=%d", c.vectors, c.limit), func(b *testing.B) {
			x := clusters(c.vectors, 50)
			q := Query{Like: x.vectorsOf(0), Limit: c.limit}
			for b.Loop() {
				x.Search(q)
			}
			b.ReportMetric(float64(8*cap(x.ids)+4*cap(x.vectors.steps)+cap(x.vectors.codes))/1e6, "index-MB")
		})
	}
}
