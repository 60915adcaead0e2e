package neural

import (
	"errors"
	"fmt"
	"math"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
	"gonum.org/v1/gonum/blas/blas32"
)

// maxBatch is small because on a CPU a larger batch only takes more memory.
const maxBatch = 4

// embeddingOutputs are the outputs that hold an embedding, best first.
var embeddingOutputs = []string{"image_embeds", "pooler_output", "last_hidden_state"}

var errNotFinite = errors.New("the model's output is not finite")

// A signature says how to call a model, and what comes back.
type signature struct {
	Input, Output string
	Batch         int // the most pictures in one call
	Size          int // of a vector
}

// readSignature finds all but the size, which many files leave open.
func readSignature(path string) (signature, error) {
	inputs, outputs, err := ort.GetInputOutputInfo(path)
	if err != nil {
		return signature{}, fmt.Errorf("read %s: %w", path, err)
	}
	if len(inputs) != 1 || len(inputs[0].Dimensions) != 4 || len(outputs) == 0 {
		return signature{}, fmt.Errorf("%s does not take pictures alone: use an export of the vision model only", path)
	}
	s := signature{Input: inputs[0].Name, Output: outputs[0].Name, Batch: maxBatch}
	if inputs[0].Dimensions[0] > 0 { // the batch is fixed
		s.Batch = 1
	}
	for _, name := range embeddingOutputs {
		if slices.ContainsFunc(outputs, func(o ort.InputOutputInfo) bool { return o.Name == name }) {
			s.Output = name
			break
		}
	}
	return s, nil
}

// A tuning says how a session spends its time.
type tuning struct {
	threads int // for each call
	// inPlace uses the weights where they are mapped. Rearranging float32 ones takes longer than a few calls.
	inPlace bool
}

// forThroughput runs each call on its caller's thread alone: calls side by side
// use cores better than one call spread over them.
var forThroughput = tuning{threads: 1}

func (t tuning) apply(options *ort.SessionOptions) error {
	err := errors.Join(
		options.SetIntraOpNumThreads(t.threads),
		options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
	)
	if t.inPlace {
		err = errors.Join(err, options.AddSessionConfigEntry("session.disable_prepacking", "1"))
	}
	return err
}

// A session is a model in memory.
type session struct{ *ort.DynamicAdvancedSession }

func newSession(path string, s signature, t tuning) (*session, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy() //nolint:errcheck // it fails only if done twice
	if err := t.apply(options); err != nil {
		return nil, err
	}
	loaded, err := ort.NewDynamicAdvancedSession(path, []string{s.Input}, []string{s.Output}, options)
	if err != nil {
		return nil, fmt.Errorf("load %s: %w", path, err)
	}
	return &session{loaded}, nil
}

// embed returns a vector of unit length for each of the pictures or texts in a tensor.
func (s *session) embed(tensor []float32, count int, shapeOfEach ...int64) (vectors [][]float32, err error) {
	input, err := ort.NewTensor(append(ort.NewShape(int64(count)), shapeOfEach...), tensor)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, input.Destroy()) }()
	outputs := []ort.Value{nil}
	if err := s.Run([]ort.Value{input}, outputs); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, outputs[0].Destroy()) }()
	output, ok := outputs[0].(*ort.Tensor[float32])
	if !ok {
		return nil, errors.New("the model's output is not float32: use its full-precision build")
	}
	return pool(output.GetData(), output.GetShape(), count)
}

// pool makes one vector of each picture's part of an output. Of a transformer's
// tokens it takes the first, and of a convolutional network's maps their means.
func pool(output []float32, shape []int64, pictures int) ([][]float32, error) {
	if len(shape) < 2 || len(shape) > 4 || shape[0] != int64(pictures) || len(output) == 0 {
		return nil, fmt.Errorf("the model's output, of shape %v, is no embedding of %d pictures", shape, pictures)
	}
	var vectors [][]float32
	for part := range slices.Chunk(output, len(output)/pictures) {
		vector := slices.Clone(part[:shape[len(shape)-1]])
		if len(shape) == 4 {
			vector = sums(part, int(shape[2]*shape[3]))
		}
		if err := normalize(vector); err != nil {
			return nil, err
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

// sums adds up each run of n values.
func sums(values []float32, n int) []float32 {
	result := make([]float32, len(values)/n)
	for i, v := range values {
		result[i/n] += v
	}
	return result
}

// normalize scales to unit length, which also gives assorted photos about the
// variance of 1 that features.FitSpace assumes.
func normalize(vector []float32) error {
	v := blas32.Vector{N: len(vector), Inc: 1, Data: vector}
	length := math.Sqrt(blas32.DDot(v, v))
	if math.IsNaN(length) || math.IsInf(length, 0) {
		return errNotFinite
	}
	if length > 0 {
		blas32.Scal(float32(1/length), v)
	}
	return nil
}
