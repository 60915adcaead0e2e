//go:build !turbo

package decode

import (
	"bytes"
	"context"
	"fmt"
	"image"

	"github.com/disintegration/imaging"
)

// JPEGDecoder names the JPEG library of this build.
const JPEGDecoder = "go"

func (c *jpegCodec) decode(ctx context.Context, _ image.Point) (image.Image, error) {
	return c.decodeInGo(ctx)
}

func (c *jpegCodec) memory(image.Point) int64 {
	bytes := c.samples + 4*area(c.size)*int64(c.components/4) // CMYK is interleaved into a copy
	if c.progressive {
		bytes += 4 * c.samples // every coefficient, as an int32
	}
	return bytes
}

// Recycle takes back a picture from File.Decode. Go's decoders reuse nothing.
func Recycle(image.Image) {}

// EncodeJPEG compresses an opaque picture.
func EncodeJPEG(picture *image.NRGBA, quality int) ([]byte, error) {
	var out bytes.Buffer
	if err := imaging.Encode(&out, picture, imaging.JPEG, imaging.JPEGQuality(quality)); err != nil {
		return nil, fmt.Errorf("encoding JPEG: %w", err)
	}
	return out.Bytes(), nil
}
