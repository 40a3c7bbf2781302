package graphics

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/plan"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

// screenHandlers are the whole-screen effects. Each blocks the script, and in
// each tick asks for a filter of the canvas in place of a frame.
func (s *Service) screenHandlers() vm.Handlers {
	black, white := plan.Grey(0), plan.Grey(255)
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.FadeFromBlack) { s.fadeScreen(m, black, in(o.Slot), o.Speed) }),
		vm.Do(func(m *vm.Machine, o op.FadeFromWhite) { s.fadeScreen(m, white, in(o.Slot), o.Speed) }),
		vm.Do(func(m *vm.Machine, o op.FadeToBlack) { s.fadeScreen(m, in(o.Slot), black, o.Speed) }),
		vm.Do(func(m *vm.Machine, o op.FadeToWhite) { s.fadeScreen(m, in(o.Slot), white, o.Speed) }),
		vm.Do(func(m *vm.Machine, o op.CrossfadeScreen) { s.fadeScreen(m, in(o.From), in(o.To), o.Speed) }),
		vm.Do(func(m *vm.Machine, o op.RevealWipe) { s.reveal(m, o, wipes) }),
		vm.Do(func(m *vm.Machine, o op.RevealBlinds) { s.reveal(m, op.RevealWipe(o), blinds) }),
		vm.Do(func(m *vm.Machine, o op.RevealStaggered) { s.reveal(m, op.RevealWipe(o), staggeredBlinds) }),
		vm.Do(s.revealBlocks),
		vm.Do(s.mosaicScreen),
	)
}

// in returns the picture in a slot. What it does not reach is black.
func in(slot components.Slot) plan.Picture { return plan.Picture{Slot: slot} }

func (s *Service) canvas() image.Rectangle { return image.Rectangle{Max: s.world.Config.Size} }

// step returns how far an effect has come that takes a step every interval. The
// script goes on in the tick after the last.
func (s *Service) step(m *vm.Machine, interval int32, steps int) int {
	if !m.Resumed() {
		s.state.effectStart = s.world.Now()
	}
	step := steps
	if interval > 0 && !s.skipping.FastForward() && !s.skipping.ClickSkipsEffect() {
		step = min(int(s.world.Now()-s.state.effectStart)/int(interval), steps)
	}
	if step < steps {
		m.Repeat()
	} else {
		m.Yield()
	}
	return step
}

func (s *Service) fadeScreen(m *vm.Machine, from, to plan.Picture, speed int32) {
	const coarse, slowestCoarse = 16, 64
	gain, interval := coarse, speed
	if speed > slowestCoarse {
		gain, interval = 1, speed/coarse
	}
	step := s.step(m, interval, raster.MixSteps/gain)
	s.request.Effect = plan.Filter{Kind: plan.Mix, Source: from, Second: to, Step: step * gain}
}

func (s *Service) mosaicScreen(m *vm.Machine, o op.MosaicScreen) {
	const steps = 160
	step := s.step(m, o.Interval, steps)
	shown, dot := o.From, max(step, 1)
	if step >= steps/2 {
		shown, dot = o.To, steps+1-step
	}
	s.request.Effect = plan.Filter{Kind: plan.Mosaic, Source: in(shown), Area: s.canvas(), Size: dot}
}

func (s *Service) revealBlocks(m *vm.Machine, o op.RevealBlocks) {
	if o.Origin < 0 || o.Origin > int32(stage.Centre) {
		m.Warnf("origins go from 0 to %d; %d reveals nothing", stage.Centre, o.Origin)
		return
	}
	side := func(n int) int { return min(max(n, 1), raster.MaxSide) }
	b := stage.Blocks{Size: image.Pt(side(o.Block.X), side(o.Block.Y)), Origin: stage.Origin(o.Origin)}
	step := s.step(m, o.Interval, b.Steps(s.canvas().Max))
	s.request.Effect = plan.Filter{Kind: plan.Bands, Source: in(o.Slot), Parts: b.Open(s.canvas().Max, step)}
}

func (s *Service) reveal(m *vm.Machine, o op.RevealWipe, kind int32) {
	// Side 4 is the first of the next kind.
	if o.Side < 0 || o.Side > int32(stage.Sides) || kind+o.Side >= patterns {
		m.Warnf("sides go from 0 to %d; %d reveals nothing", stage.Sides-1, o.Side)
		return
	}
	pattern := kind + o.Side
	if o.Divisions <= 0 {
		pattern, o.Interval, o.Divisions = wipes, 0, 1
	}
	length := blindsOf(pattern, 0).Across(s.canvas())
	if length%int(o.Divisions) != 0 {
		return
	}
	strip := length / int(o.Divisions)
	b, perStep := blindsOf(pattern, strip), 1
	if pattern < blinds {
		perStep = strip
	}
	step := s.step(m, o.Interval, b.Steps(s.canvas())/perStep)
	parts := slices.Collect(b.Open(s.canvas(), step*perStep))
	s.request.Effect = plan.Filter{Kind: plan.Bands, Source: in(o.Slot), Parts: parts}
}
