package features

import "math"

const (
	contourSlants = 5
	contourBends  = 5
	contourBins   = contourSlants * contourBends

	// contourReach is how many pixels along an edge its bend is measured.
	contourReach = 2

	// noiseStrength is what JPEG noise gives to a gradient in a smooth area.
	noiseStrength = 0.5
)

var (
	// slantLimits are sines of the gradient's angle: 10, 30, 60 and 80 degrees.
	slantLimits = [contourSlants - 1]float32{0.17, 0.5, 0.866, 0.985}

	// bendRamp bins the chord between two unit gradients: 0, 10, 30, 70 and 145 degrees.
	bendRamp = newRamp(0, 0.17, 0.5, 1.13, 1.9)
)

// A gradient is the direction in which luma rises at a pixel.
type gradient struct {
	x, y     float32 // of unit length, or zero
	strength float32 // square root of the slope
}

// edgePlanes are square roots of luma differences, averaged over each cell.
// The roots keep a few hard edges from outweighing a whole texture.
type edgePlanes struct {
	strength            plane
	rightward, downward plane
	diagonal            plane // the lesser of those two
	spots               plane // the Laplacian
}

// contours counts edges by their direction and by how much they bend, which
// tells built things from grown ones. Left and right are not told apart.
func contours(c *canvas, out []float32) {
	w, h := 2*c.w, 2*c.h
	for y := contourReach; y < h-contourReach; y++ {
		for x := contourReach + y%2; x < w-contourReach; x += 2 { // A checkerboard is sample enough.
			here := c.gradients[y*w+x]
			there := c.gradients[(y+reachAlong(here.x))*w+x-reachAlong(here.y)]
			dx, dy := here.x-there.x, here.y-there.y
			bend := bendRamp.at(sqrt32(dx*dx + dy*dy))
			bend.bin += contourBends * slantOf(here)
			bend.addTo(out, max(min(here.strength, there.strength)-noiseStrength, 0))
		}
	}
	toRootShares(out)
}

// reachAlong rounds one component of a step of contourReach pixels.
func reachAlong(component float32) int {
	return int(contourReach*component+contourReach+0.5) - contourReach
}

func slantOf(g gradient) int32 {
	sine, slant := abs32(g.y), int32(0)
	for _, limit := range &slantLimits {
		slant += int32(math.Float32bits(limit-sine) >> 31) // counts without a branch
	}
	return slant
}

func (c *canvas) measureGradients() {
	c.gradients = withLength(c.gradients, 4*c.w*c.h)
	zeros := func() plane {
		p := c.newPlane()
		clear(p)
		return p
	}
	c.edges = edgePlanes{zeros(), zeros(), zeros(), zeros(), zeros()}
	for y := range 2 * c.h {
		c.measureGradientRow(y)
	}
}

func (c *canvas) measureGradientRow(y int) {
	above, row, below := c.lumaAround(y)
	gradients, e := c.gradients[y*2*c.w:][:2*c.w], &c.edges
	for x := range gradients {
		dx, dy, spot := sobelAndLaplacian(above[x:x+3], row[x:x+3], below[x:x+3])
		length := sqrt32(float32(dx*dx+dy*dy) + 1e-3) // never zero, for the division
		strength, scale := sqrt32(length/8), 1/length
		gradients[x] = gradient{float32(dx) * scale, float32(dy) * scale, strength}
		dx, dy = magnitude(dx), magnitude(dy)
		cell := y/2*c.w + x/2
		e.strength[cell] += strength / 4
		e.rightward[cell] += quarterRoots[dx]
		e.downward[cell] += quarterRoots[dy]
		e.diagonal[cell] += quarterRoots[lesser(dx, dy)]
		e.spots[cell] += quarterRoots[magnitude(spot)]
	}
}

// quarterRoots turns eighths of a level into a pixel's part in its cell's mean root.
var quarterRoots = func() (roots [12*255 + 1]float32) {
	for eighths := range roots {
		roots[eighths] = sqrt32(float32(eighths)/8) / 4
	}
	return roots
}()

// sobelAndLaplacian filters a 3x3 patch. The results are in eighths of a level.
func sobelAndLaplacian(a, r, b []uint8) (dx, dy, spot int) {
	left := int(a[0]) + 2*int(r[0]) + int(b[0])
	middle := int(a[1]) + 2*int(r[1]) + int(b[1])
	right := int(a[2]) + 2*int(r[2]) + int(b[2])
	dy = int(b[0]) - int(a[0]) + 2*(int(b[1])-int(a[1])) + int(b[2]) - int(a[2])
	return right - left, dy, 16*int(r[1]) - left - 2*middle - right
}
