package exif

import (
	"encoding/binary"
	"slices"
)

// pngChunks are those that bear on the pixels, their colours or their animation.
var pngChunks = []string{
	"IHDR", "PLTE", "IDAT", "IEND", "tRNS", "bKGD", "pHYs",
	"cHRM", "gAMA", "iCCP", "sBIT", "sRGB", "cICP", "mDCV", "cLLI",
	"acTL", "fcTL", "fdAT",
}

func stripPNG(file []byte) (stripped []byte, blocks [][]byte) {
	const signatureLength, framing = 8, 12 // a chunk has a length, a type and a checksum
	if len(file) < signatureLength {
		return nil, nil
	}
	stripped = slices.Clone(file[:signatureLength])
	for rest := file[signatureLength:]; len(rest) >= framing; {
		length, kind := binary.BigEndian.Uint32(rest), string(rest[4:8])
		if length > uint32(len(rest)-framing) {
			break
		}
		if slices.Contains(pngChunks, kind) {
			stripped = append(stripped, rest[:framing+length]...)
		}
		switch kind {
		case "eXIf":
			blocks = append(blocks, rest[8:][:length])
		case "IEND":
			return stripped, blocks
		}
		rest = rest[framing+length:]
	}
	return nil, nil
}

// webpChunks are those that bear on the pixels, their colours or their animation.
var webpChunks = []string{"VP8 ", "VP8L", "VP8X", "ALPH", "ICCP", "ANIM", "ANMF"}

func stripWebP(file []byte) (stripped []byte, blocks [][]byte) {
	const (
		headerLength    = 12
		framing         = 8 // a type and a length
		hasEXIF, hasXMP = 0x08, 0x04
	)
	if len(file) < headerLength {
		return nil, nil
	}
	stripped = slices.Clone(file[:headerLength])
	declared := framing + int(binary.LittleEndian.Uint32(file[4:]))
	for rest := file[headerLength:max(headerLength, min(declared, len(file)))]; len(rest) > 0; {
		if len(rest) < framing || binary.LittleEndian.Uint32(rest[4:]) > uint32(len(rest)-framing) {
			return nil, nil
		}
		kind, length := string(rest[:4]), int(binary.LittleEndian.Uint32(rest[4:]))
		chunk := rest[:min(framing+length+length%2, len(rest))]
		if slices.Contains(webpChunks, kind) {
			stripped = append(stripped, chunk...)
		}
		switch {
		case kind == "EXIF":
			blocks = append(blocks, chunk[framing:])
		case kind == "VP8X" && length > 0:
			stripped[len(stripped)-len(chunk)+framing] &^= hasEXIF | hasXMP
		}
		rest = rest[len(chunk):]
	}
	binary.LittleEndian.PutUint32(stripped[4:], uint32(len(stripped)-framing))
	return stripped, blocks
}
