package engine_test

import (
	"image"
	"maps"
	"math"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/testkit/naive"
)

// purse and counter are components that are never drawn.
type (
	purse struct {
		Coins []uint32
		Gems  map[string]uint32
	}
	counter struct{ N uint32 }
)

// plainObject has nil for each component that it lacks. The values never change, so copies may share them.
type plainObject struct {
	at       *components.Transform
	surface  *components.Surface
	color    *components.Color
	pivot    *components.Pivot
	flip     *components.Flip
	parent   *components.Parent
	fixed    *components.Fixed
	depth    *components.Depth
	byY      *components.SortByY
	tiles    *components.TileMap
	fade     *components.Fade // of no duration
	lag      *components.Parallax
	shape    *components.Shape // a rectangle of whole pixels
	movie    *components.Movie // paused at its start
	unpaused *components.Unpaused
	purse    *purse
	counter  *counter

	ended    bool              // its fade has, in the last tick
	reshaped int               // how often it has gained or lost a component
	listedAs components.Handle // by a batch, and after any renaming since
}

// plainWorld is what a world should be, kept in the most obvious way.
type plainWorld struct {
	objects map[components.Handle]*plainObject
	spawned map[components.Handle]bool // that Spawn or Restack has come past
	sheet   *naive.Picture
	pan     image.Point // of the camera, which moves the handles from 0 up
}

func (m *plainWorld) copy() plainWorld {
	other := plainWorld{objects: maps.Clone(m.objects), spawned: maps.Clone(m.spawned), sheet: m.sheet, pan: m.pan}
	for h, o := range m.objects {
		other.objects[h] = new(*o)
	}
	return other
}

func (m *plainWorld) handles() []components.Handle { return slices.Sorted(maps.Keys(m.objects)) }

// ensure returns an object to set a component of. What was spawned and has gone stays gone.
func (m *plainWorld) ensure(h components.Handle) *plainObject {
	o := m.objects[h]
	if o == nil {
		o = &plainObject{at: new(components.Transform)}
	}
	if !m.spawned[h] {
		m.objects[h] = o
	}
	return o
}

func (m *plainWorld) clone(from, to components.Handle) {
	if o := m.objects[from]; o != nil && from != to && (m.objects[to] != nil || !m.spawned[to]) {
		m.objects[to] = new(*o)
		m.objects[to].ended = false
	}
}

// rename gives objects other handles, all at once.
func (m *plainWorld) rename(to map[components.Handle]components.Handle) {
	moved := map[components.Handle]*plainObject{}
	for _, o := range m.objects {
		if o.parent == nil {
			continue
		}
		from := o.parent.Handle
		// The orphans of a spawned object stay orphans.
		if h, renamed := to[from]; renamed && (m.objects[from] != nil || m.spawned[from] && m.objects[h] != nil) {
			o.parent = &components.Parent{Handle: h}
		}
	}
	for from, h := range to {
		if o := m.objects[from]; o != nil {
			moved[h], o.listedAs = o, h
			delete(m.objects, from)
		}
	}
	maps.Copy(m.objects, moved)
}

// animate ends the fades of the objects that are visible or have children.
func (m *plainWorld) animate() {
	parents := map[components.Handle]bool{}
	for _, o := range m.objects {
		if o.parent != nil {
			parents[o.parent.Handle] = true
		}
	}
	for h, o := range m.objects {
		if o.ended = o.fade != nil && (o.surface != nil || parents[h]); o.ended {
			o.color, o.fade = &components.Color{ARGB: o.fade.To, Mode: o.ownColor().Mode}, nil
		}
	}
}

func (o *plainObject) ownColor() components.Color {
	if o.color == nil {
		return components.Color{ARGB: components.White}
	}
	return *o.color
}

// inherited returns where an object's ancestors put it, the alpha that they leave it, and the first of them.
func (m *plainWorld) inherited(h components.Handle) (x, y float64, alpha int, root components.Handle, drawn bool) {
	o, alpha := m.objects[h], 255
	for ancestors := 0; o.parent != nil; ancestors++ {
		h = o.parent.Handle
		if o = m.objects[h]; o == nil || ancestors == components.MaxAncestors {
			return 0, 0, 0, h, false
		}
		x, y = x+float64(o.at.X), y+float64(o.at.Y)
		alpha = (alpha*int(o.ownColor().ARGB.Alpha()) + 127) / 255
	}
	return x, y, alpha, h, true
}

// panned returns how far the camera moves an object that is drawn.
func (m *plainWorld) panned(h, root components.Handle) (x, y float64) {
	if root < 0 || m.objects[root].fixed != nil {
		return 0, 0
	}
	o, share := m.objects[h], components.Parallax{X: 1, Y: 1}
	for o.lag == nil && o.parent != nil {
		o = m.objects[o.parent.Handle]
	}
	if o.lag != nil {
		share = *o.lag
	}
	return float64(m.pan.X) * float64(share.X), float64(m.pan.Y) * float64(share.Y)
}

func (m *plainWorld) draw(size image.Point) *naive.Picture {
	canvas := naive.NewPicture(size, true)
	for _, h := range m.backToFront() {
		o := m.objects[h]
		if x, y, alpha, root, drawn := m.inherited(h); drawn && o.surface != nil {
			panX, panY := m.panned(h, root)
			o.draw(canvas, m.sheet, x+panX, y+panY, alpha)
		}
	}
	return canvas
}

// grid takes an object that has no tile map for a map of one tile. It returns the
// first tile's rectangle, and the box around all that counts from the object's parent.
func (o *plainObject) grid() (tiles components.TileMap, first, side image.Point, x, y, width, height float64) {
	source, tiles := o.surface.Source, components.TileMap{Columns: 1, Tiles: []components.Tile{1}}
	if o.tiles != nil {
		tiles = *o.tiles
	}
	if o.shape != nil {
		source = components.Rect{W: int32(o.shape.W), H: int32(o.shape.H)}
	}
	first, side = image.Pt(int(source.X), int(source.Y)), image.Pt(int(source.W), int(source.H))
	x, y, width, height = float64(o.at.X), float64(o.at.Y), float64(tiles.Columns*side.X), float64(tiles.Rows()*side.Y)
	if o.pivot != nil {
		x, y = x-width*float64(o.pivot.X), y-height*float64(o.pivot.Y)
	}
	return tiles, first, side, x, y, width, height
}

func (o *plainObject) draw(canvas, sheet *naive.Picture, fromX, fromY float64, alpha int) {
	a, r, g, b := o.ownColor().ARGB.Unpack()
	color := naive.RGBA{int(r), int(g), int(b), (int(a)*alpha + 127) / 255}
	ink := naive.Ink{Color: color, Mode: int(o.ownColor().Mode)}
	tiles, first, side, x, y, width, height := o.grid()
	if x, y = x+fromX, y+fromY; o.shape != nil {
		sheet = pictureOf(image.NewUniform(image.White), side)
	}
	whole := naive.Affine{X: math.Floor(x + 0.5), Y: math.Floor(y + 0.5), UX: 1, VY: 1}
	if whole.X > float64(canvas.Size.X) || whole.Y > float64(canvas.Size.Y) || whole.X < -width || whole.Y < -height {
		return // which only saves time
	}
	if o.flip != nil && o.flip.X {
		whole.X, whole.UX = whole.X+width, -1
	}
	if o.flip != nil && o.flip.Y {
		whole.Y, whole.VY = whole.Y+height, -1
	}
	perRow := (sheet.Size.X - first.X) / side.X
	for i, tile := range tiles.Tiles {
		n, at := int(tile)-1, whole
		part := image.Rectangle{Max: side}.Add(first).Add(image.Pt(n%perRow*side.X, n/perRow*side.Y))
		at.X += at.UX * float64(i%tiles.Columns*side.X)
		at.Y += at.VY * float64(i/tiles.Columns*side.Y)
		if tile != 0 && part.In(sheet.Bounds()) {
			canvas.Draw(sheet, part, at, ink)
		}
	}
}
