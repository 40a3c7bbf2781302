//go:build !nowindow

package display

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// texture is the graphics card's copy of a frame. The colours of both are premultiplied.
type texture struct {
	image *ebiten.Image // nil until the first upload
	part  []byte        // the rows of a part of the frame, with no gaps
}

// upload copies the part of a frame that has changed, or all of one that has a new size. In a
// browser each pixel is copied three more times on its way, which can take longer than drawing it.
func (t *texture) upload(frame *image.RGBA, part image.Rectangle) {
	if t.image == nil || t.image.Bounds() != frame.Rect {
		t.image, part = ebiten.NewImage(frame.Rect.Dx(), frame.Rect.Dy()), frame.Rect
	}
	if part = part.Intersect(frame.Rect); part.Empty() {
		return
	}
	var pixels []byte
	if 4*part.Dx() > 3*frame.Rect.Dx() { // whole rows need no gathering
		part.Min.X, part.Max.X = 0, frame.Rect.Dx()
		pixels = frame.Pix[part.Min.Y*frame.Stride : part.Max.Y*frame.Stride]
	} else {
		t.part = t.part[:0]
		for y := part.Min.Y; y < part.Max.Y; y++ {
			t.part = append(t.part, frame.Pix[frame.PixOffset(part.Min.X, y):][:4*part.Dx()]...)
		}
		pixels = t.part
	}
	area := t.image.RecyclableSubImage(part)
	area.WritePixels(pixels)
	area.Recycle()
}
