package steer

import (
	"math"
	"math/rand/v2"

	"bowerbird/internal/text"
)

// Memory is how many of the latest visits the focused strategy learns from.
const Memory = 2000

var (
	learningRate   = tunable("LR", 0.15)
	shrinkage      = tunable("L2", 0.3) // the pull of each weight towards its prior
	passBack       = tunable("PB", 0.3) // the share of a page's reward that the page before it earns
	hostBonus      = tunable("HB", 1.5) // log-odds for a host never visited
	siblingBonus   = tunable("SB", 0.7) // and for a list of links never tried
	rehearsals     = 48
	passBackLevels = 3
)

// focused predicts a link's reward by logistic regression, learned while
// crawling. It rehearses past visits, because their rewards grow when the pages
// that they led to turn out well.
type focused struct {
	topicTerms []string
	weights    []float32 // as departures from the priors
	seen       []uint16  // how many remembered visits had each feature

	lessons []*lesson // oldest first
	byPage  map[int64]*lesson
	random  *rand.Rand
}

type lesson struct {
	id, viaID int64
	features  *features
	reward    float64
}

func newFocused(words string) *focused {
	return &focused{
		topicTerms: text.Terms(words),
		weights:    make([]float32, weightCount),
		seen:       make([]uint16, weightCount),
		byPage:     map[int64]*lesson{},
		random:     rand.New(rand.NewPCG(1, 1)),
	}
}

func (s *focused) read(c *Clues) *features {
	if c.features == nil {
		c.features = describe(c, s.topicTerms)
	}
	return c.features
}

func (s *focused) logit(f *features) float64 {
	var sum float32
	for _, x := range f.list {
		weight := s.weights[x.index]
		if x.index < measurements {
			weight += priors[x.index]
		}
		sum += weight * x.value
	}
	return float64(sum)
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

func (s *focused) Priority(c *Clues) float64 {
	f := s.read(c)
	novelty := func(group uint32) float64 { return 1 / math.Sqrt(1+float64(s.seen[group])) }
	promise := sigmoid(s.logit(f) + hostBonus*novelty(f.host) + siblingBonus*novelty(f.siblings))
	return min(max(promise, 1e-6), 0.999)
}

func (s *focused) Learn(v Visit) {
	l := &lesson{id: v.ID, viaID: v.ViaID, features: s.read(v.Clues), reward: v.Yield.Reward}
	s.remember(l)
	s.train(l)
	share := l.reward
	for range passBackLevels {
		if l = s.byPage[l.viaID]; l == nil || share == 0 {
			break
		}
		share *= passBack
		l.reward += (1 - l.reward) * share
		s.train(l)
	}
	for range min(rehearsals, len(s.lessons)) {
		// The square favours recent visits, which are most like the links now queued.
		age := s.random.Float64()
		s.train(s.lessons[len(s.lessons)-1-int(age*age*float64(len(s.lessons)))])
	}
}

func (s *focused) remember(l *lesson) {
	if len(s.lessons) == Memory {
		oldest := s.lessons[0]
		s.lessons = s.lessons[1:]
		delete(s.byPage, oldest.id)
		for _, x := range oldest.features.list {
			if s.seen[x.index]--; s.seen[x.index] == 0 {
				s.weights[x.index] = 0
			}
		}
	}
	s.lessons = append(s.lessons, l)
	s.byPage[l.id] = l
	for _, x := range l.features.list {
		s.seen[x.index]++
	}
}

// train takes one gradient step. A weight's pull towards its prior is shared
// among the visits that have its feature, and its steps shrink as they grow.
func (s *focused) train(l *lesson) {
	miss := float32(l.reward - sigmoid(s.logit(l.features)))
	for _, x := range l.features.list {
		visits := float32(s.seen[x.index])
		rate := float32(learningRate) / (1 + visits/32)
		s.weights[x.index] += rate * (miss*x.value - float32(shrinkage)*s.weights[x.index]/visits)
	}
}
