// Package exif removes what an image file says about its making: EXIF, XMP,
// IPTC, comments and anything appended to it. The pixels and their colour
// profile are copied byte for byte.
package exif

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A stripper returns a file without its metadata, and the EXIF blocks that it
// had. It returns a nil file if it cannot.
type stripper func(file []byte) (stripped []byte, blocks [][]byte)

var strippers = map[string]stripper{
	"jpeg": stripJPEG,
	"png":  stripPNG,
	"webp": stripWebP,
	"avif": stripAVIF,
	"gif":  stripGIF,
}

// Strip returns a file without its metadata. It reports false if the picture
// must be encoded anew instead: if only its EXIF holds it upright, or the
// metadata cannot be cut out.
func Strip(file []byte, format string) (stripped []byte, ok bool) {
	strip, known := strippers[format]
	if !known {
		return nil, false
	}
	stripped, blocks := strip(file)
	if slices.ContainsFunc(blocks, turns) {
		return nil, false
	}
	return stripped, stripped != nil
}

// stripAVIF passes only a file that declares no EXIF or XMP item. Items are
// found by their offsets in the file, so cutting one out would move the others.
func stripAVIF(file []byte) ([]byte, [][]byte) {
	if bytes.Contains(file, []byte("Exif")) || bytes.Contains(file, []byte("application/rdf+xml")) {
		return nil, nil
	}
	return file, nil
}

// exifPrefix introduces EXIF in a JPEG. Some writers add it in other formats too.
const exifPrefix = "Exif\x00\x00"

// turns reports whether an EXIF block says to rotate or mirror the picture.
func turns(block []byte) bool {
	const headerLength, entryLength, tagOrientation, typeShort = 8, 12, 0x0112, 3
	tiff := bytes.TrimPrefix(block, []byte(exifPrefix))
	if len(tiff) < headerLength {
		return false
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	for count, entries := order.Uint16(directory), directory[2:]; count > 0 && len(entries) >= entryLength; count-- {
		if order.Uint16(entries) == tagOrientation {
			value := order.Uint32(entries[8:])
			if order.Uint16(entries[2:]) == typeShort {
				value = uint32(order.Uint16(entries[8:]))
			}
			return 2 <= value && value <= 8
		}
		entries = entries[entryLength:]
	}
	return false
}

func startsWith(data []byte, prefix string) bool {
	return bytes.HasPrefix(data, []byte(prefix))
}
