package store

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestProbesReachEveryHashWithinTheDistance(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		hash := random.Uint64()
		near := hash
		for _, bit := range random.Perm(64)[:maxDistance] {
			near ^= 1 << bit
		}
		if !slices.ContainsFunc(probes(hash), func(p int64) bool { return slices.Contains(bandsOf(near), p) }) {
			t.Fatalf("%016x is not found from %016x", near, hash)
		}
	}
}
