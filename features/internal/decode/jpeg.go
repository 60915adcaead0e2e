package decode

import (
	"bytes"
	"encoding/binary"
	"image"
)

// maxScans bounds a progressive JPEG. Encoders write about ten; each costs a
// pass over the whole picture and may be only a few bytes long.
const maxScans = 64

// JPEG markers (ITU T.81, table B.1).
const (
	markerSOF0  = 0xc0
	markerDHT   = 0xc4
	markerJPG   = 0xc8
	markerDAC   = 0xcc
	markerSOF15 = 0xcf
	markerRST0  = 0xd0
	markerSOI   = 0xd8
	markerEOI   = 0xd9
	markerSOS   = 0xda
	markerDRI   = 0xdd
	markerAPP1  = 0xe1
)

// jpegCodec is what the markers say. Its codec methods depend on the build.
type jpegCodec struct {
	data        []byte
	size        image.Point
	samples     int64 // in all components, after chroma subsampling
	components  int
	scans       int
	progressive bool
	arithmetic  bool
	restarts    bool
}

func inspectJPEG(data []byte) (File, error) {
	var file File
	c := &jpegCodec{data: data}
	for rest := data[2:]; ; {
		marker, body, after, err := nextSegment(rest)
		switch {
		case err != nil:
		case marker == markerEOI:
			file.Size, file.codec = c.size, c
			return file, nil
		case marker == markerAPP1 && bytes.HasPrefix(body, []byte(exifPrefix)):
			file.readEXIF(body)
		default:
			err = c.readSegment(marker, body)
		}
		if err != nil {
			return File{}, err
		}
		rest = after
	}
}

// nextSegment skips entropy-coded data and padding up to the next marker that
// has a meaning for the file's structure.
func nextSegment(data []byte) (marker byte, body, rest []byte, err error) {
	for {
		at := bytes.IndexByte(data, 0xff)
		if at < 0 || at+1 == len(data) {
			return 0, nil, nil, errCutOff
		}
		marker, data = data[at+1], data[at+1:]
		if marker == markerEOI {
			return marker, nil, data[1:], nil
		}
		if marker >= markerSOF0 && marker != 0xff && (marker < markerRST0 || marker > markerSOI) {
			break
		}
	}
	if len(data) < 3 {
		return 0, nil, nil, errCutOff
	}
	end := 1 + max(2, int(binary.BigEndian.Uint16(data[1:]))) // the length counts itself
	if end > len(data) {
		return 0, nil, nil, errCutOff
	}
	return marker, data[3:end], data[end:], nil
}

func (c *jpegCodec) readSegment(marker byte, body []byte) error {
	switch marker {
	case markerSOS:
		if c.scans++; c.scans > maxScans {
			return tooLarge("it has over %d progressive scans", maxScans)
		}
	case markerDRI:
		c.restarts = true
	case markerDHT, markerJPG, markerDAC: // numbered among the frame headers
	default:
		if marker <= markerSOF15 {
			return c.readFrame(marker, body)
		}
	}
	return nil
}

func (c *jpegCodec) readFrame(marker byte, body []byte) error {
	// With a second frame, the size that is checked might not be the size decoded.
	if c.components != 0 || len(body) < 9 || len(body) != 6+3*int(body[5]) {
		return damaged("its JPEG frame header is invalid")
	}
	// The marker's low bits: 8 arithmetic, 4 hierarchical, 3 lossless, 2 progressive.
	switch {
	case marker&4 != 0:
		return unsupported("hierarchical JPEG")
	case marker&3 == 3:
		return unsupported("lossless JPEG")
	case body[0] == 12:
		return unsupported("12-bit JPEG")
	}
	c.progressive, c.arithmetic = marker&3 == 2, marker&8 != 0
	c.size = image.Pt(int(binary.BigEndian.Uint16(body[3:])), int(binary.BigEndian.Uint16(body[1:])))
	c.components = int(body[5])

	total, densest := 0, 1
	for i := range c.components {
		sampling := int(body[7+3*i])
		blocks := (sampling >> 4) * (sampling & 15)
		total, densest = total+blocks, max(densest, blocks)
	}
	c.samples = area(c.size) * int64(total) / int64(densest)
	return nil
}
