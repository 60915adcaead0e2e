package neural

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
)

var red, blue = color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}

func near(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-4 })
}

func TestConfigurationsOfEachFamily(t *testing.T) {
	const levels = `, "image_mean": [0.5, 0.5, 0.5], "image_std": [0.5, 0.5, 0.5]}`
	square := func(side int) image.Point { return image.Pt(side, side) }
	for config, want := range map[string]preprocessor{
		`{"size": {"shortest_edge": 256}, "crop_size": {"height": 224, "width": 224}`: {shorterSide: 256, input: square(224)},
		`{"size": 224, "crop_size": 224, "do_center_crop": true`:                      {shorterSide: 224, input: square(224)},
		`{"size": 224`: {stretched: square(224), input: square(224)},
		`{"size": 256, "crop_size": 224, "do_center_crop": false`:  {stretched: square(256), input: square(256)},
		`{"size": {"height": 200, "width": 300}, "crop_size": 100`: {stretched: image.Pt(300, 200), input: square(100)},
		`{"size": 224, "crop_pct": 0.875, "crop_size": null`:       {shorterSide: 256, input: square(224)},
		`{"size": {"shortest_edge": 384}, "crop_pct": 0.875`:       {stretched: square(384), input: square(384)},
	} {
		want.filter, want.scale, want.offset = 2, [3]float32{2. / 255, 2. / 255, 2. / 255}, [3]float32{-1, -1, -1}
		if got, err := parsePreprocessor([]byte(config + levels)); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", config, got, err)
		}
	}
}

func TestUnusableConfigurationsAreRefused(t *testing.T) {
	for _, config := range []string{
		`<html>`,
		`{"do_normalize": false}`,
		`{"do_normalize": false, "size": {"shortest_edge": 800}}`,
		`{"do_normalize": false, "size": 100, "crop_size": 200}`,
		`{"do_normalize": false, "size": 100000}`,
		`{"do_normalize": false, "size": 224, "resample": 9}`,
		`{"size": 224}`,
		`{"size": 224, "image_mean": [0, 0, 0], "image_std": [1, 0, 1]}`,
	} {
		if _, err := parsePreprocessor([]byte(config)); err == nil {
			t.Errorf("%s was accepted", config)
		}
	}
}

func TestTheCropIsTheCentreOfAnyShape(t *testing.T) {
	p := preprocessor{shorterSide: 256, filter: 3, input: image.Pt(224, 224)}
	want := imaging.New(224, 224, red)
	for _, size := range []image.Point{{1, 1}, {300, 100}, {100, 301}, {1, 500_000}, {500_000, 2}} {
		picture := imaging.New(size.X, size.Y, blue)
		picture.Rect = picture.Rect.Add(image.Pt(7, 9))
		side := min(size.X, size.Y) + 6 // with room for the filter
		draw.Draw(picture, centred(image.Pt(side, side), picture.Rect), image.NewUniform(red), image.Point{}, draw.Src)
		if got := p.crop(picture); got.Rect != want.Rect || !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("%v: the crop of %v is not the red centre", size, got.Rect)
		}
	}
}

func TestATensorIsByPictureAndChannel(t *testing.T) {
	p := preprocessor{input: image.Pt(2, 1), scale: [3]float32{1, 2, 3}, offset: [3]float32{0, 0, 0.5}}
	got := p.tensor([]*image.NRGBA{{Pix: []byte{1, 2, 3, 255, 4, 5, 6, 255}}, {Pix: []byte{7, 8, 9, 255, 0, 0, 0, 255}}})
	if want := []float32{1, 4, 4, 10, 9.5, 18.5, 7, 0, 16, 0, 27.5, 0.5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachShapeOfOutputIsPooled(t *testing.T) {
	for name, c := range map[string]struct {
		output []float32
		shape  []int64
	}{
		"vectors": {[]float32{3, 4, 0, 2}, []int64{2, 2}},
		"tokens":  {[]float32{3, 4, 9, 9, 0, 2, 9, 9}, []int64{2, 2, 2}},
		"maps":    {[]float32{1, 2, 4, 0, 1, -1, 1, 1}, []int64{2, 2, 1, 2}},
	} {
		got, err := pool(c.output, c.shape, 2)
		if err != nil || !near(slices.Concat(got...), []float32{0.6, 0.8, 0, 1}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if _, err := pool([]float32{1, 2}, []int64{2}, 2); err == nil {
		t.Error("one number for each picture was accepted")
	}
	if _, err := pool([]float32{1, float32(math.NaN())}, []int64{1, 2}, 1); err == nil {
		t.Error("NaN was accepted")
	}
}
