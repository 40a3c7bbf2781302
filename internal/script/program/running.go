package program

// MaxDepth is the limit of scripts that call one another.
const MaxDepth = 40

// Callback is a place in the code of a run's scripts, which only the machine makes and reads. The zero
// value is none, and jumping to it or calling it does nothing. It is checked when used.
type Callback struct {
	Script int32 `stored:"script"` // counted from 1, in order of loading
	Offset int32 `stored:"offset"`
	Again  bool  `stored:"again"` // that instruction has started before
}

// IsSet reports whether c is a place.
func (c Callback) IsSet() bool { return c.Script != 0 }

// Bookmark says where a running script is. Its numbers are places in the script's
// tables, or -1.
type Bookmark struct {
	Script  Asset   // for the entry, just its program's portable name
	Returns []int32 // the calls of its running subroutines, oldest first
	Message int32   // the page that it started last
	Callee  int32   // the call-script that it waits in
}

// Globals are the global variables that a save keeps. Cells past their ends are zero.
type Globals struct {
	Integers []int32
	Floats   []float32
	Strings  []string
}
