package runner

import (
	"cmp"
	"errors"

	"example.com/maid/internal/script/progress"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// A story's snapshot of version 1 knows its place and its variables only by numbers that no longer
// mean anything. So a second run tells the story again up to there, and lends it its script's state.

var errNotRetold = errors.New("it is from an earlier maid, and the story no longer leads to its page: " +
	"load it once in the story's text and language of that time, and save it again")

const uncertain progress.Notice = "the save is from an earlier maid, and some variables may differ: " +
	"they are those of reading the story up to that page again"

// oldSave is what can still be read of such a snapshot.
type oldSave struct {
	Saved
	machine  *vm.State
	dialogue *dialogue.State
	profile  *profile.State
	answered int
	passages []string
	chosen   []string // the last of the answers, since a history may have lost its start
}

func readOldSave(s Saved, answered int) (*oldSave, error) {
	old, w := &oldSave{Saved: s, answered: answered}, s.State.World
	var past *history.State
	var errs [4]error
	old.machine, errs[0] = world.ResourceIn[vm.State](w)
	old.dialogue, errs[1] = world.ResourceIn[dialogue.State](w)
	old.profile, errs[2] = world.ResourceIn[profile.State](w)
	past, errs[3] = world.ResourceIn[history.State](w)
	records := story.UpgradeRecords(past.Records)
	old.passages, old.chosen = passagesOf(records), chosenIn(records)
	return old, cmp.Or(errs[:]...)
}

// upgraded returns a saved moment as today's maid would have saved it.
func (r *Runner) upgraded(s Saved) (Saved, error) {
	if s.State.Progress != nil || r.Script() == nil || s.State.Setup.Fits(r.setup()) != nil {
		return s, nil
	}
	told, _ := world.ResourceIn[story.State](s.State.World) // a damaged one is refused later
	if !told.Begun {
		return s, nil
	}
	old, err := readOldSave(s, told.Answered)
	if err != nil {
		return s, err
	}
	second, isExact := old.retell(r)
	if second == nil {
		return s, errNotRetold
	}
	second.Script().Story.ForgetErased()
	retold, err := second.Snapshot()
	if err != nil {
		return s, err
	}
	state := *s.State
	state.Progress = retold.Progress
	if state.Progress.IsRetold = true; !isExact {
		state.Progress.Notice = uncertain
	}
	state.World = state.World.WithResourcesOf(retold.World,
		new(vm.State), new(story.State), new(dialogue.State), new(history.State))
	return Saved{&state, s.Input}, nil
}
