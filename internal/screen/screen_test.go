package screen

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A world draws looks around an axis for each kind. The less apart they are, the less a look says.
type world struct {
	*rand.Rand
	apart float64
}

func (w world) look(kind int) []float32 {
	values, length := make([]float64, 16), 0.0
	values[kind] = w.apart
	for i := range values {
		values[i] += w.NormFloat64()
		length = math.Hypot(length, values[i])
	}
	look := make([]float32, len(values))
	for i, v := range values {
		look[i] = float32(v / length)
	}
	return look
}

func (w world) other() []float32 { return w.look(2 + w.IntN(14)) }

// sample has accepted pictures of the kinds given.
func (w world) sample(kinds ...int) (s Sample) {
	for _, kind := range kinds {
		s.Accepted = append(s.Accepted, Case{w.look(kind), 1})
	}
	for range 100 {
		s.Rejected, s.Unjudged = append(s.Rejected, Case{w.other(), 0}), append(s.Unjudged, w.other())
	}
	return s
}

func ruledOut(s *Screen, draw func() []float32) (share float64) {
	const draws = 200
	for range draws {
		if s.RulesOut(draw()) {
			share += 1.0 / draws
		}
	}
	return share
}

func TestItSkipsAsMuchAsLooksAllowAndLosesLittle(t *testing.T) {
	const fits = 50
	for apart, leastSkipped := range map[float64]float64{0: 0, 2.5: 0.4, 6: 0.7} {
		w := world{rand.New(rand.NewPCG(1, 2)), apart}
		var lost, skipped float64
		for range fits {
			s := Fit(w.sample(make([]int, 12)...))
			lost += ruledOut(s, func() []float32 { return w.look(0) }) / fits
			skipped += ruledOut(s, w.other) / fits
		}
		if lost > 1.5*allowedLoss || skipped < leastSkipped {
			t.Errorf("with kinds %.1f apart, it skips %.2f of the others and %.3f of the topic", apart, skipped, lost)
		}
	}
}

func TestOnePictureOfASecondLookKeepsItsLike(t *testing.T) {
	w := world{rand.New(rand.NewPCG(1, 2)), 6}
	second := func() []float32 { return w.look(1) }
	if lost := ruledOut(Fit(w.sample(append(make([]int, 40), 1)...)), second); lost > 0.05 {
		t.Errorf("it skips %.2f of them", lost)
	}
}

func TestTooFewVerdictsRuleNothingOut(t *testing.T) {
	w := world{rand.New(rand.NewPCG(1, 2)), 6}
	fewRejected := w.sample(make([]int, 20)...)
	fewRejected.Rejected = fewRejected.Rejected[:fewestRejected-1]
	for _, sample := range []Sample{{}, w.sample(make([]int, fewestAccepted-1)...), fewRejected} {
		if skipped := ruledOut(Fit(sample), w.other); skipped > 0 {
			t.Errorf("%d accepted and %d rejected pictures rule out %.2f", len(sample.Accepted), len(sample.Rejected), skipped)
		}
	}
}
