package siglip2

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bowerbird/internal/neural/safetensors"
	"bowerbird/internal/neural/transformer"
)

// That the towers compute the model is tested with the real weights, in package neural.

// twoTensors are weights with the three values in data: one in a, and two in b.
func twoTensors(t *testing.T, data string) *safetensors.File {
	const index = `{"a":{"dtype":"F32","shape":[1],"data_offsets":[0,4]},"b":{"dtype":"F32","shape":[2],"data_offsets":[4,12]}}`
	file := append(binary.LittleEndian.AppendUint64(nil, uint64(len(index))), index+data...)
	weights, err := safetensors.Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	return weights
}

// convertTiny does to one small tower what Convert does, and returns the folder's hash.
func convertTiny(t *testing.T, folder, data, vocabulary string) string {
	put(t, folder, TokenizerFile, []byte(vocabulary))
	c := &converter{folder: folder}
	sum := func(n *transformer.Network) { n.Output(Output, n.Op("Add", n.Weight("a", 1), n.Weight("b", 2)), 2) }
	c.tower(tower{TextFile, "text.weights", sum}, &transformer.Network{Weights: twoTensors(t, data)})
	c.list(TokenizerFile)
	if err := c.finish(); err != nil {
		t.Fatal(err)
	}
	hash, _, err := Identify(folder)
	if err != nil {
		t.Fatal(err)
	}
	return hash
}

func TestATowersWeightsLieAlignedBesideItsGraph(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "text.weights", bytes.Repeat([]byte("left by a killed run"), 10))
	convertTiny(t, folder, "AAAABBBBCCCC", "pieces")
	weights, _ := os.ReadFile(filepath.Join(folder, "text.weights"))
	graph, _ := os.ReadFile(filepath.Join(folder, TextFile))
	if want := "AAAA" + strings.Repeat("\x00", 60) + "BBBBCCCC"; string(weights) != want {
		t.Errorf("the weights are %q", weights)
	}
	if !bytes.Contains(graph, []byte("text.weights")) || bytes.Contains(graph, []byte("BBBB")) {
		t.Errorf("the graph is %q", graph)
	}
}

func TestTheHashCoversTheWeightsAndTheVocabulary(t *testing.T) {
	hashOf := func(data, vocabulary string) string { return convertTiny(t, t.TempDir(), data, vocabulary) }
	hash := hashOf("AAAABBBBCCCC", "pieces")
	if hashOf("AAAABBBBCCCC", "pieces") != hash || hashOf("AAAABBBBCCCX", "pieces") == hash || hashOf("AAAABBBBCCCC", "PIECES") == hash {
		t.Error("the hash does not follow the content")
	}
}

func TestAFileThatIsCutShortIsNamed(t *testing.T) {
	for _, name := range []string{"text.weights", TextFile, TokenizerFile, manifestFile} {
		folder := t.TempDir()
		convertTiny(t, folder, "AAAABBBBCCCC", "pieces")
		put(t, folder, name, []byte("["))
		_, _, err := Identify(folder)
		wantError(t, err, name+" is missing or damaged")
	}
}

func TestOtherWeightsMakeNoModel(t *testing.T) {
	folder := t.TempDir()
	wantError(t, Convert(twoTensors(t, "AAAABBBBCCCC"), folder), "no float32 tensor vision_model.embeddings.patch_embedding.weight")
	if IsIn(folder) {
		t.Error("the folder counts as complete")
	}
}
