package similar

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// format changes with the encoding: a header, the ids, the steps, the codes and
// a CRC-32 of them all, little-endian.
const format = 1

type header struct {
	Format, Width, Rows uint32
}

var errDamaged = errors.New("decode index: damaged data")

// MarshalBinary implements [encoding.BinaryMarshaler].
func (x *Index) MarshalBinary() ([]byte, error) {
	h := header{Format: format, Width: uint32(x.vectors.width), Rows: uint32(x.Len())}
	data := make([]byte, 0, h.encodedSize())
	for _, part := range []any{h, x.ids, x.vectors.steps, x.vectors.codes} {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			return nil, fmt.Errorf("encode index: %w", err)
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. It refuses damaged
// data and other versions' formats; the caller should then rebuild the index.
func (x *Index) UnmarshalBinary(data []byte) error {
	var h header
	offset, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || h.Format != format {
		return errors.New("decode index: unknown format")
	}
	if uint64(len(data)) != h.encodedSize() || !checksumMatches(data) {
		return errDamaged
	}
	rows, width := int(h.Rows), int(h.Width)
	loaded := Index{
		ids:     make([]int64, rows),
		vectors: table{width: width, steps: make([]float32, rows), codes: make([]int8, rows*width)},
	}
	for _, part := range []any{loaded.ids, loaded.vectors.steps, loaded.vectors.codes} {
		// Decode overruns an []int8 that is shorter than its input.
		n, err := binary.Decode(data[offset:offset+binary.Size(part)], binary.LittleEndian, part)
		if err != nil {
			return fmt.Errorf("decode index: %w", err)
		}
		offset += n
	}
	*x = loaded
	return nil
}

func (h header) encodedSize() uint64 {
	const idAndStep = 8 + 4
	return uint64(binary.Size(h)) + uint64(h.Rows)*(idAndStep+uint64(h.Width)) + crc32.Size
}

func checksumMatches(data []byte) bool {
	body, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	return binary.LittleEndian.Uint32(sum) == crc32.ChecksumIEEE(body)
}
