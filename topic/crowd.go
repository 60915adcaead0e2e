package topic

import (
	"math"
	"slices"
)

const (
	// A crowd of fullCrowd pictures moves a vector crowdPull of the way to the
	// mean of its nearest ones. A smaller crowd pulls less, because its nearest
	// pictures are less alike.
	fullCrowd       = 1000
	crowdPull       = 0.35
	crowdNeighbours = 8
)

// A crowd is the projected background. Moving a vector towards its neighbours
// there keeps what it shares with pictures of its kind and averages out its
// accidents. No labels are involved, so held-out scores stay honest.
type crowd []point

// fitCrowd also settles every distinct picture.
func fitCrowd(s *sample) crowd {
	background := labelled(s.distinct, unlabelled)
	background = background[:min(len(background), fullCrowd)]
	c := crowd(collect(background, func(p *picture) point { return p.projected }))
	for _, p := range s.distinct {
		p.projected = c.settle(p.projected)
	}
	return c
}

// settle returns a unit vector between p and its neighbours.
func (c crowd) settle(p point) point {
	neighbours := c.neighbours(p)
	if len(neighbours) == 0 {
		return p
	}
	pull := crowdPull * float32(len(c)) / fullCrowd
	settled := centroid(neighbours)
	for i, v := range p.Values {
		settled[i] = pull*settled[i] + (1-pull)*v
	}
	length := float32(math.Sqrt(float64(dot(settled, settled))))
	for i := range settled {
		settled[i] /= length
	}
	return newPoint(settled)
}

// neighbours leaves out copies of p, so that a picture settles in the same
// place whether or not it is in the crowd.
func (c crowd) neighbours(p point) [][]float32 {
	nearest, distances := make([][]float32, 0, crowdNeighbours+1), make([]float64, 0, crowdNeighbours+1)
	limit := math.Inf(1)
	for _, q := range c {
		distance := p.squaredDistance(q)
		if distance >= limit || distance < copyDistance {
			continue
		}
		i, _ := slices.BinarySearch(distances, distance)
		nearest, distances = slices.Insert(nearest, i, q.Values), slices.Insert(distances, i, distance)
		if len(nearest) > crowdNeighbours {
			nearest, distances = nearest[:crowdNeighbours], distances[:crowdNeighbours]
			limit = distances[crowdNeighbours-1]
		}
	}
	return nearest
}
