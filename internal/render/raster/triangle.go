package raster

// subpixels is how many units of a corner's place make a pixel.
const subpixels = 256

// corner is a vertex that is ready to be drawn.
type corner struct {
	x, y  int64
	u, v  float64
	color pixel
	lost  bool // its place is not a number
}

// triangle is one of a polygon's. Which pixels it covers is exact in integers.
type triangle struct {
	corners  [3]corner // clockwise
	area     int64     // doubled; 0 if nothing is drawn
	textures [2]*Image // those in use come first
}

func newTriangle(a, b, c corner) triangle {
	area := (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
	switch {
	case a.lost || b.lost || c.lost:
		return triangle{}
	case area < 0:
		return triangle{corners: [3]corner{a, c, b}, area: -area}
	}
	return triangle{corners: [3]corner{a, b, c}, area: area}
}

func (t *triangle) box() Box {
	if t.area == 0 {
		return Box{}
	}
	// The first pixel whose centre is not before an edge.
	first := func(edge int64) int16 {
		return int16(min(max(floorDiv(edge+subpixels/2-1, subpixels), 0), MaxSide))
	}
	a, b, c := &t.corners[0], &t.corners[1], &t.corners[2]
	return Box{
		X0: first(min(a.x, b.x, c.x)), Y0: first(min(a.y, b.y, c.y)),
		X1: first(max(a.x, b.x, c.x)), Y1: first(max(a.y, b.y, c.y)),
	}
}

// floorDiv takes a d above 0.
func floorDiv(n, d int64) int64 {
	if n < 0 {
		n -= d - 1
	}
	return n / d
}

// isFlat reports whether all pixels get the same colour.
func (t *triangle) isFlat() bool {
	color := t.corners[0].color
	return t.textures[0] == nil && t.corners[1].color == color && t.corners[2].color == color
}

// weight is a corner's share of the pixels of a row, out of the triangle's
// area: start + x*perX. It is 0 on the opposite edge.
type weight struct{ start, perX int64 }

// triangleRow is the pixels that a triangle covers in a row, from x0 up to x1.
type triangleRow struct {
	*triangle
	x0, x1  int64
	weights [3]weight
}

func (t *triangle) row(y int) triangleRow {
	r := triangleRow{triangle: t, x1: MaxSide}
	for i := range r.weights {
		from, to := &t.corners[(i+1)%3], &t.corners[(i+2)%3]
		dx, dy := to.x-from.x, to.y-from.y
		w := weight{
			start: dx*(int64(y)*subpixels+subpixels/2-from.y) - dy*(subpixels/2-from.x),
			perX:  -dy * subpixels,
		}
		r.weights[i] = w
		switch {
		case dy < 0: // a left edge, which has the centres on it
			r.x0 = max(r.x0, -floorDiv(w.start, w.perX))
		case dy > 0: // a right edge, which has not
			r.x1 = min(r.x1, -floorDiv(-w.start, -w.perX))
		case w.start < 0, w.start == 0 && dx < 0: // beyond a level edge, or on the bottom one
			r.x1 = 0
		}
	}
	return r
}

// ramp is a value that changes evenly along a row.
type ramp struct{ value, perX fixed }

// ramp interpolates between values at the corners, from pixel x on. It steps in
// integers from the row's own start, so that it is the same wherever a tile cuts.
func (r *triangleRow) ramp(x int64, values [3]float64) ramp {
	var first, perX float64
	for i, w := range r.weights {
		first += float64(values[i] * float64(w.start+r.x0*w.perX))
		perX += float64(values[i] * float64(w.perX))
	}
	step := toFixed(perX / float64(r.area))
	return ramp{toFixed(first/float64(r.area)) + fixed(x-r.x0)*step, step}
}

// shade writes the texels of the row's pixels from x on.
func (r *triangleRow) shade(dst []byte, x int64, q divider) {
	for channel := range 4 {
		var values [3]float64
		for i, c := range &r.corners {
			values[i] = float64(byte(c.color>>(8*channel))) + 0.5
		}
		level := r.ramp(x, values)
		for i := channel; i < len(dst); i += 4 {
			dst[i] = byte(level.value >> fixedBits)
			level.value += level.perX
		}
	}
	if r.textures[0] == nil {
		return
	}
	lower, upper := r.sampler(r.textures[0], x), r.sampler(r.textures[1], x)
	for ; len(dst) >= 4; dst = dst[4:] {
		texel := lower.next()
		if upper.Image != nil {
			texel = q.layOver(upper.next(), texel)
		}
		store(dst, q.multiply(texel, load(dst)))
	}
}

// layOver is the usual "over" for alpha, so that an opaque texel below stays opaque.
func (q divider) layOver(upper, lower pixel) pixel {
	a := lanes(upper.alpha())
	return q.quotients((upper|opaqueBlack).lanes()*a + lower.lanes()*(255-a)).highBytes()
}

// sampler steps through a texture along a row.
type sampler struct {
	*Image
	u, v ramp
}

func (r *triangleRow) sampler(m *Image, x int64) sampler {
	if m == nil {
		return sampler{}
	}
	var us, vs [3]float64
	for i, c := range &r.corners {
		us[i] = float64(c.u*float64(m.W)) + filterBias
		vs[i] = float64(c.v*float64(m.H)) + filterBias
	}
	return sampler{m, r.ramp(x, us), r.ramp(x, vs)}
}

func (s *sampler) next() pixel {
	const last = MaxSide << fixedBits
	u, v := min(max(s.u.value, 0), last), min(max(s.v.value, 0), last)
	s.u.value += s.u.perX
	s.v.value += s.v.perX
	return bilinear(s.Pix, 4*s.W, u.place(int32(s.W), anywhere), v.place(int32(s.H), anywhere))
}

func (t *tiler) drawTriangle(p *piece) {
	shape, ink := &t.pass.triangles[p.command], p.Ink
	if shape.isFlat() {
		ink.Source, ink.Color = White, shape.corners[0].color.argb()
	}
	for y := p.Y0; y < p.Y1; y++ {
		row := shape.row(int(y))
		x0, x1 := max(row.x0, int64(p.X0)), min(row.x1, int64(p.X1))
		if x0 >= x1 {
			continue
		}
		texels := whiteRow
		if ink.Source == shaded {
			texels = t.scratch[:4*(x1-x0)]
			row.shade(texels, x0, t.pass.Rounding.divider())
		}
		t.blendBox(t.pass.blendFor(ink, soft), Box{int16(x0), y, int16(x1), y + 1}, ink.Color, texels, 0)
	}
}
