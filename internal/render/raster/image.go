package raster

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// MaxSide is the longest side of an image.
const MaxSide = 16384

// Image is a source or a target: straight RGBA, 4 bytes a pixel, with no gap
// between rows.
type Image struct {
	Pix  []byte
	W, H int

	opacity opacity
	stencil stencil
	bits    []uint32 // the stencil's memory, kept for the next study
}

// opacity is what is known of an image's alpha.
type opacity uint8

const (
	unstudied opacity = iota
	soft              // any alpha
	keyed             // only 0 and 255
	opaque            // only 255
)

// stencil has a bit for each texel that shows at all, and one for each that is
// opaque. A word holds 32 texels of a row, the leftmost in bit 0. The words of
// a column follow each other, so that one vector covers eight rows.
type stencil struct {
	shows, hides []uint32
	stride       int     // words from one column to the next
	solid        float64 // the share of texels that hide
	shown        diamond
}

// diamond bounds x+y and x-y over the texels that show. It spares the filter a
// sprite's clear corners.
type diamond struct{ leastSum, mostSum, leastDifference, mostDifference int }

var boundless = diamond{math.MinInt32, math.MaxInt32, math.MinInt32, math.MaxInt32}

// add takes in the texels of a stencil's word, whose bit 0 is at (x, y).
func (d *diamond) add(shows uint32, x, y int) {
	if shows != 0 {
		first, last := x+bits.TrailingZeros32(shows), x+bits.Len32(shows)-1
		*d = diamond{min(d.leastSum, first+y), max(d.mostSum, last+y), min(d.leastDifference, first-y), max(d.mostDifference, last-y)}
	}
}

// stencilSlack is how many words a vector may read past a column's last row.
const stencilSlack = 8

// Stencils that fit any image, by having one column for all.
var (
	allOnes       = slices.Repeat([]uint32{^uint32(0)}, 2*MaxSide+stencilSlack)
	softStencil   = stencil{shows: allOnes, hides: make([]uint32, len(allOnes)), shown: boundless}
	opaqueStencil = stencil{shows: allOnes, hides: allOnes, solid: 1, shown: boundless}
)

// NewImage returns a clear image. Each side must be from 1 to MaxSide.
func NewImage(w, h int) *Image {
	// The filter reads the texel right of and below the last one, with weight 0.
	size, slack := 4*w*h, 4*(w+1)
	return &Image{Pix: make([]byte, size, size+slack), W: w, H: h, stencil: softStencil}
}

// Clone returns a copy of the pixels.
func (m *Image) Clone() *Image {
	c := NewImage(m.W, m.H)
	copy(c.Pix, m.Pix)
	return c
}

// NRGBA returns a view of the pixels. After writing to it, call Forget.
func (m *Image) NRGBA() *image.NRGBA {
	return &image.NRGBA{Pix: m.Pix, Stride: 4 * m.W, Rect: image.Rect(0, 0, m.W, m.H)}
}

// Bounds returns the box of all pixels.
func (m *Image) Bounds() Box { return Box{X1: int16(m.W), Y1: int16(m.H)} }

// Forget drops what Study found. It must follow every change to Pix.
func (m *Image) Forget() { m.opacity, m.stencil = unstudied, softStencil }

// AssumeOpaque stands in for Study when every alpha is known to be 255.
func (m *Image) AssumeOpaque() { m.opacity, m.stencil = opaque, opaqueStencil }

// Study finds the image's clear and opaque texels, unless they are known. An
// image draws the same without it, but by slower kernels, and it hides nothing.
func (m *Image) Study() {
	if m.opacity != unstudied {
		return
	}
	stride := m.H + stencilSlack
	words := (m.W + 31) / 32 * stride
	if m.bits == nil {
		m.bits = make([]uint32, 2*words)
	}
	m.stencil = stencil{shows: m.bits[:words], hides: m.bits[words:], stride: stride, shown: diamond{math.MaxInt32, math.MinInt32, math.MaxInt32, math.MinInt32}}
	m.opacity = opaque
	hiding := 0
	for y := range m.H {
		row := m.Pix[4*m.W*y:][:4*m.W]
		for at := y; len(row) > 0; at += stride {
			texels := min(32, len(row)/4)
			shows, hides := alphaBits(row[:4*texels])
			m.stencil.shows[at], m.stencil.hides[at] = shows, hides
			m.stencil.shown.add(shows, m.W-len(row)/4, y)
			hiding += bits.OnesCount32(hides)
			if shows != hides {
				m.opacity = soft
			} else if m.opacity == opaque && hides != 1<<texels-1 {
				m.opacity = keyed
			}
			row = row[4*texels:]
		}
	}
	m.stencil.solid = float64(hiding) / float64(m.W*m.H)
}

func alphaBits(texels []byte) (shows, hides uint32) {
	for i := len(texels) - 4; i >= 0; i -= 4 {
		a := load(texels[i:]).alpha()
		shows, hides = shows<<1|(a+255)>>8, hides<<1|(a+1)>>8
	}
	return shows, hides
}
