package features

import (
	"context"
	"image"
)

// Classic returns the default descriptor. It measures colour by region,
// texture, edge directions and how these vary together, on the picture reduced
// to about 6,400 pixels. A mirror image gets nearly the same vector.
func Classic() Descriptor { return classicDescriptor{} }

// The blocks are those that neighbourhood components analysis kept, of about a
// hundred candidates, on the Wang and Oxford 17 Flowers photos together. The
// weights are its result, rounded and evened out so as to favour neither set;
// the spreads were measured there. Any change to the vector needs a new version,
// and a new block also needs a case in TestClassicBlocks.
var classicBlocks = blockTable[*canvas]{
	{Block{"colour", colourBins, 1}, 0.7, overallColour},
	{Block{"centre colour", colourBins, 0.5}, 0.7, centreColour},
	{Block{"border colour", colourBins, 0.4}, 0.7, borderColour},
	{Block{"ground colour", colourBins, 0.5}, 0.7, groundColour},
	{Block{"texture", patternBins, 0.35}, 0.33, overallPatterns},
	{Block{"subject texture", patternBins, 0.6}, 0.32, subjectPatterns},
	{Block{"edge directions", contourBins, 1.1}, 0.2, contours},
	{Block{"centre tone", subjectTraits, 0.45}, 2.7, centreMeans},
	{Block{"subject shading", triangle(subjectTraits), 1}, 3, subjectCovariance},
	{Block{"layout", triangle(layoutTraits), 1}, 3, layoutCovariance},
	{Block{"grain", triangle(grainTraits), 0.7}, 1.7, grainCovariance},
}

type classicDescriptor struct{}

func (classicDescriptor) Name() string    { return "classic" }
func (classicDescriptor) Version() string { return "1" }
func (classicDescriptor) MinSide() int    { return 0 }
func (classicDescriptor) Blocks() []Block { return classicBlocks.blocks() }

func (classicDescriptor) Describe(ctx context.Context, picture *image.NRGBA) ([]float32, error) {
	if err := checkDescribable(ctx, picture); err != nil {
		return nil, err
	}
	c := newCanvas(picture)
	defer c.release()
	return classicBlocks.measure(c), nil
}
