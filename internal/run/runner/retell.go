package runner

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/script/progress"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// A story's snapshot of version 1 knows its place and its variables only by numbers that no longer
// mean anything. So a second run tells the story again up to there, and lends it its script's state.

var errNotRetold = errors.New("it is from an earlier maid, and the story no longer leads to its page: " +
	"load it once in the story's text and language of that time, and save it again")

const uncertain progress.Notice = "the save is from an earlier maid, and the story has changed since: " +
	"its variables are those of reading up to that page now"

// retelling is what such a snapshot tells of the way that its story took.
type retelling struct {
	Saved
	runner   *Runner
	machine  *vm.State
	dialogue *dialogue.State
	profile  *profile.State
	told     []string // each passage
	chosen   []string
}

// attempt is a guess at how the story was started and read.
type attempt struct {
	seed        uint32
	withProfile bool
	input       *input.Recording
}

// upgraded returns a saved moment as today's maid would have saved it.
func (r *Runner) upgraded(s Saved) (Saved, error) {
	if s.State.Progress != nil || r.Script() == nil || s.State.Setup.Fits(r.setup()) != nil {
		return s, nil
	}
	old := s.State.World
	if state, _ := world.ResourceIn[story.State](old); !state.Begun {
		return s, nil
	}
	t := retelling{Saved: s, runner: r}
	var past *history.State
	var errs [4]error
	t.machine, errs[0] = world.ResourceIn[vm.State](old)
	t.dialogue, errs[1] = world.ResourceIn[dialogue.State](old)
	t.profile, errs[2] = world.ResourceIn[profile.State](old)
	past, errs[3] = world.ResourceIn[history.State](old)
	if err := cmp.Or(errs[:]...); err != nil {
		return s, err
	}
	past = story.UpgradeHistory(past)
	t.told = passagesOf(past)
	for _, record := range past.Records {
		if record.Kind == history.Chosen {
			t.chosen = append(t.chosen, record.Text)
		}
	}
	retold, notice := t.best()
	if retold == nil {
		return s, errNotRetold
	}
	state, place := *s.State, *retold.Progress
	place.IsRetold, place.Notice = true, notice
	state.Progress = &place
	state.World = old.WithResourcesOf(retold.World, new(vm.State), new(story.State), new(dialogue.State), new(history.State))
	return Saved{&state, s.Input}, nil
}

// passagesOf leaves out spaces, which depend on where lines were broken.
func passagesOf(h *history.State) (texts []string) {
	for _, p := range story.Passages(h) {
		if text := strings.Join(strings.Fields(p.Text), ""); text != "" && !p.IsName {
			texts = append(texts, text)
		}
	}
	return texts
}

// best returns the snapshot of the first attempt that tells just what the history holds, or else
// of the first that comes to a page like its last.
func (t *retelling) best() (best *snapshot.Snapshot, notice progress.Notice) {
	seeds := append([]uint32{*t.runner.config.Seed}, t.machine.LikelySeeds()...)
	recording := t.Input
	if recording != nil && recording.Seed != nil {
		seeds = []uint32{*recording.Seed}
	} else {
		recording = nil
	}
	for _, seed := range seeds {
		for _, withProfile := range []bool{false, true}[:1+min(t.profile.Size, 1)] {
			a := attempt{seed, withProfile, recording}
			if retold := t.toTick(a); retold != nil {
				return retold, ""
			}
			a.input = nil
			retold, isExact := t.toPage(a)
			if isExact {
				return retold, ""
			}
			best = cmp.Or(best, retold)
		}
	}
	return best, uncertain
}

func (t *retelling) start(a attempt) *Runner {
	c := t.runner.config
	c.Seed, c.Workers, c.Sound, c.Omit = &a.seed, 1, false, world.OmitDrawing|world.OmitPictures
	c.Script = interpreter.Config{MaxSteps: c.Script.MaxSteps, SkipUnimplemented: c.Script.SkipUnimplemented, Fonts: c.Script.Fonts}
	r, err := New(t.runner.kept.src, c)
	if err != nil || a.input != nil && r.Replay(a.input) != nil {
		return nil
	}
	if a.withProfile {
		world.Resource[profile.State](r.world).TakeValues(t.profile)
	}
	return r
}

// step runs a tick, and answers a choice as the history says. It reports whether the story can go on.
func (t *retelling) step(r *Runner) bool {
	state := r.Script().Story.State()
	if r.replay == nil && state.Options() > 0 {
		if state.Answered >= len(t.chosen) {
			return false
		}
		wanted, most := t.chosen[state.Answered], 0.0
		for n := int32(1); n <= state.Options(); n++ {
			if likeness := progress.Likeness(state.Offered(n), wanted); likeness > most {
				state.Answer, most = n, likeness
			}
		}
		if most == 0 {
			return false
		}
	}
	return r.Step(nil) == nil
}

func (t *retelling) isExact(r *Runner) bool {
	return slices.Equal(passagesOf(r.Script().History), t.told) && r.Script().Machine.HasDrawnAs(t.machine)
}

// toTick runs for as long as the saved run had.
func (t *retelling) toTick(a attempt) *snapshot.Snapshot {
	r := t.start(a)
	for r != nil && r.Ticks() < t.State.Ticks {
		if !t.step(r) {
			return nil
		}
	}
	if r == nil || r.Pages() != t.dialogue.Pages() || !t.isExact(r) {
		return nil
	}
	r.Script().Machine.TakeGlobals(t.machine)
	retold, _ := r.Snapshot() // it has not failed
	return retold
}

// toPage runs to the page that is most like the last one told, and of such the nearest in number.
func (t *retelling) toPage(a attempt) (retold *snapshot.Snapshot, isExact bool) {
	const reach, leastLikeness = 200, 0.5 // the former in pages
	r, wanted := t.start(a), t.dialogue.Pages()
	most, nearest := leastLikeness, reach
	for pages, since := 0, 0; r != nil && len(t.told) > 0 && pages < wanted+reach; {
		if r.Done() || r.Ticks()-since > DefaultMaxFrames || !t.step(r) {
			break
		}
		script, distance := r.Script(), max(r.Pages()-wanted, wanted-r.Pages())
		if r.Pages() == pages {
			continue
		}
		pages, since = r.Pages(), r.Ticks()
		if script.Story.State().Answered < len(t.chosen)-1 || distance > reach {
			continue
		}
		told := append([]string{""}, passagesOf(script.History)...)
		likeness := progress.Likeness(told[len(told)-1], t.told[len(t.told)-1])
		if script.Story.State().Answered < len(t.chosen) && strings.HasPrefix(t.told[len(t.told)-1], "→") {
			likeness = leastLikeness // the choice is the last page that was told
		} else if script.Story.State().Answered < len(t.chosen) {
			continue
		}
		if likeness > most || likeness == most && distance < nearest {
			most, nearest, isExact = likeness, distance, t.isExact(r)
			retold = t.snapshotOf(r)
		}
		if most == 1 && pages >= wanted {
			break
		}
	}
	return retold, isExact
}

// snapshotOf takes the saved globals too, unless the saved run had gone on from its last page.
func (t *retelling) snapshotOf(r *Runner) *snapshot.Snapshot {
	retold, _ := r.Snapshot() // it has not failed
	if t.dialogue.IsWaiting() {
		own := retold
		r.Script().Machine.TakeGlobals(t.machine)
		retold, _ = r.Snapshot()
		_ = r.Restore(own)
	}
	return retold
}
