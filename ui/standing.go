package ui

import (
	"math"
	"slices"

	"bowerbird/internal/curate"
	"bowerbird/store"
)

// A standing says how well a topic is understood.
type standing struct {
	curate.Summary
	Expected expectation `json:"expected"`
	Learning bool        `json:"learning"` // the newest labels are not in these figures yet

	history []expectation // since the console started, as labels came in
	bands   []store.ScoreBand
}

// An expectation is what the scores, being probabilities, say of a threshold on
// the stored pictures. The Summary's leave-one-out figures are of the labelled
// ones instead, and fall as a curator labels the hardest.
type expectation struct {
	Pictures  int     `json:"pictures"` // at or above the threshold
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`

	labels int
}

func (s standing) expectAt(threshold float64) expectation {
	e := expectation{labels: s.Likes + s.Unlikes}
	var right, wanted float64
	for _, band := range s.bands {
		onTopic := float64(band.Pictures) * doubted(band.Sum/float64(band.Pictures), e.labels)
		if wanted += onTopic; float64(band.Hundredths) >= math.Round(100*threshold) {
			e.Pictures, right = e.Pictures+band.Pictures, right+onTopic
		}
	}
	if right > 0 {
		e.Precision, e.Recall = right/float64(e.Pictures), right/wanted
	}
	return e
}

// doubted discounts a score. A model with few labels is too sure of itself, above
// all of look-alikes that nobody has yet turned down. Labels, at 0 and 1, stand.
func doubted(score float64, labels int) float64 {
	const firstDoubt, halvedAt = 2.0, 50 // fitted to BenchmarkLabelling's trials
	doubt := firstDoubt * halvedAt / float64(halvedAt+labels)
	logOdds := math.Log(score/(1-score))/(1+doubt) - doubt
	return 1 / (1 + math.Exp(-logOdds))
}

// after continues the history of the standing before. Undone labels take their steps with them.
func (s standing) after(before standing) standing {
	const longest = 500
	kept := slices.DeleteFunc(slices.Clone(before.history), func(e expectation) bool { return e.labels >= s.Expected.labels })
	s.history = kept[max(len(kept)-longest, 0):]
	s.history = append(s.history, s.Expected)
	return s
}
