package engine

import (
	"errors"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

// Use [errors.Is] to find these in an error from opening or running an engine. One error may match
// several. It also finds [io/fs.ErrNotExist] for a missing file, and any error that your system or
// your context has returned.
var (
	ErrScript        = errors.New("a script is at fault")             // at a place that the message names
	ErrUnimplemented = errors.New("an opcode is not implemented")     // see Config.SkipUnimplemented
	ErrStepLimit     = errors.New("a tick ran too many instructions") // see Config.MaxSteps
	ErrFrameLimit    = errors.New("the run took too many frames")     // see Config.MaxFrames
	ErrObjectLimit   = errors.New("there are too many objects")       // see Config.MaxObjects
	ErrPixelLimit    = errors.New("the surfaces take too many bytes") // see Config.MaxPixelBytes
)

// kindedError is an error that knows its kinds.
type kindedError struct{ error }

func withKinds(err error) error {
	for _, kind := range [...]error{ErrScript, ErrFrameLimit, ErrObjectLimit, ErrPixelLimit} {
		if err != nil && (kindedError{err}).Is(kind) {
			return kindedError{err}
		}
	}
	return err
}

func (e kindedError) Unwrap() error { return e.error }

func (e kindedError) Is(kind error) bool {
	switch kind {
	case ErrScript:
		return holds[*program.Error](e.error)
	case ErrUnimplemented:
		return vm.HaltOf(e.error) == vm.HaltUnimplemented
	case ErrStepLimit:
		return vm.HaltOf(e.error) == vm.HaltStepLimit
	case ErrFrameLimit:
		return vm.HaltOf(e.error) == vm.HaltFrameLimit
	case ErrObjectLimit:
		return holds[world.FullError](e.error)
	case ErrPixelLimit:
		return holds[*surface.BudgetError](e.error)
	}
	return false
}

func holds[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}
