package pixels

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"
)

func fillRandomly(random *rand.Rand, pix []byte) {
	for i := range pix {
		pix[i] = byte(random.Uint32())
	}
}

// overlap is the weight of old sample j in new sample i, in floating point.
func overlap(from, to, i, j int) float64 {
	scale := float64(from) / float64(to)
	width := max(scale, 1)
	left := min(max((float64(i)+0.5)*scale-width/2, 0), float64(from)-width)
	return max(0, min(left+width, float64(j+1))-max(left, float64(j))) / width
}

func exactSample(src *image.NRGBA, size image.Point, x, y, channel int) float64 {
	var sum float64
	for j := range src.Rect.Dy() {
		for i := range src.Rect.Dx() {
			weight := overlap(src.Rect.Dx(), size.X, x, i) * overlap(src.Rect.Dy(), size.Y, y, j)
			sum += weight * float64(src.Pix[j*src.Stride+4*i+channel])
		}
	}
	return sum
}

func TestResizeAgreesWithExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := image.NewNRGBA(image.Rect(0, 0, 40, 40))
	fillRandomly(random, whole.Pix)
	side := func() int { return 1 + random.IntN(24) }
	for range 200 {
		src := whole.SubImage(image.Rect(3, 5, 3+side(), 5+side())).(*image.NRGBA)
		size := image.Pt(side(), side())
		got := Resize(src, size.X, size.Y)
		for range 30 {
			x, y, channel := random.IntN(size.X), random.IntN(size.Y), random.IntN(4)
			sample, want := got.Pix[got.PixOffset(x, y)+channel], exactSample(src, size, x, y, channel)
			if math.Abs(float64(sample)-want) > 2.5 {
				t.Fatalf("%v to %v: sample at %d,%d is %d, want %.1f", src.Rect.Size(), size, x, y, sample, want)
			}
		}
	}
}

func TestResizeKeepsASolidColorExactly(t *testing.T) {
	want := color.NRGBA{R: 255, G: 1, B: 128, A: 255}
	src := image.NewNRGBA(image.Rect(0, 0, 1001, 7))
	draw.Draw(src, src.Rect, image.NewUniform(want), image.Point{}, draw.Src)
	for _, size := range []image.Point{{1, 1}, {3, 20}, {1001, 7}, {1500, 2}} {
		if got := Resize(src, size.X, size.Y); got.NRGBAAt(size.X-1, size.Y-1) != want || HasMoreColors(got, 1) {
			t.Errorf("at %v the colour changed", size)
		}
	}
}

func checkFlatten(t *testing.T, src image.Image, tolerance byte) {
	t.Helper()
	onWhite := image.NewRGBA(src.Bounds())
	draw.Draw(onWhite, onWhite.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(onWhite, onWhite.Rect, src, onWhite.Rect.Min, draw.Over)
	for _, size := range []image.Point{src.Bounds().Size(), {9, 5}} {
		got, want := new(Pool).Get(size), Resize((*image.NRGBA)(onWhite), size.X, size.Y)
		Flatten(got, src)
		for i, sample := range got.Pix {
			if max(sample, want.Pix[i])-min(sample, want.Pix[i]) > tolerance {
				t.Fatalf("%T at %v: byte %d is %d, want %d", src, size, i, sample, want.Pix[i])
			}
		}
	}
}

func TestFlattenEqualsDrawingOnWhite(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(2, 3, 39, 26))
	fillRandomly(rand.New(rand.NewPCG(1, 2)), noise.Pix)
	bounds, palette := noise.Rect, color.Palette{color.Black, color.NRGBA{R: 200, A: 100}}
	for _, src := range []draw.Image{
		image.NewNRGBA(bounds), image.NewRGBA(bounds), image.NewNRGBA64(bounds),
		image.NewGray(bounds), image.NewCMYK(bounds), image.NewPaletted(bounds, palette),
	} {
		draw.Draw(src, bounds, noise, bounds.Min, draw.Src)
		checkFlatten(t, src, 1)
	}
}

func TestFlattenAlignsSubsampledChroma(t *testing.T) {
	for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
		src := image.NewYCbCr(image.Rect(0, 0, 61, 41), ratio)
		for y := range 41 {
			for x := range 61 {
				src.Y[src.YOffset(x, y)] = byte(100 + x)
				src.Cb[src.COffset(x, y)], src.Cr[src.COffset(x, y)] = byte(100+x), byte(110+y)
			}
		}
		checkFlatten(t, src, 6)
	}
}

func TestFitAndCover(t *testing.T) {
	for _, c := range []struct{ size, fit, cover image.Point }{
		{image.Pt(600, 400), image.Pt(100, 67), image.Pt(150, 100)},
		{image.Pt(80, 200), image.Pt(40, 100), image.Pt(80, 200)},
		{image.Pt(5000, 1), image.Pt(100, 1), image.Pt(5000, 1)},
	} {
		if fit, cover := Fit(c.size, 100), Cover(c.size, 100); fit != c.fit || cover != c.cover {
			t.Errorf("%v: Fit %v and Cover %v, want %v and %v", c.size, fit, cover, c.fit, c.cover)
		}
	}
}

func BenchmarkResize(b *testing.B) {
	src, dst := image.NewNRGBA(image.Rect(0, 0, 384, 256)), image.NewNRGBA(image.Rect(0, 0, 256, 171))
	for b.Loop() {
		ResizeInto(dst, src)
	}
}

func TestWholePicturesResizeLikeStreamedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	whole := image.NewNRGBA(image.Rect(0, 0, 120, 120))
	fillRandomly(random, whole.Pix)
	side := func() int { return 1 + random.IntN(1+random.IntN(120)) }
	for range 500 {
		src := whole.SubImage(image.Rect(120-side(), 120-side(), 120, 120)).(*image.NRGBA)
		want := image.NewNRGBA(image.Rect(0, 0, side(), side()))
		resample(gridOf(want), src.Rect.Size(), gridOf(src).row)
		if got := Resize(src, want.Rect.Dx(), want.Rect.Dy()); !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("%v to %v differs", src.Rect.Size(), want.Rect.Size())
		}
	}
}
