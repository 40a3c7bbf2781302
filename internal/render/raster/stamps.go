package raster

import (
	"unsafe"

	"example.com/maid/components"
)

// stamps is a worker's store of the sprites that it draws often, cut into dabs of
// eight texels. Clear ones are left out and opaque ones are kept apart, so a sprite
// is drawn by two flat loops that test no texel.
type stamps struct {
	dabs     [maxDabs]dab
	filtered [4 * maxStampSide * maxStampSide]byte // scratch
	spots    [maxDabs]int32                        // where each dab goes, in bytes from the sprite's corner
	rows     [maxSoftDabs]dabIndex
	next     dabIndex
	rowsUsed int

	plain     [1 << plainEntryBits]plainEntry
	stretched [1 << stretchedEntryBits]stretchedEntry

	dstStride, passes, loss, rest int
	sawStretched, madeStretched   bool // in this pass
}

const (
	maxDabs        = 24 << 10
	maxSoftDabs    = maxDabs / 2 // which come first
	maxStampSide   = 128
	plainEntryBits = 11
	// stampPasses is how long a store lasts. Then it makes way for newer sprites.
	stampPasses = 256
)

type dab [blockPixels]stored

func (d *dab) isOpaque() bool {
	return d[0][3]&d[1][3]&d[2][3]&d[3][3]&d[4][3]&d[5][3]&d[6][3]&d[7][3] == 255
}

// dabIndex is a place in each of the two runs of dabs.
type dabIndex struct{ soft, solid uint16 }

type stamp struct {
	sightings int16 // after the first, until it is made
	made      bool  // false if it would spare too little, or found no room
	firstRow  uint16
}

type plainEntry struct {
	edition uint64
	part    uint64
	stamp
}

// stamping is some rows of a stamp, at a place.
type stamping struct {
	at       int32 // of the sprite's corner in the target, in bytes
	color    components.ARGB
	from, to dabIndex
}

// stampJob blends stampings on an opaque target. A colour is opaque, and is white
// unless the texels are. It may store up to seven pixels to the right as they were.
type stampJob struct {
	blendJob
	stampings []stamping
	dabs      *[maxDabs]dab
	spots     *[maxDabs]int32
}

func stampGo(j *stampJob) {
	for _, s := range j.stampings {
		blend := func(from, to uint16, row func(*blendJob, []pair, []pair, pixel)) {
			for i := from; i < to; i++ {
				dst, src := j.dst[s.at+j.spots[i]:][:blockBytes], (*[blockPixels / 2]pair)(unsafe.Pointer(&j.dabs[i]))
				row(&j.blendJob, pairsOf(dst), src[:], pixelOf(s.color))
			}
		}
		row := tintedRow
		if s.color == components.White {
			row = alphaRow
		}
		blend(s.from.soft, s.to.soft, row)
		blend(s.from.solid, s.to.solid, row)
	}
}

// beginPass empties the store if it is old, holds what one pass filtered, or is
// for a target of another width.
func (s *stamps) beginPass(target *Image) {
	switch {
	case s.dstStride != 4*target.W:
		s.rest = 0
	case s.loss > 0:
		s.rest = restPasses
	case s.rest > 0:
		s.rest--
	}
	if s.passes++; s.passes > stampPasses || s.madeStretched || s.dstStride != 4*target.W {
		clear(s.plain[:])
		s.next, s.rowsUsed, s.dstStride, s.passes = dabIndex{solid: maxSoftDabs}, 0, 4*target.W, 0
	}
	if s.sawStretched {
		clear(s.stretched[:])
	}
	s.loss, s.sawStretched, s.madeStretched = 0, false, false
}

// canStamp reports whether the pass has any use for stamps.
func (t *tiler) canStamp() bool { return t.kernel.stamp != nil && !t.pass.HasAlpha }

// mayStamp reports whether a stamp could draw an ink, and faster than a blender.
// The blender for keyed texels is hard to beat.
func (p *Pass) mayStamp(ink *Ink) bool {
	if ink.Source >= White {
		return ink.Source == Warped
	}
	m := p.Sources[ink.Source]
	return ink.Color == components.White && m.opacity == soft || ink.Color != components.White && m.isWhite
}

// hasStamps is mayStamp for any ink of a source.
func (p *Pass) hasStamps(s Source) bool {
	return p.mayStamp(&Ink{Color: components.White, Source: s}) || p.mayStamp(&Ink{Source: s})
}

// drawSprites is draw for pieces that nothing but the tile has cut.
func (t *tiler) drawSprites(pieces []piece) {
	from, waiting, pass := 0, 0, &t.pass.Pass
	for i := 0; i < len(pieces); i++ {
		p := &pieces[i]
		if source := p.Source; waiting == 0 && (!pass.hasStamps(source) || source == Warped && t.stamps.hasGivenUp()) {
			for i+1 < len(pieces) && pieces[i+1].Source == source {
				i++
			}
			continue
		}
		stamped := pass.mayStamp(&p.Ink) && p.hides() && t.findStamp(p, &t.stampings[waiting])
		if stamped {
			if from < i {
				t.draw(pieces[from:i])
			}
			from, waiting = i+1, waiting+1
		}
		if waiting > 0 && (!stamped || waiting == len(t.stampings) || i == len(pieces)-1) {
			t.stampJob.stampings, waiting = t.stampings[:waiting], 0
			t.kernel.stamp(&t.stampJob)
		}
	}
	t.draw(pieces[from:])
}

func (t *tiler) findStamp(p *piece, found *stamping) bool {
	if p.width() <= blockPixels || int(p.X1)+blockPixels > t.blendJob.tileRight {
		return false
	}
	box := t.pass.List.Boxes[p.command]
	if box.X0 != p.X0 || max(box.width(), box.height()) > maxStampSide {
		return false
	}
	var m *stamp
	if p.Source == Warped {
		m, box = t.stretchedStamp(p, box)
	} else {
		m = t.plainStamp(p, box)
	}
	if m == nil {
		return false
	}
	s, top := &t.stamps, int(m.firstRow)+int(p.Y0-box.Y0)
	found.at, found.color = int32(int(box.Y0)*s.dstStride+4*int(box.X0)), p.Color
	found.from, found.to = s.rows[top], s.rows[top+p.height()]
	return true
}

// plainStamp returns the stamp of a piece's command, if its look is a common one.
func (t *tiler) plainStamp(p *piece, box Box) *stamp {
	m, u, v := t.pass.Sources[p.Source], int(p.U), int(p.V+box.Y0-p.Y0)
	part := uint64(u) | uint64(v)<<16 | uint64(box.width())<<32 | uint64(box.height())<<48
	e := &t.stamps.plain[scatter(part+m.edition<<8)>>(64-plainEntryBits)]
	switch {
	case e.edition != m.edition || e.part != part:
		if !e.made {
			*e = plainEntry{edition: m.edition, part: part}
		}
		return nil
	case e.sightings < sightingsToPay-1:
		if e.sightings++; e.sightings == sightingsToPay-1 {
			t.stamps.make(&e.stamp, m.Pix[4*(v*m.W+u):], 4*m.W, box, m.isWhite)
		}
	}
	if !e.made {
		return nil
	}
	return &e.stamp
}

// make cuts some texels into dabs if there is room. Unless a stamp spares other
// work too, it must spare a quarter of the blending.
func (s *stamps) make(m *stamp, texels []byte, stride int, size Box, sparesMore bool) {
	w, h, next := size.width(), size.height(), s.next
	whole := divideUp(w, blockPixels) * h
	if int(next.soft)+whole > maxSoftDabs || int(next.solid)+whole > maxDabs || s.rowsUsed+h >= len(s.rows) {
		return
	}
	rows := s.rows[s.rowsUsed:][:h+1]
	for y := range h {
		rows[y] = next
		row := pixelsOf(texels[y*stride:][:4*w])
		for x := 0; x < w; x++ {
			if row[x][3] == 0 {
				continue
			}
			var d dab
			if x+blockPixels <= w {
				d = dab(row[x:])
			} else {
				copy(d[:], row[x:])
			}
			run := &next.soft
			if d.isOpaque() {
				run = &next.solid
			}
			s.dabs[*run], s.spots[*run] = d, int32(y*s.dstStride+4*x)
			*run++
			x += blockPixels - 1
		}
	}
	rows[h] = next
	if sparesMore || 4*int(next.soft-s.next.soft) <= 3*whole {
		m.made, m.firstRow = true, uint16(s.rowsUsed)
		s.next, s.rowsUsed = next, s.rowsUsed+h+1
	}
}
