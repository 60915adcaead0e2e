package siglip2

import (
	"encoding/binary"
	"slices"
	"testing"
)

const rowBytes = 4 * Width

// A countingTable has each token's number all through its row, and notes the rows that are read.
type countingTable struct{ rows []int64 }

func (c *countingTable) ReadAt(p []byte, offset int64) (int, error) {
	for start := 0; start < len(p); start += rowBytes {
		row := (offset + int64(start)) / rowBytes
		c.rows = append(c.rows, row)
		if _, err := binary.Encode(p[start:], binary.LittleEndian, slices.Repeat([]float32{float32(row)}, Width)); err != nil {
			return start, err
		}
	}
	return len(p), nil
}

func TestOnlyTheRowsOfATextsTokensAreReadAndEachOnce(t *testing.T) {
	table, text := new(countingTable), Tokens{7, vocabularySize - 1, 7, endToken}
	input, err := readRows(table, text)
	if want := []int64{7, vocabularySize - 1, endToken, 0}; err != nil || !slices.Equal(table.rows, want) {
		t.Fatalf("read the rows %v (%v), want %v", table.rows, err, want)
	}
	var want []float32
	for _, token := range text {
		want = append(want, slices.Repeat([]float32{float32(token)}, Width)...)
	}
	if !slices.Equal(input, want) {
		t.Error("the input is not the tokens' rows in their order")
	}
}

func TestATableThatIsCutShortIsNamed(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, tableFile, make([]byte, 3*rowBytes-1))
	_, err := Embed(folder, Tokens{2, endToken})
	wantError(t, err, "tokens.weights is missing or damaged")
}
