// Package siglip2 makes ONNX models of the SigLIP 2 weights that Google publishes,
// and turns text into their input. The graphs follow SiglipModel in the
// transformers library.
//
// The two towers are separate models, so that either runs without the other.
// Half of the weights are the table of tokens, of which a text needs a few rows:
// it is a file of its own, and the text tower takes those rows as its input.
package siglip2

import (
	"fmt"

	"bowerbird/internal/neural/onnx"
	"bowerbird/internal/neural/transformer"
)

// The sizes of the towers' input and output.
const (
	Width      = 768 // of a token's row, and of either tower's vector
	TextLength = 64  // in tokens
)

// The names of the towers' input and output.
const (
	PictureInput = "pixel_values"
	TextInput    = "inputs_embeds"
	Output       = "pooler_output"
)

// From the model's config.json and preprocessor_config.json.
const (
	layers         = 12
	vocabularySize = 256000
	inputSide      = 224
	patchSide      = 16
	grid           = inputSide / patchSide
)

var architecture = transformer.Architecture{
	Width: Width, Heads: 12, TanhGELU: true,
	AttentionNorm: ".layer_norm1", PerceptronNorm: ".layer_norm2",
	Query: ".self_attn.q_proj", Key: ".self_attn.k_proj", Value: ".self_attn.v_proj", Projection: ".self_attn.out_proj",
}

type tower struct {
	graphFile, weightsFile string
	build                  func(*transformer.Network)
}

var towers = []tower{{PictureFile, "picture.weights", pictureTower}, {TextFile, "text.weights", textTower}}

func pictureTower(n *transformer.Network) {
	pixels := n.Input(PictureInput, onnx.Batch, 3, inputSide, inputSide)
	tokens := n.Sequence(n.Patches("vision_model.embeddings.patch_embedding", pixels, patchSide), grid)
	tokens = n.Op("Add", tokens, n.Weight("vision_model.embeddings.position_embedding.weight", grid*grid, Width))
	for i := range layers {
		tokens = n.Block(layer("vision_model", i), tokens)
	}
	n.Embedding(Output, pool(n, "vision_model.head", n.Normalize("vision_model.post_layernorm", tokens)))
}

// pool sums up a picture's tokens in one, by attending to them with a learnt query.
func pool(n *transformer.Network, name string, tokens onnx.Value) onnx.Value {
	probe := n.ForEach(tokens, n.Weight(name+".probe", 1, 1, Width))
	projections := n.Projections(name + ".attention")
	pooled := n.Attend(n.Apply(projections[0], probe), n.Apply(projections[1], tokens), n.Apply(projections[2], tokens))
	pooled = n.Linear(name+".attention.out_proj", pooled)
	return n.Op("Add", pooled, n.Perceptron(name+".mlp", n.Normalize(name+".layernorm", pooled)))
}

// textTower masks nothing, as in training: its result is the last token, which is mostly padding.
func textTower(n *transformer.Network) {
	tokens := n.Input(TextInput, onnx.Batch, TextLength, Width)
	tokens = n.Op("Add", tokens, n.Weight("text_model.embeddings.position_embedding.weight", TextLength, Width))
	for i := range layers - 1 {
		tokens = n.Block(layer("text_model", i), tokens)
	}
	last := n.LastBlock(layer("text_model", layers-1), tokens, TextLength-1)
	n.Embedding(Output, n.Linear("text_model.head", n.Normalize("text_model.final_layer_norm", last)))
}

func layer(tower string, i int) string { return fmt.Sprint(tower, ".encoder.layers.", i) }
