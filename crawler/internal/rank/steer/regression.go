package steer

import (
	"math"
	"math/rand/v2"
)

// A feature's value is scaled so that its weight has a standard normal prior.
type feature struct {
	index uint32
	value float32
}

// A lesson is one example, whose label may be revised.
type lesson struct {
	features []feature
	offset   float64 // the log-odds expected before anything is learned
	label    float64 // from 0 to 1
	weight   float64
}

// A regression is an online logistic regression that knows how sure it is of each
// weight. It rehearses its latest lessons and forgets the older ones.
type regression struct {
	weights []weight
	lessons []*lesson // oldest first
	random  *rand.Rand
}

type weight struct {
	mean     float32
	evidence float32 // the sum of squared values over the lessons
	lessons  int32
}

const (
	weightCount = 1 << 17
	maxLessons  = 3 * Memory // a visit teaches up to three
	rehearsals  = 24         // old lessons for each new one
	stepSize    = 0.4
	curvature   = 0.125 // p(1-p) at a typical prediction
)

func newRegression() *regression {
	return &regression{weights: make([]weight, weightCount), random: rand.New(rand.NewPCG(1, 1))}
}

// variance is the diagonal Laplace approximation, at a typical curvature.
func (w weight) variance() float32 { return 1 / (1 + curvature*w.evidence) }

// predict returns log-odds and their standard deviation.
func (l *regression) predict(features []feature, offset float64) (logit, doubt float64) {
	var sum, variance float32
	for _, x := range features {
		w := l.weights[x.index]
		sum += w.mean * x.value
		variance += w.variance() * x.value * x.value
	}
	return offset + float64(sum), math.Sqrt(float64(variance))
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// learn takes in a new lesson, and rehearses some old ones.
func (l *regression) learn(e *lesson) {
	if len(l.lessons) == maxLessons {
		l.count(l.lessons[0], -1)
		l.lessons = l.lessons[1:]
	}
	l.lessons = append(l.lessons, e)
	l.count(e, 1)
	l.train(e)
	for range min(rehearsals, len(l.lessons)) {
		age := l.random.Float64() // squared, it favours the visits most like the links now queued
		l.train(l.lessons[len(l.lessons)-1-int(age*age*float64(len(l.lessons)))])
	}
}

func (l *regression) count(e *lesson, sign int32) {
	for _, x := range e.features {
		w := &l.weights[x.index]
		w.evidence += float32(sign) * float32(e.weight) * x.value * x.value
		w.lessons += sign
		if w.lessons == 0 {
			*w = weight{}
		}
	}
}

// train takes a damped Newton step. A weight's pull towards its prior is shared
// among the lessons that have its feature.
func (l *regression) train(e *lesson) {
	logit, doubt := l.predict(e.features, e.offset)
	miss := float32(e.weight * (e.label - sigmoid(logit)))
	rate := stepSize / float32(1+doubt*doubt/4)
	for _, x := range e.features {
		if w := &l.weights[x.index]; w.lessons > 0 {
			w.mean += rate * w.variance() * (miss*x.value - w.mean/float32(w.lessons))
		}
	}
}
