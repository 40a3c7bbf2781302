package engine

import (
	"errors"

	"example.com/maid/internal/run/runner"
)

// Globals gives access to the variables that all of a run's scripts share. They go by number: after
// "global int $gold 5", $gold is Int(5). Integers, floats and strings are numbered separately. A
// variable that was never set is zero.
//
// Setting one fails if the engine has no script, or if it would pass the limits on variables.
type Globals struct{ runner *runner.Runner }

// Globals returns the script's global variables, for use between ticks or in a system.
func (e *Engine) Globals() Globals { return Globals{e.runner} }

var errNoScript = errors.New("the engine has no script, and so no globals")

// Int returns a global integer.
func (g Globals) Int(cell int) int32 {
	if script := g.runner.Script(); script != nil {
		return script.Machine.GlobalInt(cell)
	}
	return 0
}

// Float returns a global float.
func (g Globals) Float(cell int) float32 {
	if script := g.runner.Script(); script != nil {
		return script.Machine.GlobalFloat(cell)
	}
	return 0
}

// String returns a global string.
func (g Globals) String(cell int) string {
	if script := g.runner.Script(); script != nil {
		return script.Machine.GlobalString(cell)
	}
	return ""
}

// SetInt sets a global integer.
func (g Globals) SetInt(cell int, value int32) error {
	if script := g.runner.Script(); script != nil {
		return script.Machine.SetGlobalInt(cell, value)
	}
	return errNoScript
}

// SetFloat sets a global float.
func (g Globals) SetFloat(cell int, value float32) error {
	if script := g.runner.Script(); script != nil {
		return script.Machine.SetGlobalFloat(cell, value)
	}
	return errNoScript
}

// SetString sets a global string.
func (g Globals) SetString(cell int, value string) error {
	if script := g.runner.Script(); script != nil {
		return script.Machine.SetGlobalString(cell, value)
	}
	return errNoScript
}
