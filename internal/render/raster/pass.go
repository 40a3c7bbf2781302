package raster

import (
	"bytes"

	"example.com/maid/components"
)

// Pass is one drawing of some layers into one image.
type Pass struct {
	Target   *Image // not one of the sources that are drawn
	HasAlpha bool   // otherwise the target is opaque, and stays so
	// Premultiplied makes a target with alpha a picture to lay over others: its
	// colours are premultiplied, and its alpha is how much of it is covered.
	// ModeCopy then acts as ModeNormal.
	Premultiplied bool

	Parts    []Part // from back to front
	List     *List  // which the parts' runs are of
	Sources  *Sources
	Rounding Rounding
	// CopyClear makes ModeCopy store the texels of alpha 0 too, which it
	// otherwise passes over.
	CopyClear bool

	Clear    bool // wipe the target with Backdrop first
	Backdrop components.ARGB

	// Damage limits the drawing, unless it is nil. Pixels outside it may be
	// drawn all the same.
	Damage *Damage
}

// Part is a polygon if that has vertices, and otherwise a run of the pass's
// list: the commands from From up to, but not including, To.
type Part struct {
	From, To int
	Polygon  Polygon
}

// Reads reports whether the pass shows a slot.
func (p *Pass) Reads(slot components.Slot) bool {
	for i := range p.Parts {
		l := &p.Parts[i]
		if l.Polygon.reads(slot) || p.List.reads(slot, l.From, l.To) {
			return true
		}
	}
	return false
}

// Work estimates what the pass costs on a target of some size, in the pixels of
// a plain blend. It does not count on anything being hidden.
func (p *Pass) Work(target Box) (pixels int64) {
	const filtering = 3 // takes about so much longer
	for i := range p.Parts {
		l := &p.Parts[i]
		pixels += l.Polygon.work(target)
		for command := l.From; command < l.To; command++ {
			area := int64(p.List.Boxes[command].Intersect(target).Area())
			if p.List.Paints[command].Source == Warped {
				area *= filtering * int64(p.List.Warps[command].taps().count())
			}
			pixels += area
		}
	}
	return pixels
}

var (
	whiteRow = bytes.Repeat([]byte{255}, 4*(maxTileWidth+blockPixels))
	// The sources that are no slots look like one of these.
	whiteImage = &Image{
		Pix: whiteRow[:4], W: 1, H: 1, opacity: opaque, stencils: opaqueStencils, solid: 1, shown: boundless,
	}
	softImage = &Image{opacity: soft, stencils: softStencils}
)

func (p *Pass) image(s Source) *Image {
	switch {
	case s < White:
		return p.Sources[s]
	case s == White:
		return whiteImage
	}
	return softImage
}

// overwrites reports whether even a clear texel changes its pixel.
func (p *Pass) overwrites(mode components.Mode) bool {
	return mode == components.ModeCopy && p.HasAlpha && p.CopyClear && !p.Premultiplied
}

// blendFor returns the cheapest loop that is right for an ink and its texels.
func (p *Pass) blendFor(ink Ink, texels opacity) blend {
	switch {
	case ink.Source == backdrop:
		return blendSolid
	case ink.Mode == components.ModeMultiply:
		return multiplyingBlend(ink, texels)
	case p.HasAlpha && p.Premultiplied:
		return premultipliedBlend(ink, texels)
	case ink.Source == pretinted && ink.Mode == components.ModeAdd:
		return blendSum
	case ink.Source == pretinted && ink.Mode == components.ModeSubtract:
		return blendDifference
	case ink.Mode == components.ModeAdd:
		return blendAdd
	case ink.Mode == components.ModeSubtract:
		return blendSubtract
	case p.overwrites(ink.Mode) && ink.Color == components.White:
		return blendCopy
	case p.overwrites(ink.Mode):
		return blendOverwrite
	case ink.Mode == components.ModeCopy && p.HasAlpha:
		return blendReplace
	case ink.Source == White && ink.Color.Alpha() == 255:
		return blendSolid
	case ink.Source == White:
		return blendFill
	case ink.Color != components.White:
		return p.tintingBlend(ink.Color, texels)
	case texels == keyed:
		return blendKeyed
	case texels == opaque:
		return blendCopy
	}
	return blendAlpha
}

func (p *Pass) tintingBlend(color components.ARGB, texels opacity) blend {
	const alpha components.ARGB = 0xff000000
	switch {
	case color.Alpha() == 255 && texels == opaque:
		return blendOverwrite
	case color|alpha == components.White && !p.HasAlpha:
		return blendFaded
	}
	return blendTinted
}

// covers reports whether a command hides all that is behind a part of its box.
func (p *Pass) covers(list *List, i int, part Box) bool {
	if !list.Paints[i].hides() || p.image(list.source(i)).opacity != opaque {
		return false
	}
	if list.Paints[i].Source != Warped {
		return true
	}
	w := &list.Warps[i]
	if w.isUpright() {
		return w.uprightBox(part) == part
	}
	return part.Intersect(list.Boxes[i]) == part && w.encloses(part)
}

// isLarge reports whether drawing the target pushes everything else out of the caches.
func (p *Pass) isLarge() bool { return len(p.Target.Pix) > 8<<20 }
