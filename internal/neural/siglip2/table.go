package siglip2

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"bowerbird/internal/neural/safetensors"
)

// Embed returns the text tower's input: each token's row in the table of a model's folder.
func Embed(folder string, text Tokens) ([]float32, error) {
	table, err := os.Open(filepath.Join(folder, tableFile))
	if err != nil {
		return nil, err
	}
	defer table.Close()
	input, err := readRows(table, text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", err, damaged(folder, tableFile))
	}
	return input, nil
}

func readRows(table io.ReaderAt, text Tokens) (input []float32, err error) {
	input = make([]float32, 0, TextLength*Width)
	rows := map[int32][]float32{} // most tokens are padding
	for _, token := range text {
		if rows[token] == nil {
			if rows[token], err = readRow(table, token); err != nil {
				return nil, err
			}
		}
		input = append(input, rows[token]...)
	}
	return input, nil
}

func readRow(table io.ReaderAt, token int32) ([]float32, error) {
	const size = Width * safetensors.FloatBytes
	row := make([]float32, Width)
	return row, binary.Read(io.NewSectionReader(table, int64(token)*size, size), binary.LittleEndian, row)
}
