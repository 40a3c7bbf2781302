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

	// Scratch for the loop in Go.
	places [stretchColumns]int32
	mixed  [2][stretchColumns]mixed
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

// mixed is a pixel of a source row that is mixed across: the high and the low
// bytes of its 16-bit channels. Apart, they have room to be mixed down.
type mixed struct{ high, low lanes }

// stretchColumns is how many stretchGo takes at a time.
const stretchColumns = 128

func stretchGo(j *stretchJob) {
	for x := 0; x < j.width; x += stretchColumns {
		n := min(stretchColumns, j.width-x)
		places, top, bottom := j.places[:n], j.mixed[0][:n], j.mixed[1][:n]
		for i := range places {
			places[i] = (j.u + fixed(x+i)*j.du).place(j.w, j.snap)
		}
		inTop := math.MinInt32
		for y, row := range j.rows {
			switch upper := int(row.upper); upper {
			case inTop:
			case inTop + j.srcStride:
				top, bottom = bottom, top
				mixAcross(bottom, j.src[upper+j.srcStride:cap(j.src)], places)
			default:
				mixAcross(top, j.src[upper:cap(j.src)], places)
				mixAcross(bottom, j.src[upper+j.srcStride:cap(j.src)], places)
			}
			inTop = int(row.upper)
			mixDown(pixelsOf(j.dst[y*j.dstStride+4*x:][:4*n]), top, bottom, lanes(row.weights[1]))
		}
	}
}

func mixAcross(row []mixed, src []byte, places []int32) {
	const half = 128 * eachLane // which rounds the result
	texels, row := pixelsOf(src), row[:len(places)]
	for i, place := range places {
		at, wx := uint32(place)>>8, lanes(place&255)
		sum := texels[at+1].get().lanes()*wx + texels[at].get().lanes()*(256-wx) + half
		row[i] = mixed{sum >> 8 & lowBytes, sum & lowBytes}
	}
}

func mixDown(dst []stored, top, bottom []mixed, wy lanes) {
	top, bottom = top[:len(dst)], bottom[:len(dst)]
	for i := range dst {
		low := top[i].low*(256-wy) + bottom[i].low*wy
		dst[i].set((top[i].high*(256-wy) + bottom[i].high*wy + low>>8&lowBytes).highBytes())
	}
}

// The rows that are stretched at a time. More would share the work of a column,
// but read from more places at once than a processor fetches ahead.
const (
	minStretchRows = 16
	maxStretchRows = 64
)

// findRows fills in the target's rows from y on.
func (s *view) findRows(rows []stretchRow, y int) {
	v, step, h, snap, stride := s.v.at(0, y), s.v.perY, s.h, s.snap, 4*s.stride
	if first, last := v.place(h, snap), (v+step*fixed(len(rows)-1)).place(h, snap); step == 1<<fixedBits &&
		int(last-first) == (len(rows)-1)<<8 { // only shifted, so each row has the same weights
		row := stretchRow{first >> 8 * stride, [2]int16{256 - int16(first&255), int16(first & 255)}}
		for i := range rows {
			rows[i].upper, rows[i].weights = row.upper+int32(i)*stride, row.weights
		}
		return
	}
	for i := range rows {
		place := v.place(h, snap)
		rows[i].upper, rows[i].weights[0], rows[i].weights[1] = place>>8*stride, 256-int16(place&255), int16(place&255)
		v += step
	}
}

// aimStretchAt gives the job its source, and returns the loop for it.
func (t *tiler) aimStretchAt(source *view) func(*stretchJob) {
	j := &t.stretchJob
	j.src, j.srcStride = source.src, 4*int(source.stride)
	j.w, j.snap, j.du = source.w, source.snap, source.u.perX
	if j.enlarges() {
		return t.kernel.enlarge
	}
	return t.kernel.stretch
}

// drawStretched filters a piece into scratch and blends that, or straight into
// the target where it would only be copied.
func (t *tiler) drawStretched(p *piece, texels opacity) {
	w := &t.pass.List.Warps[p.command]
	box := w.uprightBox(p.Box)
	if box.Empty() {
		return
	}
	source, j := t.pass.viewOf(p.command), &t.stretchJob
	stretch := t.aimStretchAt(&source)
	if texels == keyed && j.snap == anywhere {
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
		source.findRows(j.rows, y)
		for x := int(box.X0); x < int(box.X1); x += columns {
			part := Box{int16(x), int16(y), int16(min(x+columns, int(box.X1))), int16(y + len(j.rows))}
			j.u, j.width = source.u.at(x, 0), max(part.width(), blockPixels)
			if direct {
				j.dstStride = 4 * t.pass.Target.W
				j.dst = t.pass.Target.Pix[y*j.dstStride+4*x:]
				stretch(j)
				continue
			}
			j.dst, j.dstStride = t.scratch[:], 4*j.width
			stretch(j)
			t.blendBox(loop, part, p.Color, t.scratch[:], j.dstStride)
		}
	}
}
