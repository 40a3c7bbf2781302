package resolve

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// view is what all objects of one frame share.
type view struct {
	world  *world.World
	rules  stage.Rules
	canvas image.Point
	camera camera
}

func viewOf(w *world.World) view {
	v := view{world: w, rules: stage.RulesOf(w.Config.Rules), canvas: w.Config.Size}
	v.camera = v.findCamera()
	return v
}

// picture is what an object shows.
type picture struct {
	components.Rect               // clipped; zero if nothing is left
	source          raster.Source // a slot, or White
	dx, dy          float64       // how far clipping has moved its corner
	wholeW, wholeH  int32         // its size before that
}

func (p *picture) empty() bool { return p.W <= 0 }

// isCell reports whether a surface shows just its source rectangle, of a picture
// of some size. That is the usual case, and never irregular.
func isCell(shown *components.Surface, size image.Point) bool {
	r := &shown.Source
	small := uint32(r.X|r.Y) < raster.MaxSide && uint32((r.W-1)|(r.H-1)) < raster.MaxSide/2
	return small && int(r.X+r.W) <= size.X && int(r.Y+r.H) <= size.Y && !shown.Blank
}

// findPicture sets a picture in place, since copying one would take longer.
func (v *view) findPicture(p *picture, c *columns, i int) {
	shown := &c.surfaces[i]
	if c.hasSheets() || !isCell(shown, v.world.Surfaces.Size(shown.Slot)) {
		*p = v.anyPicture(c, i)
		return
	}
	r := &shown.Source
	p.Rect, p.source = *r, raster.Source(shown.Slot)
	p.dx, p.dy = 0, 0
	p.wholeW, p.wholeH = r.W, r.H
}

func (v *view) anyPicture(c *columns, i int) picture {
	shown := &c.surfaces[i]
	if shown.Blank || c.cells != nil && c.cells[i].Value == -1 {
		return picture{}
	}
	size := v.world.Surfaces.Size(shown.Slot)
	if size == (image.Point{}) && v.rules.Fills && c.colored() {
		fill := v.rules.Source(components.Rect{W: shown.Source.W, H: shown.Source.H}, v.canvas)
		return pictureOf(raster.White, fill, fill)
	}
	whole := v.rules.Source(shown.Source, size)
	if c.cells != nil {
		whole = whole.Cell(c.cells[i].Sheet, c.cells[i].Value)
	} else if c.loopCells != nil {
		whole = whole.Cell(c.loopCells[i].Sheet, c.loopCells[i].Value)
	}
	return pictureOf(raster.Source(shown.Slot), whole, whole.Clip(size))
}

func pictureOf(source raster.Source, whole, part stage.Area) picture {
	p := picture{
		source: source,
		dx:     float64(part.X - whole.X), dy: float64(part.Y - whole.Y),
		wholeW: int32(whole.W), wholeH: int32(whole.H),
	}
	if !part.Empty() {
		p.Rect = components.Rect{X: int32(part.X), Y: int32(part.Y), W: int32(part.W), H: int32(part.H)}
	}
	return p
}

// sprite is a picture with its place and colour: an object, or a piece of one.
type sprite struct {
	picture
	at       Placement
	color    components.Color
	sampling components.Sampling
	clip     image.Rectangle

	// With one of these, at is the place of the whole.
	tiles *components.TileMap
	panel *components.Panel
}

// size returns the sides that the sprite's placement spans.
func (s *sprite) size() (w, h float64) {
	switch {
	case s.empty():
		return 0, 0
	case s.tiles != nil:
		return float64(s.tiles.Columns) * float64(s.W), float64(s.tiles.Rows()) * float64(s.H)
	case s.panel != nil:
		return float64(max(s.panel.W, 0)), float64(max(s.panel.H, 0))
	}
	return float64(s.W), float64(s.H)
}

func (s *sprite) isComposite() bool { return s.tiles != nil || s.panel != nil }

// findSprite is the general path, for any visible object. It keeps the last
// family that it has needed, since siblings tend to lie side by side.
func (v *view) findSprite(s *sprite, c *columns, i int, last *family) {
	v.findPicture(&s.picture, c, i)
	s.color, s.sampling, s.clip = c.color(i), c.sampling(i), c.clip(i)
	s.tiles, s.panel = optional(c.tileMaps, i), optional(c.panels, i)

	p := c.plane(i, s)
	c.move(i, &p)
	inCamera := v.camera.moves(c, i)
	if c.parents != nil {
		if parent := c.parents[i].Handle; !last.known || last.head != parent {
			*last = v.familyOf(parent)
		}
		last.carry(&p)
		inCamera = last.inCamera
		s.clip = s.clip.Intersect(last.clip)
		s.color.ARGB = s.color.ARGB.RGB().WithAlpha(multiply(s.color.ARGB.Alpha(), last.alpha))
		if !last.whole {
			s.picture = picture{}
		}
	}
	if inCamera {
		v.camera.move(&p)
	}

	s.at = p.flat()
	if v.rules.Snap && (s.at.onlyShifts() || c.flips != nil && s.at.onlyMirrors()) {
		s.at.X, s.at.Y = crowd.Snap(s.at.X), crowd.Snap(s.at.Y)
	}
}

// plane returns where a sprite lies before any pose moves it.
func (c *columns) plane(i int, s *sprite) plane {
	p := planeAt(s.dx, s.dy)
	w, h := float64(s.wholeW), float64(s.wholeH)
	if s.isComposite() {
		p = planeAt(0, 0)
		w, h = s.size()
	}
	if c.flips != nil && c.flips[i].X {
		p.corner.x, p.right.x = w-p.corner.x, -1
	}
	if c.flips != nil && c.flips[i].Y {
		p.corner.y, p.down.y = h-p.corner.y, -1
	}
	if c.pivots != nil {
		p.corner.x -= float64(w * float64(c.pivots[i].X))
		p.corner.y -= float64(h * float64(c.pivots[i].Y))
	}
	p.corner = p.corner.plus(c.position(i))
	return p
}

// move moves a plane by an object's pose and loops.
func (c *columns) move(i int, p *plane) {
	pose, loop := c.pose(i), c.loopPose(i)
	anchor := vecOf(pose.Anchor)
	if c.pivots != nil {
		anchor = anchor.plus(c.position(i))
	}
	p.corner = p.corner.minus(anchor)
	p.move(pose.Scale, pose.Rotation, vecOf(pose.Translation))
	p.move(loop.Scale, loop.Rotation, vecOf(loop.Translation))
	p.corner = p.corner.plus(anchor)
}

// corner is plane and move for an object of an upright batch, unless its pose
// scales or turns it. It adds in the same order, so that it rounds in the same way.
func (c *columns) corner(i int, dx, dy float64) (x, y float64, upright bool) {
	x, y = float64(c.transforms[i].X)+dx, float64(c.transforms[i].Y)+dy
	var anchor components.Vector
	if c.isPosed() {
		pose := c.storedPose(i)
		if pose.Scale.X != 1 || pose.Scale.Y != 1 || pose.Rotation.Degrees != 0 {
			return 0, 0, false
		}
		by := pose.Translation
		if c.shifts != nil {
			by = sampled(c.shifts[i].Value, by, c.started(i))
		}
		anchor = pose.Anchor
		x = x - float64(anchor.X) + float64(by.X)
		y = y - float64(anchor.Y) + float64(by.Y)
	}
	if c.loopShifts != nil {
		x += float64(c.loopShifts[i].Value.X)
		y += float64(c.loopShifts[i].Value.Y)
	}
	return x + float64(anchor.X), y + float64(anchor.Y), true
}

// spriteOf resolves one object from its components as they are.
func (v *view) spriteOf(h components.Handle, c *columns) (s sprite, visible bool) {
	b, found := v.world.BatchOf(h)
	if !found || v.world.Surface.Read(b) == nil {
		return s, false
	}
	c.read(v.world, b)
	v.findSprite(&s, c, 0, new(family))
	return s, true
}

// Look is all that decides how one visible object is drawn.
type Look struct {
	Slot    components.Slot
	Fill    bool            // the slot is empty, and white stands in for it
	Source  components.Rect // within the picture; zero if there is nothing to draw
	Place   Placement
	Color   components.Color
	Colored bool // it was given a colour
}

// LookOf resolves one object from its components as they are.
func LookOf(w *world.World, h components.Handle) (look Look, visible bool) {
	var c columns
	v := viewOf(w)
	s, visible := v.spriteOf(h, &c)
	if !visible {
		return look, false
	}
	return Look{
		Slot: c.surfaces[0].Slot, Fill: s.source == raster.White && !s.empty(), Source: s.Rect,
		Place: s.at, Color: s.color, Colored: c.colored(),
	}, true
}
