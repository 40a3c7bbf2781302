package world

import (
	"errors"
	"slices"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// The limits on polygons.
const (
	MaxPolygons = 1 << 16
	MaxVertices = 1 << 20 // in all of them together
)

// Polygon is the component that draws triangles just behind its object's picture.
// As in AGE, it has a colour and a fade of its own, and no pose or camera moves it.
type Polygon struct {
	Shape raster.Polygon   `stored:"shape"`
	Fade  components.Fade  `stored:"fade"` // runs if it has a duration and the shape has vertices
	Start components.Start `stored:"start"`
	// Alone says that nothing else was ever set for its handle, so that a script finds no object there.
	Alone bool `stored:"alone"`
}

// StoredName names it in a snapshot.
func (*Polygon) StoredName() string { return "polygon" }

// Fading reports whether the fade runs.
func (p *Polygon) Fading() bool { return p.Fade.Duration > 0 && len(p.Shape.Vertices) > 0 }

// Shown returns the shape in its present colour.
func (p *Polygon) Shown() raster.Polygon {
	shape := p.Shape
	if p.Fading() {
		shape.Color.ARGB = p.Fade.Value
	}
	return shape
}

// Polygon returns an object's polygon, or nil. It is not for writing.
func (w *Core) Polygon(h components.Handle) *Polygon { return (*Polygon)(w.polygon.Find(h)) }

// HasObject reports whether a handle has what a script calls an object: anything but a lone polygon.
func (w *Core) HasObject(h components.Handle) bool {
	p := w.Polygon(h)
	return w.Has(h) && (p == nil || !p.Alone)
}

// KeepPolygons runs an edit of some objects that is not meant for their polygons,
// which stay under the handles that they have.
func (w *Core) KeepPolygons(edit func(), spans ...Span) {
	var handles []components.Handle
	for _, span := range spans {
		for h := range w.Polygons.In(span) {
			handles = append(handles, h)
		}
	}
	if len(handles) > 0 && !slices.ContainsFunc(spans, w.holdsObjects) {
		return // putting the polygons back would count as a change, and compose a frame
	}
	kept := make(map[components.Handle]Polygon, len(handles))
	for _, h := range handles {
		if p := w.Polygon(h); p != nil {
			kept[h] = *p
			if w.polygon.Remove(h); kept[h].Alone {
				w.Erase(h)
			}
		}
	}
	edit()
	for _, h := range handles {
		w.SetPolygon(h, kept[h])
	}
}

func (w *Core) holdsObjects(span Span) bool {
	for h := range w.Handles(span) {
		if w.HasObject(h) {
			return true
		}
	}
	return false
}

// SetPolygon gives a handle a polygon, in place of any that it has.
func (w *Core) SetPolygon(h components.Handle, p Polygon) {
	p.Alone = !w.HasObject(h)
	w.polygon.putFrom(h, unsafe.Pointer(&p))
}

func checkPolygons(polygons []Polygon) error {
	unknown := func(slot components.Slot) bool { return slot != raster.NoTexture && !slot.Valid() }
	for _, p := range polygons {
		if slices.ContainsFunc(p.Shape.Textures[:], unknown) {
			return errors.New("a polygon has a texture that is no slot")
		}
	}
	return nil
}
