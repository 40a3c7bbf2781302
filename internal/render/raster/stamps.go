package raster

import (
	"math/bits"

	"example.com/maid/components"
)

// stamps is a worker's store of the sprites that it draws often, cut into dabs of
// eight texels. Clear ones are left out and opaque ones are kept apart, so a sprite
// is drawn by two flat loops that test no texel.
type stamps struct {
	texels  [maxDabs * blockBytes]byte
	spots   [maxDabs]int32 // where each dab goes, in bytes from the sprite's corner
	rows    [maxDabs]dabIndex
	entries [1 << stampEntryBits]stampEntry

	dabsUsed, rowsUsed int
	dstStride, passes  int
}

const (
	maxDabs        = 16 << 10
	maxStampSide   = 128
	stampEntryBits = 11
	// stampPasses is how long a store lasts. Then it makes way for newer sprites.
	stampPasses = 256
)

// dabIndex is a place in each of a stamp's two runs of dabs.
type dabIndex struct{ soft, solid uint16 }

type stampEntry struct {
	study     studyNumber
	part      uint64
	sightings int16 // in a row, up to sightingsToPay, when it is made
	made      bool  // false if it would save too little, or found no room
	firstRow  uint16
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
	spots     *[maxDabs]int32
}

func stampGo(j *stampJob) {
	for _, s := range j.stampings {
		blend := func(from, to uint16, row func(*blendJob, []pair, []pair, pixel)) {
			for dab := int(from); dab < int(to); dab++ {
				dst, src := j.dst[s.at+j.spots[dab]:][:blockBytes], j.src[dab*blockBytes:][:blockBytes]
				row(&j.blendJob, pairsOf(dst), pairsOf(src), pixelOf(s.color))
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

// beginPass empties the store if it is old, or is for a target of another width.
func (s *stamps) beginPass(target *Image) {
	if s.passes++; s.passes > stampPasses || s.dstStride != 4*target.W {
		clear(s.entries[:])
		s.dabsUsed, s.rowsUsed, s.dstStride, s.passes = 0, 0, 4*target.W, 0
	}
}

// canStamp reports whether the pass has any use for stamps.
func (t *tiler) canStamp() bool { return t.kernel.stamp != nil && !t.pass.HasAlpha }

// stampsInk reports whether a stamp can be drawn in an ink.
func (p *Pass) stampsInk(ink *Ink) bool {
	if ink.Source >= White || !ink.hides() {
		return false
	}
	m := p.Sources[ink.Source]
	return (m.opacity == soft || m.opacity == keyed) && (ink.Color == components.White || m.isWhite)
}

// drawSprites is draw for pieces that nothing but the tile has cut.
func (t *tiler) drawSprites(pieces []piece) {
	from, waiting := 0, 0
	for i := range pieces {
		stamped := t.findStamp(&pieces[i], &t.stampings[waiting])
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
	if p.width() <= blockPixels || int(p.X1)+blockPixels > t.blendJob.tileRight || !t.pass.stampsInk(&p.Ink) {
		return false
	}
	box, m, s := &t.pass.List.Boxes[p.command], t.pass.Sources[p.Source], &t.stamps
	above := p.Y0 - box.Y0
	if box.X0 != p.X0 || max(box.width(), box.height()) > maxStampSide {
		return false
	}
	u, v := int(p.U), int(p.V-above)
	part := uint64(u) | uint64(v)<<16 | uint64(box.width())<<32 | uint64(box.height())<<48
	e := &s.entries[scatter(part+uint64(m.study)<<8)>>(64-stampEntryBits)]
	if e.study != m.study || e.part != part {
		if e.sightings < sightingsToPay {
			*e = stampEntry{study: m.study, part: part, sightings: 1}
		}
		return false
	}
	if e.sightings < sightingsToPay {
		if e.sightings++; e.sightings == sightingsToPay {
			e.firstRow = uint16(s.rowsUsed)
			e.made = s.make(m, u, v, box.width(), box.height())
		}
	}
	if !e.made {
		return false
	}
	top := int(e.firstRow) + int(above)
	found.at, found.color = int32(int(box.Y0)*s.dstStride+4*int(box.X0)), p.Color
	found.from, found.to = s.rows[top], s.rows[top+p.height()]
	return true
}

// make cuts a part of a picture into dabs, unless there is no room or no gain.
func (s *stamps) make(m *Image, u, v, w, h int) (made bool) {
	whole := divideUp(w, blockPixels) * h
	if s.dabsUsed+whole > maxDabs || s.rowsUsed+h >= maxDabs {
		return false
	}
	rows, next := s.rows[s.rowsUsed:][:h+1], s.dabsUsed
	cut := func(y int, solid bool) {
		for x := 0; x < w; {
			n := min(blockPixels, w-x)
			shows, hides := m.stencils[onTexels].eight(u+x, v+y, n)
			if shows&1 == 0 {
				x += bits.TrailingZeros8(shows)
				continue
			}
			if solid == (hides == 0xff) {
				dab := (*[blockBytes]byte)(s.texels[next*blockBytes:])
				*dab, s.spots[next] = [blockBytes]byte{}, int32(y*s.dstStride+4*x)
				copy(dab[:4*n], m.row(v + y)[4*(u+x):])
				next++
			}
			x += blockPixels
		}
	}
	for y := range h {
		rows[y].soft = uint16(next)
		cut(y, false)
	}
	rows[h].soft = uint16(next)
	blended := next - s.dabsUsed
	for y := range h {
		rows[y].solid = uint16(next)
		cut(y, true)
	}
	rows[h].solid = uint16(next)
	if 4*blended > 3*whole && !m.isWhite {
		return false
	}
	s.dabsUsed, s.rowsUsed = next, s.rowsUsed+h+1
	return true
}
