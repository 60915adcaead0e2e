// Package lsi learns what words look like, by latent semantic indexing over
// words and visual features together.
//
// Each picture is a row of its word weights followed by its visual vector. A
// truncated SVD keeps the strongest joint patterns, and a word's look is the
// visual part of what those patterns reconstruct from the word alone.
package lsi

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// rank is how many patterns are kept. On labelled photos 24 did as well;
	// the rest is room for collections with more subjects.
	rank = 48

	// maxWords bounds the model's size and the time to fit it.
	maxWords = 2000

	// A word is learnt only if its pictures resemble each other. Their mean must
	// lie leastSignificance times further from the collection's (in squared
	// distance) than that of as many random pictures, and leastEffect of a
	// typical picture's distance.
	leastPictures     = 3
	leastSignificance = 2.2
	leastEffect       = 0.3
)

// A Use is a word's weight in the text of one picture of the sample.
type Use struct {
	Picture int
	Weight  float64
}

// Fit returns the look of each word that has one, as a unit vector among the
// pictures'. The same input always gives the same result.
func Fit(ctx context.Context, pictures [][]float32, uses map[string][]Use) (map[string][]float32, error) {
	s := newSample(pictures)
	words := s.visualWords(uses)
	if len(words) == 0 {
		return nil, nil
	}
	width := len(s.mean)
	patterns, err := truncatedSVD(ctx, s.matrix(words), width+len(words), rank)
	if err != nil {
		return nil, err
	}
	looks := make(map[string][]float32, len(words))
	for i, w := range words {
		direction := make([]float64, width)
		for _, p := range patterns {
			floats.AddScaled(direction, p.value*p.vector[width+i], p.vector[:width])
		}
		if length := floats.Norm(direction, 2); length > 0 {
			looks[w.text] = s.look(direction, w.effect/length)
		}
	}
	return looks, nil
}

// A sample holds pictures' vectors, centred and scaled to a mean squared length of 1.
type sample struct {
	rows   [][]float64
	mean   []float64
	spread float64
}

func newSample(pictures [][]float32) (s sample) {
	if len(pictures) == 0 {
		return s
	}
	s.mean = make([]float64, len(pictures[0]))
	for _, picture := range pictures {
		row := make([]float64, len(picture))
		for i, v := range picture {
			row[i] = float64(v)
		}
		floats.AddScaled(s.mean, 1/float64(len(pictures)), row)
		s.rows = append(s.rows, row)
	}
	var scatter float64
	for _, row := range s.rows {
		floats.Sub(row, s.mean)
		scatter += floats.Dot(row, row)
	}
	s.spread = max(math.Sqrt(scatter/float64(len(s.rows))), 1e-6)
	for _, row := range s.rows {
		floats.Scale(1/s.spread, row)
	}
	return s
}

// look returns the picture-like vector that lies in a direction from the mean.
func (s sample) look(direction []float64, scale float64) []float32 {
	point := floats.AddScaledTo(direction, s.mean, scale*s.spread, direction)
	look, length := make([]float32, len(point)), floats.Norm(point, 2)
	for i, v := range point {
		look[i] = float32(v / length)
	}
	return look
}

type word struct {
	text   string
	uses   []Use
	effect float64 // the distance of its pictures' mean from the sample's
}

// visualWords returns the commonest words whose pictures look alike.
func (s sample) visualWords(uses map[string][]Use) []word {
	var words []word
	sum := make([]float64, len(s.mean))
	for text, uses := range uses {
		n, all := float64(len(uses)), float64(len(s.rows))
		if n < leastPictures || n >= all {
			continue
		}
		clear(sum)
		for _, use := range uses {
			floats.Add(sum, s.rows[use.Picture])
		}
		effect, byChance := floats.Norm(sum, 2)/n, (all-n)/(all-1)/n
		if effect >= leastEffect && effect*effect >= leastSignificance*byChance {
			words = append(words, word{text, uses, effect})
		}
	}
	slices.SortFunc(words, func(a, b word) int { return cmp.Or(len(b.uses)-len(a.uses), cmp.Compare(a.text, b.text)) })
	return words[:min(len(words), maxWords)]
}

// matrix gives words and looks equal say: both parts of a row have a length of about 1.
func (s sample) matrix(words []word) []sparseRow {
	rows := make([]sparseRow, len(s.rows))
	for i, w := range words {
		rarity := math.Log(1 + float64(len(s.rows))/float64(len(w.uses)))
		for _, use := range w.uses {
			rows[use.Picture].add(len(s.mean)+i, use.Weight*rarity)
		}
	}
	for i, look := range s.rows {
		floats.Scale(1/max(floats.Norm(rows[i].values, 2), 1e-9), rows[i].values)
		for column, v := range look {
			rows[i].add(column, v)
		}
	}
	return rows
}
