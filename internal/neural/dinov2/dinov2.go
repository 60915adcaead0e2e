// Package dinov2 makes an ONNX model of the DINOv2-small weights that Meta
// publishes, so that users need neither PyTorch nor someone else's conversion.
//
// The graph follows Dinov2Model in the transformers library. Weights are moved
// but never computed with, so every machine writes the same bytes, and thus
// stamps its vectors with the same hash. Any change to the graph changes that
// hash, and makes whoever gets the model again re-embed their pictures.
package dinov2

import (
	"cmp"
	"fmt"

	"bowerbird/internal/neural/onnx"
)

// The architecture, from the model's config.json.
const (
	layers      = 12
	heads       = 6
	width       = 384
	hiddenWidth = 4 * width
	patchSide   = 14
	trainedGrid = 518 / patchSide // patches along a side in training
	normEpsilon = 1e-6

	inputSide = 224 // from its preprocessor_config.json
	grid      = inputSide / patchSide
)

// Convert returns an ONNX file for the contents of model.safetensors. The model
// maps pixel_values to pooler_output, the class token of the last layer.
func Convert(safetensors []byte) ([]byte, error) {
	w, err := parseWeights(safetensors)
	if err != nil {
		return nil, err
	}
	n := &network{weights: w}
	tokens := n.embed(n.Input("pixel_values", onnx.Batch, 3, inputSide, inputSide))
	for i := range layers {
		tokens = n.layer(fmt.Sprint("encoder.layer.", i), tokens, i == layers-1)
	}
	pooled := n.Op("Reshape", n.normalize("layernorm", tokens), n.Ints(-1, width))
	n.Output("pooler_output", pooled, onnx.Batch, width)
	if n.err != nil {
		return nil, n.err
	}
	return n.Model("dinov2-small"), nil
}

// A network keeps its first error, so that building it needs only one check.
type network struct {
	onnx.Graph
	weights weights
	err     error
}

// embed turns pixels into the class token and a token for each patch.
func (n *network) embed(pixels onnx.Value) onnx.Value {
	const projection = "embeddings.patch_embeddings.projection"
	patches := n.OpWith("Conv", []onnx.Attribute{onnx.Ints("strides", patchSide, patchSide)}, pixels,
		n.weight(projection+".weight", width, 3, patchSide, patchSide), n.weight(projection+".bias", width))
	positions := n.weight("embeddings.position_embeddings", 1, 1+trainedGrid*trainedGrid, width)

	patches = n.Op("Add", patches, n.patchPositions(positions))
	patches = n.swapLastAxes(n.Op("Reshape", patches, n.Ints(0, width, grid*grid)))

	class := n.Op("Add", n.weight("embeddings.cls_token", 1, 1, width), n.classToken(positions))
	class = n.Op("Expand", class, n.Op("Shape", n.classToken(patches))) // one for each picture
	return n.OpWith("Concat", []onnx.Attribute{onnx.Int("axis", 1)}, class, patches)
}

// patchPositions scales the position embeddings from the grid of training to
// ours. The runtime computes this once, as it loads the model.
func (n *network) patchPositions(positions onnx.Value) onnx.Value {
	trained := n.swapLastAxes(n.tokenRange(positions, 1, 1+trainedGrid*trainedGrid))
	trained = n.Op("Reshape", trained, n.Ints(1, width, trainedGrid, trainedGrid))
	return n.OpWith("Resize", []onnx.Attribute{onnx.String("mode", "cubic")}, trained, "", "", n.Ints(1, width, grid, grid))
}

// layer is one transformer block. Only the class token of the last is used, so
// there the patches are attended to but not updated.
func (n *network) layer(name string, tokens onnx.Value, last bool) onnx.Value {
	context := n.normalize(name+".norm1", tokens)
	queries := context
	if last {
		tokens, queries = n.classToken(tokens), n.classToken(context)
	}
	tokens = n.residual(name+".layer_scale1", tokens, n.attend(name+".attention", queries, context))

	hidden := n.linear(name+".mlp.fc1", n.normalize(name+".norm2", tokens), width, hiddenWidth)
	return n.residual(name+".layer_scale2", tokens, n.linear(name+".mlp.fc2", n.Op("Gelu", hidden), hiddenWidth, width))
}

func (n *network) attend(name string, queries, context onnx.Value) onnx.Value {
	attended := n.OpWith("Attention", []onnx.Attribute{onnx.Int("q_num_heads", heads), onnx.Int("kv_num_heads", heads)},
		n.linear(name+".attention.query", queries, width, width),
		n.linear(name+".attention.key", context, width, width),
		n.linear(name+".attention.value", context, width, width))
	return n.linear(name+".output.dense", attended, width, width)
}

func (n *network) residual(name string, tokens, change onnx.Value) onnx.Value {
	return n.Op("Add", tokens, n.Op("Mul", change, n.weight(name+".lambda1", width)))
}

func (n *network) linear(name string, x onnx.Value, in, out int) onnx.Value {
	matrix := n.Floats(transpose(n.tensor(name+".weight", out, in), in), in, out)
	return n.Op("Add", n.Op("MatMul", x, matrix), n.weight(name+".bias", out))
}

func (n *network) normalize(name string, x onnx.Value) onnx.Value {
	return n.OpWith("LayerNormalization", []onnx.Attribute{onnx.Float("epsilon", normEpsilon)},
		x, n.weight(name+".weight", width), n.weight(name+".bias", width))
}

func (n *network) classToken(tokens onnx.Value) onnx.Value { return n.tokenRange(tokens, 0, 1) }

func (n *network) tokenRange(tokens onnx.Value, from, to int) onnx.Value {
	const tokenAxis = 1
	return n.Op("Slice", tokens, n.Ints(from), n.Ints(to), n.Ints(tokenAxis))
}

func (n *network) swapLastAxes(x onnx.Value) onnx.Value {
	return n.OpWith("Transpose", []onnx.Attribute{onnx.Ints("perm", 0, 2, 1)}, x)
}

func (n *network) weight(name string, shape ...int) onnx.Value {
	return n.Floats(n.tensor(name, shape...), shape...)
}

func (n *network) tensor(name string, shape ...int) []byte {
	data, err := n.weights.tensor(name, shape...)
	n.err = cmp.Or(n.err, err)
	return data
}
