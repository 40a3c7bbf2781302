package dialogue

import (
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/world/journal"
)

// Author is who asks for text. The zero value is a Go program, whose text is
// that of a scene script and whose work has no limit.
type Author struct {
	Meter   Meter
	Origin  journal.Origin   // of the objects that are made
	Charset *charset.Charset // says which characters take half a cell; nil is CP932
	// AGE is the revision of the engine that a game's script is for, such as 4450.
	AGE int
}

// Meter counts work toward a tick's limit, and takes warnings.
type Meter interface {
	Charge(steps int64)
	Err() error
	Warnf(format string, args ...any)
}

// What work counts toward the limit.
const (
	objectSteps   = 50
	recordSteps   = 50 // of the history
	pixelsPerStep = 16 // of clearing
)

// spend counts work, and reports whether it may be done.
func (a Author) spend(steps int) bool { return a.spendEach(1, steps) }

// spendEach is spend for a number of things.
func (a Author) spendEach(count, steps int) bool {
	if a.Meter == nil {
		return true
	}
	a.Meter.Charge(int64(count) * int64(steps))
	return a.Meter.Err() == nil
}

func (a Author) warnf(format string, args ...any) {
	if a.Meter != nil {
		a.Meter.Warnf(format, args...)
	}
}

func (a Author) isGame() bool { return a.AGE != 0 }

// hasLaterGlyphs reports whether glyphs are a little dimmer, and their objects
// reach down over the shadow or outline.
func (a Author) hasLaterGlyphs() bool { return a.AGE >= 4433 }
