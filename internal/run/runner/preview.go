package runner

import (
	"image"
	"image/png"
	"io"
	"time"

	"golang.org/x/image/draw"

	"example.com/maid/internal/asset/markup"
)

// Preview is what a list of slots shows of one.
type Preview struct {
	SavedAt time.Time   // zero if it is empty
	Picture image.Image // nil if it has none that can be read
	Line    string
}

// SavedAt returns when a slot was filled, or the zero time if it is empty.
func (r *Runner) SavedAt(slot SaveSlot) time.Time {
	written, _ := r.slots().Written(slot.name())
	return written
}

// Preview returns as much of a slot's as can be read. A damaged slot tells its fault when it is loaded.
func (r *Runner) Preview(slot SaveSlot) Preview {
	const mostBytes = 1 << 10
	p := Preview{SavedAt: r.SavedAt(slot)}
	_ = r.readSlot(slot, func(data []byte) error {
		archive, err := openSlot(data)
		if err != nil {
			return err
		}
		line, _ := member(archive, lineMember, func(text io.Reader) ([]byte, error) {
			return io.ReadAll(io.LimitReader(text, mostBytes))
		})
		p.Line = string(line)
		size, err := member(archive, pictureMember, png.DecodeConfig)
		if err == nil && max(size.Width, size.Height) <= pictureSide {
			p.Picture, err = member(archive, pictureMember, png.Decode)
		}
		return err
	})
	return p
}

// line returns the words in a story's box.
func (r *Runner) line() string {
	if r.Script() == nil {
		return ""
	}
	return markup.Plain(r.Script().Story.Told())
}

// thumbnail shrinks a frame in two steps, the second of which averages. That takes a tenth of the
// time of an exact filter, and a story saves while it is read.
func thumbnail(frame *image.RGBA) *image.RGBA {
	size := Fitted(frame.Rect.Size(), image.Rect(0, 0, pictureSide, pictureSide)).Size()
	for _, size := range []image.Point{size.Mul(2), size} {
		smaller := image.NewRGBA(image.Rectangle{Max: size})
		draw.ApproxBiLinear.Scale(smaller, smaller.Rect, frame, frame.Rect, draw.Src, nil)
		frame = smaller
	}
	return frame
}

// Fitted returns the largest rectangle of a size's shape in the middle of another.
func Fitted(size image.Point, within image.Rectangle) image.Rectangle {
	room := within.Size()
	fit := image.Pt(room.X, max(size.Y*room.X/size.X, 1))
	if fit.Y > room.Y {
		fit = image.Pt(max(size.X*room.Y/size.Y, 1), room.Y)
	}
	return image.Rectangle{Max: fit}.Add(within.Min).Add(room.Sub(fit).Div(2))
}
