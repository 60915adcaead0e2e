// Package screen learns from a costly model's scores which pictures look so unlike a
// topic that the model need not see them. It does no I/O.
//
// Kernel ridge regression predicts the model's log-odds from a picture's look. The
// near misses teach it as well, so a few accepted pictures are enough to begin. The
// cut comes from where the accepted ones rank when each is left out of the fit.
package screen

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// These come from replayed crawls for four topics of Corel photos and six of everyday scenes,
// and from the made-up worlds of the tests.
const (
	allowedLoss = 0.02 // of the topic's pictures
	mostSkipped = 0.85 // of the others: a topic that has one look so far may have more
	caution     = 16   // with so few accepted pictures, the lowest rank seen is squared

	fewestAccepted, fewestRejected = 5, 40
	mostRejected                   = 400 // keeps a fit about as cheap as one run of a model

	// Beyond these log-odds, a score says no more about how near a picture is.
	leastLogOdds, mostLogOdds = -15, 8
	kernelDecay, noise        = 0.7, 1
)

// A Case is a picture that the model has scored.
type Case struct {
	Look  []float32 // of unit length
	Score float64
}

// A Sample is drawn evenly from a topic's accepted pictures, and evenly from the others.
type Sample struct {
	Accepted []Case
	Vouched  int // how many of those would have been judged whatever their look, for their words or their page

	Rejected []Case
	Unjudged [][]float32 // the looks of the others that have no score
}

// A Screen never changes. A nil Screen rules nothing out.
type Screen struct {
	looks        [][]float32
	coefficients []float64
	cut          float64
}

// Fit returns nil if the sample is too small to tell.
func Fit(sample Sample) *Screen {
	accepted := len(sample.Accepted)
	if accepted < fewestAccepted || len(sample.Rejected) < fewestRejected {
		return nil
	}
	s, heldOut := regress(slices.Concat(sample.Accepted, sample.Rejected[:min(len(sample.Rejected), mostRejected)]))
	if s == nil {
		return nil
	}
	others := slices.Clone(heldOut[accepted:])
	for _, c := range sample.Rejected[len(others):] {
		others = append(others, s.predict(c.Look))
	}
	for _, look := range sample.Unjudged {
		others = append(others, s.predict(look))
	}
	slices.Sort(others)
	ranks := make([]float64, accepted)
	for i := range ranks {
		below, _ := slices.BinarySearch(others, heldOut[i])
		ranks[i] = float64(below+1) / float64(len(others)+1)
	}
	// Only the pictures that nothing vouches for can be lost.
	atRisk := float64(accepted-sample.Vouched+1) / float64(accepted+1)
	s.cut = others[int(skippable(ranks, allowedLoss/atRisk)*float64(len(others)))]
	return s
}

// RulesOut reports whether a look is too unlike the topic's.
func (s *Screen) RulesOut(look []float32) bool { return s != nil && s.predict(look) < s.cut }

// skippable returns the rank, from 0 to 1, below which lies no more than a share of the pictures that have such ranks.
func skippable(ranks []float64, loss float64) float64 {
	slices.Sort(ranks)
	n := float64(len(ranks))
	// The ranks seen lean high, since the low ones were skipped. So only half the loss is spent.
	lowest := ranks[int(min(loss, 1)/2*n)]
	// A power leaves a rank near 1 there, and pulls the lower ones far down.
	return min(math.Pow(lowest, 1+caution/n), mostSkipped)
}

// regress also returns what it would predict for each case without that one. It returns nil for looks that are not finite.
func regress(cases []Case) (_ *Screen, heldOut []float64) {
	n := len(cases)
	s, targets, kernels := new(Screen), make([]float64, n), mat.NewSymDense(n, nil)
	for i, c := range cases {
		s.looks = append(s.looks, c.Look)
		targets[i] = min(max(math.Log(c.Score/(1-c.Score)), leastLogOdds), mostLogOdds)
		for j, other := range s.looks {
			kernels.SetSym(i, j, kernel(c.Look, other))
		}
		kernels.SetSym(i, i, kernels.At(i, i)+noise)
	}
	mean := stat.Mean(targets, nil)
	for i := range targets {
		targets[i] -= mean
	}
	var cholesky mat.Cholesky
	var inverse mat.SymDense
	if !cholesky.Factorize(kernels) || cholesky.InverseTo(&inverse) != nil {
		return nil, nil
	}
	s.coefficients = make([]float64, n)
	mat.NewVecDense(n, s.coefficients).MulVec(&inverse, mat.NewVecDense(n, targets))
	for i, target := range targets {
		heldOut = append(heldOut, target-s.coefficients[i]/inverse.At(i, i))
	}
	return s, heldOut
}

func (s *Screen) predict(look []float32) (sum float64) {
	for i, other := range s.looks {
		sum += s.coefficients[i] * kernel(look, other)
	}
	return sum
}

// kernel is a Gaussian of the distance between unit vectors, plus a constant for the intercept.
func kernel(a, b []float32) float64 {
	cosine := float64(blas32.Implementation().Sdot(len(a), a, 1, b, 1))
	return 1 + math.Exp(-kernelDecay*2*(1-cosine))
}
