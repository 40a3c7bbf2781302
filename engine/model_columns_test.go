package engine_test

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world/label"
)

// anyColumn is what a trial does with a component, to the world and the model alike.
// A number n stands for a value, or for a way to change one.
type anyColumn interface {
	give(r *trial, o *plainObject, n uint32) any
	set(r *trial, h components.Handle, n uint32)
	remove(r *trial, h components.Handle)
	edit(r *trial, h components.Handle, n uint32)
	write(r *trial, b ecs.Batch, current func(row int) bool)
	each(r *trial, in ecs.Objects, among []components.Handle)
	parallel(r *trial)
	check(r *trial, h components.Handle)
}

type modelColumn[T any] struct {
	field func(*plainObject) **T
	value func(r *trial, n uint32) T
	// A component that holds a slice or a map is changed within it, which shows any sharing.
	change func(v *T, n uint32)
	clone  func(T) T
}

var (
	transforms = modelColumn[components.Transform]{
		field: func(o *plainObject) **components.Transform { return &o.at },
		value: func(r *trial, n uint32) components.Transform {
			return components.Transform{X: float32(n%r.spread)/4 - 4, Y: float32(n>>16%r.spread)/4 - 4}
		},
	}
	surfaces = modelColumn[components.Surface]{
		field: func(o *plainObject) **components.Surface { return &o.surface },
		value: func(_ *trial, n uint32) components.Surface {
			return letters(int32(n%7), int32(n%11), int32(1+n>>8%5), int32(1+n>>16%5))
		},
	}
	colors = modelColumn[components.Color]{
		field: func(o *plainObject) **components.Color { return &o.color },
		value: func(_ *trial, n uint32) components.Color {
			modes := [...]uint32{3, 255} // so that the known ones are not rare
			return components.Color{ARGB: components.ARGB(n), Mode: components.Mode(n >> 4 & modes[n%2])}
		},
	}
	parents = modelColumn[components.Parent]{
		field: func(o *plainObject) **components.Parent { return &o.parent },
		value: func(r *trial, n uint32) components.Parent { return components.Parent{Handle: r.handleFor(n &^ 1)} },
	}
	movies = modelColumn[components.Movie]{
		field: func(o *plainObject) **components.Movie { return &o.movie },
		value: func(_ *trial, n uint32) components.Movie {
			return components.Movie{File: film, Paused: true, VolumeDB: -float32(n % 9)}
		},
	}
	modelColumns = []anyColumn{
		transforms, surfaces, colors, parents,
		modelColumn[components.Pivot]{
			field: func(o *plainObject) **components.Pivot { return &o.pivot },
			value: func(_ *trial, n uint32) components.Pivot {
				return components.Pivot{X: float32(n%3) / 2, Y: float32(n%5) / 4}
			},
		},
		modelColumn[components.Flip]{
			field: func(o *plainObject) **components.Flip { return &o.flip },
			value: func(_ *trial, n uint32) components.Flip { return components.Flip{X: n%2 == 0, Y: n%3 == 0} },
		},
		modelColumn[components.Fixed]{
			field: func(o *plainObject) **components.Fixed { return &o.fixed },
			value: func(*trial, uint32) components.Fixed { return components.Fixed{} },
		},
		modelColumn[components.Depth]{
			field: func(o *plainObject) **components.Depth { return &o.depth },
			value: func(_ *trial, n uint32) components.Depth { return components.Depth(n%9)/2 - 2 },
		},
		modelColumn[components.SortByY]{
			field: func(o *plainObject) **components.SortByY { return &o.byY },
			value: func(*trial, uint32) components.SortByY { return components.SortByY{} },
		},
		modelColumn[components.Fade]{
			field: func(o *plainObject) **components.Fade { return &o.fade },
			value: func(_ *trial, n uint32) components.Fade { return components.Fade{To: components.ARGB(n)} },
		},
		modelColumn[components.Parallax]{
			field: func(o *plainObject) **components.Parallax { return &o.lag },
			value: func(_ *trial, n uint32) components.Parallax {
				return components.Parallax{X: float32(n%5) / 2, Y: float32(n % 2)}
			},
		},
		modelColumn[components.Unpaused]{
			field: func(o *plainObject) **components.Unpaused { return &o.unpaused },
			value: func(*trial, uint32) components.Unpaused { return components.Unpaused{} },
		},
		modelColumn[components.Shape]{
			field: func(o *plainObject) **components.Shape { return &o.shape },
			value: func(_ *trial, n uint32) components.Shape {
				return components.Rectangle(float32(1+n%4), float32(1+n>>8%3))
			},
		},
		movies,
		modelColumn[counter]{
			field: func(o *plainObject) **counter { return &o.counter },
			value: func(_ *trial, n uint32) counter { return counter{n} },
		},
		modelColumn[purse]{
			field:  func(o *plainObject) **purse { return &o.purse },
			value:  func(_ *trial, n uint32) purse { return purse{[]uint32{n, 0}, map[string]uint32{"jade": n}} },
			change: func(p *purse, n uint32) { p.Coins[1], p.Gems["opal"] = n, n },
			clone:  func(p purse) purse { return purse{slices.Clone(p.Coins), maps.Clone(p.Gems)} },
		},
		modelColumn[components.TileMap]{
			field: func(o *plainObject) **components.TileMap { return &o.tiles },
			value: func(_ *trial, n uint32) components.TileMap {
				tiles := []components.Tile{1, 0, components.Tile(n % 9), 2}
				return components.TileMap{Columns: 1 + int(n%2), Tiles: tiles}
			},
			change: func(m *components.TileMap, n uint32) { m.Tiles[n%4] = components.Tile(n % 7) },
			clone: func(m components.TileMap) components.TileMap {
				return components.TileMap{Columns: m.Columns, Tiles: slices.Clone(m.Tiles)}
			},
		},
	}
)

// of returns the model's component, or nil.
func (c modelColumn[T]) of(r *trial, h components.Handle) *T {
	if o := r.model.objects[h]; o != nil {
		return *c.field(o)
	}
	return nil
}

func (c modelColumn[T]) put(o *plainObject, value *T) {
	if (*c.field(o) == nil) != (value == nil) {
		o.reshaped++
	}
	if *c.field(o) = value; o.at == nil {
		o.at = new(components.Transform)
	}
	if _, isShape := any(value).(*components.Shape); isShape && value != nil && o.surface == nil {
		o.surface = &shapesOwn
		o.reshaped++
	}
}

// give puts a value in the model, and returns an equal one for the world.
func (c modelColumn[T]) give(r *trial, o *plainObject, n uint32) any {
	c.put(o, new(c.value(r, n)))
	return c.value(r, n)
}

func (c modelColumn[T]) set(r *trial, h components.Handle, n uint32) {
	ecs.ColumnOf[T](r.world).Set(h, c.value(r, n))
	value := c.value(r, n)
	_, isParent := any(value).(components.Parent)
	if apply := func() { c.put(r.model.ensure(h), &value) }; c.of(r, h) == nil || r.waits[h] || isParent && r.swaps {
		r.later(apply, h)
	} else {
		apply()
	}
}

func (c modelColumn[T]) remove(r *trial, h components.Handle) {
	ecs.ColumnOf[T](r.world).Remove(h)
	if _, isParent := any(c).(modelColumn[components.Parent]); c.of(r, h) != nil || r.waits[h] || isParent && r.swaps {
		r.later(func() { c.drop(r, h) }, h)
	}
}

func (c modelColumn[T]) drop(r *trial, h components.Handle) {
	if o := r.model.objects[h]; o != nil {
		c.put(o, nil)
	}
}

// alter changes a component of the world in place, and the model's likewise. Goroutines may alter different objects.
func (c modelColumn[T]) alter(r *trial, h components.Handle, v *T, n uint32) {
	field := c.field(r.model.objects[h])
	if c.change == nil {
		*v, *field = c.value(r, n), new(c.value(r, n))
		return
	}
	*field = new(c.clone(**field))
	c.change(v, n)
	c.change(*field, n)
}

func (c modelColumn[T]) edit(r *trial, h components.Handle, n uint32) {
	v := ecs.ColumnOf[T](r.world).Edit(h)
	if c.compare(r, h, v); v != nil {
		c.alter(r, h, v, n)
	}
}

func (c modelColumn[T]) write(r *trial, b ecs.Batch, current func(row int) bool) {
	values, handles := ecs.ColumnOf[T](r.world).Write(b), b.Handles()
	for i := range values {
		if current(i) {
			c.compare(r, handles[i], &values[i])
			c.alter(r, handles[i], &values[i], r.Uint32())
		}
	}
}

func (c modelColumn[T]) each(r *trial, in ecs.Objects, among []components.Handle) {
	due := map[components.Handle]bool{}
	for _, h := range among {
		if c.of(r, h) != nil {
			due[h] = true
		}
	}
	count, altersAll := len(due), r.oneIn(3)
	r.loops++
	ecs.Each(in, func(h components.Handle, v *T) {
		if !due[h] || r.erased[h] {
			r.fail("Each visits %d for %T, which is erased, not due or visited already", h, v)
		}
		delete(due, h)
		if c.compare(r, h, v); altersAll || r.oneIn(count) {
			c.alter(r, h, v, r.Uint32())
		}
		if r.oneIn(1 + count/3) {
			r.actOn(h)
		}
	})
	for h := range due {
		if !r.erased[h] {
			r.fail("Each has missed %d for %T", h, *new(T))
		}
	}
	r.endLoop()
}

// parallel has each visit alter its object, and some also add, remove or erase.
func (c modelColumn[T]) parallel(r *trial) {
	w, salt, rarity := r.world, r.Uint32(), uint32(4+r.IntN(60))
	column, counters := ecs.ColumnOf[T](w), ecs.ColumnOf[counter](w)
	var lock sync.Mutex
	visits, changes := map[components.Handle]int{}, map[components.Handle]func(){}
	w.Parallel(func(b ecs.Batch) {
		ecs.Each(b, func(h components.Handle, v *T) {
			n := (uint32(h) ^ salt) * 2654435761
			c.alter(r, h, v, n)
			lock.Lock()
			defer lock.Unlock()
			switch visits[h]++; n >> 8 % rarity {
			case 0:
				w.Erase(h)
				changes[h] = func() { r.noteErase(h) }
			case 1:
				column.Remove(h)
				changes[h] = func() { r.later(func() { c.drop(r, h) }, h) }
			case 2:
				counters.Set(h, counter{n})
				changes[h] = func() { r.later(func() { r.model.ensure(h).setCounter(n) }, h) }
			}
		})
	})
	for h := range r.model.objects {
		if due := c.of(r, h) != nil && !r.erased[h]; due != (visits[h] == 1) {
			r.fail("Parallel visits %d %d times for %T", h, visits[h], *new(T))
		}
	}
	for _, change := range changes {
		change()
	}
}

func (o *plainObject) setCounter(n uint32) {
	if o.counter == nil {
		o.reshaped++
	}
	o.counter = &counter{n}
}

func (c modelColumn[T]) check(r *trial, h components.Handle) {
	if v, has := ecs.ColumnOf[T](r.world).Get(h); has {
		c.compare(r, h, &v)
	} else {
		c.compare(r, h, nil)
	}
}

func (c modelColumn[T]) compare(r *trial, h components.Handle, got *T) {
	if shown, is := any(got).(*components.Surface); is && got != nil && shown.Slot >= label.None.Slot {
		got = any(&shapesOwn).(*T)
	}
	if want := c.of(r, h); !reflect.DeepEqual(want, got) {
		r.fail("object %d has the %T %v, not %v", h, got, got, want)
	}
}
