package features

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// clustered returns vectors of total variance about 1 that fall, in turn, into
// five kinds.
func clustered(count, size int) [][]float32 {
	random := rand.New(rand.NewPCG(7, 7))
	centres, vectors := matrixRows(randomMatrix(5, size, random)), matrixRows(randomMatrix(count, size, random))
	for i, vector := range vectors {
		for j := range vector {
			vector[j] = 1 + (centres[i%5][j]+0.4*vector[j])/sqrt32(float32(size))
		}
	}
	return vectors
}

func fittedSpace(tb testing.TB, vectors [][]float32, blocks ...Block) *Space {
	tb.Helper()
	if blocks == nil {
		blocks = []Block{{"all", len(vectors[0]), 1}}
	}
	s, err := FitSpace(blocks, vectors)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestSpaceSeparatesKindsThatItHasNotSeenMuchOf(t *testing.T) {
	for _, size := range []int{30, 64, 768} {
		for _, count := range []int{1, 2, 10, 70, 400} {
			t.Run(fmt.Sprintf("%d vectors of %d", count, size), func(t *testing.T) {
				vectors := clustered(410, size)
				s := fittedSpace(t, vectors[:count])
				if got, want := s.Dimensions(), min(size+1, 64); got != want {
					t.Errorf("%d dimensions, want %d", got, want)
				}
				first, alike, unlike := s.Project(vectors[0]), s.Project(vectors[405]), s.Project(vectors[403])
				if length := squaredGap(unlike, make([]float32, len(unlike))); math.Abs(length-1) > 1e-4 {
					t.Errorf("squared length %v", length)
				}
				if near, far := squaredGap(first, alike), squaredGap(first, unlike); far < 1 || near > 0.8*far {
					t.Errorf("its own kind is %.2f away and another %.2f", near, far)
				}
			})
		}
	}
}

func TestSpaceOfIdenticalVectorsStillMeasures(t *testing.T) {
	vectors := clustered(2, 100)
	s := fittedSpace(t, slices.Repeat(vectors[:1], 300))
	if gap := squaredGap(s.Project(vectors[0]), s.Project(vectors[1])); !(gap > 1) {
		t.Errorf("a different vector is only %v away", gap)
	}
}

func TestPrincipalAxesFindTheVariance(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	sample := randomMatrix(1000, 200, random)
	for _, row := range matrixRows(sample) {
		row[17], row[5] = 20*row[17], 10*row[5]
	}
	axes, variances, err := principalAxes(sample, 4, random)
	if err != nil {
		t.Fatal(err)
	}
	if abs32(axes[0][17]) < 0.99 || abs32(axes[1][5]) < 0.99 {
		t.Errorf("the leading axes lie %v and %v along the true ones", axes[0][17], axes[1][5])
	}
	if math.Abs(variances[0]-400) > 60 || math.Abs(variances[1]-100) > 15 {
		t.Errorf("variances %.0f, want about 400 and 100 first", variances)
	}
}

func TestBlocksCountByWeightAndNotByScale(t *testing.T) {
	vectors := matrixRows(randomMatrix(2000, 2, rand.New(rand.NewPCG(5, 5))))
	for _, vector := range vectors {
		vector[0] *= 100
	}
	blocks := fittedSpace(t, vectors, Block{"large", 1, 3}, Block{"small", 1, 4}).Blocks()
	if large, small := 100*blocks[0].Weight, blocks[1].Weight; abs32(large-0.6) > 0.03 || abs32(small-0.8) > 0.03 {
		t.Errorf("the scaled blocks deviate by %v and %v, want 0.6 and 0.8", large, small)
	}
}

func TestSpaceIsRepeatableAndSurvivesEncoding(t *testing.T) {
	vectors := clustered(300, 150)
	data, err := fittedSpace(t, vectors).MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	var decoded Space
	if err := decoded.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(decoded.Project(vectors[9]), fittedSpace(t, vectors).Project(vectors[9])) {
		t.Error("a decoded space projects differently from one fitted again")
	}
	for name, bad := range map[string][]byte{"empty": nil, "cut off": data[:len(data)/2], "newer": append([]byte{spaceFormat + 1}, data[1:]...)} {
		if decoded.UnmarshalBinary(bad) == nil {
			t.Errorf("%s data was accepted", name)
		}
	}
}

func TestFitSpaceRefuses(t *testing.T) {
	pair := []Block{{"pair", 2, 1}}
	for name, c := range map[string]struct {
		blocks  []Block
		vectors [][]float32
	}{
		"no blocks":    {nil, [][]float32{{}}},
		"no weight":    {[]Block{{"pair", 2, 0}}, [][]float32{{1, 2}}},
		"no vectors":   {pair, nil},
		"wrong length": {pair, [][]float32{{1, 2}, {1}}},
		"not a number": {pair, [][]float32{{1, float32(math.NaN())}}},
	} {
		if _, err := FitSpace(c.blocks, c.vectors); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func BenchmarkFitSpace(b *testing.B) {
	vectors := clustered(2000, totalSize(Classic().Blocks()))
	for b.Loop() {
		fittedSpace(b, vectors)
	}
}

func BenchmarkProject(b *testing.B) {
	vectors := clustered(300, totalSize(Classic().Blocks()))
	s := fittedSpace(b, vectors)
	for b.Loop() {
		s.Project(vectors[0])
	}
}
