package dialogue

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/settings"
)

// skip is the state of fast-forward.
type skip struct {
	// Its causes.
	on         bool `stored:"on"`         // Skip
	held       bool `stored:"held"`       // its key
	control    bool `stored:"control"`    // Ctrl, which a story's reader holds for Skip
	onReadPage bool `stored:"onReadPage"` // which counts if the settings say so

	isKnown   bool `stored:"isKnown"`   // the page has been read by now, if only after its first showing
	stopped   bool `stored:"stopped"`   // for the rest of this tick
	suspended bool `stored:"suspended"` // until a script allows it again
}

// FastForward reports whether waits are being skipped.
func (s *Service) FastForward() bool {
	skip := &s.state.skip
	return !skip.suspended && !skip.stopped && (skip.held || (skip.on || skip.control) && s.MaySkip() || s.SkippingRead())
}

// MaySkip reports whether the reader's preferences let Skip pass the present page.
func (s *Service) MaySkip() bool {
	return s.state.skip.isKnown || !s.Settings.Reading.Is(settings.StopsAtUnread)
}

func (s *Service) holdsControl() bool {
	return s.Settings.Reading.Is(settings.HasReader) && s.World.Input().Held(components.KeyLeftCtrl, components.KeyRightCtrl)
}

// SkippingRead reports whether the page is skipped for having been read.
func (s *Service) SkippingRead() bool { return s.Settings.SkipRead && s.state.skip.onReadPage }

// SetPageRead says whether the present page has been read before.
func (s *Service) SetPageRead(read bool) { s.state.skip.onReadPage, s.state.skip.isKnown = read, read }

// SetPageKnown is SetPageRead for [Service.MaySkip] alone. A page that the reader has rolled back to was
// new when it was first shown, but is no longer.
func (s *Service) SetPageKnown(known bool) { s.state.skip.isKnown = known }

// SuspendSkipping keeps fast-forward off, or allows it again.
func (s *Service) SuspendSkipping(suspended bool) { s.state.skip.suspended = suspended }

// StopSkipping ends fast-forward for the rest of the tick, unless its key is held.
func (s *Service) StopSkipping() {
	skip := &s.state.skip
	skip.stopped = skip.stopped || !skip.held
}

// EndFastForward ends it for the rest of the tick, whatever its cause, and forgets the waiting presses.
func (s *Service) EndFastForward() {
	s.state.skip.stopped = true
	s.Input.Flush()
}

// SetSkip switches Skip, which keeps fast-forward on.
func (s *Service) SetSkip(on bool) { s.state.skip.on = on }

// Skip reports whether Skip is on.
func (s *Service) Skip() bool { return s.state.skip.on }

// Auto reports whether Auto is on.
func (s *Service) Auto() bool { return s.state.auto }

// SetAuto switches Auto, which turns each page after a delay.
func (s *Service) SetAuto(on bool) { s.state.auto = on }

// SetAutoUncounted says how many glyphs of a page add nothing to Auto's delay.
func (s *Service) SetAutoUncounted(glyphs int32) { s.state.autoUncounted = glyphs }

// ClickSkipsEffect uses up a click, if the settings let one end an effect, and
// reports whether there was one.
func (s *Service) ClickSkipsEffect() bool {
	return s.Settings.ClickSkipsEffects && s.Input.Take(input.Advance)
}

// autoIsDue reports whether Auto turns the page now. Its clock stands still
// while it is off or a voice holds the page.
func (s *Service) autoIsDue() bool {
	w := &s.state.wait
	heldByVoice := !s.Settings.AutoIgnoresVoice() && s.Voices.Playing()
	if !s.state.auto || w.bare || heldByVoice {
		w.since = s.World.Now()
		return false
	}
	return int64(s.World.Now()-w.since) >= s.autoDelay()
}

// autoDelay returns the ms for which Auto leaves the waiting page on show.
func (s *Service) autoDelay() int64 {
	w := &s.state.wait
	delay := s.Settings.Unvoiced
	if w.voiced {
		delay = s.Settings.Voiced
	}
	ms := int64(delay.Base)
	if !w.voiced || s.Settings.AutoIgnoresVoice() {
		glyphs := int64(len(s.numbered(w.layout).glyphs)+w.glyphs) - int64(s.state.autoUncounted)
		ms += int64(delay.PerGlyph) * max(glyphs, 0)
	}
	const inPlaceOfNone = 100
	percent := [...]int64{200, 150, 100, 70, 50}[s.Settings.Reading.Get(settings.AutoPace)+2]
	return cmp.Or(max(ms, 0)*percent/100, inPlaceOfNone)
}
