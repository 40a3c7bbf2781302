package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/service"
)

// Progress says how far something has come that takes ticks.
type Progress uint8

// The stages.
const (
	Done      Progress = iota // the caller goes on at once
	LastFrame                 // it goes on in the next tick
	Running                   // it calls again in the next tick
)

// hold is the least time that the next wait takes.
type hold struct {
	length components.Millis `stored:"length"`
	start  components.Start  `stored:"start"`
}

// WaitFlags limit how waits are cut short.
type WaitFlags int32

// The flags.
const (
	NoClicking  WaitFlags = 1 << 0
	NoFinishing WaitFlags = 1 << 1
	ForOneWait  WaitFlags = 1 << 16 // the flags lapse after it
)

// maxSkippedWaits keeps a script that loops over waits from never seeing the
// fast-forward key come up.
const maxSkippedWaits = 100

// SetWaitFlags sets the flags of later waits.
func (s *Service) SetWaitFlags(flags WaitFlags) { s.state.waitFlags = flags }

// Hold makes the next wait take at least some time.
func (s *Service) Hold(length components.Millis) { s.state.hold = hold{length: length} }

// Finish asks the next frame to end what is finite, and reports whether it may.
func (s *Service) Finish() bool {
	if s.state.waitFlags&NoFinishing != 0 {
		return false
	}
	s.stage.Pending.Finish = true
	s.state.hold = hold{}
	return true
}

// Wait is [Running] until the frames have used up what is finite.
func (s *Service) Wait(by service.Caller) (Progress, error) {
	by.Pay(EditSteps + int64(s.world.Len())/128 + int64(s.core.Polygons.Len()))
	if s.skipping.FastForward() && s.Finish() {
		s.skipWait(by)
	}
	mayClick := s.state.waitFlags&NoClicking == 0
	inMovie, err := s.movies.Hold(mayClick)
	if !s.state.hold.lasts(s.world.Now()) && !inMovie && !s.stage.InTransition() && !s.core.Moving(false) {
		s.dropOneWaitFlags()
		return Done, err
	}
	s.request.Present = true
	if mayClick && !inMovie && s.skipping.ClickSkipsEffect() {
		s.Finish()
		return LastFrame, err
	}
	return Running, err
}

// skipWait ends the channels without a frame. A transition needs a real one, to
// leave its last picture in its slot.
func (s *Service) skipWait(by service.Caller) {
	if !s.stage.InTransition() && s.skippedWaits < maxSkippedWaits {
		s.skippedWaits++
		by.Pay(int64(s.world.Len()))
		s.painter.Sample()
	}
}

func (h *hold) lasts(now components.Millis) bool {
	if !h.start.Set {
		h.start = components.Start{At: now, Set: true}
	}
	if now-h.start.At > h.length {
		*h = hold{}
	}
	return h.length > 0
}

func (s *Service) dropOneWaitFlags() {
	if s.state.waitFlags&ForOneWait != 0 {
		s.state.waitFlags = 0
	}
}
