package steer

import (
	"math"

	"bowerbird/store"
)

// Confidence rescales a topic's score so that its threshold lies at one half.
func Confidence(score, threshold float64) float64 {
	pro, contra := score*(1-threshold), (1-score)*threshold
	if pro+contra == 0 {
		return 0.5
	}
	return pro / (pro + contra)
}

// A Yield sums up the pictures of a page.
type Yield struct {
	Relevance float64 // from 0 to 1: how much the page is about the topic
	Reward    float64 // from 0 to 1: what fetching it gained
	Relevant  bool    // it shows an accepted picture
	Fresh     bool    // it shows a picture, accepted or not, that no earlier page did
}

// previewWorth is the worth of a new picture inside a link, beside one that
// stands alone: it is most often the thumbnail of one that is still to be fetched.
const previewWorth = 0.35

// Assess returns the yield of a page that shows these pictures.
func Assess(pictures []store.Sighting, threshold float64) Yield {
	var y Yield
	var gain, best, sum float64
	for _, p := range pictures {
		confidence := Confidence(p.Score, threshold)
		best, sum = max(best, confidence), sum+confidence
		y.Relevant, y.Fresh = y.Relevant || p.Accepted, y.Fresh || p.Fresh
		switch {
		case !p.Fresh || !p.Accepted:
		case p.Preview:
			gain += previewWorth
		default:
			gain++
		}
	}
	if len(pictures) > 0 {
		y.Relevance = (best + sum/float64(len(pictures))) / 2
	}
	y.Reward = 1 - math.Exp(-2*gain)
	return y
}
