package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"bowerbird/internal/demo/scene"
	"bowerbird/internal/neural/neuraltest"
)

// BenchmarkFirstSearch times a new process that searches by meaning, beside one that searches
// by words alone. The difference is loading the runtime and the model, and reading one text.
func BenchmarkFirstSearch(b *testing.B) {
	const runs = 5
	neuraltest.SigLIP2(b)
	b.Setenv("BOWERBIRD_DIR", b.TempDir())
	photos := b.TempDir()
	for _, kind := range scene.Kinds {
		if err := os.WriteFile(filepath.Join(photos, kind+".jpg"), scene.JPEG(kind, 1), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	start(b, "add", "--descriptor", "siglip2", photos).succeed()
	seconds := func(args ...string) float64 {
		p := start(b, append([]string{"search", "fish under water"}, args...)...)
		p.succeed()
		return p.cpu().Seconds()
	}
	seconds() // leaves in the cache the texts with which every query is compared
	for b.Loop() {
		figures := map[string][]float64{}
		for range runs {
			whole, literal := seconds(), seconds("--literal")
			for name, value := range map[string]float64{"cpu-s": whole, "model-cpu-s": whole - literal, "model-share": 1 - literal/whole} {
				figures[name] = append(figures[name], value)
			}
		}
		for name, values := range figures {
			b.ReportMetric(slices.Sorted(slices.Values(values))[runs/2], name)
		}
	}
}

// BenchmarkForms describes the scenes with either form of siglip2, and with each form for
// every other photo. Vectors of the two can share a collection if the mixture finds objects
// as well, and about half of a photo's neighbours in it are of the photo's own form.
func BenchmarkForms(b *testing.B) {
	b.Run("exact", func(b *testing.B) { measureForms(b, true) })
	b.Run("quick", func(b *testing.B) { measureForms(b, false) })
	b.Run("mixed", func(b *testing.B) { measureForms(b, true, false) })
}

// measureForms gives the photos to the forms in turn.
func measureForms(b *testing.B, exact ...bool) {
	s := loadSceneSet(b)
	b.Setenv("BOWERBIRD_DIR", b.TempDir())
	paths := slices.Sorted(maps.Keys(s.areas))
	formOf := map[string]int{}
	for form := range exact {
		add := []string{"add", "--descriptor", "siglip2"}
		for i := form; i < len(paths); i += len(exact) {
			add, formOf[paths[i]] = append(add, paths[i]), form
		}
		b.Setenv("BOWERBIRD_EXACT", strconv.FormatBool(exact[form]))
		start(b, add...).succeed()
	}
	for b.Loop() {
		clear(s.means)
		var sameForm ranking
		for _, object := range s.classes {
			s.measure("words", object, nil, []string{"--about", "a " + object, "--descriptor", "siglip2"})
			for _, example := range s.files[object][:sceneExamples] {
				for _, h := range s.hits([]string{example}, "search", "--like", example, "--descriptor", "siglip2", "--limit", "11") {
					sameForm = append(sameForm, formOf[h.Source] == formOf[example])
				}
			}
		}
		b.ReportMetric(sameForm.precision(), "neighbours-of-same-form")
	}
}
