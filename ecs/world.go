package ecs

import (
	"cmp"
	"fmt"
	"image"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/world/clock"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/surface"
	"example.com/maid/internal/world/zorder"
)

// Config sets up a [World]. The zero value of each field is its default.
type Config struct {
	Size          image.Point      // of the canvas; 800x600
	Rules         components.Rules // SceneRules
	Workers       int              // one for each processor; never changes a pixel
	MaxObjects    int              // 8,388,608
	MaxPixelBytes int64            // in all surfaces; 4 GiB
}

const (
	defaultMaxObjects = 8 << 20
	maxWorkers        = 256
)

// World holds graphics objects, the surfaces that they show and the frame
// clock. It is not safe for concurrent use, but see [World.Parallel].
type World struct {
	// The built-in components, each under its type's name.
	Surface       Column[components.Surface]
	Transform     Column[components.Transform]
	Color         Column[components.Color]
	Pose          Column[components.Pose]
	Anim          Column[components.Anim]
	Detached      Column[components.Detached]
	Fade          Column[components.Fade]
	ScaleTo       Column[components.ScaleTo]
	RotateTo      Column[components.RotateTo]
	TranslateTo   Column[components.TranslateTo]
	Cells         Column[components.Cells]
	LoopColor     Column[components.LoopColor]
	LoopScale     Column[components.LoopScale]
	LoopRotate    Column[components.LoopRotate]
	LoopTranslate Column[components.LoopTranslate]
	LoopCells     Column[components.LoopCells]

	handle Column[components.Handle]
	rank   Column[zorder.Rank]
	origin Column[journal.Origin]

	arche    arche.World
	config   Config
	clock    *clock.Clock
	events   []components.Event
	camera   components.Camera
	oneShots arche.Mask
	ids      []arche.ID // scratch, since arche's variadic arguments escape
	exposed  bool       // Arche was called, so changes may go unrecorded
	err      error

	order    *zorder.Index
	journal  *journal.Journal
	surfaces *surface.Store
	pool     *pool.Pool
	batches  batchList
}

// NewWorld returns an empty world at time 0.
func NewWorld(c Config) (*World, error) {
	c.Size = cmp.Or(c.Size, image.Pt(800, 600))
	if err := surface.CheckSize(c.Size); err != nil {
		return nil, fmt.Errorf("canvas: %w", err)
	}
	if c.Rules > components.AGERules {
		return nil, fmt.Errorf("there is no rule set %d", c.Rules)
	}
	c.MaxObjects = cmp.Or(c.MaxObjects, defaultMaxObjects)
	c.MaxPixelBytes = cmp.Or(c.MaxPixelBytes, surface.DefaultBudget)
	w := &World{arche: arche.NewWorld(32), pool: pool.New(min(c.Workers, maxWorkers)), surfaces: surface.NewStore(c.MaxPixelBytes)}
	c.Workers = w.pool.Workers()
	w.config, w.camera.Pose = c, components.NeutralPose()
	arche.AddResource(&w.arche, w.pool)
	arche.AddResource(&w.arche, w.surfaces)
	w.order, w.journal = Resource[zorder.Index](w), Resource[journal.Journal](w)
	w.clock = Resource[clock.Clock](w)
	w.clock.FPS = clock.DefaultFPS
	w.registerColumns()
	w.order.Attach(&w.arche)
	w.arche.SetListener(removalListener{w})
	w.journal.TouchAll()
	return w, nil
}

func (w *World) registerColumns() {
	w.handle.register(w)
	w.rank.register(w)
	w.origin.register(w)
	w.Surface.register(w)
	w.Transform.register(w)
	w.Color.register(w)
	w.Pose.register(w)
	w.Anim.register(w)
	w.Detached.register(w)
	w.oneShots = arche.All(w.Fade.register(w), w.ScaleTo.register(w), w.RotateTo.register(w),
		w.TranslateTo.register(w), w.Cells.register(w))
	w.LoopColor.register(w)
	w.LoopScale.register(w)
	w.LoopRotate.register(w)
	w.LoopTranslate.register(w)
	w.LoopCells.register(w)
}

// Config returns the world's settings, with the defaults filled in.
func (w *World) Config() Config { return w.config }

// Now returns the frame time, at which all animation is sampled.
func (w *World) Now() components.Millis { return w.clock.Now }

// SetNow sets the frame time. An engine does so before each tick.
func (w *World) SetNow(now components.Millis) { w.clock.Now = now }

// Events returns what the player did since the last tick.
func (w *World) Events() []components.Event { return w.events }

// SetEvents sets the tick's input. An engine does so before each tick.
func (w *World) SetEvents(events []components.Event) { w.events = events }

// Camera returns the camera.
func (w *World) Camera() components.Camera { return w.camera }

// SetCamera replaces the camera.
func (w *World) SetCamera(c components.Camera) {
	w.camera = c
	w.journal.TouchAll()
}

// SetImage puts a copy of a picture in a slot. Its texels of the key's colour
// turn clear. A nil picture empties the slot.
func (w *World) SetImage(slot components.Slot, m image.Image, key components.Colorkey) error {
	if err := surface.CheckSlot(slot); err != nil {
		return err
	}
	if m == nil {
		w.surfaces.Release(slot)
		return nil
	}
	return w.surfaces.Set(slot, m, key)
}

// Err returns the first failure to make an object, which happens only past
// MaxObjects. A [Schedule] reports it after the system that caused it.
func (w *World) Err() error { return w.err }

// Arche returns the underlying arche world, for queries and entities of your
// own. Make objects through the World, and leave their Handle and Transform
// components in place. Since arche reports no writes, every frame is resolved
// and drawn in full from this call on.
func (w *World) Arche() *arche.World {
	w.exposed = true
	return &w.arche
}

// Entity returns the arche entity of an object.
func (w *World) Entity(h components.Handle) (arche.Entity, bool) { return w.order.Find(h) }

// Resource returns the world's one value of type T, which starts out zero.
func Resource[T any](w *World) *T {
	id := arche.ResourceID[T](&w.arche)
	if !w.arche.Resources().Has(id) {
		w.arche.Resources().Add(id, new(T))
	}
	return w.arche.Resources().Get(id).(*T)
}
