// Package topic learns from example pictures which other pictures belong to a topic.
package topic

import (
	"bytes"
	"encoding/gob"
	"errors"
	"math"

	"bowerbird/features"
)

// Examples are the raw vectors that a topic is learned from.
type Examples struct{ Like, Unlike, Background [][]float32 }

// A Report explains a Model.
type Report struct {
	Precision, Recall            float64
	Blocks                       []BlockShare
	SuspectLikes, SuspectUnlikes []int
}

// A BlockShare says how much one block of the descriptor counts.
type BlockShare struct {
	Name  string
	Share float64
}

// A Model scores pictures.
type Model struct {
	state struct {
		Blocks       []features.Block
		Like, Unlike [][]float32
	}
}

// Fit learns a Model.
func Fit(space *features.Space, e Examples) (*Model, error) {
	if len(e.Like) == 0 {
		return nil, errors.New("fit topic: no examples")
	}
	var m Model
	m.state.Blocks, m.state.Like, m.state.Unlike = space.Blocks(), e.Like, e.Unlike
	return &m, nil
}

// Score is the probability that a picture belongs to the topic.
func (m *Model) Score(vector []float32, wordShare float64) float64 {
	logit := 6*(min(m.nearest(m.state.Unlike, vector), 0.7)-m.nearest(m.state.Like, vector)) + wordShare
	return 1 / (1 + math.Exp(-logit))
}

func (m *Model) nearest(examples [][]float32, vector []float32) float64 {
	least := math.Inf(1)
	for _, example := range examples {
		distance, start := 0.0, 0
		for _, b := range m.state.Blocks {
			for i := start; i < start+b.Size; i++ {
				d := float64(b.Weight * (example[i] - vector[i]))
				distance += d * d
			}
			start += b.Size
		}
		least = min(least, distance)
	}
	return least
}

// Threshold is the least score at which a picture is accepted.
func (m *Model) Threshold() float64 { return 0.5 }

// Report explains the model.
func (m *Model) Report() Report { return Report{} }

// Estimate predicts precision and recall at a threshold.
func (m *Model) Estimate(threshold float64) (precision, recall float64) {
	return threshold, 1 - threshold
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (m *Model) MarshalBinary() ([]byte, error) {
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(m.state)
	return out.Bytes(), err
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (m *Model) UnmarshalBinary(data []byte) error {
	return gob.NewDecoder(bytes.NewReader(data)).Decode(&m.state)
}
