package features

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
)

// spaceFormat is the first byte of an encoded Space. It changes with the layout
// of encodedSpace and with the meaning that Project gives to it.
const spaceFormat = 1

type encodedSpace struct {
	Blocks []Block
	Mean   []float32
	Axes   [][]float32
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (s *Space) MarshalBinary() ([]byte, error) {
	out := bytes.NewBuffer([]byte{spaceFormat})
	if err := gob.NewEncoder(out).Encode(encodedSpace{Blocks: s.blocks, Mean: s.mean, Axes: s.axes}); err != nil {
		return nil, fmt.Errorf("encode space: %w", err)
	}
	return out.Bytes(), nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. It refuses data in
// another version's format; the caller should then fit the Space again.
func (s *Space) UnmarshalBinary(data []byte) error {
	if len(data) == 0 || data[0] != spaceFormat {
		return errors.New("decode space: unknown format")
	}
	var e encodedSpace
	if err := gob.NewDecoder(bytes.NewReader(data[1:])).Decode(&e); err != nil {
		return fmt.Errorf("decode space: %w", err)
	}
	if err := checkSample(e.Blocks, slices.Concat(e.Axes, [][]float32{e.Mean})); err != nil {
		return fmt.Errorf("decode space: %w", err)
	}
	*s = Space{blocks: e.Blocks, mean: e.Mean, axes: e.Axes}
	return nil
}
