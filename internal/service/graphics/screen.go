package graphics

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

// The whole-screen effects ask for a filter of the canvas in place of a frame. After
// [Service.StartEffect], call one in each tick for as long as it is [Running].

// StartEffect starts the clock of a whole-screen effect.
func (s *Service) StartEffect() { s.state.effectStart = s.world.Now() }

func (s *Service) canvas() image.Rectangle { return image.Rectangle{Max: s.core.Config.Size} }

// step returns how far an effect has come that takes a step every interval.
func (s *Service) step(interval int32, steps int) (int, Progress) {
	if interval > 0 && !s.skipping.FastForward() && !s.skipping.ClickSkipsEffect() {
		if step := int(s.world.Now()-s.state.effectStart) / int(interval); step < steps {
			return step, Running
		}
	}
	return steps, LastFrame
}

// FadeScreen mixes one picture into another, in about 16 times speed ms.
func (s *Service) FadeScreen(from, to stage.Picture, speed int32) Progress {
	const coarse, slowestCoarse = 16, 64
	gain, interval := coarse, speed
	if speed > slowestCoarse {
		gain, interval = 1, speed/coarse
	}
	step, progress := s.step(interval, raster.MixSteps/gain)
	s.request.Effect = stage.Filter{Kind: stage.Mix, Source: from, Second: to, Step: step * gain}
	return progress
}

// MosaicScreen coarsens one slot's picture and then refines another's, by a pixel every interval.
func (s *Service) MosaicScreen(from, to components.Slot, interval int32) Progress {
	const steps = 160
	step, progress := s.step(interval, steps)
	shown, dot := from, max(step, 1)
	if step >= steps/2 {
		shown, dot = to, steps+1-step
	}
	s.request.Effect = stage.Filter{Kind: stage.Mosaic, Source: stage.Picture{Slot: shown}, Area: s.canvas(), Size: dot}
	return progress
}

// RevealBlocks shows a slot's picture in blocks, of which more open every interval.
func (s *Service) RevealBlocks(slot components.Slot, b stage.Blocks, interval int32) Progress {
	side := func(n int) int { return min(max(n, 1), raster.MaxSide) }
	b.Size = image.Pt(side(b.Size.X), side(b.Size.Y))
	step, progress := s.step(interval, b.Steps(s.canvas().Max))
	parts := b.Open(s.canvas().Max, step)
	s.request.Effect = stage.Filter{Kind: stage.Bands, Source: stage.Picture{Slot: slot}, Parts: parts}
	return progress
}

// Reveal shows a slot's picture by a valid pattern, in so many strips. With none it shows it
// at once, and with a number that does not divide the canvas it does nothing.
func (s *Service) Reveal(slot components.Slot, pattern Pattern, strips, interval int32) Progress {
	if strips <= 0 {
		pattern, interval, strips = Wipe, 0, 1
	}
	length := pattern.Blinds(0).Across(s.canvas())
	if length%int(strips) != 0 {
		return Done
	}
	strip := length / int(strips)
	b, perStep := pattern.Blinds(strip), 1
	if pattern < Blinds {
		perStep = strip
	}
	step, progress := s.step(interval, b.Steps(s.canvas())/perStep)
	parts := slices.Collect(b.Open(s.canvas(), step*perStep))
	s.request.Effect = stage.Filter{Kind: stage.Bands, Source: stage.Picture{Slot: slot}, Parts: parts}
	return progress
}
