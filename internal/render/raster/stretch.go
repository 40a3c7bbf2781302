package raster

import "math"

// stretchJob filters a picture that is not turned. Each pixel of a column then
// has the same two texels of each row, and the same weights for them. So a row
// of the picture is mixed across once, and serves all the target's rows next to it.
type stretchJob struct {
	rows                 []stretchRow
	dst, src             []byte
	dstStride, srcStride int
	width                int   // in pixels, at least blockPixels
	w                    int32 // the view's width
	snap                 snap
	u, du                fixed // of the first pixel, and to the next
}

// stretchRow is a row of the target, as a mix of two of the source.
type stretchRow struct {
	upper   int32    // where the first starts, in bytes
	weights [2]int16 // out of 256
}

// stretches reports whether the warp is upright, and shrinks so little across
// that the texels of two pixels are always among four in a row.
func (w *Warp) stretches() bool {
	return w.isUpright() && math.Abs(w.UX) >= 0.5 && w.taps().count() == 1
}

func stretchGo(j *stretchJob) {
	target, texels := pixelsOf(j.dst), pixelsOf(j.src[:cap(j.src)])
	dstStride, srcStride := j.dstStride/4, j.srcStride/4
	for x := range j.width {
		i, wx := (j.u + fixed(x)*j.du).texel(j.w, j.snap)
		var top, bottom lanes
		mixed := math.MinInt32 // where top is from
		for y, row := range j.rows {
			upper := int(row.upper>>2) + i
			switch upper {
			case mixed:
			case mixed + srcStride:
				top, bottom = bottom, mixColumns(texels, upper+srcStride, wx)
			default:
				top, bottom = mixColumns(texels, upper, wx), mixColumns(texels, upper+srcStride, wx)
			}
			mixed = upper
			target[y*dstStride+x].set(mixRows(top, bottom, lanes(row.weights[1])))
		}
	}
}

// The rows that are stretched at a time. More would share the work of a column,
// but read from more places at once than a processor fetches ahead.
const (
	minStretchRows = 16
	maxStretchRows = 64
)

// drawStretched filters a piece into scratch and blends that, or straight into
// the target where it would only be copied.
func (t *tiler) drawStretched(p *piece, texels opacity) {
	w := &t.pass.List.Warps[p.command]
	box := w.uprightBox(p.Box)
	if box.Empty() {
		return
	}
	source, j := t.pass.viewOf(p.command), &t.stretchJob
	j.src, j.srcStride = source.src, 4*int(source.stride)
	j.w, j.snap, j.du = source.w, source.snap, source.u.perX

	if texels == keyed {
		texels = soft // once they are filtered
	}
	loop := t.pass.blendFor(p.Ink, texels)
	direct := loop == blendCopy && box.width() >= blockPixels
	rows := min(max(scratchPixels/box.width(), minStretchRows), maxStretchRows)
	columns := scratchPixels / rows
	if direct {
		columns = box.width()
	}
	for y := int(box.Y0); y < int(box.Y1); y += rows {
		j.rows = t.stretchRows[:min(rows, int(box.Y1)-y)]
		for i := range j.rows {
			k, wy := source.v.at(0, y+i).texel(source.h, source.snap)
			j.rows[i] = stretchRow{int32(k * j.srcStride), [2]int16{256 - int16(wy), int16(wy)}}
		}
		for x := int(box.X0); x < int(box.X1); x += columns {
			part := Box{int16(x), int16(y), int16(min(x+columns, int(box.X1))), int16(y + len(j.rows))}
			j.u, j.width = source.u.at(x, 0), max(part.width(), blockPixels)
			if direct {
				j.dstStride = 4 * t.pass.Target.W
				j.dst = t.pass.Target.Pix[y*j.dstStride+4*x:]
				t.kernel.stretch(j)
				continue
			}
			j.dst, j.dstStride = t.scratch[:], 4*j.width
			t.kernel.stretch(j)
			t.blendBox(loop, part, p.Color, t.scratch[:], j.dstStride)
		}
	}
}
