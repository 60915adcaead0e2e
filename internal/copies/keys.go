package copies

import (
	"cmp"
	"math"

	"github.com/viterin/partial"
)

// A Key is the kind of one of a picture's spots, and the signs of its pattern.
// A spot and its mirror image have the same key.
type Key = int64

const (
	// With these, a crop to 45% of the area is found by 7 spots on average, and by two 98 times in 100.
	maxKeys, maxProbes = 40, 256
	// doubtfulBits is how many of a key's least certain bits are also probed the other way.
	doubtfulBits = 5
	// patternNoise is how far a coefficient typically differs in a copy.
	patternNoise = 0.02
)

// Keys returns the distinct keys under which to file the picture: at most 40,
// and none if it is featureless.
func (p *Picture) Keys() []Key {
	var all []probe
	for rank, s := range p.spots() {
		all = append(all, probe{key: eitherWay(s.signs()), spot: rank, cost: rarity(rank) + s.pattern.unsteadiness()})
	}
	return keysOf(cheapest(all, maxKeys))
}

// Probes returns the distinct keys under which a copy is likeliest to be filed: at most 256.
func (p *Picture) Probes() []Key { return keysOf(p.probes()) }

// A probe is a key that a spot may have in a copy.
type probe struct {
	key  Key
	spot int     // its rank
	cost float64 // the negative logarithm of the chance of that, give or take a constant
}

func likeliestProbes(spots []spot) []probe {
	all := make([]probe, 0, len(spots)<<doubtfulBits)
	for rank, s := range spots {
		first := len(all)
		all = append(all, probe{s.signs(), rank, rarity(rank) + s.pattern.unsteadiness()})
		for _, bit := range s.pattern.leastCertain() {
			for _, p := range all[first:] {
				all = append(all, probe{p.key ^ 1<<bit, rank, p.cost + flipCost(s.pattern[bit])})
			}
		}
	}
	for i := range all {
		all[i].key = eitherWay(all[i].key)
	}
	return cheapest(all, maxProbes)
}

// rarity is the cost of a spot's rank: the lower it stands, the less often a copy has it filed.
func rarity(rank int) float64 { return float64(rank) / (2 * maxKeys) }

// flipCost is the log odds against a coefficient's sign being different in a copy.
// A logistic curve with a slope of 1.7 is close to the normal one.
func flipCost(coefficient float32) float64 { return float64(abs(coefficient)) * 1.7 / patternNoise }

// unsteadiness is the cost of all of a pattern's signs staying as they are.
func (p *pattern) unsteadiness() float64 {
	odds := 1.0
	for _, c := range p {
		odds *= 1 + math.Exp(-flipCost(c))
	}
	return math.Log(odds)
}

func (p *pattern) leastCertain() []int {
	bits := make([]int, patternLength)
	for i := range bits {
		bits[i] = i
	}
	partial.SortFunc(bits, doubtfulBits, func(a, b int) int { return cmp.Compare(abs(p[a]), abs(p[b])) })
	return bits[:doubtfulBits]
}

func (s *spot) signs() Key {
	key := Key(s.kind) << patternLength
	for bit, c := range &s.pattern {
		if c > 0 {
			key |= 1 << bit
		}
	}
	return key
}

// oddBits are those that mirroring flips.
var oddBits = func() (mask Key) {
	for bit, w := range waves {
		if w.odd() {
			mask |= 1 << bit
		}
	}
	return mask
}()

// eitherWay gives the same key for a spot's signs as for its mirror image's.
func eitherWay(signs Key) Key { return min(signs, signs^oddBits) }

// cheapest returns up to n probes with distinct keys. It reorders all.
func cheapest(all []probe, n int) []probe {
	chosen, seen := make([]probe, 0, n), make(map[Key]bool, n)
	for len(chosen) < n && len(all) > 0 {
		next := min(n-len(chosen), len(all))
		partial.SortFunc(all, next, func(a, b probe) int { return cmp.Compare(a.cost, b.cost) })
		for _, p := range all[:next] {
			if !seen[p.key] {
				seen[p.key], chosen = true, append(chosen, p)
			}
		}
		all = all[next:]
	}
	return chosen
}

func keysOf(probes []probe) []Key {
	keys := make([]Key, len(probes))
	for i, p := range probes {
		keys[i] = p.key
	}
	return keys
}
