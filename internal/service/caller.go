// Package service has what the services below it share. A service is typed functions over a world,
// which opcodes and Go code call alike.
package service

import (
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/world"
)

// Meter counts work toward a tick's limit, a step being a few nanoseconds, and takes warnings.
type Meter interface {
	Charge(steps int64)
	Err() error
	Warnf(format string, args ...any)
}

// Caller is who asks a service for work. The zero value is a Go program, which is treated as a
// scene script whose work has no limit and whose warnings are dropped.
type Caller struct {
	Meter   Meter
	Origin  world.Origin     // of the objects that are made
	Charset *charset.Charset // says which characters take half a cell; nil is CP932
	// AGE is the revision of the engine that a game's script is for, such as 4450.
	AGE int
}

// Pay counts work, and reports whether it may be done.
func (c Caller) Pay(steps int64) bool {
	if c.Meter == nil {
		return true
	}
	c.Meter.Charge(steps)
	return c.Meter.Err() == nil
}

// Err returns why the caller must stop, such as having passed its limit.
func (c Caller) Err() error {
	if c.Meter == nil {
		return nil
	}
	return c.Meter.Err()
}

// Warnf reports a fault that does not stop the caller.
func (c Caller) Warnf(format string, args ...any) {
	if c.Meter != nil {
		c.Meter.Warnf(format, args...)
	}
}

// IsGame reports whether the caller is a game's script, which as in the original is only warned of a bad file.
func (c Caller) IsGame() bool { return c.AGE != 0 }
