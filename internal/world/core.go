// Package world is what lies behind an ecs.World: objects, as entities of an arche
// world; resources of plain data; surfaces; and the canvas. It knows no component's
// meaning beyond a few rules. Package ecs has the contract of each call that the two share.
package world

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"reflect"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"example.com/maid/components"
	"example.com/maid/internal/asset/shape"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/clock"
	"example.com/maid/internal/world/label"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
	"example.com/maid/internal/world/zorder"
)

// Config sets up a [Core]. The zero value of each field is its default.
type Config struct {
	Size          image.Point
	Rules         components.Rules
	Workers       int
	MaxObjects    int
	MaxPixelBytes int64
	Files         fs.FS
}

const (
	defaultMaxObjects = 8 << 20
	maxWorkers        = 256
	// firstCapacity is the room that an archetype starts with. arche doubles it as needed.
	firstCapacity = 32
)

// Core is the inside of one world. It is not safe for concurrent use.
type Core struct {
	Config  Config // with the defaults filled in
	Rules   stage.Rules
	Host    Host
	Workers *pool.Pool

	// The state that is no object's.
	Clock    *clock.Clock
	Input    *Input
	Ending   *Ending
	Stage    *stage.Stage
	Hidden   *Hidden
	Surfaces *surface.Store
	Labels   *label.State

	Pages  label.Pages // a cache of the labels' pixels
	Shapes shape.Painter

	// What the systems of one tick pass on.
	Changes Changes
	Effort  Effort
	Request stage.Request // from Opcodes
	Job     stage.Job     // from Resolve
	Sound   [][2]int16    // from Mix
	// Origin is given to the objects that are drawn from now on.
	Origin Origin

	// The few objects that have some component, in handle order.
	Focused, Polygons Selection
	Composites        Selection // that are drawn in pieces

	arche arche.World
	columnTable
	relabelling
	order    zorder.Index
	draft    draft
	batches  batchList
	queue    queue
	children children
	outlines outlines
	ended    endedChannels
	pointers pointerGuard
	tiles    tileArrays
	layouts  layouts
	untyped  untyped
	camera   *Camera
	spawned  *Spawned
	canvas   *Canvas
	ids      []arche.ID // scratch, since arche's variadic arguments escape
	shared   bool       // users have the arche world, and so can write without a record
	err      error
}

// Ref is how an ecs.World holds its core. Only maid's own packages can get at it, by [Behind].
type Ref struct{ core *Core }

func (r Ref) behind() *Core { return r.core }

// Ref returns the core's reference.
func (w *Core) Ref() Ref { return Ref{w} }

// Behind returns the core of an ecs.World.
func Behind(w interface{ behind() *Core }) *Core { return w.behind() }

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
func New(c Config) (*Core, error) {
	c.Size = cmp.Or(c.Size, image.Pt(800, 600))
	c.MaxObjects = cmp.Or(c.MaxObjects, defaultMaxObjects)
	c.MaxPixelBytes = cmp.Or(c.MaxPixelBytes, surface.DefaultBudget)
	if err := c.check(); err != nil {
		return nil, err
	}
	w := &Core{
		Config:   c,
		Rules:    stage.RulesOf(c.Rules),
		Host:     Host{Raster: raster.Options{Kernel: raster.FastestKernel()}, Warn: func(string) {}},
		Surfaces: surface.NewStore(c.MaxPixelBytes),
		Workers:  pool.New(min(c.Workers, maxWorkers)),
		arche:    arche.NewWorld(firstCapacity),
	}
	if err := w.Surfaces.CountCanvas(c.Size); err != nil {
		return nil, fmt.Errorf("canvas: %w", err)
	}
	w.Config.Workers = w.Workers.Workers()
	w.Surfaces.ReadPicture, w.Surfaces.Bleeds = w.readPicture, w.Rules.Bleeds
	w.outlines.stop()
	w.addColumns()
	w.order.Attach(&w.arche)
	w.addResources()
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

func (w *Core) addResources() {
	w.Input = Resource[Input](w)
	w.Labels = Resource[label.State](w)
	w.Ending = Resource[Ending](w)
	w.ended.stored = Resource[storedEnded](w)
	w.spawned = Resource[Spawned](w)
	w.Clock = Resource[clock.Clock](w)
	w.Clock.FPS = clock.DefaultFPS
	w.Stage = Resource[stage.Stage](w)
	w.Stage.Reset(w.Rules)
	w.Hidden = Resource[Hidden](w)
	w.camera = Resource[Camera](w)
	w.camera.Pose = components.NeutralPose()
	Resource[components.Easing](w) // the camera's
}

// Resource returns the world's one value of type T, which starts out zero. Its
// address never changes: a restore overwrites it in place.
func Resource[T any](w *Core) *T {
	if w.lockTypes() {
		defer w.untyped.mutex.Unlock()
	}
	id := arche.ResourceID[T](&w.arche)
	if !w.arche.Resources().Has(id) {
		fresh := new(T)
		w.arche.Resources().Add(id, fresh)
		w.decodeResource(reflect.ValueOf(fresh).Elem())
	}
	return w.arche.Resources().Get(id).(*T)
}

// Camera returns the camera.
func (w *Core) Camera() components.Camera { return components.Camera(*w.camera) }

// SetCamera replaces the camera.
func (w *Core) SetCamera(c components.Camera) {
	*w.camera = Camera(c)
	w.Changes.noteUnlisted()
}

// Err returns the first failure to make an object or a column.
func (w *Core) Err() error { return w.err }

func (w *Core) fail(err error) { w.err = cmp.Or(w.err, err) }

// Share hands out the arche world. Nothing is known to be unchanged from then on, each
// time that a system begins or ends.
func (w *Core) Share() *arche.World {
	w.ReleaseRows()
	if !w.shared {
		w.shared = true
		w.arche.SetListener(removalListener{w})
	}
	w.fillLogs()
	return &w.arche
}

// IsShared reports whether users have the arche world.
func (w *Core) IsShared() bool { return w.shared }

// removalListener keeps the order true when users remove an entity through arche.
type removalListener struct{ w *Core }

func (removalListener) Subscriptions() event.Subscription { return event.EntityRemoved }
func (removalListener) Components() *arche.Mask           { return nil }

func (l removalListener) Notify(_ *arche.World, removal arche.EntityEvent) {
	w := l.w
	w.guardPointers(removal.Entity)
	if !removal.Removed.Get(w.rank.id) {
		return
	}
	h := w.handleOf(removal.Entity)
	if e, _ := w.Order().Find(h); e == removal.Entity {
		w.forget(h, e)
	}
}

// PlacedError is an error that names its own place, as a script's does, and so
// needs no system's name before it.
type PlacedError struct{ Err error }

func (e PlacedError) Error() string { return e.Err.Error() }
func (e PlacedError) Unwrap() error { return e.Err }
