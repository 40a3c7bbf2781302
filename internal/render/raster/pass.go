package raster

import (
	"bytes"

	"example.com/maid/components"
)

// Pass is one drawing of some commands into one image.
type Pass struct {
	Target   *Image // not one of the sources that are drawn
	HasAlpha bool   // otherwise the target is opaque, and stays so

	List     *List
	From, To int // the commands, up to but not including To
	Sources  *Sources
	Rounding Rounding

	Clear    bool // wipe the target with Backdrop first
	Backdrop components.ARGB

	// Damage limits the drawing, unless it is nil. Pixels outside it may be
	// drawn all the same.
	Damage *Damage
}

var (
	whiteRow = bytes.Repeat([]byte{255}, 4*maxTileWidth)
	// standIns are what the sources that are no slots look like, from White on.
	standIns = [...]*Image{
		0:                {Pix: whiteRow[:4], W: 1, H: 1, opacity: opaque, stencil: wallStencil},
		Warped - White:   {opacity: soft, stencil: veilStencil},
		sampled - White:  {opacity: soft, stencil: veilStencil},
		backdrop - White: {},
	}
)

func (p *Pass) image(s Source) *Image {
	if s < White {
		return p.Sources[s]
	}
	return standIns[s-White]
}

// blendFor returns the cheapest loop that is right for an ink and its texels.
func (p *Pass) blendFor(ink Ink, texels opacity) blend {
	switch {
	case ink.Source == backdrop:
		return blendSolid
	case ink.Mode == components.ModeAdd:
		return blendAdd
	case ink.Mode == components.ModeSubtract:
		return blendSubtract
	case ink.Mode == components.ModeCopy && p.HasAlpha:
		return blendReplace
	case ink.Source == White && ink.Color.Alpha() == 255:
		return blendSolid
	case ink.Source == White:
		return blendFill
	case ink.Color != components.White:
		return blendTinted
	case texels == keyed:
		return blendKeyed
	case texels == opaque:
		return blendCopy
	}
	return blendAlpha
}

// isWall reports whether a command hides all that is behind its box.
func (p *Pass) isWall(i int) bool {
	paint := p.List.Paints[i]
	return paint.hides() && p.image(paint.Source).opacity == opaque
}

// hasManyWarps looks at a few commands.
func (p *Pass) hasManyWarps() bool {
	const looks = 7
	warps := 0
	for i := 1; i <= looks && p.To > p.From; i++ {
		if p.List.Paints[p.From+i*(p.To-p.From)/(looks+1)].Source == Warped {
			warps++
		}
	}
	return warps > 1
}

// isLarge reports whether drawing the target pushes everything else out of the caches.
func (p *Pass) isLarge() bool { return len(p.Target.Pix) > 8<<20 }
