// Package transformer writes the parts that transformers share as an ONNX graph,
// from weights named and laid out as in the transformers library.
//
// In the exact form, weights are moved but never computed with, so every machine
// writes the same bytes, and thus stamps its vectors with the same hash. Any change
// to a graph, even to the order of the calls that build it, changes that hash, and
// makes whoever gets the model again re-embed their pictures.
//
// The same calls write the quick form, whose dense layers are in int8, from the
// constants that the exact form stored. It has no part in the hash.
package transformer

import (
	"cmp"

	"bowerbird/internal/neural/onnx"
	"bowerbird/internal/neural/safetensors"
)

const (
	normEpsilon = 1e-6
	widening    = 4 // of the tokens, inside a perceptron
)

// An Architecture is what tells one model's blocks from another's.
type Architecture struct {
	Width, Heads int
	TanhGELU     bool // the activation is approximated

	// The names of a block's layers, after the block's own.
	AttentionNorm, Query, Key, Value, Projection, PerceptronNorm string
	AttentionScale, PerceptronScale                              string // "" if there is none
}

// A Network is a graph under construction. It keeps its first error, so that
// building it needs only one check.
type Network struct {
	onnx.Graph
	Architecture

	// One of these is set, to write the exact form or the quick one.
	Weights *safetensors.File
	Exact   *onnx.Stored

	err error
}

// Err returns the first failure to read a weight or to store one.
func (n *Network) Err() error { return cmp.Or(n.err, n.Graph.Err()) }

// Block is one transformer block.
func (n *Network) Block(name string, tokens onnx.Value) onnx.Value {
	context := n.Normalize(name+n.AttentionNorm, tokens)
	return n.update(name, tokens, context, context)
}

// LastBlock is a Block of whose result only one token is used. The others are
// attended to, but not updated.
func (n *Network) LastBlock(name string, tokens onnx.Value, kept int) onnx.Value {
	context := n.Normalize(name+n.AttentionNorm, tokens)
	return n.update(name, n.Token(tokens, kept), n.Token(context, kept), context)
}

func (n *Network) update(name string, tokens, queries, context onnx.Value) onnx.Value {
	attended := n.Attend(n.Linear(name+n.Query, queries), n.Linear(name+n.Key, context), n.Linear(name+n.Value, context))
	tokens = n.residual(name, n.AttentionScale, tokens, n.Linear(name+n.Projection, attended))
	return n.residual(name, n.PerceptronScale, tokens, n.Perceptron(name+".mlp", n.Normalize(name+n.PerceptronNorm, tokens)))
}

func (n *Network) residual(block, scale string, tokens, change onnx.Value) onnx.Value {
	if scale != "" {
		change = n.Op("Mul", change, n.Weight(block+scale, n.Width))
	}
	return n.Op("Add", tokens, change)
}

// Attend is multi-head attention, without its projections.
func (n *Network) Attend(queries, keys, values onnx.Value) onnx.Value {
	heads := []onnx.Attribute{onnx.Int("q_num_heads", n.Heads), onnx.Int("kv_num_heads", n.Heads)}
	return n.OpWith("Attention", heads, queries, keys, values)
}

// Perceptron is two dense layers with a GELU between them.
func (n *Network) Perceptron(name string, x onnx.Value) onnx.Value {
	var approximation []onnx.Attribute
	if n.TanhGELU {
		approximation = append(approximation, onnx.String("approximate", "tanh"))
	}
	hidden := n.Apply(n.dense(name+".fc1", n.Width, widening*n.Width), x)
	second := n.dense(name+".fc2", widening*n.Width, n.Width)
	second.afterGELU = true
	return n.Apply(second, n.OpWith("Gelu", approximation, hidden))
}

// Normalize is a layer normalisation.
func (n *Network) Normalize(name string, x onnx.Value) onnx.Value {
	return n.OpWith("LayerNormalization", []onnx.Attribute{onnx.Float("epsilon", normEpsilon)},
		x, n.Weight(name+".weight", n.Width), n.Weight(name+".bias", n.Width))
}

// Patches projects each square of a picture, and gives a map for each dimension.
func (n *Network) Patches(name string, pixels onnx.Value, side int) onnx.Value {
	return n.OpWith("Conv", []onnx.Attribute{onnx.Ints("strides", side, side)}, pixels,
		n.Weight(name+".weight", n.Width, 3, side, side), n.Weight(name+".bias", n.Width))
}

// Sequence turns maps of grid × grid patches into a token for each patch.
func (n *Network) Sequence(maps onnx.Value, grid int) onnx.Value {
	return n.SwapLastAxes(n.Op("Reshape", maps, n.Ints(0, n.Width, grid*grid)))
}

// Token keeps one token of each sequence.
func (n *Network) Token(tokens onnx.Value, i int) onnx.Value { return n.Tokens(tokens, i, i+1) }

// Tokens keeps a range of each sequence.
func (n *Network) Tokens(tokens onnx.Value, from, to int) onnx.Value {
	const tokenAxis = 1
	return n.Op("Slice", tokens, n.Ints(from), n.Ints(to), n.Ints(tokenAxis))
}

// ForEach repeats a token for each sequence in a batch.
func (n *Network) ForEach(batch, token onnx.Value) onnx.Value {
	return n.Op("Expand", token, n.Op("Shape", n.Token(batch, 0)))
}

// SwapLastAxes transposes each matrix in a batch.
func (n *Network) SwapLastAxes(x onnx.Value) onnx.Value {
	return n.OpWith("Transpose", []onnx.Attribute{onnx.Ints("perm", 0, 2, 1)}, x)
}

// Embedding declares sequences of one token as the output of that name.
func (n *Network) Embedding(name string, token onnx.Value) {
	n.Output(name, n.Op("Reshape", token, n.Ints(-1, n.Width)), onnx.Batch, n.Width)
}

// Weight adds a tensor of the weights to the graph.
func (n *Network) Weight(name string, shape ...int) onnx.Value {
	if n.Exact != nil {
		return n.Floats(n.stored(shape...), shape...)
	}
	return n.Floats(n.tensor(name, shape...), shape...)
}

func (n *Network) tensor(name string, shape ...int) (data []byte) {
	if n.err == nil && n.Weights != nil {
		data, n.err = n.Weights.Tensor(name, shape...)
	}
	return data
}
