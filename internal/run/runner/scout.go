package runner

import (
	"context"
	"image"
	"runtime"
	"runtime/debug"
	"time"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

const (
	// A forecast ends after so much of the script's time, or so many pages.
	forecastSeconds = 30
	forecastPages   = 16
	// forecastSteps bounds one of its ticks, which nothing can interrupt.
	forecastSteps = 20_000_000
	// pressTicks is the time from one of the scout's presses to the next.
	pressTicks = 8

	// restTicks is how long the pointer rests before the scout tries a click there.
	restTicks = 4
	// pageSeconds is the least time from one forecast to the next after other input.
	pageSeconds = 2

	// Among more objects, the scout's snapshot would itself be felt.
	maxScoutedObjects = 10_000
	// Garbage goes back to the system before and after a copy of more bytes. The runtime would keep several.
	largeCopy = 16 << 20
)

// maxScoutedBytes bounds the state of a run that is scouted.
func maxScoutedBytes() int {
	if runtime.GOARCH == "wasm" {
		return 8 << 20 // a restore holds up the browser's only thread
	}
	return 96 << 20
}

// scout finds the pictures that a script is about to load, and decodes them early. Scripts compute what they
// load, so it runs a copy of the run on another goroutine, as an impatient player would, and draws nothing.
// That copy keeps no file and tells nobody anything. A wrong forecast therefore costs only time.
type scout struct {
	ahead *graphics.Ahead
	stop  context.CancelFunc
	ctx   context.Context
	done  chan struct{} // closed when the last forecast has ended

	// What has happened since that began.
	tick, taken int
	movedAt     int // the last tick in which the pointer moved, or -1
	passedOver  int // ticks in which another was due
	hadInput    bool
	usesPointer bool // rather than keys, as of the last input

	// These belong to the forecast's goroutine until done is closed.
	course    map[int]vm.Site // where each of its pages waited
	isFull    bool            // it found more pictures than there is room for
	isOff     bool
	restUntil time.Time
}

// LookAhead lets a run that is paced in real time decode pictures and read scripts before it needs them.
// That changes no frame, warning, error or count of steps. The run's source is then read from another goroutine.
func (r *Runner) LookAhead() {
	if r.scout != nil || r.Script() == nil {
		return
	}
	s := &scout{ahead: &graphics.Ahead{Preparer: r.world.Surfaces.Preparer}, done: make(chan struct{}), movedAt: r.Ticks()}
	s.ctx, s.stop = context.WithCancel(context.Background())
	close(s.done)
	r.scout = s
	r.Script().TakePicturesFrom(s.ahead)
}

// follow is called after each tick.
func (s *scout) follow(r *Runner) {
	if s == nil {
		return
	}
	for _, e := range r.events {
		s.hadInput = true
		switch e.Kind {
		case components.PointerMove:
			s.movedAt, s.usesPointer = r.Ticks(), true
		case components.ButtonDown:
			s.usesPointer = true
		case components.KeyDown:
			s.usesPointer = false
		default:
		}
	}
	select {
	case <-s.done:
		if s.isOnCourse(r) {
			s.tick, s.hadInput = r.Ticks(), false
		}
		if !s.isOff && s.isDue(r) && r.world.Len() <= maxScoutedObjects && s.hasTime(r) {
			s.begin(r)
		}
	default:
	}
}

// isOnCourse reports whether the run waits at a page of the forecast, with some more of that to come.
func (s *scout) isOnCourse(r *Runner) bool {
	const lead = 4 // pages
	script := r.Script()
	return script.Dialogue.Waiting() && s.course[r.Pages()] == script.Machine.Site() && s.course[r.Pages()+lead] != 0 &&
		!s.hasNewRoom()
}

func (s *scout) hasNewRoom() bool { return s.isFull && s.ahead.Taken() > s.taken }

// hasTime reports whether the scout has rested, and the last tick has left room for a snapshot. If no
// tick does for a second, any will do.
func (s *scout) hasTime(r *Runner) bool {
	var took time.Duration
	for _, system := range r.Schedule.Timings() {
		took += system.Took
	}
	isShort := took < 4*time.Millisecond && !r.timeline.hasJustKept()
	if s.passedOver++; s.passedOver < r.config.FPS && !isShort {
		return false
	}
	return time.Now().After(s.restUntil)
}

func (s *scout) isDue(r *Runner) bool {
	since, fps := r.Ticks()-s.tick, r.config.FPS
	switch {
	case r.Script().Machine.Ended():
		return false
	case since < 0 || s.movedAt > r.Ticks():
		return true // the run went back
	case s.movedAt >= 0:
		return r.Ticks()-s.movedAt >= restTicks
	case s.hadInput || s.hasNewRoom():
		return since >= pageSeconds*fps
	}
	return since >= forecastSeconds*fps/2 && !r.Script().Dialogue.Waiting()
}

func (s *scout) begin(r *Runner) {
	s.tick, s.taken, s.movedAt, s.passedOver, s.hadInput = r.Ticks(), s.ahead.Taken(), -1, 0, false
	now, err := r.Snapshot()
	if s.isOff = err != nil; s.isOff {
		return
	}
	press := [2]components.Event{
		{Kind: components.KeyDown, Key: components.KeyEnter}, {Kind: components.KeyUp, Key: components.KeyEnter},
	}
	if s.usesPointer {
		press = [2]components.Event{{Kind: components.ButtonDown}, {Kind: components.ButtonUp}}
	}
	src, config := r.kept.src.Quiet(), r.config
	s.done = make(chan struct{})
	go func() {
		defer close(s.done)
		began, size := time.Now(), now.Size()
		if s.isOff = size > maxScoutedBytes(); s.isOff {
			return
		}
		if size > largeCopy {
			debug.FreeOSMemory()
			defer debug.FreeOSMemory()
		}
		s.isOff = !s.forecast(src, config, now, press)
		s.restUntil = time.Now().Add(time.Since(began)) // so that it takes at most half a processor
	}()
}

// copyOf returns a run that goes on from a snapshot, and has no effect but to tell of its loads.
func copyOf(
	src *source.Source, c Config, from *snapshot.Snapshot, willLoad func(surface.File) image.Point,
) (*Runner, error) {
	c.Workers, c.Sound, c.Omit = 1, false, world.OmitDrawing|world.OmitText|world.OmitPictures
	c.Script = interpreter.Config{
		MaxSteps: forecastSteps, SkipUnimplemented: c.Script.SkipUnimplemented, Globals: c.Script.Globals,
		Interactive: true, WillLoad: willLoad,
	}
	r, err := assemble(src, c)
	if err != nil {
		return nil, err
	}
	r.kept, r.outputs = newKept(src, Options{}, nil), new(outputs)
	return r, r.Restore(from)
}

// forecast reports whether another is worth trying.
func (s *scout) forecast(src *source.Source, c Config, from *snapshot.Snapshot, press [2]components.Event) (ok bool) {
	defer func() { _ = recover() }() // the player may never go where the scout has met a bug
	library := graphics.Library{Files: src, Pictures: c.Script.Pictures}
	s.course, s.isFull = map[int]vm.Site{}, false
	r, err := copyOf(src, c, from, func(file surface.File) (size image.Point) {
		if !s.isFull {
			var hasRoom bool
			size, hasRoom = s.ahead.Expect(library, file)
			s.isFull = !hasRoom
		}
		return size
	})
	if err != nil {
		return true // a file has changed
	}
	s.ahead.Begin()
	lastPage, resumed := r.Pages()+forecastPages, time.Now()
	for tick := range forecastSeconds * r.config.FPS {
		if phase := tick % pressTicks; phase%(pressTicks/2) == 1 {
			r.Feed(press[phase/(pressTicks/2)])
		}
		if s.isFull || s.ctx.Err() != nil || r.Pages() >= lastPage || r.Script().Machine.Ended() || r.Step(nil) != nil {
			break
		}
		if r.Script().Dialogue.Waiting() {
			s.course[r.Pages()] = r.Script().Machine.Site()
		}
		// On one processor the real ticks need their turns, and only sleeping gives a browser one.
		if time.Since(resumed) > 4*time.Millisecond && runtime.GOMAXPROCS(0) == 1 {
			time.Sleep(time.Millisecond)
			resumed = time.Now()
		}
	}
	return true
}

// close waits until the scout reads no more files.
func (s *scout) close() {
	if s != nil {
		s.stop()
		<-s.done
		s.isOff = true
	}
}
