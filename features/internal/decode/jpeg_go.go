package decode

import (
	"context"
	"errors"
	"image"
	"image/jpeg"
)

// decodeInGo uses image/jpeg, which refuses some valid files. Those are named
// as unsupported, so that nobody takes them for damaged.
func (c *jpegCodec) decodeInGo(ctx context.Context) (image.Image, error) {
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
