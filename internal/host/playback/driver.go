// Package playback is all of a window's behaviour that needs no display: the
// pace of ticks, the keys that rewind, watching for edits, and the overlay.
package playback

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/sound"
)

// Config sets up a [Driver]. Any field may be zero.
type Config struct {
	Note      func(message string) // gets what the window tells the user
	ShotsInto string               // the folder for screenshots
	Guard     *outfile.Guard       // writes those
	LookAhead bool                 // see [runner.Runner.LookAhead]
}

// Driver runs ticks in real time.
type Driver struct {
	config  Config
	runner  atomic.Pointer[runner.Runner]
	reader  *reader.Reader
	watch   *watch // nil unless the scene's files are watched
	pending []components.Event

	hasQuit          bool
	paused, stepping bool
	rewinding        bool // in the next update
	pace             int  // doublings of the normal speed
	credit           int  // toward the next tick
	stalled          bool
	fault            error // that is on show
	overlay          overlay
	repaint          image.Rectangle
	sound            []sound.Sample
}

// New returns a driver that goes on with a run.
func New(r *runner.Runner, c Config) *Driver {
	c.Guard = cmp.Or(c.Guard, new(outfile.Guard))
	d := &Driver{config: c}
	d.reader = reader.New(d)
	d.adopt(r)
	d.reader.Start()
	return d
}

func (d *Driver) adopt(r *runner.Runner) {
	r.KeepPast()
	if d.config.LookAhead {
		r.LookAhead()
	}
	d.runner.Store(r)
	d.repaint = r.Frame().Rect
	d.stalled = false
	d.fault = nil
}

// Runner returns the run that is on show, which a reload replaces. Any goroutine may call it.
func (d *Driver) Runner() *runner.Runner { return d.runner.Load() }

// UpdateRate returns how often a second Update is to be called: a multiple of
// the tick rate, so that ticks are even, and enough to feel immediate.
func (d *Driver) UpdateRate() int { return d.updatesPerTick() * d.Runner().Config().FPS }

func (d *Driver) updatesPerTick() int {
	const leastRate = 60
	return (leastRate-1)/d.Runner().Config().FPS + 1
}

// Over reports whether the window is to close.
func (d *Driver) Over() bool {
	quit := d.Runner().Quit() && d.watch == nil
	left, fixed := d.Runner().FramesLeft()
	return quit || d.hasQuit || fixed && left == 0
}

// The pace goes from an eighth of the normal speed to eight times it.
const maxPace = 3

// Update takes the player's events, which count the window's pixels, and runs the ticks that are due.
func (d *Driver) Update(events []components.Event) error {
	d.sound = d.sound[:0]
	d.overlay.age(d.UpdateRate())
	if notice := d.Runner().TakeNotice(); notice != "" {
		d.overlay.announce(notice, d.UpdateRate())
	}
	for _, e := range d.reader.Take(events) {
		d.queue(e)
	}
	d.Runner().Prefer(d.reader.Preferences())
	rewinding := d.rewinding && !d.reader.IsOpen()
	d.rewinding = false
	if d.followEdits() || d.stalled && !rewinding {
		return nil
	}
	// Credit counts eighths of an update, so that each pace is a whole number.
	price := d.updatesPerTick() << maxPace
	if d.stepping {
		d.credit = price
		d.stepping = false
	} else if !d.paused || rewinding {
		d.credit += 1 << (maxPace + d.pace)
	}
	if rewinding {
		d.goBack(d.credit / price)
		d.credit %= price
	}
	for ; d.credit >= price && !d.stalled && !d.Over(); d.credit -= price {
		if err := d.tick(); err != nil {
			return err
		}
	}
	return nil
}

// queue keeps an event for the next tick. Of moves in a row, the last of the pointer and of each finger is enough.
func (d *Driver) queue(e components.Event) {
	for i := len(d.pending) - 1; i >= 0 && isMove(e) && isMove(d.pending[i]); i-- {
		if earlier := &d.pending[i]; earlier.Kind == e.Kind && earlier.Finger == e.Finger {
			*earlier = e
			return
		}
	}
	d.pending = append(d.pending, e)
}

func isMove(e components.Event) bool {
	return e.Kind == components.PointerMove || e.Kind == components.TouchMove
}

func (d *Driver) tick() error {
	r := d.Runner()
	if d.reader.HoldsStory() {
		d.sound = d.reader.AppendSound(d.sound, nil)
		return nil
	}
	err := r.Step(d.pending)
	d.pending = d.pending[:0]
	if err != nil && d.watch != nil {
		d.stalled = true
		d.credit = 0
		d.show(err)
		return nil
	}
	if err != nil {
		return err
	}
	d.repaint = d.repaint.Union(r.Changed())
	d.overlay.count(r.Schedule.Timings())
	if d.pace == 0 && !d.paused {
		d.sound = d.reader.AppendSound(d.sound, r.Sound())
	}
	return r.WriteFrame()
}

// Sound returns the mix of the last Update. There is none at another pace.
func (d *Driver) Sound() []sound.Sample { return d.sound }

// TakeRepaint returns the part of the frame that has changed since the last call.
func (d *Driver) TakeRepaint() image.Rectangle {
	repaint := d.repaint
	d.repaint = image.Rectangle{}
	return repaint
}

// TogglePause stops the ticks or lets them go on.
func (d *Driver) TogglePause() { d.paused = !d.paused }

// StepOnce pauses after one more tick.
func (d *Driver) StepOnce() { d.paused, d.stepping = true, true }

// Slower halves the pace.
func (d *Driver) Slower() { d.pace = max(d.pace-1, -maxPace) }

// Faster doubles the pace.
func (d *Driver) Faster() { d.pace = min(d.pace+1, maxPace) }

// Screenshot saves the frame under the first name that is free.
func (d *Driver) Screenshot() {
	path := freeShotName(d.config.ShotsInto)
	encode := func(w io.Writer) error { return picture.WritePNG(w, d.Runner().Frame()) }
	if err := d.config.Guard.Write(path, encode); err != nil {
		d.Tell(err.Error())
		return
	}
	d.Tell("saved " + path)
}

func freeShotName(folder string) string {
	for n := 1; ; n++ {
		path := filepath.Join(folder, fmt.Sprintf("screenshot_%04d.png", n))
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// Tell shows a message for a moment.
func (d *Driver) Tell(message string) {
	d.overlay.announce(message, d.UpdateRate())
	d.note(message)
}

// show keeps an error in view until the next good reload.
func (d *Driver) show(err error) {
	d.fault = err
	d.overlay.message = ""
	d.note(err.Error())
}

func (d *Driver) note(message string) {
	if d.config.Note != nil {
		d.config.Note(message)
	}
}
