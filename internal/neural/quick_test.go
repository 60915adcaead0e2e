package neural

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"bowerbird/features"
	"bowerbird/internal/neural/neuraltest"
	"bowerbird/internal/neural/siglip2"
)

// A standIn takes the place of a CPU on which the forms agree to a given cosine.
type standIn struct {
	cosine float32
	err    error
	trials int
}

// quickFormOn returns a quick form that is written already, as a new process would see it.
func quickFormOn(cpu *standIn, o Options) quickForm {
	q := NewCache(o).quickForm("no exact form", stamp{SHA256: "abc"})
	q.compare = func(_, _ string) (float32, error) {
		cpu.trials++
		return cpu.cosine, cpu.err
	}
	return q
}

func withQuickForm(t *testing.T) Options {
	o := Options{Folder: t.TempDir(), Runtime: filepath.Join(t.TempDir(), "runtime.so")}
	put(t, o.Runtime, "a library")
	folder := quickFormOn(nil, o).folder
	put(t, filepath.Join(folder, "siglip2.json"), `[{"name": "text.weights", "bytes": 5}]`)
	put(t, filepath.Join(folder, "text.weights"), "whole")
	return o
}

func TestTheQuickFormIsTriedOnceForEachRuntime(t *testing.T) {
	for cosine, want := range map[float32]Form{0.994: Quick, 0.9: Exact} {
		cpu, o := &standIn{cosine: cosine}, withQuickForm(t)
		if got := quickFormOn(cpu, o).chosen(); got != Untried {
			t.Errorf("at first the form is %s", got)
		}
		var processes sync.WaitGroup
		for range 3 {
			processes.Go(func() {
				if got, err := quickFormOn(cpu, o).choose(t.Context()); got != want || err != nil {
					t.Errorf("with a cosine of %v the form is %s (%v)", cosine, got, err)
				}
			})
		}
		processes.Wait()
		if got := quickFormOn(cpu, o).chosen(); got != want || cpu.trials != 1 {
			t.Errorf("after %d trials the form is %s", cpu.trials, got)
		}
		put(t, o.Runtime, "another library")
		if got := quickFormOn(cpu, o).chosen(); got != Untried {
			t.Errorf("with another runtime the form is %s", got)
		}
	}
}

func TestAFailedTrialLeavesTheExactFormAndIsMadeAgain(t *testing.T) {
	cpu, o := &standIn{cosine: 1, err: errors.New("out of memory")}, withQuickForm(t)
	if got, err := quickFormOn(cpu, o).choose(t.Context()); got != Exact || !errors.Is(err, cpu.err) {
		t.Errorf("the form is %s (%v)", got, err)
	}
	cpu.err = nil
	if got := must(quickFormOn(cpu, o).choose(t.Context())); got != Quick {
		t.Errorf("the next time it is %s", got)
	}
}

func TestAQuickFormThatIsForbiddenOrCutShortDoesNotRun(t *testing.T) {
	cpu, o := &standIn{cosine: 1}, withQuickForm(t)
	q, forbidden := quickFormOn(cpu, o), o
	must(q.choose(t.Context()))
	forbidden.Exact = true
	if got := must(quickFormOn(cpu, forbidden).choose(t.Context())); got != Exact {
		t.Errorf("when forbidden the form is %s", got)
	}
	put(t, filepath.Join(q.folder, "text.weights"), "cut")
	if got, err := q.choose(t.Context()); got != Exact || !errors.Is(err, os.ErrNotExist) || isFolder(q.folder) {
		t.Errorf("with nothing to write it from again, the form is %s (%v), or its files are left", got, err)
	}
}

func TestTheQuickFormIsNearTheReferenceUnlessItsTrialFails(t *testing.T) {
	o := withRuntime(t)
	o.Exact = false
	open := func() *twoTowers { return must(NewCache(o).Descriptor(neuraltest.SigLIP2(t))).(*twoTowers) }
	m := open()
	if form, err := m.cache.ChooseForm(t.Context(), m.folder); form != Quick {
		t.Fatalf("the form is %s (%v)", form, err)
	}
	for _, r := range references(t, "siglip2", func(r reference) bool { return r.Vector != nil }) {
		wantCosine(t, r, vectorOf(t, m, r), 0.96) // small, flat drawings fare worse than photos
	}
	alone, together := must(m.Encode(t.Context(), "a fox")), must(m.Encode(t.Context(), "a long train", "a fox"))
	if !slices.Equal(alone[0], together[1]) {
		t.Error("a text's vector depends on its neighbours")
	}

	weights := filepath.Join(m.quick.folder, "picture.weights")
	spoilt := must(os.ReadFile(weights))
	clear(spoilt[len(spoilt)/4 : len(spoilt)/2])
	put(t, weights, string(spoilt))
	if err := os.Remove(m.quick.trialPath()); err != nil {
		t.Fatal(err)
	}
	m = open()
	r := references(t, "siglip2", func(r reference) bool { return r.Picture != "" })[0]
	wantCosine(t, r, vectorOf(t, m, r), 0.9995)
	if got := m.towerFile(siglip2.TextFile); filepath.Dir(got) != m.folder || m.quick.chosen() != Exact {
		t.Errorf("texts are read by %s, and the form is %s", got, m.quick.chosen())
	}
}

func vectorOf(t *testing.T, m *twoTowers, r reference) []float32 {
	if r.Picture == "" {
		return must(m.Encode(t.Context(), r.Text))[0]
	}
	file := must(os.ReadFile(filepath.Join("testdata", r.Picture)))
	return must(features.Analyze(t.Context(), file, features.Options{Descriptor: m})).Vector
}
