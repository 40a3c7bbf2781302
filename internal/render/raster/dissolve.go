package raster

// dissolveJob draws two opaque pictures at once on an opaque target, the front one
// at some alpha. The target is then written once and never read.
type dissolveJob struct {
	dst, front, back                   []byte
	dstStride, frontStride, backStride int // in bytes
	width, height                      int // in pixels, and at least blockPixels wide
	alpha                              uint8
	rounding                           Rounding
}

func dissolveGo(j *dissolveJob) {
	q, a := j.rounding.divider(), lanes(j.alpha)
	mix := func(dst, front, back *pair) {
		s, d := front.get(), back.get()
		dst.set(q.join(evenOf(s)*a+evenOf(d)*(255-a), oddOf(s)*a+oddOf(d)*(255-a)))
	}
	size := 4 * j.width
	for y := range j.height {
		dst, front, back := j.dst[y*j.dstStride:][:size], j.front[y*j.frontStride:][:size], j.back[y*j.backStride:][:size]
		pairs, fronts, backs := pairsOf(dst), pairsOf(front), pairsOf(back)
		for i := range pairs {
			mix(&pairs[i], &fronts[i], &backs[i])
		}
		mix((*pair)(dst[size-8:]), (*pair)(front[size-8:]), (*pair)(back[size-8:]))
	}
}

// pairUp finds the cells in which the last of a strip's pieces is all that lies
// on a copied one, and leaves it to that one to draw both.
func (t *tiler) pairUp(s strip, pieces []stripPiece) {
	front := &pieces[len(pieces)-1]
	if front.opaque == 0 || front.Source >= White || t.pass.blendFor(front.Ink, opaque) != blendFaded {
		return
	}
	free := front.opaque & s.filled(front.Box) & cellsBetween(0, s.width()/stripCell)
	for i := len(pieces) - 2; i >= 0 && free != 0; i-- {
		back := &pieces[i]
		drawn := back.blended | back.opaque | back.dissolved
		if both := free & back.opaque & s.filled(back.Box); both != 0 && back.dissolved == 0 &&
			back.Source < White && t.pass.blendFor(back.Ink, opaque) == blendCopy {
			back.dissolved, back.front = both, &front.piece
			back.opaque &^= both
			front.opaque &^= both
		}
		free &^= drawn
	}
}

func (t *tiler) dissolve(box Box, back, front *piece) {
	texels := func(p *piece) ([]byte, int) {
		m := t.pass.Sources[p.Source]
		return m.Pix[4*(int(p.V+box.Y0-p.Y0)*m.W+int(p.U+box.X0-p.X0)):], 4 * m.W
	}
	j, target := &t.dissolveJob, t.pass.Target
	j.dst, j.dstStride = target.Pix[4*(int(box.Y0)*target.W+int(box.X0)):], 4*target.W
	j.back, j.backStride = texels(back)
	j.front, j.frontStride = texels(front)
	j.width, j.height, j.alpha, j.rounding = box.width(), box.height(), front.Color.Alpha(), t.pass.Rounding
	t.kernel.dissolve(j)
}
