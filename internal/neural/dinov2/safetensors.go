package dinov2

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

const floatBytes = 4

// weights is a safetensors file: a length, a JSON index of that length, and data.
type weights struct {
	index map[string]struct {
		Type    string `json:"dtype"`
		Shape   []int  `json:"shape"`
		Offsets [2]int `json:"data_offsets"`
	}
	data []byte
}

func parseWeights(file []byte) (w weights, err error) {
	const prefix = 8
	if len(file) < prefix || binary.LittleEndian.Uint64(file) > uint64(len(file)-prefix) {
		return w, errors.New("not a safetensors file")
	}
	end := prefix + binary.LittleEndian.Uint64(file)
	if err := json.Unmarshal(file[prefix:end], &w.index); err != nil {
		return w, fmt.Errorf("not a safetensors file: %w", err)
	}
	w.data = file[end:]
	return w, nil
}

// tensor returns the bytes of a float32 tensor, which must have the given shape.
func (w weights) tensor(name string, shape ...int) ([]byte, error) {
	entry, size := w.index[name], floatBytes
	if entry.Type != "F32" || !slices.Equal(entry.Shape, shape) {
		return nil, fmt.Errorf("no float32 tensor %s of shape %v", name, shape)
	}
	for _, side := range shape {
		size *= side
	}
	start, end := entry.Offsets[0], entry.Offsets[1]
	if start < 0 || end < start || end > len(w.data) || end-start != size {
		return nil, fmt.Errorf("the tensor %s is cut off", name)
	}
	return w.data[start:end], nil
}

// transpose swaps the axes of a float32 matrix with that many columns.
func transpose(matrix []byte, columns int) []byte {
	result := make([]byte, len(matrix))
	rows := len(matrix) / floatBytes / columns
	for i := range rows * columns {
		row, column := i/columns, i%columns
		copy(result[floatBytes*(column*rows+row):], matrix[floatBytes*i:floatBytes*(i+1)])
	}
	return result
}
