package topic_test

import (
	"context"
	"fmt"
	"log"

	"bowerbird/features"
	"bowerbird/internal/demo/scene"
	"bowerbird/topic"
)

// photo stands in for os.ReadFile: it returns the bytes of an image file.
var photo = scene.JPEG

// This learns what a sunset looks like from a few files, and judges two others.
func Example() {
	descriptor := features.Classic()
	describe := func(file []byte) []float32 {
		picture, err := features.Analyze(context.Background(), file, features.Options{Descriptor: descriptor})
		if err != nil {
			log.Fatal(err)
		}
		return picture.Vector
	}

	var examples topic.Examples
	for n := range uint64(5) {
		examples.Like = append(examples.Like, describe(photo("sunset", n)))
		examples.Unlike = append(examples.Unlike, describe(photo("forest", n)), describe(photo("reef", n)))
	}
	space, err := features.FitSpace(descriptor.Blocks(), append(examples.Unlike, examples.Like...))
	if err != nil {
		log.Fatal(err)
	}
	model, err := topic.Fit(space, examples)
	if err != nil {
		log.Fatal(err)
	}

	for _, kind := range []string{"sunset", "forest"} {
		score := model.Score(describe(photo(kind, 99)), 0)
		fmt.Println(kind, "accepted:", score >= model.Threshold())
	}
	// Output:
	// sunset accepted: true
	// forest accepted: false
}
