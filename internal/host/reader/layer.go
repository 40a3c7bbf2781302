package reader

import (
	"cmp"
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/service/widget"
	"example.com/maid/internal/world"
	"example.com/maid/systems"
)

// layer is the world of the reader's objects. It ticks only when they have been set.
type layer struct {
	*ecs.World
	core     *world.Core
	schedule *ecs.Schedule
	files    *source.Source
	radius   int

	look     story.Look
	pictures map[program.Asset]components.Slot // 0 for one that cannot be read
	previews map[components.Slot]image.Image
	put      map[components.Handle]bool // in this frame
	covers   image.Rectangle
	err      error // the first failure to make an object
}

// The surfaces. The grounds are white, and take each object's colour.
const (
	squareGround components.Slot = iota + 1
	roundGround
	firstPreview
	firstPicture = firstPreview + slotsOnAPage
)

// newLayer returns an empty one that fills a window, with a story's fonts and files.
func newLayer(under *world.Core, files *source.Source, l layout) (*layer, error) {
	// A single worker starts no goroutines to spin beside the story's.
	w, err := ecs.NewWorld(ecs.Config{Size: l.window.Size(), Workers: 1})
	if err != nil {
		return nil, err
	}
	core := world.Behind(w)
	core.Host.Transparent, core.Host.Raster, core.Host.Read = true, under.Host.Raster, under.ReadFile
	core.Host.ShareFonts(&under.Host)
	canvas := core.Canvas()
	canvas.Wrote(canvas.Frame.Rect) // over what an earlier layer left in the window
	made := &layer{
		World: w, core: core, schedule: systems.NewSchedule(w), files: files, radius: l.em / 3,
		pictures: map[program.Asset]components.Slot{}, previews: map[components.Slot]image.Image{},
		put: map[components.Handle]bool{},
	}
	return made, cmp.Or(widget.Paint(w, squareGround, widget.Rounded(0), components.White),
		widget.Paint(w, roundGround, widget.Rounded(made.radius), components.White))
}

// suits reports whether the layer was made for a story in a window. A reload brings another typesetter.
func (l *layer) suits(under *world.Core, in layout) bool {
	return l.core.Host.Typesetter() == under.Host.Typesetter() && l.core.Config.Size == in.window.Size() && l.radius == in.em/3
}

func (l *layer) check(err error) { l.err = cmp.Or(l.err, err) }

// wear takes a story's look. If a font cannot be read the run's fonts stand in, so that one can still save.
func (l *layer) wear(look story.Look) {
	for _, style := range []*story.Style{&look.Box, &look.Plate, &look.Button, &look.Lit} {
		if _, err := l.core.LayOut(components.Text{Font: style.Font}); err != nil {
			style.Font = ""
		}
	}
	// The screens do without the box's picture, for which its ink may have been chosen.
	if story.IsLight(look.Box.Ink) == story.IsLight(look.Box.Ground.RGB()) {
		look.Box.Ground ^= 0xffffff
	}
	l.look = look
}

// ground returns the colour of a screen.
func (l *layer) ground(alpha uint8) components.ARGB { return l.look.Box.Ground.RGB().WithAlpha(alpha) }

func (l *layer) textOf(style story.Style, words string, size, width int) components.Text {
	size = min(max(size, 1), text.MaxSize)
	return components.Text{
		String: words, Font: style.Font, Size: int32(size), Pitch: int32(size * 7 / 5), Width: int32(max(width, 1)),
	}
}

func (l *layer) cut(t components.Text, lines int) text.Cut {
	return l.core.Host.Typesetter().Cut(t, lines)
}

// picture returns the slot that holds one of the story's files, or 0.
func (l *layer) picture(file program.Asset) components.Slot {
	slot, known := l.pictures[file]
	if known || file.Name == "" {
		return slot
	}
	slot = firstPicture + components.Slot(len(l.pictures))
	data, err := l.files.Read(file)
	var decoded image.Image
	if err == nil {
		decoded, err = picture.Decode(data)
		err = l.files.Blame(file, err)
	}
	if err == nil {
		err = l.files.Blame(file, l.SetImage(slot, decoded, components.NoColorkey))
	}
	if l.check(err); err != nil {
		slot = 0
	}
	l.pictures[file] = slot
	return slot
}

// preview returns the slot that holds the picture of a page's nth save.
func (l *layer) preview(n int, m image.Image) components.Slot {
	slot := firstPreview + components.Slot(n)
	if l.previews[slot] != m {
		l.previews[slot] = m
		l.check(l.SetImage(slot, m, components.NoColorkey))
	}
	return slot
}
