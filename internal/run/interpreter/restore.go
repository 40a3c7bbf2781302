package interpreter

import (
	"errors"
	"slices"

	"example.com/maid/internal/script/progress"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/world"
)

// Progress returns what a snapshot needs to outlast edits, or nil unless the run is a story.
func (in *Interpreter) Progress() *progress.Saved {
	if !in.Story.State().Begun {
		return nil
	}
	return in.Machine.Progress()
}

// Verify checks that a snapshot is from the same scripts. For a story whose scripts have changed,
// it returns the move that [Interpreter.Restored] is to make.
func (in *Interpreter) Verify(r *world.Restoration, saved *progress.Saved) (move *vm.Move, err error) {
	state := world.Restored[vm.State](r)
	if state == nil {
		return nil, errors.New("it holds no script's state")
	}
	if err = in.Machine.Verify(state); saved != nil && (err != nil || saved.IsRetold) {
		move, err = in.Machine.PlanMove(state, saved)
	}
	if err != nil {
		return nil, err
	}
	return move, in.movies.Verify(world.Restored[movie.State](r))
}

// Restored makes each service go by its state alone, as it must after a restore. move may be nil.
func (in *Interpreter) Restored(move *vm.Move) {
	in.Input.DropCaches()
	in.movies.DropCaches()
	if move != nil && move.IsRetold() {
		in.Story.TakeOver()
	}
	in.Story.Refit()
	if move == nil {
		in.Machine.DropCaches()
		return
	}
	in.Machine.Move(move)
	in.core.ForgetOrigins()
	in.Dialogue.MoveCallbacks(move.Callback)
	in.Story.Interrupt(move.IsSamePlace, func(text string) bool {
		return slices.Contains(in.Machine.Program().Strings, text)
	})
}
