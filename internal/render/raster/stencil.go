package raster

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// stencil has a bit for each texel that shows at all, and one for each that is
// opaque. A word holds 32 texels of a row, the leftmost in bit 0. The words of
// a column follow each other, so that one vector covers eight rows.
type stencil struct {
	shows, hides []uint32
	stride       int // words from one column to the next
}

// fold joins some words: what shows in any, and what hides in all.
func (s *stencil) fold(from, to int) (anyShows, allHide uint32) {
	hides, allHide := s.hides[from:to], ^uint32(0)
	for y, shows := range s.shows[from:to] {
		anyShows |= shows
		allHide &= hides[y]
	}
	return anyShows, allHide
}

// stencilSlack is how many words a vector may read past a column's last row.
const stencilSlack = 8

// grid chooses one of an image's stencils.
type grid int

const (
	onTexels grid = iota
	// betweenTexels is for an image that lies between pixels. Its bit (x, y) is
	// for any mix of the four texels around that corner.
	betweenTexels
)

type stencils [2]stencil

// Stencils that fit any image, by having one column for all.
var (
	allOnes        = slices.Repeat([]uint32{^uint32(0)}, 2*MaxSide+stencilSlack)
	allZeros       = make([]uint32, len(allOnes))
	softStencils   = stencils{{shows: allOnes, hides: allZeros}, {shows: allOnes, hides: allZeros}}
	opaqueStencils = stencils{{shows: allOnes, hides: allOnes}, {shows: allOnes, hides: allOnes}}
)

// diamond bounds x+y and x-y over the texels that show. It spares the filter a
// sprite's clear corners.
type diamond struct{ sum, difference bounds }

type bounds struct{ least, most int }

var (
	boundless = diamond{bounds{math.MinInt32, math.MaxInt32}, bounds{math.MinInt32, math.MaxInt32}}
	nowhere   = diamond{bounds{math.MaxInt32, math.MinInt32}, bounds{math.MaxInt32, math.MinInt32}}
)

// add takes in the texels of a stencil's word, whose bit 0 is at (x, y).
func (d *diamond) add(shows uint32, x, y int) {
	if shows != 0 {
		first, last := x+bits.TrailingZeros32(shows), x+bits.Len32(shows)-1
		d.sum = bounds{min(d.sum.least, first+y), max(d.sum.most, last+y)}
		d.difference = bounds{min(d.difference.least, first-y), max(d.difference.most, last-y)}
	}
}

// Study finds the image's clear and opaque texels, unless they are known. An
// image draws the same without it, but by slower loops, and it hides nothing.
func (m *Image) Study() {
	if m.opacity != unstudied {
		return
	}
	// There is a row and a column more of corners than of texels, and a reader
	// takes two columns of words at a time.
	stride := m.H + 1 + stencilSlack
	words := (m.W/cellSide + 2) * stride
	bands := divideUp(m.H, bandRows)
	bandWords := divideUp(m.W, cellSide) * bands
	m.bits = resized(m.bits, 4*words+2*bandWords)
	m.bands = stencil{shows: m.bits[4*words:][:bandWords], hides: m.bits[4*words+bandWords:], stride: bands}
	for g := range m.stencils {
		both := m.bits[2*words*g:]
		m.stencils[g] = stencil{shows: both[:words], hides: both[words : 2*words], stride: stride}
	}
	m.studyTexels()
	if m.opacity == opaque {
		m.AssumeOpaque()
	} else {
		m.studyCorners()
		m.studyBands()
		m.isWhite = !slices.ContainsFunc(pixelsOf(m.Pix), func(s stored) bool {
			return s.get().alpha() != 0 && s.get()|opaqueBlack != ^pixel(0)
		})
	}
}

func (m *Image) studyTexels() {
	s := &m.stencils[onTexels]
	m.shown = nowhere
	showing, hiding := 0, 0
	for y := range m.H {
		row := m.row(y)
		for x, at := 0, y; x < m.W; x, at = x+cellSide, at+s.stride {
			shows, hides := cellBits(row[4*x : 4*min(x+cellSide, m.W)])
			s.shows[at], s.hides[at] = shows, hides
			m.shown.add(shows, x, y)
			showing += bits.OnesCount32(shows)
			hiding += bits.OnesCount32(hides)
		}
	}
	m.solid = float64(hiding) / float64(m.W*m.H)
	switch hiding {
	case m.W * m.H:
		m.opacity = opaque
	case showing:
		m.opacity = keyed
	default:
		m.opacity = soft
	}
}

// cellBits is alphaBits for up to cellSide texels. In most cells all are opaque or all are clear.
func cellBits(cell []byte) (shows, hides uint32) {
	if len(cell) == 4*cellSide {
		const alphas = 0xff000000_ff000000
		inAny, inAll := uint64(0), uint64(alphas)
		for at := 0; at < 4*cellSide; at += 32 {
			le, eight := binary.LittleEndian, (*[32]byte)(cell[at:])
			a, b, c, d := le.Uint64(eight[:]), le.Uint64(eight[8:]), le.Uint64(eight[16:]), le.Uint64(eight[24:])
			inAny, inAll = inAny|(a|b)|(c|d), inAll&(a&b)&(c&d)
		}
		if inAll == alphas {
			return ^uint32(0), ^uint32(0)
		} else if inAny&alphas == 0 {
			return 0, 0
		}
	}
	return alphaBits(pixelsOf(cell))
}

func alphaBits(texels []stored) (shows, hides uint32) {
	for i := range slices.Backward(texels) {
		a := texels[i].get().alpha()
		shows, hides = shows<<1|(a+255)>>8, hides<<1|(a+1)>>8
	}
	return shows, hides
}

// studyCorners takes it that those on the left and right edges hide nothing.
func (m *Image) studyCorners() {
	texels, corners := &m.stencils[onTexels], &m.stencils[betweenTexels]
	leftShows, leftHides := allZeros[:m.H], allZeros[:m.H]
	for column := 0; column <= m.W/cellSide*texels.stride; column += texels.stride {
		shows, hides := texels.shows[column:][:m.H], texels.hides[column:][:m.H]
		cornerShows, cornerHides := corners.shows[column:][:m.H+1], corners.hides[column:][:m.H+1]
		showsAbove, hidesAbove := uint32(0), ^uint32(0)
		for y := range shows {
			showsHere := shows[y] | (shows[y]<<1 | leftShows[y]>>31)
			hidesHere := hides[y] & (hides[y]<<1 | leftHides[y]>>31)
			cornerShows[y], cornerHides[y] = showsAbove|showsHere, hidesAbove&hidesHere
			showsAbove, hidesAbove = showsHere, hidesHere
		}
		cornerShows[m.H], cornerHides[m.H] = showsAbove, hidesAbove
		leftShows, leftHides = shows, hides
	}
}

// bandRows is how many rows of texels a strip judges together.
const bandRows = 4

func (m *Image) studyBands() {
	texels := &m.stencils[onTexels]
	for i := range m.bands.shows {
		column, y := i/m.bands.stride*texels.stride, i%m.bands.stride*bandRows
		m.bands.shows[i], m.bands.hides[i] = texels.fold(column+y, column+min(y+bandRows, m.H))
	}
}
