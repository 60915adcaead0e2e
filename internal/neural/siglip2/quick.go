package siglip2

import (
	"os"
	"path/filepath"

	"bowerbird/internal/neural/onnx"
	"bowerbird/internal/neural/transformer"
)

// QuickVersion goes up when Quantize writes other files for the same model.
const QuickVersion = 1

// Quantize writes the quick form of a converted model's towers into another
// folder, which [Identify] can then check. The files have the same names.
func Quantize(exact, folder string) error {
	c := &converter{folder: folder}
	for _, t := range towers {
		weights, err := os.Open(filepath.Join(exact, t.weightsFile))
		if err != nil {
			return err
		}
		defer weights.Close()
		c.tower(t, &transformer.Network{Architecture: architecture, Exact: onnx.ReadStored(weights)})
	}
	return c.finish()
}
