package reader

import (
	"cmp"
	"image"
)

// Frame is what lies over a story's frame. It is zero without a story.
type Frame struct {
	Pixels  *image.RGBA     // of the story's size, premultiplied, and overwritten by the next frame
	Covers  image.Rectangle // all other pixels are clear
	Changed image.Rectangle // since the frame that was taken before
}

// TakeFrame draws what has changed. A frame that lacks a part comes with an error, the first time.
func (r *Reader) TakeFrame() (_ Frame, err error) {
	if !r.hasStory() {
		return Frame{}, nil
	}
	run := r.run.Runner()
	script := run.Script()
	r.canvas, r.font = run.Config().Size, script.Story.Look().Box.Font
	r.skip = script.Dialogue.Skip() && script.Story.State().Options() == 0
	r.auto = script.Dialogue.Auto()
	if r.layer == nil || !r.layer.liesOver(run.Inner()) {
		if r.layer, err = newLayer(run.Inner()); err != nil {
			return Frame{}, err
		}
		r.drawn = view{}
	}
	if r.view != r.drawn {
		err = r.draw()
	}
	canvas := r.layer.core.Canvas()
	return Frame{Pixels: &canvas.Frame, Covers: r.layer.covers, Changed: canvas.TakeChanged()}, err
}

// draw sets all objects of the view. Those that come out as they were cost no pixels.
func (r *Reader) draw() error {
	l := r.layer
	l.err, l.covers = nil, r.covers()
	l.useFont(r.font)
	if r.drawn.canvas != r.canvas || r.drawn.opened != r.opened {
		r.startScreen()
	}
	switch r.screen {
	case inHistory:
		r.putScreen("History")
		r.putHistory()
	case saving:
		r.putScreen("Save")
		r.putSlots()
	case loading:
		r.putScreen("Load")
		r.putSlots()
	}
	r.putBar()
	r.drawn = r.view
	return cmp.Or(l.err, l.schedule.Tick(l.World))
}
