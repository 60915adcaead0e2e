package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"bowerbird/internal/collection"
	"bowerbird/internal/estimate"
	"bowerbird/store"
)

// Charts are inline SVG in a box of 100 by 100 units, which CSS stretches. Their
// text is HTML around that box, so it keeps its size on a phone.

// polyline joins points whose coordinates run from 0 to 1, with y upwards.
func polyline(points [][2]float64) string {
	var line strings.Builder
	for _, p := range points {
		fmt.Fprintf(&line, "%.1f,%.1f ", 100*p[0], 100-100*p[1])
	}
	return line.String()
}

// A curve shows accepted pictures against pages.
type curve struct {
	Points string
	Last   store.Milestone
	Top    int // of the vertical axis
}

// Middle is the value half-way up the vertical axis.
func (c curve) Middle() int { return c.Top / 2 }

func newCurve(harvest []store.Milestone) curve {
	if len(harvest) == 0 {
		return curve{}
	}
	c := curve{Last: harvest[len(harvest)-1]}
	c.Top = roundUp(c.Last.Accepted)
	points := [][2]float64{{0, 0}}
	for _, m := range harvest {
		points = append(points, [2]float64{float64(m.Pages) / float64(c.Last.Pages), float64(m.Accepted) / float64(c.Top)})
	}
	c.Points = polyline(points)
	return c
}

// roundUp returns a round number of at least n, whose half is whole.
func roundUp(n int) int {
	for unit := 1; ; unit *= 10 {
		for _, step := range []int{10, 20, 30, 40, 60, 80} {
			if step*unit >= n {
				return step * unit
			}
		}
	}
}

// A trend shows how one estimate has moved as labels came in.
type trend struct {
	Name    string
	Meaning string // of the range, which takes the place of its %s
	Now     float64
	Range   *estimate.Range // nil while there are too few labels to tell
	Gain    int             // in percentage points
	Points  string
}

func newTrend(name, meaning string, history []collection.Expectation, of func(collection.Expectation) (float64, *estimate.Range)) trend {
	t := trend{Name: name, Meaning: meaning}
	var known []float64
	for _, e := range history {
		if t.Now, t.Range = of(e); t.Range != nil {
			known = append(known, t.Now)
		}
	}
	if t.Range == nil || len(known) == 1 {
		return t
	}
	t.Gain = int(math.Round(100*t.Now) - math.Round(100*known[0]))
	floor := min(0.9, slices.Min(known))
	points := make([][2]float64, len(known))
	for i, figure := range known {
		points[i] = [2]float64{float64(i) / float64(len(known)-1), (figure - floor) / (1 - floor)}
	}
	t.Points = polyline(points)
	return t
}

// A bar stands for the pictures in one band of scores.
type bar struct {
	X, Y, Height int
	Accepted     bool
}

// histogram has a logarithmic scale, since most pictures score near 0.
func histogram(bands []store.ScoreBand, threshold int) (bars []bar) {
	var pictures [100]int
	most := 0
	for _, band := range bands {
		x := min(max(band.Hundredths, 0), 99)
		pictures[x] += band.Pictures
		most = max(most, pictures[x])
	}
	for x, n := range pictures {
		if n > 0 {
			height := int(math.Ceil(100 * math.Log1p(float64(n)) / math.Log1p(float64(most))))
			bars = append(bars, bar{x, 100 - height, height, x >= threshold})
		}
	}
	return bars
}
