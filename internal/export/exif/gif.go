package exif

import (
	"bytes"
	"slices"
)

// The bytes that start a GIF's blocks, and the labels of its extensions.
const (
	gifExtension, gifFrame, gifTrailer = 0x21, 0x2c, 0x3b
	gifComment, gifApplication         = 0xfe, 0xff
)

// gifApplications are those that bear on the animation or the colours.
var gifApplications = []string{"NETSCAPE2.0", "ANIMEXTS1.0", "ICCRGBG1012"}

// stripGIF finds no EXIF, but XMP and comments can say as much.
func stripGIF(file []byte) (stripped []byte, _ [][]byte) {
	const headerLength, flags = 13, 10
	if len(file) < headerLength {
		return nil, nil
	}
	start := min(headerLength+paletteLength(file[flags]), len(file))
	stripped = slices.Clone(file[:start])
	for rest := file[start:]; len(rest) > 0; {
		if rest[0] == gifTrailer {
			return append(stripped, gifTrailer), nil
		}
		block := firstGIFBlock(rest)
		if block == nil {
			break
		}
		if !isGIFMetadata(block) {
			stripped = append(stripped, block...)
		}
		rest = rest[len(block):]
	}
	return nil, nil
}

func paletteLength(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

// firstGIFBlock returns nil unless data starts with a whole extension or frame.
func firstGIFBlock(data []byte) []byte {
	const descriptorLength = 10
	var end int
	switch {
	case data[0] == gifExtension:
		end = 2
	case data[0] == gifFrame && len(data) > descriptorLength:
		end = descriptorLength + paletteLength(data[descriptorLength-1]) + 1 // and LZW's code size
	default:
		return nil
	}
	for ; end < len(data); end += 1 + int(data[end]) {
		if data[end] == 0 {
			return data[:end+1]
		}
	}
	return nil
}

func isGIFMetadata(block []byte) bool {
	named := func(application string) bool { return bytes.HasPrefix(block[3:], []byte(application)) }
	return block[0] == gifExtension &&
		(block[1] == gifComment || block[1] == gifApplication && !slices.ContainsFunc(gifApplications, named))
}
