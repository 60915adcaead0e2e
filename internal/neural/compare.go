package neural

import (
	"errors"
	"image"
	"path/filepath"

	"gonum.org/v1/gonum/blas/blas32"

	"bowerbird/internal/demo/scene"
	"bowerbird/internal/neural/siglip2"
)

// trustedCosine is the least that any sample's two vectors may have. With VNNI the least
// is 0.994. With AVX2 alone, where sums of int8 products can saturate, it is 0.993.
const trustedCosine = 0.98

var (
	sampleScenes = []string{"reef", "city", "flowers"}
	sampleTexts  = []string{"a lighthouse on a rocky coast at dusk", "红色的自行车"}
)

// compareForms runs a few samples through the towers in two folders, and returns the least cosine.
func compareForms(exact, quick string) (float32, error) {
	pictures, err := samplePictures(exact)
	if err != nil {
		return 0, err
	}
	texts, err := sampleRows(exact)
	if err != nil {
		return 0, err
	}
	ofPictures, err := pictures.leastCosine(exact, quick)
	if err != nil {
		return 0, err
	}
	ofTexts, err := texts.leastCosine(exact, quick)
	return min(ofPictures, ofTexts), err
}

// samples are inputs for one tower.
type samples struct {
	file, input string
	shape       []int64
	tensors     [][]float32
}

func samplePictures(folder string) (samples, error) {
	p, err := readPreprocessor(folder)
	if err != nil {
		return samples{}, err
	}
	s := samples{file: siglip2.PictureFile, input: siglip2.PictureInput, shape: []int64{channels, int64(p.input.Y), int64(p.input.X)}}
	for _, kind := range sampleScenes {
		s.tensors = append(s.tensors, p.tensor([]*image.NRGBA{p.crop(scene.Draw(kind, 1))}))
	}
	return s, nil
}

func sampleRows(folder string) (samples, error) {
	tokenizer, err := siglip2.LoadTokenizer(folder)
	if err != nil {
		return samples{}, err
	}
	s := samples{file: siglip2.TextFile, input: siglip2.TextInput, shape: []int64{siglip2.TextLength, siglip2.Width}}
	for _, text := range sampleTexts {
		rows, err := siglip2.Embed(folder, tokenizer.Tokenize(text))
		if err != nil {
			return samples{}, err
		}
		s.tensors = append(s.tensors, rows)
	}
	return s, nil
}

func (s samples) leastCosine(exact, quick string) (float32, error) {
	got, err := s.embed(quick, forThroughput) // first, in case the runtime cannot run it at all
	if errors.Is(err, errNotFinite) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	want, err := s.embed(exact, tuning{threads: 1, inPlace: true})
	if err != nil {
		return 0, err
	}
	least := float32(1)
	for i := range want {
		least = min(least, blas32.Implementation().Sdot(len(want[i]), want[i], 1, got[i], 1))
	}
	return least, nil
}

func (s samples) embed(folder string, t tuning) (vectors [][]float32, err error) {
	tower, err := newSession(filepath.Join(folder, s.file), signature{Input: s.input, Output: siglip2.Output}, t)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, tower.Destroy()) }()
	for _, tensor := range s.tensors {
		vector, err := tower.embed(tensor, 1, s.shape...)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, vector...)
	}
	return vectors, nil
}
