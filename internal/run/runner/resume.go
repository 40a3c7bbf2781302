package runner

import (
	"cmp"
	"errors"

	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/service/input"
)

// Saved is a run at one moment.
type Saved struct {
	State *snapshot.Snapshot
	Input *input.Recording // that led there, so that a recording can go on from it; may be nil
}

// wayBack is how a run has come to another moment. Each one does what those before it do.
type wayBack uint8

const (
	notBack  wayBack = iota
	restored         // what is stored wins over the moment's own copy
	rewound          // the keys that the player has let go since come up
	loaded           // the keys that the player has pressed since are down
)

// wentBack is what a tick has to catch up with.
type wentBack struct {
	way  wayBack
	tick int
}

func (r *Runner) justWentBack() bool { return r.back.way != notBack && r.back.tick == r.Ticks() }

// remember notes what the run has read and set, unless that is from a moment which it went back to.
func (r *Runner) remember() {
	if script := r.Script(); script != nil && !r.justWentBack() {
		script.Remember()
	}
}

// catchUp brings a run that has gone back in line with the stored values and, if it is live, with
// the player's hands. It waits for the next tick, so that it is recorded as part of that.
func (r *Runner) catchUp(live bool) input.Carried {
	carried := input.Carried{Tick: r.Ticks()}
	if script := r.Script(); script != nil {
		carried.Values = script.Recall()
	}
	if live && r.back.way >= rewound {
		events, presses := r.world.Input.Toward(&r.hands)
		r.events = append(r.events, events...)
		if r.back.way == loaded {
			carried.Held = presses
		}
	}
	return carried
}

var errRepeating = errors.New("the tick is being rewound over")

// Capture hands use the run as it is between two ticks. From a system, that is when the tick has ended.
func (r *Runner) Capture(use func(Saved, error)) {
	switch {
	case r.past != nil:
		use(Saved{}, errRepeating)
	case r.ticking:
		r.asked.captures, r.asked.any = append(r.asked.captures, use), true
	default:
		use(r.capture())
	}
}

func (r *Runner) capture() (saved Saved, err error) {
	if r.recorder.on {
		saved.Input = r.Recording()
	}
	saved.State, err = r.Snapshot()
	return saved, err
}

// Resume goes on from a saved moment, but keeps what was stored since. From a system, it
// does so when the tick has ended. If it refuses the moment, the run is as it was.
func (r *Runner) Resume(s Saved) error { return r.resume(s, restored) }

func (r *Runner) resume(s Saved, way wayBack) error {
	s, err := r.upgraded(s)
	if err != nil {
		r.asked.any = r.ticking
		return misfit(err)
	}
	if r.ticking {
		if _, err = r.prepare(s.State); err != nil {
			err = misfit(err)
		}
		if r.asked.any = true; err == nil && r.past == nil {
			r.asked.resume = s
		}
		return err
	}
	r.remember()
	if err := r.Restore(s.State); err != nil {
		return err
	}
	if s.Input != nil && r.recorder.on {
		r.recorder.edit(func(recording *input.Recording) {
			*recording = *s.Input
			recording.Header = r.Header()
			recording.Seed = cmp.Or(s.Input.Seed, recording.Seed)
			recording.Truncate(r.Ticks())
		})
	}
	if way == restored && !r.attended {
		r.hands = r.world.Input.Hands() // the caller's own input goes on from there
	}
	r.back, r.changed = wentBack{way, r.Ticks()}, r.Frame().Rect
	r.timeline.forget()
	return nil
}

// requests are what the systems of a tick want done after it.
type requests struct {
	any      bool // also if it was refused
	captures []func(Saved, error)
	slots    []SaveSlot // that those go to
	resume   Saved
}

func (r *Runner) afterTick() error {
	asked := r.asked
	r.asked = requests{}
	if len(asked.captures) > 0 {
		saved, err := r.capture()
		for _, use := range asked.captures {
			use(saved, err)
		}
	}
	switch {
	case r.err != nil || r.past != nil:
	case asked.resume.State != nil:
		ticks := r.Ticks()
		r.err = r.resume(asked.resume, loaded)
		r.undone += max(ticks-r.Ticks(), 0)
	case asked.any || r.Script() != nil && r.Script().UsedSaves():
		r.timeline.forget() // running the tick again might not give the same
	default:
		r.timeline.follow()
		r.scout.follow(r)
	}
	return r.err
}
