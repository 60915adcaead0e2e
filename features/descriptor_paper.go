package features

import (
	"context"
	"image"
	"slices"

	"bowerbird/features/internal/pixels"
)

// Paper returns the colour-only baseline: an HSV histogram with non-uniform
// bins, cumulative histograms of hue, saturation and value, and the HSV
// histogram again after colour-constancy correction.
func Paper() Descriptor { return paperDescriptor{} }

const (
	paperSide      = 128 // Colour shares hardly change beyond this size.
	paperBins      = 8 * 3 * 3
	cumulativeBins = 16 // for each of hue, saturation and value
)

// The limits are those of the usual 72-bin quantisation. Red spans 0 degrees.
var (
	paperHueLimits   = []float32{20, 40, 75, 155, 190, 270, 295, 315}
	paperLevelLimits = []float32{0.2, 0.7}
)

var paperBlocks = blockTable[*image.NRGBA]{
	{Block{"hsv", paperBins, 1}, 0.36, hsvHistogram},
	{Block{"cumulative", 3 * cumulativeBins, 1}, 1.3, cumulativeHistograms},
	{Block{"constant colour", paperBins, 1}, 0.32, greyWorldHistogram},
}

type paperDescriptor struct{}

func (paperDescriptor) Name() string    { return "paper" }
func (paperDescriptor) Version() string { return "1" }
func (paperDescriptor) MinSide() int    { return 0 }
func (paperDescriptor) Blocks() []Block { return paperBlocks.blocks() }

func (paperDescriptor) Describe(ctx context.Context, picture *image.NRGBA) ([]float32, error) {
	if err := checkDescribable(ctx, picture); err != nil {
		return nil, err
	}
	size := pixels.Fit(picture.Rect.Size(), paperSide)
	return paperBlocks.measure(pixels.Resize(picture, size.X, size.Y)), nil
}

func hsvHistogram(picture *image.NRGBA, out []float32) {
	correctedHistogram(picture, [3]float32{1, 1, 1}, out)
}

// greyWorldHistogram removes a colour cast by assuming that the scene is grey
// on average.
func greyWorldHistogram(picture *image.NRGBA, out []float32) {
	sums := [3]float32{1, 1, 1} // A channel may be zero throughout.
	for p := range slices.Chunk(picture.Pix, 4) {
		for channel := range sums {
			sums[channel] += float32(p[channel])
		}
	}
	grey := (sums[0] + sums[1] + sums[2]) / 3
	correctedHistogram(picture, [3]float32{grey / sums[0], grey / sums[1], grey / sums[2]}, out)
}

func correctedHistogram(picture *image.NRGBA, gains [3]float32, out []float32) {
	for p := range slices.Chunk(picture.Pix, 4) {
		corrected := func(channel int) float32 { return min(gains[channel]*float32(p[channel]), 255) }
		hue, saturation, value := toHSV(corrected(0), corrected(1), corrected(2))
		hueBin := limitsBelow(hue, paperHueLimits) % len(paperHueLimits)
		out[9*hueBin+3*limitsBelow(saturation, paperLevelLimits)+limitsBelow(value, paperLevelLimits)]++
	}
	toShares(out)
}

func cumulativeHistograms(picture *image.NRGBA, out []float32) {
	for p := range slices.Chunk(picture.Pix, 4) {
		hue, saturation, value := toHSV(float32(p[0]), float32(p[1]), float32(p[2]))
		for channel, level := range [...]float32{hue / 360, saturation, value} {
			out[channel*cumulativeBins+min(int(level*cumulativeBins), cumulativeBins-1)]++
		}
	}
	for histogram := range slices.Chunk(out, cumulativeBins) {
		toShares(histogram)
		for i := 1; i < len(histogram); i++ {
			histogram[i] += histogram[i-1]
		}
	}
}

func limitsBelow(level float32, limits []float32) int {
	count := 0
	for count < len(limits) && limits[count] < level {
		count++
	}
	return count
}
