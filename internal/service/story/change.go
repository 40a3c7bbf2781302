package story

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/widget"
)

// change is a fade or a wipe of pictures that the script waits for.
type change struct {
	phase    changePhase       `stored:"phase"`
	since    components.Millis `stored:"since"`
	length   components.Millis `stored:"length"`
	wipe     program.Wipe      `stored:"wipe"`
	entering components.Handle `stored:"entering"`
	leaving  []shown           `stored:"leaving"`
}

type changePhase uint8

const (
	complete changePhase = iota // its last frame is drawn
	starting
	underWay
)

func (s *Service) beginChange(length components.Millis) {
	c := &s.state.change
	c.phase, c.since, c.length = starting, s.World.Now(), length
}

// fade does nothing in a wipe, which clips the pictures instead.
func (s *Service) fade(h components.Handle, t components.Timing, alpha uint8) {
	if s.state.change.wipe == program.NoWipe {
		s.Graphics.Fade(h, components.Fade{Timing: t, To: s.core.StoredColor(h).ARGB.RGB().WithAlpha(alpha)})
	}
}

// PollChange moves a change on, and reports whether the script is to wait for another tick. It does
// not wait for the script's own animations.
func (s *Service) PollChange() (goesOn bool) {
	c := &s.state.change
	elapsed := s.World.Now() - c.since
	switch {
	case c.phase == starting:
		c.phase = underWay
	case c.phase == complete || s.pressEndsChange() && s.Dialogue.Input.Take(input.Advance):
		s.settle()
		return false
	case elapsed >= c.length || s.Dialogue.FastForward():
		c.phase = complete
	}
	if c.wipe != program.NoWipe {
		s.clipWipe(elapsed)
	}
	return true
}

// pressEndsChange is false where a recording may rely on a press being lost in a fade.
func (s *Service) pressEndsChange() bool {
	return s.IsTitled || s.state.change.wipe != program.NoWipe || s.Dialogue.Settings.Reading.Is(settings.HasReader)
}

// clipWipe shows the new background behind the edge, and the old pictures ahead of it.
func (s *Service) clipWipe(elapsed components.Millis) {
	c, canvas := &s.state.change, s.core.Config.Size
	passed := func(side int) int {
		return int(int64(side) * int64(min(elapsed, c.length)) / int64(max(c.length, 1)))
	}
	behind, ahead := image.Rectangle{Max: canvas}, image.Rectangle{Max: canvas}
	switch x, y := passed(canvas.X), passed(canvas.Y); c.wipe {
	case program.WipeLeft:
		ahead.Max.X, behind.Min.X = canvas.X-x, canvas.X-x
	case program.WipeRight:
		behind.Max.X, ahead.Min.X = x, x
	case program.WipeUp:
		ahead.Max.Y, behind.Min.Y = canvas.Y-y, canvas.Y-y
	default:
		behind.Max.Y, ahead.Min.Y = y, y
	}
	clip := func(h components.Handle, area image.Rectangle) {
		if s.World.Has(h) {
			s.World.Clip.Set(h, widget.ClipTo(area))
		}
	}
	clip(c.entering, behind)
	for _, gone := range c.leaving {
		clip(gone.handle, ahead)
	}
}

// IsFading reports whether a change has yet to be completed.
func (s *Service) IsFading() bool {
	return s.state.change.entering != 0 || len(s.state.change.leaving) > 0
}

func (s *Service) settle() {
	c := &s.state.change
	switch {
	case c.entering == 0 || !s.World.Has(c.entering):
	case c.wipe != program.NoWipe:
		s.World.Clip.Remove(c.entering)
	default:
		s.fade(c.entering, components.Timing{}, 255)
	}
	for _, gone := range c.leaving {
		s.remove(gone)
	}
	*c = change{}
}
