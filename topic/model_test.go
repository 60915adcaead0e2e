package topic

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bowerbird/features"
	"bowerbird/internal/demo/scene"
)

func TestThresholdSeparatesTheTopic(t *testing.T) {
	for _, c := range []struct {
		like, unlike, background int
		onTopic                  float64
	}{
		{1, 0, 0, 0},
		{1, 5, 0, 0},
		{1, 0, 200, 0.3},
		{3, 0, 200, 0.3},
		{20, 0, 0, 0},
		{20, 1, 0, 0},
		{20, 40, 0, 0},
		{20, 0, 300, 0},
		{20, 0, 300, 0.7},
		{20, 0, 10, 1},
		{20, 40, 600, 0.1},
		{1000, 0, 0, 0},
		{1000, 300, 300, 0.4},
	} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			w := newWorld(blockSize)
			m := w.fit(t, Examples{w.of(wanted, c.like), w.others(c.unlike), w.mixed(c.background, c.onTopic)})
			if on, off := acceptedShare(m, w.of(wanted, 200)), acceptedShare(m, w.others(200)); on < 0.8 || off > 0.1 {
				t.Errorf("accepted %.2f of the topic and %.2f of the rest", on, off)
			}
		})
	}
}

func TestTopicMayHaveSeveralLooks(t *testing.T) {
	w := newWorld(blockSize)
	m := w.fit(t, Examples{Like: slices.Concat(w.of(0, 12), w.of(1, 8)), Background: w.mixed(300, 0.1)})
	first, second := acceptedShare(m, w.of(0, 100)), acceptedShare(m, w.of(1, 100))
	if other := acceptedShare(m, w.of(2, 100)); min(first, second) < 0.8 || other > 0.1 {
		t.Errorf("accepted %.2f and %.2f of the two looks, and %.2f of another", first, second, other)
	}
}

func TestCounterExamplesExcludeALookAlike(t *testing.T) {
	w := newWorld(blockSize)
	w.centres[1] = w.near(w.centres[wanted], 0.4)
	e := Examples{Like: w.of(wanted, 20), Background: slices.Concat(w.of(2, 20), w.of(3, 20))}
	lookAlikes := w.of(1, 100)
	before := acceptedShare(w.fit(t, e), lookAlikes)
	e.Unlike = w.of(1, 20)
	if after := acceptedShare(w.fit(t, e), lookAlikes); before < 0.6 || after > 0.2 {
		t.Errorf("accepted %.2f of the look-alikes before, and %.2f after", before, after)
	}
}

func TestCopiesDoNotNarrowTheTopic(t *testing.T) {
	w := newWorld(blockSize)
	e := Examples{Like: w.of(wanted, 10)}
	for _, like := range slices.Clone(e.Like) {
		e.Like = append(e.Like, like, w.near(like, 0.01), w.near(like, 0.01))
		e.Background = append(e.Background, w.near(like, 0.01))
	}
	if share := acceptedShare(w.fit(t, e), w.of(wanted, 200)); share < 0.8 {
		t.Errorf("accepted %.2f of the topic", share)
	}
}

func TestScoresAddUpToTheNumberOnTopic(t *testing.T) {
	for _, onTopic := range []float64{0.1, 0.5} {
		w := newWorld(blockSize)
		w.centres[1] = w.near(w.centres[wanted], 0.2) // so that some pictures are in doubt
		m := w.fit(t, Examples{w.of(wanted, 40), w.others(80), w.mixed(500, onTopic)})
		var mean float64
		for _, vector := range w.mixed(1000, onTopic) {
			mean += m.Score(vector, 0) / 1000
		}
		if math.Abs(mean-onTopic) > 0.08 {
			t.Errorf("mean score %.2f where %.2f are on topic", mean, onTopic)
		}
	}
}

func TestWordsAddBoundedEvidence(t *testing.T) {
	w := newWorld(blockSize)
	m := w.fit(t, Examples{Like: w.of(wanted, 20)})
	vector := w.of(wanted, 1)[0]
	logOdds := func(wordShare float64) float64 {
		score := m.Score(vector, wordShare)
		return math.Log(score / (1 - score))
	}
	for _, c := range [][2]float64{{0.5, wordEvidence / 2}, {1, wordEvidence}, {9, wordEvidence}, {-1, 0}, {math.NaN(), 0}} {
		if got := logOdds(c[0]) - logOdds(0); !(math.Abs(got-c[1]) < 1e-6) {
			t.Errorf("a word share of %v adds %v, want %v", c[0], got, c[1])
		}
	}
}

func TestModelIsRepeatableAndSurvivesEncoding(t *testing.T) {
	w := newWorld(blockSize)
	e := Examples{w.of(wanted, 10), w.others(10), w.mixed(250, 0.3)}
	data, err := w.fit(t, e).MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	var decoded Model
	if err := decoded.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	again := w.fit(t, e)
	for _, vector := range w.mixed(10, 0.5) {
		if got, want := decoded.Score(vector, 0), again.Score(vector, 0); got != want {
			t.Errorf("the decoded model scores %v, one fitted again %v", got, want)
		}
	}
	if diff := cmp.Diff(again.Report(), decoded.Report()); diff != "" {
		t.Error(diff)
	}

	again.fit.Ridge.Coefficients = nil
	mismatched, err := again.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	newer := append([]byte{modelFormat + 1}, data[1:]...)
	for name, bad := range map[string][]byte{"empty": nil, "cut off": data[:len(data)/2], "newer": newer, "mismatched": mismatched} {
		if decoded.UnmarshalBinary(bad) == nil {
			t.Errorf("%s data was accepted", name)
		}
	}
}

func TestFitRefuses(t *testing.T) {
	w := newWorld(blockSize)
	like, infinite := w.of(wanted, 2), w.others(1)
	infinite[0][3] = float32(math.Inf(1))
	space := w.space(t, Examples{Like: like})
	for name, e := range map[string]Examples{
		"no examples":  {Unlike: like},
		"wrong length": {Like: like, Unlike: [][]float32{{1}}},
		"not finite":   {Like: like, Background: infinite},
	} {
		if _, err := Fit(space, e); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if _, err := Fit(nil, Examples{Like: like}); err == nil {
		t.Error("no space: no error")
	}
}

func TestLearnsEachKindOfScene(t *testing.T) {
	const examples, unseen = 8, 8
	descriptor := features.Classic()
	likes, rest := map[string][][]float32{}, map[string][][]float32{}
	var background [][]float32
	for _, kind := range scene.Kinds {
		var vectors [][]float32
		for seed := range uint64(examples + unseen) {
			vector, err := descriptor.Describe(t.Context(), scene.Draw(kind, seed))
			if err != nil {
				t.Fatal(err)
			}
			vectors = append(vectors, vector)
		}
		likes[kind], rest[kind] = vectors[:examples], vectors[examples:]
		background = append(background, rest[kind]...)
	}
	for _, kind := range scene.Kinds {
		m := (&world{blocks: descriptor.Blocks()}).fit(t, Examples{Like: likes[kind], Background: background})
		right := acceptedShare(m, rest[kind]) * unseen
		if wrong := acceptedShare(m, background)*float64(len(background)) - right; right < unseen-2 || wrong > 2 {
			t.Errorf("%s: accepted %.0f of its %d pictures and %.0f others", kind, right, unseen, wrong)
		}
	}
}

func benchmarkExamples() (*world, Examples) {
	w := newWorld(rawSize(features.Classic().Blocks()) / 3)
	return w, Examples{w.of(wanted, 20), w.others(40), w.mixed(1000, 0.1)}
}

func BenchmarkFit(b *testing.B) {
	w, e := benchmarkExamples()
	space := w.space(b, e)
	for b.Loop() {
		if _, err := Fit(space, e); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkScore(b *testing.B) {
	w, e := benchmarkExamples()
	m := w.fit(b, e)
	for b.Loop() {
		m.Score(e.Background[0], 0)
	}
}
