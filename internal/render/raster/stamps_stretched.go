package raster

import "example.com/maid/components"

// The tiles of a map that is zoomed, or lies between pixels, fall on the pixels in
// only a few ways. Each way is filtered once in a pass, and then stamped.
const (
	stretchedEntryBits = 10
	// A pass stops looking once it has lost maxLoss. The unit is the cost of a look.
	maxLoss, costToMake, gainOfUse = 256, 6, 4
	// restPasses is how many passes do not look at all after one that lost.
	restPasses = 15
)

// stretchedLook is all that a stretched sprite's texels depend on, but for the
// lowest bits of its coordinates.
type stretchedLook struct {
	edition        uint64
	du, dv         fixed
	u, v           int32 // at its corner, in 256ths of a texel
	first, w, h    int32 // the view
	snap           snap
	columns, lines int32
}

type stretchedEntry struct {
	look   stretchedLook
	seenIn int32 // the first command
	u, v   leeway
	stamp
}

// leeway is the first coordinates that give some pixels the same places.
type leeway struct{ least, most fixed }

func leewayOf(first, step fixed, pixels int) leeway {
	const ignored = 1<<(fixedBits-8) - 1
	below, above := fixed(ignored), fixed(ignored)
	for c := first; pixels > 0; c, pixels = c+step, pixels-1 {
		below, above = min(below, c&ignored), min(above, ^c&ignored)
	}
	return leeway{first - below, first + above}
}

func (l leeway) has(c fixed) bool { return l.least <= c && c <= l.most }

func (s *stamps) hasGivenUp() bool { return s.rest > 0 || s.loss > maxLoss }

// stretchedStamp is plainStamp for a warp. It also returns where the stamp lies.
func (t *tiler) stretchedStamp(p *piece, box Box) (found *stamp, at Box) {
	s, w := &t.stamps, &t.pass.List.Warps[p.command]
	if s.hasGivenUp() {
		return nil, box
	}
	m := t.pass.image(w.Source)
	if p.Color != components.White || !m.hasClearParts() || !w.stretches() {
		return nil, box
	}
	if box = w.uprightBox(box); box.width() < blockPixels || w.Sampling == components.SamplingNearest && w.UX >= 1 {
		return nil, box // which is enlarged faster than it is cut
	}
	source := t.pass.viewOf(p.command)
	u, v := source.u.at(int(box.X0), 0), source.v.at(0, int(box.Y0))
	seen := stretchedLook{
		m.edition, source.u.perX, source.v.perY, int32(u >> (fixedBits - 8)), int32(v >> (fixedBits - 8)),
		int32(len(m.Pix) - len(source.src)), source.w, source.h, source.snap, int32(box.width()), int32(box.height()),
	}
	key := uint64(seen.u+seen.first<<8) | uint64(seen.v+seen.columns<<20+seen.lines<<26)<<32
	e := &s.stretched[scatter(scatter(key)+m.edition)>>(64-stretchedEntryBits)]
	switch {
	case e.look == seen && e.made && e.u.has(u) && e.v.has(v):
		s.loss -= gainOfUse
		return &e.stamp, box
	case e.made || e.look == seen && e.seenIn == p.command: // in another tile
	case e.look != seen:
		*e = stretchedEntry{look: seen, seenIn: p.command}
		s.loss++
		s.sawStretched = true
	case e.sightings == 0:
		j := &t.stretchJob
		j.dst, j.dstStride, j.u, j.width = s.filtered[:], 4*box.width(), u, box.width()
		j.rows = t.stretchRows[:box.height()]
		source.findRows(j.rows, int(box.Y0))
		t.aimStretchAt(&source)(j)
		e.u, e.v = leewayOf(u, seen.du, box.width()), leewayOf(v, seen.dv, box.height())
		e.sightings, s.madeStretched = 1, true
		s.loss += costToMake
		if s.make(&e.stamp, j.dst, j.dstStride, box, true); e.made {
			return &e.stamp, box
		}
	}
	return nil, box
}
