package raster

import (
	"image"
	"sync/atomic"
)

// MaxSide is the longest side of an image.
const MaxSide = 16384

// Image is a source or a target: straight RGBA, 4 bytes a pixel, with no gap
// between rows.
type Image struct {
	Pix  []byte
	W, H int

	edition  uint64 // which no other pixels have had
	opacity  opacity
	isWhite  bool // wherever it shows, as letters are
	stencils stencils
	bands    stencil  // a row for each bandRows of texels, if it has clear parts
	solid    float64  // the share of texels that are known to be opaque
	shown    diamond  // around those that may show
	bits     []uint32 // the stencils' memory, kept for the next study
}

var editions atomic.Uint64

// opacity is what is known of an image's alpha.
type opacity uint8

const (
	unstudied opacity = iota
	soft              // any alpha
	keyed             // only 0 and 255
	opaque            // only 255
)

// NewImage returns a clear image. Each side must be from 1 to MaxSide.
func NewImage(w, h int) *Image {
	m := &Image{Pix: make([]byte, 4*w*h, capacityFor(w, h)), W: w, H: h}
	m.Forget()
	return m
}

// capacityFor allows for the filter, which reads the row below the last, and for kernels that read whole vectors.
func capacityFor(w, h int) int { return 4*w*(h+1) + blockBytes }

// Borrow returns an image on another's memory, or nil if that has gaps between its rows or too little capacity.
func Borrow(from *image.NRGBA) *Image {
	w, h := from.Rect.Dx(), from.Rect.Dy()
	if from.Stride != 4*w || cap(from.Pix) < capacityFor(w, h) {
		return nil
	}
	m := &Image{Pix: from.Pix[:4*w*h], W: w, H: h}
	m.Forget()
	return m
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
func (m *Image) Forget() {
	m.edition = editions.Add(1)
	m.opacity, m.stencils = unstudied, softStencils
	m.solid, m.shown, m.isWhite = 0, boundless, false
}

// AssumeOpaque stands in for Study when every alpha is known to be 255.
func (m *Image) AssumeOpaque() {
	m.edition = editions.Add(1)
	m.opacity, m.stencils = opaque, opaqueStencils
	m.solid, m.shown, m.isWhite = 1, boundless, false
}

// hasClearParts reports whether a study has found a texel that is not opaque.
func (m *Image) hasClearParts() bool { return m.opacity == soft || m.opacity == keyed }
