// Package world holds all that a later frame depends on: objects, as entities
// of an arche world; resources of plain data; and surfaces. Package ecs is its
// public face, and has the contract of each call that the two share.
package world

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
	Size          image.Point
	Rules         components.Rules
	Workers       int
	MaxObjects    int
	MaxPixelBytes int64
}

const (
	defaultMaxObjects = 8 << 20
	maxWorkers        = 256
	// firstCapacity is the room that an archetype starts with. arche doubles it as needed.
	firstCapacity = 32
)

// World is one world. It is not safe for concurrent use.
type World struct {
	Machinery
	Columns
	Selections

	Config Config // with the defaults filled in
	Clock  *clock.Clock
	Input  *Input
	Ending *Ending
	Ended  *Ended
	// CameraEasing is that of the camera's channels.
	CameraEasing *components.Easing
	Surfaces     *surface.Store
	Workers      *pool.Pool
	Polygons     Polygons
	Effort       Effort
	Journal      journal.Journal

	arche    arche.World
	order    zorder.Index
	draft    draft
	camera   *Camera
	spawned  *Spawned
	untyped  map[arche.ID]*Untyped
	ids      []arche.ID // scratch, since arche's variadic arguments escape
	batches  batchList
	loan     loan
	pointers pointerGuard
	exposed  bool // users have the arche world, and so can change anything unseen
	err      error
}

// Camera is the resource that holds the camera.
type Camera components.Camera

// StoredName names it in a snapshot.
func (*Camera) StoredName() string { return "camera" }

// Ending is the resource that says whether a system has ended the run.
type Ending struct {
	Quit bool `stored:"quit"`
}

// StoredName names it in a snapshot.
func (*Ending) StoredName() string { return "ending" }

// New returns an empty world at time 0.
func New(c Config) (*World, error) {
	c.Size = cmp.Or(c.Size, image.Pt(800, 600))
	c.MaxObjects = cmp.Or(c.MaxObjects, defaultMaxObjects)
	c.MaxPixelBytes = cmp.Or(c.MaxPixelBytes, surface.DefaultBudget)
	if err := c.check(); err != nil {
		return nil, err
	}
	w := &World{
		Config:   c,
		Surfaces: surface.NewStore(c.MaxPixelBytes),
		Workers:  pool.New(min(c.Workers, maxWorkers)),
		arche:    arche.NewWorld(firstCapacity),
		untyped:  map[arche.ID]*Untyped{},
	}
	if err := w.Surfaces.CountCanvas(c.Size); err != nil {
		return nil, fmt.Errorf("canvas: %w", err)
	}
	w.Config.Workers = w.Workers.Workers()
	w.Columns = newColumns(w)
	w.Selections = newSelections(w)
	join(&w.Polygons.column, w)
	w.order.Attach(&w.arche)

	arche.AddResource(&w.arche, w)
	w.Input = Resource[Input](w)
	w.Ending = Resource[Ending](w)
	w.Ended = Resource[Ended](w)
	w.CameraEasing = Resource[components.Easing](w)
	w.spawned = Resource[Spawned](w)
	w.Clock = Resource[clock.Clock](w)
	w.Clock.FPS = clock.DefaultFPS
	w.camera = Resource[Camera](w)
	w.SetCamera(components.Camera{Pose: components.NeutralPose()})
	return w, nil
}

func (c Config) check() error {
	switch {
	case c.Rules > components.AGERules:
		return fmt.Errorf("there is no rule set %d", c.Rules)
	case c.MaxObjects < 0:
		return fmt.Errorf("the limit on objects, %d, is negative", c.MaxObjects)
	case c.MaxPixelBytes < 0:
		return fmt.Errorf("the limit on the bytes of pixels, %d, is negative", c.MaxPixelBytes)
	}
	return nil
}

// Now returns the time of the tick.
func (w *World) Now() components.Millis { return w.Clock.Now }

// Camera returns the camera.
func (w *World) Camera() components.Camera { return components.Camera(*w.camera) }

// SetCamera replaces the camera.
func (w *World) SetCamera(c components.Camera) {
	*w.camera = Camera(c)
	w.Journal.Note()
}

// Err returns the first failure to make an object.
func (w *World) Err() error { return w.err }

// Changes returns what may have changed since the journal was last reset.
func (w *World) Changes() journal.Changes {
	w.finishDraft()
	if w.exposed {
		w.Journal.Doubt()
	}
	return w.Journal.Changes()
}

// Expose hands out the arche world. Nothing is known to be unchanged from then on.
func (w *World) Expose() *arche.World {
	w.EndLoan()
	if !w.exposed {
		w.exposed = true
		w.arche.SetListener(removalListener{w})
	}
	return &w.arche
}

// Resource returns the world's one value of type T, which starts out zero. Its
// address never changes: a restore overwrites it in place.
func Resource[T any](w *World) *T {
	id := arche.ResourceID[T](&w.arche)
	if !w.arche.Resources().Has(id) {
		w.arche.Resources().Add(id, new(T))
	}
	return w.arche.Resources().Get(id).(*T)
}

// Machinery is embedded in a resource that works on the state but holds none,
// such as the pipeline. Snapshots pass over it.
type Machinery struct{}

func (Machinery) holdsNoState() {}

type machinery interface{ holdsNoState() }

// PlacedError is an error that names its own place, as a script's does, and so
// needs no system's name before it.
type PlacedError struct{ Err error }

func (e PlacedError) Error() string { return e.Err.Error() }
func (e PlacedError) Unwrap() error { return e.Err }
