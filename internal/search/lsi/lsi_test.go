package lsi

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestSingularValuesAgreeWithGonum(t *testing.T) {
	var dense mat.Dense
	dense.Mul(randomMatrix(30, 5), randomMatrix(5, 20)) // of rank 5, so that 8 patterns are all of it
	rows := make([]sparseRow, 30)
	for i := range rows {
		for j, v := range dense.RawRowView(i) {
			rows[i].add(j, v)
		}
	}
	patterns, err := truncatedSVD(t.Context(), rows, 20, 8)
	var reference mat.SVD
	if err != nil || !reference.Factorize(&dense, mat.SVDNone) {
		t.Fatal(err)
	}
	slices.Reverse(patterns)
	for i, p := range patterns {
		if want := math.Pow(reference.Values(nil)[i], 2); math.Abs(p.value-want) > 1e-6 {
			t.Errorf("value %d is %v, want %v", i, p.value, want)
		}
	}
}

func TestOnlyWordsWhosePicturesLookAlikeAreLearnt(t *testing.T) {
	const kinds, width = 10, 40
	random := rand.New(rand.NewPCG(1, 2))
	pictures, uses := make([][]float32, 400), map[string][]Use{}
	for i := range pictures {
		pictures[i] = make([]float32, width)
		for j := range pictures[i] {
			pictures[i][j] = float32(0.1 * random.NormFloat64())
		}
		pictures[i][i%kinds] += 0.7 // Each kind lies along its own axis.
		for _, word := range []string{fmt.Sprint(i % kinds), fmt.Sprint("chance", random.IntN(20)), "everywhere"} {
			uses[word] = append(uses[word], Use{i, 1})
		}
	}
	looks, err := Fit(t.Context(), pictures, uses)
	if err != nil || len(looks) != kinds {
		t.Fatalf("learnt %d words: %v", len(looks), err)
	}
	for kind := range kinds {
		if look := looks[fmt.Sprint(kind)]; look[kind] < 0.9 {
			t.Errorf("kind %d looks like %v", kind, look)
		}
	}
	if looks, err := Fit(t.Context(), nil, nil); len(looks) > 0 || err != nil {
		t.Errorf("nothing gave %v, %v", looks, err)
	}
}
