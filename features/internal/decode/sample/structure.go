package sample

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// JPEGSegment returns a marker with its length and body.
func JPEGSegment(marker byte, body []byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(body)+2)), body...)
}

// WithAPP1 puts a metadata segment before all others in a JPEG.
func WithAPP1(file, body []byte) []byte {
	return slices.Concat(file[:2], JPEGSegment(0xe1, body), file[2:])
}

// GreyJPEG returns a uniformly grey JPEG of three full-size components, without
// ever holding its pixels. With acScans of zero it is baseline; otherwise it is
// progressive, with one DC scan and that many (at most 189) of one coefficient each.
func GreyJPEG(width, height, acScans int) []byte {
	const sof0, sof2, dht, sos, dqt = 0xc0, 0xc2, 0xc4, 0xda, 0xdb
	frame := []byte{8, byte(height >> 8), byte(height), byte(width >> 8), byte(width), 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0}
	// Each Huffman table has a single one-bit code, for "nothing more here", so
	// a scan is a run of zero bits.
	oneCode := append([]byte{1}, make([]byte, 16)...)
	tables := slices.Concat(
		[]byte{0xff, 0xd8},
		JPEGSegment(dqt, append([]byte{0}, bytes.Repeat([]byte{1}, 64)...)),
		JPEGSegment(dht, slices.Concat([]byte{0x00}, oneCode, []byte{0x10}, oneCode)),
	)
	blocks := ((width + 7) / 8) * ((height + 7) / 8)
	scan := func(bitsPerBlock int, header ...byte) []byte {
		return append(JPEGSegment(sos, header), make([]byte, (blocks*bitsPerBlock+7)/8)...)
	}
	end := []byte{0xff, 0xd9}
	if acScans == 0 {
		return slices.Concat(tables, JPEGSegment(sof0, frame), scan(6, 3, 1, 0, 2, 0, 3, 0, 0, 63, 0), end)
	}
	file := slices.Concat(tables, JPEGSegment(sof2, frame), scan(3, 3, 1, 0, 2, 0, 3, 0, 0, 0, 0))
	for i := range acScans {
		component, coefficient := byte(1+i%3), byte(1+i/3)
		file = append(file, scan(1, 1, component, 0, coefficient, coefficient, 0)...)
	}
	return append(file, end...)
}

// PNGChunk returns a chunk with its length and checksum.
func PNGChunk(kind string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(kind), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// WithPNGChunk replaces a PNG's chunk of that kind, or adds one before the last.
func WithPNGChunk(file []byte, kind string, body []byte) []byte {
	start, end := len(file)-12, len(file)-12
	if at := bytes.Index(file, []byte(kind)); at >= 0 {
		start = at - 4
		end = start + 12 + int(binary.BigEndian.Uint32(file[start:]))
	}
	return slices.Concat(file[:start], PNGChunk(kind, body), file[end:])
}

// EXIF returns a block as a JPEG holds it, with an orientation from 1 to 8, the
// time taken ("2006:01:02 15:04:05") and its zone ("+02:00").
func EXIF(order binary.AppendByteOrder, orientation int, taken, zone string) []byte {
	const short, long, ascii = 3, 4, 2
	const directoryLength = 2 + 2*12 + 4
	const details, texts = 8 + directoryLength, 8 + 2*directoryLength
	u16 := func(v int) []byte { return order.AppendUint16(nil, uint16(v)) }
	u32 := func(v int) []byte { return order.AppendUint32(nil, uint32(v)) }
	mark := "MM"
	if order == binary.LittleEndian {
		mark = "II"
	}
	return slices.Concat(
		[]byte("Exif\x00\x00"+mark), u16(42), u32(8),
		u16(2),
		u16(0x0112), u16(short), u32(1), u16(orientation), u16(0),
		u16(0x8769), u16(long), u32(1), u32(details),
		u32(0),
		u16(2),
		u16(0x9003), u16(ascii), u32(len(taken)+1), u32(texts),
		u16(0x9011), u16(ascii), u32(len(zone)+1), u32(texts+len(taken)+1),
		u32(0),
		[]byte(taken+"\x00"+zone+"\x00"),
	)
}
