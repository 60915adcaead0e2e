package dinov2

import (
	"encoding/binary"
	"strings"
	"testing"
)

// That the graph computes DINOv2 is tested with the real weights, in package neural.

func safetensors(index, data string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(index))), index+data...)
}

func TestATensorIsCheckedBeforeItIsRead(t *testing.T) {
	w, err := parseWeights(safetensors(`{"__metadata__": {"format": "pt"},
		"good": {"dtype": "F32", "shape": [1, 2], "data_offsets": [4, 12]},
		"half": {"dtype": "F16", "shape": [1, 2], "data_offsets": [0, 4]},
		"flat": {"dtype": "F32", "shape": [2], "data_offsets": [4, 12]},
		"cut":  {"dtype": "F32", "shape": [1, 2], "data_offsets": [8, 16]}}`, "aaaabbbbcccc"))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := w.tensor("good", 1, 2); string(got) != "bbbbcccc" {
		t.Errorf("got %q, %v", got, err)
	}
	for _, name := range []string{"half", "flat", "cut", "absent"} {
		if _, err := w.tensor(name, 1, 2); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestTranspose(t *testing.T) {
	if got := string(transpose([]byte("aaaabbbbccccddddeeeeffff"), 3)); got != "aaaaddddbbbbeeeeccccffff" {
		t.Errorf("got %s", got)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"":                             "not a safetensors file",
		"<html>Please sign in</html>":  "not a safetensors file",
		string(safetensors("[1]", "")): "not a safetensors file",
		string(safetensors("{}", "")):  "no float32 tensor embeddings.",
	} {
		if _, err := Convert([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}
