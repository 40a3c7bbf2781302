package tiled

import (
	"bytes"
	"image"
	"io"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

type pictureName struct {
	file     string
	embedded *element
	key      components.Colorkey
}

type loadedPicture struct {
	slot components.Slot
	size image.Point
}

func (p loadedPicture) whole() components.Rect {
	return components.Rect{W: int32(p.size.X), H: int32(p.size.Y)}
}

// picture loads what an image element names or holds, unless it has already.
func (l *loader) picture(e *element) (_ loadedPicture, has bool) {
	name := pictureName{embedded: e.child("data"), key: components.NoColorkey}
	if e.text("source") == "" && name.embedded == nil || l.fault != nil {
		return loadedPicture{}, false
	}
	if e.text("trans") != "" {
		name.key = components.Colorkey(e.color("trans", 0).RGB())
	}
	read := func() ([]byte, error) { return io.ReadAll(fromBase64(name.embedded.content)) }
	if name.embedded == nil {
		file, err := e.in.path.Dir().Find(e.text("source"))
		if err != nil {
			e.fail("the picture: %w", err)
			return loadedPicture{}, false
		}
		name.file, read = file.String(), func() ([]byte, error) { return file.Read(picture.MaxFileSize) }
	}
	if known, loaded := l.pictures[name]; loaded {
		return known, true
	}
	slot, found := l.emptySlot()
	if !found {
		e.fail("no slot is left for the picture, of the %d that there are", components.Slots)
		return loadedPicture{}, false
	}
	data, err := read()
	if err == nil {
		err = l.fill(slot, name, data)
	}
	if err != nil {
		e.fail("the picture %s: %w", name.file, err)
		return loadedPicture{}, false
	}
	l.Slots = append(l.Slots, slot)
	l.pictures[name] = loadedPicture{slot, world.Behind(l.w).Surfaces.Size(slot)}
	return l.pictures[name], true
}

// fill prefers the world's own file of the picture, so that a save need not hold its pixels.
func (l *loader) fill(slot components.Slot, name pictureName, data []byte) error {
	if own, err := world.Behind(l.w).ReadFile(name.file); err == nil && bytes.Equal(own, data) {
		return l.w.LoadImage(slot, name.file, name.key)
	}
	decoded, err := world.Behind(l.w).Host.Pictures.Decode(data, func(string) {})
	if err != nil {
		return err
	}
	return l.w.SetImage(slot, decoded, name.key)
}

func (l *loader) emptySlot() (components.Slot, bool) {
	for slot := components.Slot(components.Slots - 1); slot > 0; slot-- { // 0 is what fills show
		if slot != stage.OldSlot && slot != stage.NewSlot && world.Behind(l.w).Surfaces.Size(slot) == (image.Point{}) {
			return slot, true
		}
	}
	return 0, false
}
