// Package stage holds what the four systems share beside the objects: the rule
// set, the canvas, the draw list, and what a script has asked of the next frame.
package stage

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/polygon"
	"example.com/maid/internal/world/surface"
	"example.com/maid/internal/world/zorder"
)

// Rules is all that the two rule sets disagree on.
type Rules struct {
	Rounding    raster.Rounding
	Fills       bool // a coloured object on an empty slot is a fill
	WholeSides  bool // a source side of 0 or less is the surface's
	Snap        bool // an object that is only shifted lands on whole pixels
	Clears      bool // full frames start out cleared
	GamesDrawOn bool // a whole game starts with ticks that draw by themselves
}

var ruleSets = map[components.Rules]Rules{
	components.SceneRules: {Rounding: raster.RoundDown, Fills: true, WholeSides: true, Snap: true, Clears: true, GamesDrawOn: true},
	components.AGERules:   {Rounding: raster.RoundNearest},
}

// Drawing says how much a run rasterizes. Scripts cannot tell.
type Drawing uint8

// The choices.
const (
	DrawChanges Drawing = iota
	DrawAll             // also what is known to come out the same, for benchmarks
	DrawNothing
	DrawSurfaces // but do not compose the canvas, to get ahead quickly
)

// CanvasSlot stands for the canvas as a target.
const CanvasSlot components.Slot = -1

// Stage is a world's one stage.
type Stage struct {
	Rules      Rules
	Drawing    Drawing
	Surfaces   *surface.Store
	Rasterizer *raster.Rasterizer
	Loops      crowd.Loops
	Canvas     *raster.Image
	Frame      image.RGBA // the canvas's pixels
	Polygons   polygon.Set
	CopyClear  bool // see [raster.Pass]; it depends on the script's revision

	// List has a command for each object, by rank. Damage is where drawing it
	// would change the canvas, if it covers the canvas.
	List   raster.List
	Damage raster.Damage
	Crowds []crowd.Size // of each batch that is a crowd, as long as objects have only moved
	Dirty  bool         // something has changed since the canvas was composed
	Drawn  bool         // the canvas was written since the reader last cleared this

	Requests
	Tick

	order   *zorder.Index
	layers  []raster.Layer
	leftOut []span
}

// Requests are the script's standing orders.
type Requests struct {
	Target      components.Slot
	Auto        bool // ticks compose without being asked
	Blocks      int  // open statement blocks, which suspend Auto
	ClearFrames bool
	ClearRanges bool
	ClearOnce   bool // the canvas, when it is next drawn on
	Backdrop    components.RGB
	Force       bool         // the next frame ends the one-shot channels
	Transitions []Transition // by ascending key
}

// Tick is what the script did in this tick.
type Tick struct {
	Presented bool // it asked for a frame
	Paused    bool // it is in a wait during which Auto rests
	Painted   bool // it painted the whole canvas by other means than objects
	Covered   bool // under DrawSurfaces, its frame would owe nothing to earlier ones
}

// Of returns a world's stage.
func Of(w *ecs.World) *Stage {
	s := ecs.Resource[Stage](w)
	if s.Canvas == nil {
		s.setUp(w)
	}
	return s
}

func (s *Stage) setUp(w *ecs.World) {
	size := w.Config().Size
	s.Rules, s.Surfaces = ruleSets[w.Config().Rules], ecs.Resource[surface.Store](w)
	s.Rasterizer, s.Canvas = raster.New(ecs.Resource[pool.Pool](w)), raster.NewImage(size.X, size.Y)
	s.Frame = image.RGBA(*s.Canvas.NRGBA())
	s.order = ecs.Resource[zorder.Index](w)
	s.Reset()
	s.Rasterizer.Draw(raster.Pass{Target: s.Canvas, Clear: true})
}

// Reset withdraws the script's standing orders.
func (s *Stage) Reset() {
	s.Requests = Requests{Target: CanvasSlot, Auto: true, ClearFrames: s.Rules.Clears}
	s.Invalidate()
}

// Invalidate records a change that may show anywhere on the canvas.
func (s *Stage) Invalidate() {
	s.Dirty = true
	s.Damage.AddAll()
}

// Overdrawn records that the canvas now shows something else than the list.
func (s *Stage) Overdrawn() {
	s.ClearOnce, s.Drawn = false, true
	s.Damage.AddAll()
}

// Open reports whether this tick composes the canvas, given a reason to.
func (s *Stage) Open() bool {
	return !s.Painted && (s.Presented || s.Auto && s.Blocks == 0 && !s.Paused)
}

// InTransition reports whether a transition has yet to reach its last frame.
func (s *Stage) InTransition() bool {
	return slices.ContainsFunc(s.Transitions, func(t Transition) bool { return !t.Over })
}

// Filter applies a filter to a slot, unless that is empty.
func (s *Stage) Filter(slot components.Slot, f raster.Filter) error {
	target, err := s.Surfaces.Own(slot)
	if target == nil {
		return err
	}
	s.Rasterizer.Apply(f, target, s.Surfaces.Info(slot).Kind != surface.OpaqueTarget)
	s.Surfaces.Painted(slot)
	return nil
}

// CanvasPass returns the pass that composes the canvas.
func (s *Stage) CanvasPass() raster.Pass {
	return raster.Pass{
		Target: s.Canvas, List: &s.List, Layers: s.FrameLayers(), Sources: s.Surfaces.Images(), Rounding: s.Rules.Rounding,
		Clear: s.ClearFrames || s.ClearOnce, Backdrop: s.Backdrop.WithAlpha(255),
	}
}
