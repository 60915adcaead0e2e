// Package scene draws the pictures of the demo web, which also stand in for
// photos in tests.
//
// A picture depends only on its kind and seed. Pictures of one kind share a
// family of colours and textures, so that a descriptor can learn the kind, and
// differ in layout, so that a perceptual hash tells them apart.
package scene

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"image"
	"image/jpeg"
	"math/rand/v2"
)

// Kinds lists what Draw can draw.
var Kinds = []string{"sunset", "mountains", "forest", "flowers", "city", "reef"}

var painters = map[string]func(*canvas){
	"sunset":    paintSunset,
	"mountains": paintMountains,
	"forest":    paintForest,
	"flowers":   paintFlowers,
	"city":      paintCity,
	"reef":      paintReef,
}

const (
	longSide      = 640
	shortSide     = 427
	portraitShare = 0.2
	jpegQuality   = 88
)

// Draw returns an opaque picture of 640x427 pixels or, one time in five,
// 427x640. It panics if kind is not one of Kinds.
func Draw(kind string, seed uint64) *image.NRGBA {
	paint, ok := painters[kind]
	if !ok {
		panic(fmt.Sprintf("scene: unknown kind %q", kind))
	}
	stream := fnv.New64a()
	stream.Write([]byte(kind))
	random := rand.New(rand.NewPCG(seed, stream.Sum64()))

	width, height := longSide, shortSide
	if random.Float64() < portraitShare {
		width, height = height, width
	}
	c := newCanvas(width, height, random)
	paint(c)
	return c.develop()
}

// JPEG returns Draw's picture as a JPEG file.
func JPEG(kind string, seed uint64) []byte {
	// Opaque NRGBA and RGBA pixels are the same bytes, and image/jpeg has a
	// fast path only for the second.
	picture := (*image.RGBA)(Draw(kind, seed))
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: jpegQuality}); err != nil {
		panic(err) // a buffer takes every write, and the size is valid
	}
	return file.Bytes()
}
