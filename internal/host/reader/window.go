package reader

import (
	"cmp"
	"image"
	"math"

	"example.com/maid/internal/service/story"
)

// Window is what a host says of its window. With the zero value, that is just as large as the canvas.
type Window struct {
	Size         image.Point // in the screen's own pixels, which events count too
	Scale        float64     // of those pixels to a unit of the desktop, or to a CSS pixel
	IsTouched    bool        // by fingers, which need larger buttons
	IsFullScreen bool
	IsPage       bool // it cannot be quit, and may be closed without notice
}

// Placing says where the canvas lies in the window.
type Placing struct {
	Corner image.Point
	Zoom   float64
}

// ToCanvas returns the pixel of the canvas under one of the window.
func (p Placing) ToCanvas(at image.Point) image.Point {
	under := func(n int) int { return int(math.Floor((float64(n) + 0.5) / p.Zoom)) }
	return image.Pt(under(at.X-p.Corner.X), under(at.Y-p.Corner.Y))
}

// layout is the measures of all screens, in the window's pixels.
type layout struct {
	Placing
	window, canvas image.Rectangle

	isUpright bool // there is room for the text and the buttons below the canvas
	isPhone   bool // the story's own buttons would be too small for a finger

	em, small int // sizes of text
	finger    int // the least height of a button
}

// In units of the desktop.
const (
	fingerHeight   = 44
	leastSpareRoom = 300
	leastText      = 17
)

func layOut(w Window, canvas image.Point, hasStory bool) layout {
	size, scale := cmp.Or(w.Size, canvas), cmp.Or(w.Scale, 1)
	units := func(n float64) int { return int(math.Ceil(n * scale)) }
	l := layout{window: image.Rectangle{Max: size}, em: story.TextSize(size)}
	l.Zoom = min(float64(size.X)/float64(canvas.X), float64(size.Y)/float64(canvas.Y))
	shown := func(side int) float64 { return l.Zoom * float64(side) }
	bar := func(outer, inner int) int { return int(math.Round((float64(outer) - shown(inner)) / 2)) }
	l.Corner = image.Pt(bar(size.X, canvas.X), bar(size.Y, canvas.Y))

	l.isUpright = hasStory && size.Y > size.X && 2*l.Corner.Y >= units(leastSpareRoom)
	l.isPhone = l.isUpright || w.IsTouched && int(shown(2*story.TextSize(canvas))) < units(fingerHeight)
	if l.isUpright {
		l.Corner.Y = 0
	}
	l.canvas = image.Rect(0, 0, int(shown(canvas.X)), int(shown(canvas.Y))).Add(l.Corner)
	l.small = max(l.em*2/3, 1)
	if l.isPhone || w.IsTouched {
		l.em, l.finger = max(l.em, units(leastText)), units(fingerHeight)
		l.small = l.em * 5 / 6
	}
	return l
}

func (l layout) buttonHeight() int { return max(l.em*7/4, l.finger) }
func (l layout) gap() int          { return max(l.em/4, 1) }

// column returns the middle of an area, at most some letters wide.
func (l layout) column(area image.Rectangle, letters int) image.Rectangle {
	side := max(l.em*2/3, (area.Dx()-letters*l.em)/2)
	area.Min.X, area.Max.X = area.Min.X+side, area.Max.X-side
	return area
}

// cell returns one of some equal parts of an area, from the left, with gaps between them.
func cell(area image.Rectangle, n, count, gap int) image.Rectangle {
	edge := func(n int) int { return area.Min.X + n*(area.Dx()+gap)/count }
	area.Min.X, area.Max.X = edge(n), edge(n+1)-gap
	return area
}

// SetWindow follows the host's window, and returns where the canvas is to lie in it.
func (r *Reader) SetWindow(w Window) Placing {
	if l := layOut(w, r.run().Config().Size, r.hasStory()); l != r.layout || w != r.window {
		r.window, r.layout, r.stale = w, l, unbuilt
	}
	return r.layout.Placing
}

// TakeFullScreen reports whether the reader has asked for the full screen or for a window, since the last call.
func (r *Reader) TakeFullScreen() (isFull, hasAsked bool) {
	hasAsked, r.asksFullScreen = r.asksFullScreen, false
	return r.choices.isFullScreen, hasAsked
}
