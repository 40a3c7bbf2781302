package reader

import (
	"cmp"
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/service/widget"
	"example.com/maid/internal/world"
	"example.com/maid/systems"
)

// layer is the world of the reader's objects. It ticks only when they have been set.
type layer struct {
	*ecs.World
	core     *world.Core
	schedule *ecs.Schedule
	covers   image.Rectangle
	font     string
	err      error // the first failure to make an object
}

// newLayer returns an empty one of a story's size, with its fonts and files.
func newLayer(story *world.Core) (*layer, error) {
	// A single worker starts no goroutines to spin beside the story's.
	w, err := ecs.NewWorld(ecs.Config{Size: story.Config.Size, Workers: 1})
	if err != nil {
		return nil, err
	}
	core := world.Behind(w)
	core.Host.Transparent, core.Host.Raster, core.Host.Read = true, story.Host.Raster, story.ReadFile
	core.Host.ShareFonts(&story.Host)
	canvas := core.Canvas()
	canvas.Wrote(canvas.Frame.Rect) // over what an earlier layer left in the window
	return &layer{World: w, core: core, schedule: systems.NewSchedule(w)}, nil
}

// liesOver reports whether the layer was made for a story. A reload brings another typesetter.
func (l *layer) liesOver(story *world.Core) bool {
	return l.core.Host.Typesetter() == story.Host.Typesetter()
}

func (l *layer) check(err error) { l.err = cmp.Or(l.err, err) }

// useFont sets that of all text. If it cannot be read the run's fonts stand in, so that one can still save.
func (l *layer) useFont(name string) {
	l.font = name
	if _, err := l.core.LayOut(components.Text{Font: name}); err != nil {
		l.font = ""
	}
}

// block is a text that has been broken into lines.
type block struct {
	components.Text
	height int
}

func (l *layer) block(s string, size, width int, ink components.RGB) block {
	const mostLines = 1 << 12 // far more than a page of a story has
	size = max(size, 1)
	t := components.Text{
		String: s, Font: l.font, Size: int32(size), Pitch: int32(size * 7 / 5), Width: int32(max(width, 1)),
		Color: ink.WithAlpha(255),
	}
	cut := l.core.Host.Typesetter().Cut(t, mostLines)
	t.String = cut.Head
	return block{t, widget.Height(t, cut.Lines)}
}

func (l *layer) putBlock(h, parent components.Handle, b block, at image.Point) {
	_, err := widget.PutText(l.World, h, parent, b.Text, at)
	l.check(err)
}

// putLabel puts some text in the middle of an area of its parent.
func (l *layer) putLabel(h, parent components.Handle, s string, size int, area image.Rectangle, ink components.RGB) {
	b := l.block(s, size, area.Dx(), ink)
	b.Align = components.AlignCenter
	l.putBlock(h, parent, b, area.Min.Add(image.Pt(0, (area.Dy()-b.height)/2)))
}

// putPanel stretches a slot over an area of its parent.
func (l *layer) putPanel(h, parent components.Handle, slot components.Slot, area image.Rectangle) {
	widget.PutPanel(l.World, h, parent, slot, 0, area)
}
