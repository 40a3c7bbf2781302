package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/place"
)

var objectKinds = map[string]ObjectKind{
	"ellipse": Ellipse, "capsule": Capsule, "point": Point, "polygon": Polygon, "polyline": Polyline, "text": TextObject,
}

// placed is an object of a layer, on its way into the world.
type placed struct {
	*Object
	e   *element // with what its template says
	set *tileSet // and the id in that, if it is a tile
	id  int
	gid gid

	depth float32 // its Y in the file
}

func (l *loader) readObjects(layer *element, in inherited) []Object {
	var all []placed
	for e := range layer.each("object") {
		p := l.readObject(e)
		p.depth = p.Y
		l.project(p.Object)
		all = append(all, p)
	}
	drawn := slices.Clone(all)
	if layer.oneOf("draworder", "topdown", "index") == "topdown" {
		slices.SortStableFunc(drawn, func(a, b placed) int { return cmp.Compare(a.depth, b.depth) })
	}
	for _, p := range drawn {
		switch {
		case l.fault != nil:
		case p.Kind == TileObject:
			l.spawnTile(p, in)
		case p.Kind == TextObject:
			l.spawnText(p, in)
		}
		p.X, p.Y = p.X+float32(in.offset.X), p.Y+float32(in.offset.Y)
	}
	objects := make([]Object, len(all))
	for i, p := range all {
		objects[i] = *p.Object
	}
	return objects
}

func (l *loader) readObject(e *element) placed {
	p, sets := placed{e: e}, l.sets
	var pattern *element
	if e.has("template") {
		template := l.follow(e, "template", "template")
		pattern = template.child("object")
		if own := template.child("tileset"); own != nil && !e.has("gid") {
			sets = l.templateSets(own)
		}
	}
	if pattern != nil && l.spend(e, len(pattern.attributes)+len(pattern.children)) {
		p.e = &element{
			name: e.name, in: e.in, line: e.line,
			attributes: slices.Concat(e.attributes, pattern.attributes), children: slices.Concat(e.children, pattern.children),
		}
	}
	var tile *element
	if p.gid = gid(p.e.within("gid", 0, 0, math.MaxUint32)); p.gid.id() != 0 {
		if p.set, p.id = setOf(sets, p.gid); p.set == nil {
			e.fail("the object has the tile %d, which is in no tile set", p.gid.id())
		} else {
			tile = p.set.tiles[p.id]
		}
	}
	p.Object = new(l.describe(p.e, []*element{tile, pattern, e}))
	if p.set != nil {
		p.Kind, p.Points, p.Class = TileObject, nil, cmp.Or(p.Class, tile.class())
	}
	return p
}

// templateSets returns a template's one tile set.
func (l *loader) templateSets(e *element) []*tileSet {
	if _, known := l.ofTemplates[e]; !known {
		if set := l.readTileSet(e); set != nil {
			l.ofTemplates[e] = []*tileSet{set}
		}
	}
	return l.ofTemplates[e]
}

// describe returns an object as the file has it. Its properties are those of some elements, or else its own.
func (l *loader) describe(e *element, withProperties []*element) Object {
	if withProperties == nil {
		withProperties = []*element{e}
	}
	number := func(name string) float32 { return float32(e.number(name, 0)) }
	o := Object{
		ID: e.whole("id", 0, 0, math.MaxInt32), Name: e.text("name"), Class: e.class(),
		Properties: l.properties(withProperties...), Visible: e.flag("visible", true),
		X: number("x"), Y: number("y"), W: number("width"), H: number("height"), Degrees: number("rotation"),
	}
	at := slices.IndexFunc(e.children, func(c *element) bool { return objectKinds[c.name] != Rectangle })
	if at >= 0 {
		o.Kind = objectKinds[e.children[at].name]
	}
	switch o.Kind {
	case Rectangle, Ellipse, Capsule:
		o.Points = []components.Vector{{}, {X: o.W}, {X: o.W, Y: o.H}, {Y: o.H}}
	case Polygon, Polyline:
		o.Points = l.points(e.children[at])
	case TextObject:
		o.Text = string(e.children[at].content)
		l.spend(e, len(o.Text)/8)
	}
	return o
}

func (l *loader) points(e *element) (points []components.Vector) {
	for pair := range strings.FieldsSeq(e.text("points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 32)
		y, errY := strconv.ParseFloat(second, 32)
		if errX != nil || errY != nil || !(math.Abs(x) <= farthest && math.Abs(y) <= farthest) {
			e.fail("%.40q is no point within the limit of %d pixels", pair, farthest)
		}
		if !l.spend(e, 1) {
			break
		}
		points = append(points, components.Vector{X: float32(x), Y: float32(y)})
	}
	return points
}

// project takes an object of an isometric map, which counts along the grid's slanted axes, to pixels.
func (l *loader) project(o *Object) {
	if l.grid.Kind != components.GridIsometric {
		return
	}
	slant := func(x, y float32) components.Vector {
		across := (float64(x) - float64(y)) * float64(l.TileSize.X) / float64(2*l.TileSize.Y)
		return components.Vector{X: float32(across), Y: (x + y) / 2}
	}
	at := slant(o.X, o.Y)
	o.X, o.Y = at.X+float32(float64(l.grid.Cells.Y)*float64(l.TileSize.X)/2), at.Y
	for i, p := range o.Points {
		o.Points[i] = slant(p.X, p.Y)
	}
}

// alignments has the point of a tile object's box that its position names.
var alignments = map[string]place.Point{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1}, "unspecified": {Y: 1},
}

func (l *loader) spawnTile(p placed, in inherited) {
	still, exists := l.still(p.set, p.id)
	if !exists {
		p.e.fail("the object has the tile %d, which is in no tile set", p.gid.id())
		return
	}
	source, align := still.Source, alignments[p.set.alignment]
	if p.set.alignment == "unspecified" && l.grid.Kind == components.GridIsometric {
		align = alignments["bottom"]
	}
	p.W, p.H = cmp.Or(p.W, float32(source.W)), cmp.Or(p.H, float32(source.H))
	across, down := p.set.fit(source, float64(p.W), float64(p.H))
	// The picture lies in the middle of the object's box, and is shifted by its set's offset.
	pivot := func(align float64, box float32, scale float64, side int32, offset int) float32 {
		return float32(0.5 + (float64((align-0.5)*float64(box))/scale-float64(offset))/float64(side))
	}
	l.spawn(p, in, components.Surface{Slot: still.Slot, Source: source}, components.SamplingClamped,
		components.Transform{X: p.X, Y: p.Y},
		components.Pivot{X: pivot(align.X, p.W, across, source.W, p.set.offset.X), Y: pivot(align.Y, p.H, down, source.H, p.set.offset.Y)})
	if across != 1 || down != 1 || p.Degrees != 0 {
		scale := components.Vector{X: float32(across), Y: float32(down), Z: 1}
		l.w.Pose.Set(p.Handle, components.Pose{Scale: scale, Rotation: components.Rotation{Degrees: p.Degrees}})
	}
	if flip := p.gid.flip(); flip.X || flip.Y {
		l.w.Flip.Set(p.Handle, flip)
	}
	if frames := l.frames(p.set, p.id); len(frames) > 0 { // it plays as a map of one cell
		for i := range frames {
			frames[i].W, frames[i].H = int16(source.W), int16(source.H)
		}
		frames[0].First, frames[0].Frames = 1, uint16(len(frames))
		l.w.TileMap.Set(p.Handle, components.TileMap{Columns: 1, Tiles: []components.Tile{1}, Palette: frames})
	}
}

var doubledBraces = strings.NewReplacer("{", "{{", "}", "}}")

func (l *loader) spawnText(p placed, in inherited) {
	e := p.e.child("text")
	t := components.Text{
		String: p.Text, Size: int32(e.whole("pixelsize", 16, 1, math.MaxInt16)), Bold: e.flag("bold", false),
		Color: e.color("color", components.RGB(0).WithAlpha(255)), Align: components.AlignLeft,
	}
	if e.flag("italic", false) {
		t.Markup, t.String = true, "{i}"+doubledBraces.Replace(t.String)+"{/i}"
	}
	var pivot components.Pivot
	switch e.oneOf("halign", "left", "center", "right", "justify") {
	case "center":
		t.Align, pivot.X = components.AlignCenter, 0.5
	case "right":
		t.Align, pivot.X = components.AlignRight, 1
	}
	pivot.Y = map[string]float32{"center": 0.5, "bottom": 1}[e.oneOf("valign", "top", "center", "bottom")]
	if e.flag("wrap", false) {
		t.Width = int32(max(p.W, 0))
	}
	if _, err := l.w.Measure(t); err != nil {
		e.fail("the text: %w", err)
		return
	}
	x, y := float32(pivot.X*p.W), float32(pivot.Y*p.H)
	l.spawn(p, in, t, pivot, components.Transform{X: p.X + x, Y: p.Y + y},
		components.Pose{Anchor: components.Vector{X: -x, Y: -y}, Rotation: components.Rotation{Degrees: p.Degrees}})
}

func (l *loader) spawn(p placed, in inherited, values ...any) {
	p.Handle = l.w.Spawn(l.layer, append(values, components.Parent{Handle: in.parent}, in.color(p.e, 255, p.Visible))...)
}
