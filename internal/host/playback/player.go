// Package playback is all of a window's behaviour that needs no display: the
// pace of ticks, the recording of input, reloading, and the overlay.
package playback

import (
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"sync"

	"example.com/maid/components"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/sound"
)

// Config sets up a [Player]. Any field may be zero.
type Config struct {
	Frames    int                        // after which it is over
	Replay    *input.Recording           // stands in for the player up to its last tick
	OnFrame   func(*runner.Runner) error // after each tick
	Note      func(message string)       // gets what the window tells the user
	ShotsInto string                     // the folder for screenshots
}

// Player runs ticks in real time.
type Player struct {
	config Config
	runner *runner.Runner
	watch  *watch // nil unless the scene's files are watched

	mutex     sync.Mutex // for recording
	recording input.Recording
	pending   []components.Event

	paused, stepping bool
	pace             int // doublings of the normal speed
	credit           int // toward the next tick
	stalled          bool
	fault            error // that is on show
	overlay          overlay
	repaint          bool
	sound            []sound.Frame
}

// New returns a player that goes on with a run.
func New(r *runner.Runner, c Config) *Player {
	p := &Player{config: c}
	p.adopt(r)
	return p
}

func (p *Player) adopt(r *runner.Runner) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	c := r.Config()
	p.runner, p.repaint, p.stalled, p.fault = r, true, false, nil
	p.recording.Header = input.Header{FPS: c.FPS, Seed: c.Seed, Size: c.Size, Rules: c.Rules}
}

// Runner returns the run that is on show. A reload replaces it.
func (p *Player) Runner() *runner.Runner { return p.runner }

// Recording returns the input so far. Any goroutine may call it.
func (p *Player) Recording() *input.Recording {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return new(p.recording)
}

// UpdateRate returns how often a second Update is to be called: a multiple of
// the tick rate, so that ticks are even, and enough to feel immediate.
func (p *Player) UpdateRate() int { return p.updatesPerTick() * p.runner.Config().FPS }

func (p *Player) updatesPerTick() int {
	const leastRate = 60
	return (leastRate-1)/p.runner.Config().FPS + 1
}

// Over reports whether the window is to close.
func (p *Player) Over() bool {
	return p.runner.Quit() && p.watch == nil || p.config.Frames > 0 && p.runner.Ticks() >= p.config.Frames
}

// The pace goes from an eighth of the normal speed to eight times it.
const maxPace = 3

// Update takes the player's events, and runs the ticks that are due.
func (p *Player) Update(events []components.Event) error {
	p.sound = p.sound[:0]
	p.overlay.age(p.UpdateRate())
	for _, e := range events {
		p.queue(e)
	}
	if p.followEdits() || p.stalled {
		return nil
	}
	price := p.updatesPerTick() << maxPace
	if p.stepping {
		p.credit, p.stepping = price, false
	} else if !p.paused {
		p.credit += 1 << (maxPace + p.pace)
	}
	for ; p.credit >= price && !p.stalled && !p.Over(); p.credit -= price {
		if err := p.tick(); err != nil {
			return err
		}
	}
	return nil
}

// queue keeps an event for the next tick. Of moves in a row, the last is enough.
func (p *Player) queue(e components.Event) {
	if n := len(p.pending); n > 0 && e.Kind == components.PointerMove && p.pending[n-1].Kind == e.Kind {
		p.pending = p.pending[:n-1]
	}
	p.pending = append(p.pending, e)
}

func (p *Player) tick() error {
	r, events := p.runner, p.pending
	if replay := p.config.Replay; replay != nil && r.Ticks() <= replay.Last {
		events = replay.Events(r.Ticks())
	}
	p.mutex.Lock()
	p.recording.Add(r.Ticks(), events...)
	p.mutex.Unlock()
	err := r.Step(events)
	p.pending = p.pending[:0]
	if err != nil && p.watch != nil {
		p.stalled, p.credit = true, 0
		p.show(err)
		return nil
	} else if err != nil {
		return err
	}
	p.repaint = p.repaint || r.Changed()
	p.overlay.count(r.Schedule.Timings())
	if p.pace == 0 && !p.paused {
		p.sound = append(p.sound, r.Sound()...)
	}
	if p.config.OnFrame == nil {
		return nil
	}
	return p.config.OnFrame(r)
}

// Sound returns the mix of the last Update. There is none at another pace.
func (p *Player) Sound() []sound.Frame { return p.sound }

// TakeRepaint reports whether the frame has changed since the last call.
func (p *Player) TakeRepaint() bool {
	repaint := p.repaint
	p.repaint = false
	return repaint
}

// TogglePause stops the ticks or lets them go on.
func (p *Player) TogglePause() { p.paused = !p.paused }

// StepOnce pauses after one more tick.
func (p *Player) StepOnce() { p.paused, p.stepping = true, true }

// Slower halves the pace.
func (p *Player) Slower() { p.pace = max(p.pace-1, -maxPace) }

// Faster doubles the pace.
func (p *Player) Faster() { p.pace = min(p.pace+1, maxPace) }

// Screenshot saves the frame under the first name that is free.
func (p *Player) Screenshot() {
	for n := 1; ; n++ {
		path := filepath.Join(p.config.ShotsInto, fmt.Sprintf("screenshot_%04d.png", n))
		if _, err := os.Lstat(path); err != nil {
			if err := outfile.Write(path, func(w io.Writer) error { return png.Encode(w, p.runner.Frame()) }); err != nil {
				p.tell(err.Error())
			} else {
				p.tell("saved " + path)
			}
			return
		}
	}
}

// tell shows a message for a moment.
func (p *Player) tell(message string) {
	p.overlay.announce(message, p.UpdateRate())
	p.note(message)
}

// show keeps an error in view until the next good reload.
func (p *Player) show(err error) {
	p.fault, p.overlay.message = err, ""
	p.note(err.Error())
}

func (p *Player) note(message string) {
	if p.config.Note != nil {
		p.config.Note(message)
	}
}
