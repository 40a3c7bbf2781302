package runner

import (
	"slices"

	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// attempt is a guess at how a saved story was started and read.
type attempt struct {
	seed        uint32
	withProfile bool
	input       *input.Recording // without it, the history answers the choices
}

// retell returns a second run of a story that has come to the saved moment, or nil. It is exact
// if it has told just what the history holds, and nothing else that can be compared differs.
func (old *oldSave) retell(like *Runner) (best *Runner, isExact bool) {
	var bestMarks []float64
	for _, a := range old.attempts(*like.config.Seed) {
		if best != nil && best.Script().Machine.HasDrawnAs(old.machine) && a.seed != *best.config.Seed {
			break
		}
		r := old.runToNearest(like, a)
		if r == nil {
			continue
		}
		machine, records := r.Script().Machine, r.Script().History.Records
		isAlike := machine.HasDrawnAs(old.machine)
		if old.isAtSameStatement(r) {
			isAlike = isAlike && machine.HasGlobalsOf(old.machine)
			machine.TakeGlobals(old.machine)
		}
		if isAlike && slices.Equal(passagesOf(records), old.passages) {
			return r, true
		}
		if marks := append(old.marksFor(records), float64(count(isAlike))); slices.Compare(marks, bestMarks) > 0 {
			best, bestMarks = r, marks
		}
	}
	return best, false
}

// attempts lists the likeliest first.
func (old *oldSave) attempts(seed uint32) (all []attempt) {
	seeds, inputs := append(old.machine.LikelySeeds(), seed), []*input.Recording{nil}
	if slices.Index(seeds, seed) < len(seeds)-1 {
		seeds = slices.Insert(seeds, 0, seed)
	}
	if old.Input != nil {
		inputs = []*input.Recording{old.Input, nil}
		if old.Input.Seed != nil {
			seeds = []uint32{*old.Input.Seed}
		}
	}
	for _, seed := range seeds {
		for _, recording := range inputs {
			if a := (attempt{seed, false, recording}); !slices.Contains(all, a) {
				if all = append(all, a); old.profile.Size > 0 {
					all = append(all, attempt{seed, true, recording})
				}
			}
		}
	}
	return all
}

// runToNearest returns a run at the nearest moment of an attempt, or nil if none is near.
func (old *oldSave) runToNearest(like *Runner, a attempt) *Runner {
	r := old.start(like, a)
	if r == nil {
		return nil
	}
	best := old.findNearest(r)
	// In another language, only the input can vouch for the place.
	isReplayed := a.input != nil && best.isSameTick && best.pagesOff == 0
	if best.ticks == 0 || best.choicesOff > 0 || best.likeness == 0 && !isReplayed {
		return nil
	}
	if r.Ticks() != best.ticks || r.err != nil {
		for r = old.start(like, a); r != nil && r.Ticks() < best.ticks; {
			if !old.step(r) {
				return nil // a file has changed meanwhile
			}
		}
	}
	return r
}

// isAtSameStatement is false between two pages, where the saved run may have got further.
func (old *oldSave) isAtSameStatement(r *Runner) bool {
	script := r.Script()
	return r.Ticks() == old.State.Ticks || script.Machine.Ended() ||
		script.Story.Phase() != story.Over || script.Dialogue.Waiting()
}

func (old *oldSave) start(like *Runner, a attempt) *Runner {
	c := like.config
	c.Seed, c.Workers, c.Sound, c.Omit = &a.seed, 1, false, world.OmitDrawing|world.OmitPictures
	c.Script = interpreter.Config{
		MaxSteps: c.Script.MaxSteps, SkipUnimplemented: c.Script.SkipUnimplemented, Fonts: c.Script.Fonts,
		Globals: c.Script.Globals,
	}
	r, err := New(like.kept.src, c)
	if err != nil || a.input != nil && r.Replay(a.input) != nil {
		return nil
	}
	if a.withProfile {
		world.Resource[profile.State](r.world).TakeValues(old.profile)
	}
	return r
}

// findNearest runs until it is sure, or well past the saved moment. Of equally near ticks it returns the first.
func (old *oldSave) findNearest(r *Runner) (best nearness) {
	const reach = 200 // pages by which edits may have moved the moment
	var now nearness
	for pages, pageTick := 0, 0; old.step(r); {
		if r.Pages() != pages {
			pages, pageTick = r.Pages(), r.Ticks()
		}
		if distance(pages, old.dialogue.Pages()) <= reach {
			if now = old.measure(r, now); best.ticks == 0 || now.exceeds(best) {
				best = now
			}
			if now.isPerfect() && (now.isSameTick || r.replay == nil && old.isAtSameStatement(r)) {
				return now
			}
		}
		isIdle := r.Ticks()-pageTick > max(DefaultMaxFrames, old.State.Ticks)
		if r.replay != nil && r.Ticks() >= old.State.Ticks || r.replay == nil && r.Done() ||
			isIdle || pages > old.dialogue.Pages()+reach {
			break
		}
	}
	return best
}

// step runs a tick, and answers a choice as the history says. It reports whether the story could go on.
func (old *oldSave) step(r *Runner) bool {
	if state := r.Script().Story.State(); r.replay == nil && state.Options() > 0 {
		switch at := len(old.chosen) - (old.answered - state.Answered); {
		case at >= len(old.chosen):
			return false
		case at >= 0:
			if state.Answer = state.OptionLike(old.chosen[at]); state.Answer == 0 {
				return false
			}
		}
	}
	return r.Step(nil) == nil
}
