package ecs

import (
	"image"
	"io/fs"
	"reflect"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

// Config sets up a [World]. The zero value of each field is its default.
type Config struct {
	Size       image.Point      // of the canvas; 800x600
	Rules      components.Rules // SceneRules
	Workers    int              // one for each processor; never changes a pixel
	MaxObjects int              // 8,388,608
	// MaxPixelBytes bounds all surfaces, and a canvas of more than 64 MiB; 4 GiB.
	MaxPixelBytes int64
	// Files holds the pictures, fonts, sounds and movies that Go code names, in any letter case.
	Files fs.FS
}

// World holds a game's objects, the pictures that they show, the time and the input. It is not safe
// for concurrent use, but see [World.Parallel].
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
	Pivot         Column[components.Pivot]
	Flip          Column[components.Flip]
	Parent        Column[components.Parent]
	Clip          Column[components.Clip]
	Focus         Column[components.Focus]
	Fixed         Column[components.Fixed]
	Sampling      Column[components.Sampling]
	TileMap       Column[components.TileMap]
	Panel         Column[components.Panel]
	Easing        Column[components.Easing]
	Text          Column[components.Text]
	Sound         Column[components.Sound]
	Depth         Column[components.Depth]
	SortByY       Column[components.SortByY]
	Parallax      Column[components.Parallax]
	Shape         Column[components.Shape]
	Movie         Column[components.Movie]
	Unpaused      Column[components.Unpaused]

	ref
	core       *world.Core
	batches    []Batch
	picker     place.Picker
	collisions place.Collisions

	visit      func(Batch)
	visitBatch func(int, world.Batch) // calls visit, and is made once
}

// ref lets maid's own systems and services at what the API does not show.
type ref = world.Ref

// NewWorld returns an empty world at time 0.
func NewWorld(c Config) (*World, error) {
	core, err := world.New(world.Config(c))
	if err != nil {
		return nil, err
	}
	w := &World{ref: core.Ref(), core: core}
	w.visitBatch = func(_ int, b world.Batch) { w.visit(Batch(b)) }
	for field, value := range reflect.ValueOf(w).Elem().Fields() {
		if field.IsExported() {
			value.Addr().Interface().(interface{ join(*world.Core) }).join(core)
		}
	}
	return w, nil
}

// Config returns the world's settings, with the defaults filled in.
func (w *World) Config() Config { return Config(w.core.Config) }

// Camera returns the camera.
func (w *World) Camera() components.Camera { return w.core.Camera() }

// SetCamera replaces the camera.
func (w *World) SetCamera(c components.Camera) { w.core.SetCamera(c) }

// SetImage puts a copy of a picture in a slot. Texels of the key's colour turn clear. A nil picture
// empties the slot.
//
// A picture that you set before an engine's first tick counts as your program's art, and is left
// out of saved games. If a picture differs from game to game, set it from a system.
func (w *World) SetImage(slot components.Slot, m image.Image, key components.Colorkey) error {
	if err := surface.CheckSlot(slot); err != nil {
		return err
	}
	if m == nil {
		w.core.Surfaces.Release(slot)
		return nil
	}
	if err := w.core.Surfaces.Set(slot, m, key); err != nil {
		return err
	}
	if !w.core.Host.Begun {
		w.core.Surfaces.NoteSetUp(slot)
	}
	return nil
}

// LoadImage reads a PNG, JPEG, GIF, WebP, BMP or AGF file from Config.Files into a slot. Texels of
// the key's colour turn clear. Snapshots and saved games hold only the file's name, and read it
// again.
func (w *World) LoadImage(slot components.Slot, name string, key components.Colorkey) error {
	if err := surface.CheckSlot(slot); err != nil {
		return err
	}
	return w.core.Surfaces.LoadFile(slot, name, key)
}

// Err reports whether the world has run out of room, by passing MaxObjects or 200 component types
// of your own. You need it only outside a [Schedule], which checks it after each system.
func (w *World) Err() error { return w.core.Err() }

// Arche returns the underlying arche world, for queries and entities of your own. arche does not
// report writes, so from this call on every frame is drawn in full.
//
// Still make objects through the World, and never remove their Handle or Transform. If an object
// has a component that holds a string, a slice or a pointer, add and remove its components through
// a [Column]. arche's own calls would hide that memory from the garbage collector.
func (w *World) Arche() *arche.World { return w.core.Share() }

// Entity returns the arche entity of an object. A restore gives objects other entities.
func (w *World) Entity(h components.Handle) (arche.Entity, bool) { return w.core.Order().Find(h) }

// Resource returns the world's one value of type T, which starts out zero. You may keep the
// pointer, since a restore overwrites the value in place.
func Resource[T any](w *World) *T { return world.Resource[T](w.core) }
