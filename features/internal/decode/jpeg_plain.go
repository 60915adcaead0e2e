//go:build !turbo

package decode

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"

	"github.com/disintegration/imaging"
)

// JPEGDecoder names the JPEG library of this build.
const JPEGDecoder = "go"

// decode uses image/jpeg, which refuses some valid files. Those are named
// as unsupported, so that nobody takes them for damaged.
func (c *jpegCodec) decode(ctx context.Context, _ image.Point) (image.Image, error) {
	const remedy = " in a build without libjpeg-turbo"
	if c.arithmetic {
		return nil, unsupported("arithmetic-coded JPEG" + remedy)
	}
	picture, err := jpeg.Decode(interruptible(ctx, c.data))
	if feature, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return nil, unsupported("JPEG with this " + string(feature) + remedy)
	}
	if err != nil && c.progressive && c.restarts {
		return nil, unsupported("progressive JPEG with restart markers" + remedy)
	}
	return picture, err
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
