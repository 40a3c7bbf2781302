package tiled

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/place"
)

// inherited is what a layer has from its groups, or hands on to its members.
type inherited struct {
	parent               components.Handle
	offset               place.Point
	tint                 components.ARGB // its alpha is not used, since a parent hands that on
	mode                 components.Mode
	parallaxX, parallaxY float64
}

var layerKinds = map[string]LayerKind{"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": Group}

var modes = map[string]components.Mode{"add": components.ModeAdd, "multiply": components.ModeMultiply}

func (l *loader) readLayers(of *element, above inherited) {
	for _, e := range of.children {
		if kind, isLayer := layerKinds[e.name]; isLayer && l.fault == nil {
			l.readLayer(e, kind, above)
		}
	}
}

func (l *loader) readLayer(e *element, kind LayerKind, above inherited) {
	layer := Layer{
		Kind: kind, Name: e.text("name"), Class: e.text("class"), Properties: l.properties(e), Visible: e.flag("visible", true),
	}
	offset := place.Point{X: e.number("offsetx", 0), Y: e.number("offsety", 0)}
	if kind == ImageLayer && !e.has("offsetx") { // as early releases have it
		offset = place.Point{X: e.number("x", 0), Y: e.number("y", offset.Y)}
	}
	own := l.spawnLayer(e, offset, layer.Visible, above)
	layer.Handle = own.parent
	switch kind {
	case TileLayer:
		layer.First = l.readTiles(e, layer.Handle, offset)
	case ObjectLayer:
		layer.Objects = l.readObjects(e, own)
	case ImageLayer:
		l.readImage(e, layer.Handle)
	}
	if l.Layers = append(l.Layers, layer); kind == Group {
		l.readLayers(e, own)
	}
}

// spawnLayer makes a layer's object, which shows nothing yet.
func (l *loader) spawnLayer(e *element, offset place.Point, visible bool, above inherited) inherited {
	tint := e.color("tintcolor", components.White)
	own := inherited{
		offset: place.Point{X: above.offset.X + offset.X, Y: above.offset.Y + offset.Y},
		tint:   multiplied(above.tint, tint), mode: above.mode,
		parallaxX: above.parallaxX * e.number("parallaxx", 1), parallaxY: above.parallaxY * e.number("parallaxy", 1),
	}
	if mode, blends := modes[e.oneOf("mode", "normal", "add", "multiply")]; blends {
		own.mode = mode
	}
	own.parent = l.w.Spawn(l.layer, components.Parent{Handle: above.parent},
		components.Transform{X: float32(offset.X), Y: float32(offset.Y)}, own.color(e, tint.Alpha(), visible))
	if own.parallaxX != above.parallaxX || own.parallaxY != above.parallaxY {
		l.w.Parallax.Set(own.parent, components.Parallax{X: float32(own.parallaxX), Y: float32(own.parallaxY), Rest: l.rest})
	}
	return own
}

// color returns that of a layer or an object, with its opacity.
func (in inherited) color(e *element, alpha uint8, visible bool) components.Color {
	alpha = uint8(float64(float64(alpha)*min(max(e.number("opacity", 1), 0), 1)) + 0.5)
	if !visible {
		alpha = 0
	}
	return components.Color{ARGB: in.tint.RGB().WithAlpha(alpha), Mode: in.mode}
}

func multiplied(a, b components.ARGB) (product components.ARGB) {
	for shift := 0; shift < 32; shift += 8 {
		product |= ((a>>shift&0xff)*(b>>shift&0xff) + 127) / 255 << shift
	}
	return product
}

// readTiles returns the editor's cell for the first of the layer's own.
func (l *loader) readTiles(e *element, h components.Handle, offset place.Point) image.Point {
	m, first := l.readCells(e)
	m.Grid = l.grid.Grid
	m.Grid.W, m.Grid.H = int32(l.TileSize.X), int32(l.TileSize.Y)
	if m.Grid.Kind == components.GridStaggeredRows && first.Y%2 != 0 ||
		m.Grid.Kind == components.GridStaggeredColumns && first.X%2 != 0 {
		m.Grid.Even = !m.Grid.Even
	}
	own := place.NewGrid(m.Grid, image.Pt(m.Columns, m.Rows()))
	inMap, inOwn := l.grid.Corner(first), own.Corner(image.Point{})
	corner := place.Point{X: inMap.X - inOwn.X, Y: inMap.Y - inOwn.Y}
	if l.infinite {
		l.include(e, &own, corner)
	}
	l.w.Draw(h, components.Surface{}, float32(offset.X+corner.X), float32(offset.Y+corner.Y))
	if len(l.palette) == 0 {
		l.palette, l.Tiles = make([]components.TileLook, 1), make([]Tile, 1) // or the layer would be a fill
	}
	l.tileMaps = append(l.tileMaps, waitingMap{m, h})
	return first
}

func (l *loader) readImage(e *element, h components.Handle) {
	picture, has := l.picture(e.child("image"))
	if !has {
		return
	}
	l.w.Surface.Set(h, components.Surface{Slot: picture.slot, Source: picture.whole()})
	if g := (components.Grid{RepeatX: e.flag("repeatx", false), RepeatY: e.flag("repeaty", false)}); g.RepeatX || g.RepeatY {
		l.w.TileMap.Set(h, components.TileMap{Columns: 1, Tiles: []components.Tile{1}, Grid: g})
	}
}
