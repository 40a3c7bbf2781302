package ecs

import (
	"reflect"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// columnChanges are the deferred changes to one type of component.
type columnChanges struct {
	column *world.Untyped
	verbs  []verb
	// values has a pointer for each verb, and more to use again. They never move,
	// since a worker writes its value after the mutex is unlocked.
	values []unsafe.Pointer
}

type verb uint8

const (
	set verb = iota
	remove
	start
)

func (c *columnChanges) apply(_ *world.World, h components.Handle, index int) {
	switch c.verbs[index] {
	case set:
		c.column.SetFrom(h, c.values[index])
	case remove:
		c.column.Remove(h)
	case start:
		c.column.StartFrom(h, c.values[index])
	}
}

func (c *columnChanges) reset() { c.verbs = c.verbs[:0] }

func (d *deferred) has(column *world.Untyped, h components.Handle) bool {
	return column.Find(h) != nil && !d.erases(h)
}

// put returns where the value goes that is being set, or nil if it goes nowhere.
func (d *deferred) put(column *world.Untyped, h components.Handle) unsafe.Pointer {
	if d.mustWait(column, h, set) {
		return d.queue(column, h, set)
	}
	return column.Put(h)
}

func (d *deferred) remove(column *world.Untyped, h components.Handle) {
	if d.mustWait(column, h, remove) {
		d.queue(column, h, remove)
	} else {
		column.Remove(h)
	}
}

// mustWait is false for an edit that moves nothing, unless it would overtake another.
func (d *deferred) mustWait(column *world.Untyped, h components.Handle, do verb) bool {
	if !d.active() {
		return false
	}
	if d.world.InParallel() {
		return true
	}
	_, othersWait := d.changed[h]
	has := column.Find(h) != nil
	return othersWait || has == (do == remove)
}

// queue adds an edit, and returns where its value goes.
func (d *deferred) queue(column *world.Untyped, h components.Handle, do verb) unsafe.Pointer {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	changes := d.values[column]
	if changes == nil {
		changes = &columnChanges{column: column}
		d.values[column] = changes
	}
	index := len(changes.verbs)
	if index == len(changes.values) {
		changes.values = append(changes.values, reflect.New(column.Type).UnsafePointer())
	}
	changes.verbs = append(changes.verbs, do)
	d.add(change{h, changes, index})
	return changes.values[index]
}
