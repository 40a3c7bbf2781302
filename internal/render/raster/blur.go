package raster

import "math"

// Both blurs take whole texels, and repeat the source's edges. Their products of
// floats are wrapped in conversions, so that no processor fuses them.

// LineBlur gives each pixel the mean of 2*Length + 1 texels on a line through it.
type LineBlur struct {
	Source   *Image
	Length   int32   // to either side
	Cos, Sin float64 // of the line's angle
}

// maxBlurReach bounds a pixel's cost. A longer line gets so many texels on
// either side, evenly spaced.
const maxBlurReach = 64

func (f LineBlur) filterRow(row []byte, y int, sums []lanes) {
	reach := int(min(math.Abs(float64(f.Length)), maxBlurReach))
	spacing := float64(f.Length) / float64(max(reach, 1))
	clear(sums)
	for k := -reach; k <= reach; k++ {
		distance := float64(float64(k) * spacing)
		source := f.Source.nearestRow(float64(y) + float64(distance*f.Sin))
		addShifted(sums, pixelsOf(source), float64(distance*f.Cos))
	}
	storeMeans(row, sums, 2*reach+1)
}

// RadialBlur smears each pixel along the line through a centre, and the more so
// the farther out it is.
type RadialBlur struct {
	Source *Image
	Length int32 // to either side, at the distance of (0, 0) from the centre
	X, Y   int32 // the centre
}

// A radial blur reads so many texels on either side of the pixel's own.
const radialReach, radialOwnWeight = 16, 3

func (f RadialBlur) filterRow(row []byte, y int, sums []lanes) {
	cx, cy := float64(f.X), float64(f.Y)
	distance := max(math.Sqrt(float64(cx*cx)+float64(cy*cy)), 1)
	clear(sums)
	for k := -radialReach; k <= radialReach; k++ {
		scale := 1 + float64(float64(k)*float64(f.Length))/float64(radialReach*distance)
		weight := lanes(1)
		if k == 0 {
			weight = radialOwnWeight
		}
		source := f.Source.nearestRow(cy + float64((float64(y)-cy)*scale))
		addTexels(sums, source, cx-float64(cx*scale), scale, weight)
	}
	storeMeans(row, sums, 2*radialReach+radialOwnWeight)
}

func (m *Image) nearestRow(y float64) []byte {
	if m == nil {
		return nil
	}
	return m.row(int(min(max(y+0.5, 0), float64(m.H-1))))
}

// addTexels adds to each pixel x's sum the texel that is nearest to first + x*step.
func addTexels(sums []lanes, source []byte, first, step float64, weight lanes) {
	if len(source) == 0 {
		return
	}
	at, last := toFixed(first+0.5), fixed(len(source)/4-1)
	perX := toFixed(min(max(step, -MaxSide), MaxSide))
	for x := range sums {
		sums[x] += load(source[4*min(max(at>>fixedBits, 0), last):]).lanes() * weight
		at += perX
	}
}

// addShifted is addTexels with a step and a weight of 1. Only the ends of the row
// then need clamping, which makes it three times as fast.
func addShifted(sums []lanes, source []stored, first float64) {
	if len(source) == 0 {
		return
	}
	shift := int(min(max(toFixed(first+0.5)>>fixedBits, -MaxSide), MaxSide))
	from := min(max(-shift, 0), len(sums))
	to := min(max(len(source)-shift, from), len(sums))
	addToAll(sums[:from], source[0].get().lanes())
	addToAll(sums[to:], source[len(source)-1].get().lanes())
	if from == to {
		return
	}
	sums = sums[from:to]
	source = source[from+shift:][:len(sums)]
	for x := range sums {
		sums[x] += source[x].get().lanes()
	}
}

func addToAll(sums []lanes, texel lanes) {
	for x := range sums {
		sums[x] += texel
	}
}

// storeMeans divides by a total weight below 256, and rounds to nearest.
func storeMeans(row []byte, sums []lanes, total int) {
	inverse := uint64(1<<24+total-1) / uint64(total)
	mean := func(sum lanes) pixel { return pixel(uint64(sum&0xffff) * inverse >> 24) }
	for x, sum := range sums {
		sum += lanes(total/2) * eachLane
		store(row[4*x:], mean(sum)|mean(sum>>32)<<8|mean(sum>>16)<<16|mean(sum>>48)<<24)
	}
}
