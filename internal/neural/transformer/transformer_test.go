package transformer

import (
	"bytes"
	"strings"
	"testing"

	"bowerbird/internal/neural/safetensors"
)

// That the graphs compute their models is tested with the real weights, in package neural.

func TestTranspose(t *testing.T) {
	if got := string(transpose([]byte("aaaabbbbccccddddeeeeffff"), 3)); got != "aaaaddddbbbbeeeeccccffff" {
		t.Errorf("got %s", got)
	}
}

func TestEachColumnIsQuantizedToItsOwnScale(t *testing.T) {
	levels, scales := quantize(encode(
		254, 0, -15.875,
		-5.2, 0, 1,
	), 3)
	if want := []byte{127, 0, 256 - 127, 256 - 3, 0, 8}; !bytes.Equal(levels, want) || !bytes.Equal(scales, encode(2, 0, 0.125)) {
		t.Errorf("got the levels %v and the scales %x", levels, scales)
	}
}

func TestTheFirstMissingWeightIsNamed(t *testing.T) {
	const empty = "\x02\x00\x00\x00\x00\x00\x00\x00{}"
	weights, err := safetensors.Open(strings.NewReader(empty), int64(len(empty)))
	if err != nil {
		t.Fatal(err)
	}
	n := Network{Architecture: Architecture{Width: 4, Heads: 2, AttentionNorm: ".norm"}, Weights: weights}
	n.Apply(n.Projections("head")[2], n.Block("first", "tokens"))
	if err := n.Err(); err == nil || !strings.Contains(err.Error(), "no float32 tensor head.in_proj_weight") {
		t.Errorf("got %v", err)
	}
}
