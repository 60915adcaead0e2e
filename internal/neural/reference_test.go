package neural

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bowerbird/features"
	"bowerbird/internal/neural/neuraltest"
	"bowerbird/internal/neural/siglip2"
)

// A reference is what the transformers library makes of a picture or a text.
// They are from `testdata/reference.py testdata --descriptor NAME --save`.
type reference struct {
	Picture string
	Text    string
	Tokens  []int32
	Vector  []float32 // of every picture, and of some texts
}

func references(t *testing.T, descriptor string, keep func(reference) bool) (all []reference) {
	t.Helper()
	err := json.Unmarshal(must(os.ReadFile(filepath.Join("testdata", descriptor+".json"))), &all)
	all = slices.DeleteFunc(all, func(r reference) bool { return !keep(r) })
	if err != nil || len(all) == 0 {
		t.Fatalf("there are no references: %v", err)
	}
	return all
}

func openSigLIP2(t *testing.T) *twoTowers {
	t.Helper()
	return must(NewCache(withRuntime(t)).Descriptor(neuraltest.SigLIP2(t))).(*twoTowers)
}

func wantCosine(t *testing.T, r reference, got []float32, least float32) {
	t.Helper()
	c := cosine(got, r.Vector)
	t.Logf("%.30q: the cosine is %.5f", r.Picture+r.Text, c)
	if c < least {
		t.Errorf("that is less than %v", least)
	}
}

// One picture is enlarged, and one is wide. The third is large enough to be reduced
// as it is decoded for dinov2, which for siglip2 would cost too much of its cosine.
func TestPicturesMatchTheReference(t *testing.T) {
	for name, c := range map[string]struct {
		folder  func(testing.TB) string
		least   float32
		version string // another would make every collection re-embed, and workers disagree
	}{
		"dinov2":  {neuraltest.DINOv2, 0.99, "23dfdb030828f4f7-479ce0d7"},
		"siglip2": {neuraltest.SigLIP2, 0.9995, "ed9e28ea258b476c-02ad32a6"},
	} {
		t.Run(name, func(t *testing.T) {
			d := must(NewCache(withRuntime(t)).Descriptor(c.folder(t)))
			for _, r := range references(t, name, func(r reference) bool { return r.Picture != "" }) {
				file := must(os.ReadFile(filepath.Join("testdata", r.Picture)))
				wantCosine(t, r, must(features.Analyze(t.Context(), file, features.Options{Descriptor: d})).Vector, c.least)
			}
			if got := d.Version(); got != c.version {
				t.Errorf("the version is %s, not %s", got, c.version)
			}
		})
	}
}

func TestTokensEqualTheReference(t *testing.T) {
	tokenizer := must(siglip2.LoadTokenizer(neuraltest.SigLIP2(t)))
	for _, r := range references(t, "siglip2", func(r reference) bool { return r.Tokens != nil }) {
		if got := tokenizer.Tokenize(r.Text); !slices.Equal(got[:], r.Tokens) {
			t.Errorf("%.60q:\ngot  %v\nwant %v", r.Text, got, r.Tokens)
		}
	}
}

func TestTextsMatchTheReference(t *testing.T) {
	m := openSigLIP2(t)
	all := references(t, "siglip2", func(r reference) bool { return r.Tokens != nil && r.Vector != nil })
	var texts []string
	for _, r := range all {
		texts = append(texts, r.Text)
	}
	vectors := must(m.Encode(t.Context(), texts...))
	for i, r := range all {
		wantCosine(t, r, vectors[i], 0.999)
	}
}

func TestAQueryLoadsNoPictureTowerAndNoTableOfTokens(t *testing.T) {
	before := bytesRead()
	m := openSigLIP2(t)
	must(m.Encode(t.Context(), "a kingfisher"))
	if m.session != nil {
		t.Error("the picture tower is loaded")
	}
	// The vocabulary has 4 MB and the table 786. The text tower's weights are mapped.
	if read := bytesRead() - before; read > 8e6 {
		t.Errorf("%d bytes were read", read)
	}
}

// bytesRead is what the process has read from files. Only Linux tells; elsewhere it is 0.
func bytesRead() (bytes int64) {
	counters, _ := os.ReadFile("/proc/self/io")
	_, _ = fmt.Sscanf(string(counters), "rchar: %d", &bytes)
	return bytes
}

func TestACachedTextLoadsNothingInTheNextProcess(t *testing.T) {
	first := openSigLIP2(t)
	want := must(first.EncodeCached(t.Context(), "tree", "room", "tree"))
	next := must(NewCache(first.cache.options).Descriptor(first.folder)).(*twoTowers)
	got := must(next.EncodeCached(t.Context(), "room", "tree"))
	if next.tower != nil || !slices.Equal(got[0], want[1]) || !slices.Equal(got[1], want[2]) || slices.Equal(got[0], got[1]) {
		t.Errorf("the tower is loaded (%t), or the vectors are mixed up", next.tower != nil)
	}
	put(t, next.known.path("room"), "a damaged file")
	if again := must(next.EncodeCached(t.Context(), "room")); !near(again[0], want[1]) {
		t.Error("a damaged vector was not computed again")
	}
}
