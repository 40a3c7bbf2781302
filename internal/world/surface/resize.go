package surface

import (
	"image"
	"math"

	"example.com/maid/components"
)

// Resize copies a rectangle of one slot to one of another size, without
// blending. Shrinking averages by area and enlarging interpolates linearly.
// Pixels whose source lies outside its surface stay as they are.
func (s *Store) Resize(from, to components.Slot, source, target image.Rectangle) error {
	read, written := s.Clip(from, source), s.Clip(to, target)
	if read.Empty() || written.Empty() {
		return nil
	}
	src, opaque := s.images[from], s.infos[from].Kind != Texture
	if from == to {
		src = src.Clone()
	}
	columns := stretch{source.Min.X, source.Dx(), target.Min.X, target.Dx()}.
		taps(written.Min.X, written.Max.X, read.Min.X, read.Max.X)
	rows := stretch{source.Min.Y, source.Dy(), target.Min.Y, target.Dy()}.
		taps(written.Min.Y, written.Max.Y, read.Min.Y, read.Max.Y)
	return s.paintWithin(to, written, func(dst *image.NRGBA) {
		s.History.copied(from, to)
		for y, row := range rows {
			for x, column := range columns {
				if len(row) == 0 || len(column) == 0 {
					continue
				}
				texel := average(src.Pix, src.W, column, row)
				if opaque {
					texel[3] = 255
				}
				copy(dst.Pix[dst.PixOffset(written.Min.X+x, written.Min.Y+y):], texel[:])
			}
		}
	})
}

// tap is a column or a row of the source, and how much it counts.
type tap struct {
	at     int
	weight float64
}

// stretch maps one side of a source rectangle to that of a target.
type stretch struct{ from, fromLength, to, toLength int }

// taps returns those of each target pixel from first up to end, among the
// texels from low up to high.
func (s stretch) taps(first, end, low, high int) [][]tap {
	all := make([][]tap, end-first)
	for i := range all {
		// In units of which a texel has toLength and a pixel has fromLength.
		left := (first + i - s.to) * s.fromLength
		right := left + s.fromLength
		under, past := max(s.from+left/s.toLength, low), min(s.from+(right+s.toLength-1)/s.toLength, high)
		if under < past && s.toLength > s.fromLength {
			centre := float64(s.from) + (float64(left)+float64(s.fromLength)/2)/float64(s.toLength) - 0.5
			near := math.Floor(centre)
			within := func(at float64) int { return min(max(int(at), low), high-1) }
			all[i] = []tap{{within(near), 1 - (centre - near)}, {within(near + 1), centre - near}}
			continue
		}
		for at := under; at < past; at++ {
			edge := (at - s.from) * s.toLength
			all[i] = append(all[i], tap{at, float64(min(right, edge+s.toLength) - max(left, edge))})
		}
	}
	return all
}

// average wraps its products in conversions, so that no processor fuses them.
func average(pix []byte, width int, columns, rows []tap) (texel [4]byte) {
	var sums [4]float64
	var total float64
	for _, row := range rows {
		for _, column := range columns {
			weight := float64(row.weight * column.weight)
			total += weight
			for c, value := range pix[4*(row.at*width+column.at):][:4] {
				sums[c] += float64(weight * float64(value))
			}
		}
	}
	for c, sum := range sums {
		texel[c] = byte(sum/total + 0.5)
	}
	return texel
}
