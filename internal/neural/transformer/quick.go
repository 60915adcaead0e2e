package transformer

import (
	"encoding/binary"
	"math"

	"bowerbird/internal/neural/onnx"
	"bowerbird/internal/neural/safetensors"
)

// leastPeak is just beyond the most negative value of a GELU, so that no token's values exceed its peak.
const leastPeak = 0.2

// applyQuick multiplies in 8 bits. The runtime gives all of x one scale, so a
// result depends a little on what else is in its batch.
func (n *Network) applyQuick(layer Dense, x onnx.Value) onnx.Value {
	levels, scales := quantize(n.stored(layer.in, layer.out), layer.out)
	matrix, scale := n.Int8s(levels, layer.in, layer.out), n.Floats(scales, layer.out)
	bias := n.Floats(n.stored(layer.out), layer.out)
	if !layer.afterGELU {
		return n.RuntimeOp("DynamicQuantizeMatMul", x, matrix, scale, "", bias)
	}
	// A few tokens leave a GELU far larger than the rest, which one scale would round
	// to nothing: SigLIP's cosine with the exact form is then 0.77 in place of 0.99.
	peaks := n.Op("Max", n.Op("ReduceMax", x, n.Ints(-1)), n.Floats(encode(leastPeak)))
	product := n.RuntimeOp("DynamicQuantizeMatMul", n.Op("Div", x, peaks), matrix, scale)
	return n.Op("Add", n.Op("Mul", product, peaks), bias)
}

// stored returns the exact form's next constant.
func (n *Network) stored(shape ...int) (data []byte) {
	if n.err == nil {
		data, n.err = n.Exact.Next(shape...)
	}
	return data
}

// quantize rounds a float32 matrix to int8 levels, with a float32 scale for each column.
func quantize(matrix []byte, columns int) (levels, scales []byte) {
	const size = safetensors.FloatBytes
	at := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(matrix[size*i:])) }
	levels = make([]byte, len(matrix)/size)
	steps := make([]float32, columns)
	for row := 0; row < len(levels); row += columns {
		for column := range steps {
			if step := float32(math.Abs(float64(at(row+column)))) / math.MaxInt8; step > steps[column] {
				steps[column] = step
			}
		}
	}
	for row := 0; row < len(levels); row += columns {
		for column, step := range steps {
			if step > 0 {
				levels[row+column] = byte(int8(math.RoundToEven(float64(at(row+column) / step))))
			}
		}
	}
	return levels, encode(steps...)
}

func encode(values ...float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only for other types
	return data
}
