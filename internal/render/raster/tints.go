package raster

import (
	"example.com/maid/components"
)

// tints is a worker's store of the small pictures that a pass shows many times in
// one ink, with the ink applied. Adding one is then a sum of bytes, and blending
// it needs no tint. It is emptied for each pass, and so is never out of date.
type tints struct {
	texels  [tintStride * tintRows]byte
	entries [tintEntries]tintEntry
	used    bool

	// Pictures are put side by side in rows, and this is the room in the last.
	x, y, bottom int16
}

const (
	maxTintSide    = 64
	tintWidth      = 272 // no power of two, so that rows spread over the cache's sets
	tintStride     = 4 * tintWidth
	tintRows       = 256
	tintEntryBits  = 10
	tintEntries    = 1 << tintEntryBits
	sightingsToPay = 4
)

var clearRow [4 * maxTintSide]byte

// look is a paint and a size, in two words that are quick to compare.
type look struct{ ink, part uint64 }

type tintEntry struct {
	look
	sightings int32 // in a row, up to sightingsToPay, when it is made
	tinted    Paint
}

// scatter hashes a key into the high bits of its result.
func scatter(key uint64) uint64 { return (key ^ key>>32) * 0x9e3779b97f4a7c15 }

func (s *tints) reset() {
	if s.used {
		clear(s.entries[:])
		s.used, s.x, s.y, s.bottom = false, 0, 0, 0
	}
}

// isWorthTinting reports whether the ink does more than to blend a slot's texels.
func (ink Ink) isWorthTinting() bool {
	return ink.Source < White && ink.Mode != components.ModeCopy &&
		(ink.Color != components.White || !ink.hasHidingMode())
}

// pretint returns a paint that gives the same pixels as a command's own: one
// with a tinted picture if its look is a common one.
func (t *tiler) pretint(box *Box, p *Paint) *Paint {
	w, h := uint16(box.X1-box.X0), uint16(box.Y1-box.Y0)
	seen := look{
		ink:  uint64(p.Color) | uint64(p.Source)<<32 | uint64(p.Mode)<<48,
		part: uint64(uint16(p.U)) | uint64(uint16(p.V))<<16 | uint64(w)<<32 | uint64(h)<<48,
	}
	e := &t.tints.entries[scatter(seen.ink^seen.part<<7)>>(64-tintEntryBits)]
	switch {
	case e.sightings == sightingsToPay && e.ink == seen.ink && e.part == seen.part:
		return &e.tinted
	case e.sightings == sightingsToPay || max(w, h) > maxTintSide:
		return p
	case e.look != seen:
		*e = tintEntry{look: seen}
	}
	t.tints.used = true
	e.sightings++
	if e.sightings == sightingsToPay && !t.makeTinted(&e.tinted, p, int16(w), int16(h)) {
		e.sightings = 0
	}
	return p
}

func (t *tiler) makeTinted(tinted, p *Paint, w, h int16) (made bool) {
	s := &t.tints
	place, found := s.take(w, h)
	if !found {
		return false
	}
	*tinted = Paint{place.X0, place.Y0, Ink{components.White, pretinted, p.Mode}}

	// The picture is what the ink makes of a clear target or, if it multiplies, of a white one.
	loop, ground := blendOverwrite, clearRow[:]
	switch p.Mode {
	case components.ModeAdd, components.ModeSubtract:
		loop = blendAdd
	case components.ModeMultiply:
		loop, ground = blendMultiply, whiteRow
	}
	source, j := t.pass.Sources[p.Source], &t.tintJob
	t.single[0] = piece{Box: place, Paint: *p}
	*j = blendJob{
		pieces: t.single[:], dst: s.texels[:], src: source.Pix,
		dstStride: tintStride, srcStride: 4 * source.W, tileRight: tintWidth, rounding: t.pass.Rounding,
	}
	for y := int(place.Y0); y < int(place.Y1); y++ {
		copy(s.texels[y*tintStride+4*int(place.X0):][:4*place.width()], ground)
	}
	t.kernel.blenders[loop](j)
	return true
}

// take finds room for a picture, on whole cache lines.
func (s *tints) take(w, h int16) (place Box, found bool) {
	const linePixels = 16
	if s.x+w > tintWidth {
		s.x, s.y = 0, s.bottom
	}
	place = Box{s.x, s.y, s.x + w, s.y + h}
	if place.Y1 > tintRows {
		return Box{}, false
	}
	s.x += (w + linePixels - 1) &^ (linePixels - 1)
	s.bottom = max(s.bottom, place.Y1)
	return place, true
}
