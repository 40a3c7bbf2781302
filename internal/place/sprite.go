// Package place has the one definition of what an object shows, and where. Resolve
// draws by it, and Pick, Bounds and PlanOf answer by it.
package place

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Scene is what all objects of one frame share.
type Scene struct {
	world.View[Columns]
	Camera   Camera
	Families *Families // may be nil

	world    *world.Core
	heritage world.View[heritage]
	scroll   vec
	isWorld  bool // see WorldOf
}

// SceneOf returns a world's scene, as its components are now.
func SceneOf(w *world.Core) Scene {
	beforeQuestion(w)
	return SceneToDraw(w)
}

// SceneToDraw is [SceneOf] with texts and shapes as they were last laid out. It changes
// no state, as drawing must not: a run may leave that out.
func SceneToDraw(w *world.Core) Scene {
	v := sceneWithoutCamera(w)
	v.Camera = v.findCamera()
	v.scroll = v.findScroll()
	return v
}

// WorldOf is [SceneOf] in the world's own coordinates: nothing scrolls, lags or lands on whole
// pixels. Every sprite is InCamera, unless it is fixed.
func WorldOf(w *world.Core) Scene {
	beforeQuestion(w)
	v := sceneWithoutCamera(w)
	v.Camera.Handles, v.isWorld = world.AllHandles, true
	v.Camera = v.Camera.AtRest()
	return v
}

func sceneWithoutCamera(w *world.Core) Scene {
	return Scene{View: world.ViewOf[Columns](w), world: w, heritage: world.ViewOf[heritage](w)}
}

func beforeQuestion(w *world.Core) {
	if w.InParallel() {
		panic("ecs: objects cannot be looked for within Parallel")
	}
	w.UpdateLabels()
}

// Sprite is a picture with its place and colour: an object, or a piece of one.
type Sprite struct {
	Picture
	At       Placement
	Color    components.Color
	Sampling components.Sampling
	Clip     image.Rectangle
	InCamera bool
	Flipped  bool // by a Flip
	Lags     bool // behind the camera, by a Parallax

	// With one of these, At is the place of the whole.
	tiles *components.TileMap
	panel *components.Panel
}

// IsComposite reports whether the sprite is drawn in pieces.
func (s *Sprite) IsComposite() bool { return s.tiles != nil || s.panel != nil }

// size returns the sides that the sprite's placement spans.
func (s *Sprite) size() (w, h float64) {
	switch {
	case s.Empty():
		return 0, 0
	case s.tiles != nil:
		g := s.grid()
		return g.Size()
	case s.panel != nil:
		return float64(max(s.panel.W, 0)), float64(max(s.panel.H, 0))
	}
	return float64(s.W), float64(s.H)
}

// Mirrored reports whether a Flip is all that keeps each texel from being a pixel. It then
// gives the directions in which the picture ends up flipped, and the corner of its box.
func (s *Sprite) Mirrored() (flip components.Flip, corner Placement, is bool) {
	if !s.Flipped || !s.At.onlyMirrors() {
		return flip, corner, false
	}
	flip, corner = components.Flip{X: s.At.UX < 0, Y: s.At.VY < 0}, Placement{X: s.At.X, Y: s.At.Y, UX: 1, VY: 1}
	if flip.X {
		corner.X -= float64(s.W)
	}
	if flip.Y {
		corner.Y -= float64(s.H)
	}
	return flip, corner, (flip.X || flip.Y) && !corner.Filtered()
}

// SpriteOf returns the sprite of one object, if that is visible.
func (v *Scene) SpriteOf(h components.Handle) (s Sprite, visible bool) {
	b, found := v.world.BatchOf(h)
	if !found || !b.Visible() {
		return s, false
	}
	var c Columns
	v.Read(b, &c)
	v.FindSprite(&s, &c, 0, new(Family))
	return s, true
}

// FindSprite sets the sprite of a visible object, in place, since copying one would
// take longer. It keeps the last family that it has needed, as siblings tend to lie side by side.
func (v *Scene) FindSprite(s *Sprite, c *Columns, i int, last *Family) {
	v.FindPicture(&s.Picture, c, i)
	s.Color, s.Sampling, s.Clip = c.Color(i), c.sampling(i), c.clip(i)
	s.tiles, s.panel = optional(c.tileMaps, i), optional(c.panels, i)
	s.InCamera = v.Camera.Moves(c, i)
	var family *Family
	if c.Parents != nil {
		family = v.FamilyAbove(c, i, last)
		s.InCamera, s.Clip = family.InCamera, s.Clip.Intersect(family.Clip)
		s.Color.ARGB = family.Fade(s.Color.ARGB)
	}
	v.place(s, c, i, family)
	if family != nil && !family.Whole {
		s.Picture = Picture{}
	}
}

// place takes a picture by its flip and pivot to its position, then by its pose, its
// loops, its family and the camera to the target, and there to whole pixels if the rules say so.
func (v *Scene) place(s *Sprite, c *Columns, i int, family *Family) {
	at, flip := &s.At, c.Flip(i)
	w, h, x, y := float64(s.WholeW), float64(s.WholeH), s.DX, s.DY
	if s.IsComposite() {
		w, h = s.size()
		x, y = 0, 0
	}
	right, down := 1.0, 1.0
	s.Flipped = flip.X || flip.Y
	if flip.X {
		x, right = w-x, -1
	}
	if flip.Y {
		y, down = h-y, -1
	}
	x, y = c.FromPivot(i, x, y, w, h)

	// Only a camera that turns brings out depth, which a family has dropped by then.
	var p plane
	keepsDepth := s.InCamera && v.Camera.Turns() && family == nil
	if cornerX, cornerY, shifted := c.Corner(i, x, y); shifted && !keepsDepth {
		at.X, at.Y, at.UX, at.UY, at.VX, at.VY = cornerX, cornerY, right, 0, 0, down
	} else {
		p.corner.x, p.corner.y, p.right.x, p.down.y = x, y, right, down
		c.pose3D(i, &p)
		at.X, at.Y, at.UX, at.UY, at.VX, at.VY = p.corner.x, p.corner.y, p.right.x, p.right.y, p.down.x, p.down.y
	}
	if family != nil {
		family.carry(at)
	}
	lags := c.lag(i)
	if family != nil && !lags.has {
		lags = family.lag
	}
	if s.Lags = lags.has && s.InCamera && !v.isWorld; s.Lags {
		by := v.lagOf(lags)
		at.X, at.Y, p.corner = at.X+by.x, at.Y+by.y, p.corner.plus(by)
	}
	switch {
	case keepsDepth:
		*at = v.Camera.turned(p)
	case s.InCamera:
		v.Camera.move(at)
	}
	if v.world.Rules.Snap && !v.isWorld && (at.OnlyShifts() || c.Flips != nil && at.onlyMirrors()) {
		at.X, at.Y = Snap(at.X), Snap(at.Y)
	}
}

// FromPivot returns a point of an object's picture, of some size, as seen from its pivot.
func (c *Columns) FromPivot(i int, x, y, w, h float64) (float64, float64) {
	switch {
	case c.Pivots != nil:
		return x - float64(w*float64(c.Pivots[i].X)), y - float64(h*float64(c.Pivots[i].Y))
	case c.HasShapes():
		return x + float64(c.Surfaces[i].Source.X), y + float64(c.Surfaces[i].Source.Y)
	}
	return x, y
}

// Corner returns where an object puts a point that counts from its position, if
// nothing scales or turns it.
func (c *Columns) Corner(i int, x, y float64) (_, _ float64, shifted bool) {
	x, y = x+float64(c.Transforms[i].X), y+float64(c.Transforms[i].Y)
	if c.IsPosed() {
		pose := c.storedPose(i)
		if scale := world.ScaleOf(pose.Scale); scale.X != 1 || scale.Y != 1 || pose.Rotation.Degrees != 0 {
			return 0, 0, false
		}
		by := pose.Translation
		if c.shifts != nil {
			by = sampled(c.shifts[i].Value, by, c.started(i))
		}
		x, y = x+float64(by.X), y+float64(by.Y)
	}
	if c.LoopShifts != nil {
		x, y = x+float64(c.LoopShifts[i].Value.X), y+float64(c.LoopShifts[i].Value.Y)
	}
	return x, y, c.keepsShape()
}

// OwnArea returns where all of an object's picture lies before its family and the camera
// move it, if nothing scales or turns it.
func (c *Columns) OwnArea(i int, shown *Picture) (_ Area, shifted bool) {
	w, h := float64(shown.WholeW), float64(shown.WholeH)
	x, y := c.FromPivot(i, 0, 0, w, h)
	x, y, shifted = c.Corner(i, x, y)
	return Area{x, y, x + w, y + h}, shifted && c.parallaxes == nil
}

// pose3D takes a plane that counts from an object's position to where its pose and loops put it.
func (c *Columns) pose3D(i int, p *plane) {
	anchor := vecOf(c.storedPose(i).Anchor)
	if c.Pivots != nil || c.HasShapes() {
		anchor = anchor.plus(c.position(i))
	}
	p.corner = p.corner.plus(c.position(i)).minus(anchor)
	scale, turn, shift := c.pose(i)
	p.move(scale, turn, vecOf(shift))
	scale, turn, shift = c.loopPose(i)
	p.move(scale, turn, vecOf(shift))
	p.corner = p.corner.plus(anchor)
}
