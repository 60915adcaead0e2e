package transformer

import (
	"bowerbird/internal/neural/onnx"
	"bowerbird/internal/neural/safetensors"
)

// A Dense is a fully connected layer.
type Dense struct {
	in, out      int
	matrix, bias []byte // float32; the matrix has a row for each output
	afterGELU    bool
}

func (n *Network) dense(name string, in, out int) Dense {
	return Dense{in: in, out: out, matrix: n.tensor(name+".weight", out, in), bias: n.tensor(name+".bias", out)}
}

// Projections returns the layers for queries, keys and values that PyTorch's
// MultiheadAttention keeps in one tensor.
func (n *Network) Projections(name string) (layers [3]Dense) {
	rows := len(layers) * n.Width
	matrices, biases := n.tensor(name+".in_proj_weight", rows, n.Width), n.tensor(name+".in_proj_bias", rows)
	for i := range layers {
		part := func(all []byte) []byte { return all[i*len(all)/len(layers) : (i+1)*len(all)/len(layers)] }
		layers[i] = Dense{in: n.Width, out: n.Width, matrix: part(matrices), bias: part(biases)}
	}
	return layers
}

// Linear applies the layer of that name, which keeps the tokens' width.
func (n *Network) Linear(name string, x onnx.Value) onnx.Value {
	return n.Apply(n.dense(name, n.Width, n.Width), x)
}

// Apply applies a layer. Every product with a matrix of weights is made here.
func (n *Network) Apply(layer Dense, x onnx.Value) onnx.Value {
	if n.Exact != nil {
		return n.applyQuick(layer, x)
	}
	matrix := n.Floats(transpose(layer.matrix, layer.in), layer.in, layer.out)
	return n.Op("Add", n.Op("MatMul", x, matrix), n.Floats(layer.bias, layer.out))
}

// transpose swaps the axes of a float32 matrix with that many columns.
func transpose(matrix []byte, columns int) []byte {
	const size = safetensors.FloatBytes
	result := make([]byte, 0, len(matrix))
	for column := range columns {
		for i := size * column; i < len(matrix); i += size * columns {
			result = append(result, matrix[i:i+size]...)
		}
	}
	return result
}
