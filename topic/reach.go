package topic

import (
	"math"
	"slices"

	"bowerbird/features"
)

const (
	// reachNeighbours is how many of the nearest examples set a picture's remoteness.
	reachNeighbours = 3

	// Until the examples show otherwise, pictures of one topic lie at this
	// squared distance, against 2 for unrelated ones. Its logarithm varies by
	// usualSpread. The counts say how many examples each assumption is worth.
	usualDistance, usualDistanceCount = 0.9, 1.5
	usualSpread, usualSpreadCount     = 0.3, 4
	maxSpread                         = 1.25 * usualSpread

	// The odds are even at reachLimit standard deviations beyond the examples'
	// own remoteness, and the log-odds fall by reachSlope with each one more.
	reachLimit = 1.1
	reachSlope = 2.5
)

// A reach says whether a picture is as close to the examples as they are to
// each other. It needs no negatives. It measures between raw vectors, because
// projection forgets how far a picture is from everything seen so far.
type reach struct {
	Scales       []float32 // the space's block weights, for each raw value
	Likes        []point
	Mean, Spread float64 // of the examples' held-out remoteness
}

// fitReach also gives every distinct picture its held-out log-odds.
func fitReach(s *sample, blocks []features.Block) reach {
	var r reach
	for _, b := range blocks {
		r.Scales = append(r.Scales, slices.Repeat([]float32{b.Weight}, b.Size)...)
	}
	likes := labelled(s.anchors, liked)
	r.Likes = collect(likes, func(p *picture) point { return product(p.raw, r.Scales) })

	remoteness := collect(s.distinct, func(p *picture) float64 {
		return r.remoteness(p.raw, slices.Index(likes, p))
	})
	var own moments
	for i, p := range s.distinct {
		if p.label == liked && len(likes) > 1 {
			own.add(remoteness[i], 1)
		}
	}
	r.Mean = own.mean(math.Log(usualDistance), usualDistanceCount)
	// A few odd examples must not stretch the reach over everything.
	r.Spread = min(math.Sqrt(own.variance(r.Mean, usualSpread*usualSpread, usualSpreadCount)), maxSpread)
	for i, p := range s.distinct {
		p.reachLogOdds = r.logOddsAt(remoteness[i])
	}
	return r
}

func (r reach) logOdds(raw []float32) float64 { return r.logOddsAt(r.remoteness(raw, -1)) }

func (r reach) logOddsAt(remoteness float64) float64 {
	return reachSlope * (reachLimit - (remoteness-r.Mean)/r.Spread)
}

// remoteness is the logarithm of the mean squared distance to the nearest
// examples, leaving out the one at index skip unless it is the only one.
func (r reach) remoteness(raw []float32, skip int) float64 {
	p := product(raw, r.Scales)
	distances := make([]float64, 0, len(r.Likes))
	for i, like := range r.Likes {
		if i != skip || len(r.Likes) == 1 {
			distances = append(distances, p.squaredDistance(like))
		}
	}
	slices.Sort(distances)
	// As many neighbours as a held-out example can have, so that the two compare.
	nearest := distances[:min(reachNeighbours, max(len(r.Likes)-1, 1))]
	var sum float64
	for _, distance := range nearest {
		sum += distance
	}
	return math.Log(sum/float64(len(nearest)) + copyDistance)
}
