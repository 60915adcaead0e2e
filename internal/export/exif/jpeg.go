package exif

import (
	"bytes"
	"encoding/binary"
)

// JPEG markers (ITU T.81, table B.1).
const (
	markerSOF0  = 0xc0
	markerRST0  = 0xd0
	markerSOI   = 0xd8
	markerEOI   = 0xd9
	markerAPP0  = 0xe0
	markerAPP1  = 0xe1
	markerAPP2  = 0xe2
	markerAPP14 = 0xee
	markerFill  = 0xff
)

// colourSegments are the only application segments that bear on the pixels.
var colourSegments = map[byte]string{markerAPP0: "JFIF\x00", markerAPP2: "ICC_PROFILE\x00", markerAPP14: "Adobe"}

// stripJPEG stops at the end of the first picture. Phones append previews and
// videos, which have metadata of their own.
func stripJPEG(file []byte) (stripped []byte, blocks [][]byte) {
	for rest := file; ; {
		at := nextMarker(rest)
		if at < 0 {
			return nil, nil
		}
		stripped, rest = append(stripped, rest[:at]...), rest[at:]
		marker := rest[1]
		if marker == markerEOI {
			return append(stripped, rest[:2]...), blocks
		}
		if len(rest) < 4 {
			return nil, nil
		}
		end := 2 + max(2, int(binary.BigEndian.Uint16(rest[2:]))) // the length counts itself
		if end > len(rest) {
			return nil, nil
		}
		body := rest[4:end]
		if name, known := colourSegments[marker]; marker < markerAPP0 || known && startsWith(body, name) {
			stripped = append(stripped, rest[:end]...)
		} else if marker == markerAPP1 && startsWith(body, exifPrefix) {
			blocks = append(blocks, body)
		}
		rest = rest[end:]
	}
}

// nextMarker returns the offset of the next segment or of the picture's end, or
// -1. It passes over coded data, padding and the markers that have no body.
func nextMarker(data []byte) int {
	for at := 0; ; at++ {
		skipped := bytes.IndexByte(data[at:], markerFill)
		if at += skipped; skipped < 0 || at+1 == len(data) {
			return -1
		}
		if marker := data[at+1]; marker >= markerSOF0 && marker != markerFill && (marker < markerRST0 || marker > markerSOI) {
			return at
		}
	}
}
