package decode

import (
	"image"
	"image/draw"
)

// onCanvas places an animation's frame, which may cover only part of the
// picture, on a transparent canvas.
func onCanvas(frame image.Image, at, size image.Point) image.Image {
	placed := image.Rectangle{Min: at, Max: at.Add(frame.Bounds().Size())}
	if placed == (image.Rectangle{Max: size}) {
		return frame
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, placed, frame, frame.Bounds().Min, draw.Src)
	return canvas
}
