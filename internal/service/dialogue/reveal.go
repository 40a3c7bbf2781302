package dialogue

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/settings"
)

// reveal is the state of the text that is appearing.
type reveal struct {
	layout Layout            `stored:"layout"`
	since  components.Millis `stored:"since"`  // the last glyph
	rushed bool              `stored:"rushed"` // by a press, until the next wait

	inBlock  bool `stored:"inBlock"`  // text is held back
	heldBack bool `stored:"heldBack"` // and there is some

	delay      int32 `stored:"delay"` // between glyphs, in place of the setting
	overridden bool  `stored:"overridden"`

	fade     int32             `stored:"fade"` // the length of the last glyph's fade, until the next wait
	fadeFrom components.Millis `stored:"fadeFrom"`
}

// loop makes a layout reveal its text again and again, in the background.
type loop struct {
	on    bool              `stored:"on"`
	pause components.Millis `stored:"pause"` // for which the whole text stays
	since components.Millis `stored:"since"` // the last glyph, or the start
}

// GlyphDelay returns the ms from one glyph to the next.
func (s *Service) GlyphDelay() int32 {
	if r := &s.state.reveal; r.overridden {
		return r.delay
	}
	return s.Settings.GlyphDelay
}

// SetGlyphDelay changes the player's setting.
func (s *Service) SetGlyphDelay(ms int32) {
	s.Settings.GlyphDelay = ms
	s.state.reveal.overridden = false
}

// OverrideGlyphDelay changes the delay until a restart, but not the setting.
func (s *Service) OverrideGlyphDelay(ms int32) {
	s.state.reveal.delay = ms
	s.state.reveal.overridden = true
}

func (s *Service) glyphFade() int32 {
	ms := int64(max(s.GlyphDelay(), 0)) * int64(max(s.Settings.GlyphFade, 0)) / 100
	return int32(min(ms, math.MaxInt32))
}

func (s *Service) startReveal(l *layout) {
	r := &s.state.reveal
	r.layout = l.number
	r.since = s.World.Now()
	r.heldBack = r.inBlock
}

// BeginReveal starts the reveal of a text that lies in no layout. Its caller shows what is [Service.Due].
func (s *Service) BeginReveal() { s.startReveal(s.numbered(NoLayout)) }

// BeginBlock holds back the text that follows, so that its rows are whole when they are aligned.
func (s *Service) BeginBlock() {
	s.state.reveal.inBlock = true
	s.state.reveal.heldBack = false
}

// EndBlock reports whether text was held back, which is then to be revealed.
func (s *Service) EndBlock() bool {
	r := &s.state.reveal
	heldBack := r.heldBack
	r.inBlock, r.heldBack = false, false
	r.since = s.World.Now()
	return heldBack
}

// RushIfPressed uses up a press that advances, if there is one. All text then appears at once, until the next wait.
func (s *Service) RushIfPressed() {
	if s.Input.TakeIf(s.advances) {
		s.state.reveal.rushed = true
	}
}

// Reveal shows what is due of the text that was written last. Call it in each
// tick until it reports that there is no more to wait for.
func (s *Service) Reveal(by service.Caller) (done bool) {
	r := &s.state.reveal
	l := s.numbered(r.layout)
	if r.inBlock || l.loop.on {
		return true
	}
	if r.rushed || s.FastForward() {
		s.show(by, l, len(l.glyphs), entrance{})
	} else if due := s.Due(l.shown, len(l.glyphs)); due > l.shown {
		s.show(by, l, due, entrance{glyphFade: r.fade})
	}
	return l.shown == len(l.glyphs)
}

// Due returns how many of the appearing text's glyphs are to show now, given how many do.
func (s *Service) Due(shown, all int) int {
	r := &s.state.reveal
	if r.rushed || s.FastForward() {
		return all
	}
	due := s.next(shown, all, &r.since)
	if due > shown {
		r.fade, r.fadeFrom = s.glyphFade(), s.World.Now()
	}
	return due
}

// pace returns how many glyphs appear together, and the ms between them, at the reader's text speed.
func (s *Service) pace() (glyphs int, delay int32) {
	const tick, longest = 16, 1 << 20 // a shorter delay is no quicker at the usual rate
	switch delay, speed := s.GlyphDelay(), s.Settings.Reading.Get(settings.TextSpeed); {
	case speed < 0:
		return 1, min(max(delay, tick), longest) << -speed
	case speed == 1:
		return 2, delay
	case speed > 1:
		return 1, 0
	default:
		return 1, delay
	}
}

// next counts more glyphs if the delay has passed since the last, or all if there is no delay.
func (s *Service) next(shown, all int, since *components.Millis) int {
	glyphs, delay := s.pace()
	if shown >= all || s.World.Now()-*since < components.Millis(max(delay, 0)) {
		return shown
	}
	*since = s.World.Now()
	if delay <= 0 {
		return all
	}
	return min(shown+glyphs, all)
}

func (s *Service) glyphsAreFading() bool {
	r := &s.state.reveal
	return s.World.Now()-r.fadeFrom < components.Millis(r.fade)
}

// endGlyphFades makes the last text opaque. It leaves a script's own fades alone.
func (s *Service) endGlyphFades() {
	r := &s.state.reveal
	if r.fade == 0 {
		return
	}
	ours := fadeIn(r.fade)
	for h := range s.World.Handles(s.numbered(r.layout).handles) {
		if fade, ok := s.World.Fade.Get(h); ok && fade.Timing == ours.Timing && fade.To == ours.To {
			s.World.Fade.Remove(h)
			s.World.Color.Set(h, components.Color{ARGB: ours.To})
		}
	}
	r.fade = 0
}

// SetLoop starts or stops a layout's loop, in which the whole text stays for a pause.
func (s *Service) SetLoop(n Layout, on bool, pause components.Millis) {
	s.layout(n).loop = loop{on: on, pause: pause, since: s.World.Now()}
}

func (s *Service) runLoops() {
	for i := range s.state.layouts {
		switch l := &s.state.layouts[i]; {
		case !l.loop.on || len(l.glyphs) == 0:
		case l.shown < len(l.glyphs):
			if due := s.next(l.shown, len(l.glyphs), &l.loop.since); due > l.shown {
				s.show(service.Caller{Origin: l.writtenAt, AGE: l.writtenFor}, l, due, entrance{glyphFade: s.glyphFade()})
			}
		case s.World.Now()-l.loop.since >= l.loop.pause:
			s.rewind(l)
		}
	}
}
