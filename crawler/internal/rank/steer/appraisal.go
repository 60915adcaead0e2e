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

// An Appraisal sums up the pictures of a page.
type Appraisal struct {
	Relevance float64 // from 0 to 1: how much the page is about the topic
	Relevant  bool    // it shows an accepted picture
	Fresh     bool    // it shows a picture, accepted or not, that no earlier page did

	Supply  float64 // from 0 to 1: how much it had of new pictures
	Subject float64 // from 0 to 1: whether those were on topic
	Weight  float64 // of Subject as evidence
	Text    string  // what it says about them
}

// A picture inside a link is most often the thumbnail of one that is still to be
// fetched. Beside a picture that stands alone, it counts this much as supply and
// as evidence of the page's subject.
const (
	previewSupply   = 0.2
	previewEvidence = 0.15
)

// maxText bounds, in bytes, what a page with many pictures says about them.
const maxText = 300

// Appraise sums up a page that shows these pictures.
func Appraise(pictures []store.Sighting, threshold float64) Appraisal {
	var a Appraisal
	var all, own, previews tally
	var supply float64
	for _, p := range pictures {
		confidence := Confidence(p.Score, threshold)
		all.add(confidence)
		a.Relevant, a.Fresh = a.Relevant || p.Accepted, a.Fresh || p.Fresh
		switch {
		case p.Preview:
			previews.add(confidence)
			if p.Fresh {
				supply += previewSupply
			}
		case p.Fresh:
			own.add(confidence)
			supply++
			if len(a.Text) < maxText {
				a.Text += " " + p.Text
			}
		}
	}
	a.Supply = 1 - math.Exp(-2*supply)
	if own.n > 0 { // its own pictures say more than any that it points to
		a.Relevance, a.Subject, a.Weight = own.best, own.best, 1
	} else {
		a.Relevance, a.Subject, a.Weight = (all.best+all.mean())/2, previews.mean(), min(1, previewEvidence*previews.n)
	}
	return a
}

type tally struct{ n, sum, best float64 }

func (t *tally) add(x float64) { t.n, t.sum, t.best = t.n+1, t.sum+x, max(t.best, x) }

func (t tally) mean() float64 { return t.sum / max(t.n, 1) }
