package graphics

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

// screenEffect is the state of the whole-screen transition that blocks the script.
type screenEffect struct {
	start components.Millis
}

// backdrop is one side of a whole-screen fade: a slot, or a level of grey.
type backdrop struct {
	slot components.Slot
	grey byte
}

var (
	black = backdrop{stage.CanvasSlot, 0}
	white = backdrop{stage.CanvasSlot, 255}
)

func (s *Service) screenHandlers() vm.Handlers {
	fadeIn := func(from backdrop) vm.Handler {
		return onSlot(0, func(m *vm.Machine, to components.Slot) error {
			return s.fadeScreen(m, from, backdrop{slot: to}, m.Int(1))
		})
	}
	fadeOut := func(to backdrop) vm.Handler {
		return onSlot(0, func(m *vm.Machine, from components.Slot) error {
			return s.fadeScreen(m, backdrop{slot: from}, to, m.Int(1))
		})
	}
	reveal := func(kind int32) vm.Handler {
		return onSlot(0, func(m *vm.Machine, to components.Slot) error { return s.reveal(m, to, kind) })
	}
	return vm.Handlers{
		opcode.FadeFromBlack: fadeIn(black), opcode.FadeToBlack: fadeOut(black),
		opcode.FadeFromWhite: fadeIn(white), opcode.FadeToWhite: fadeOut(white),
		opcode.RevealWipe: reveal(wipes), opcode.RevealBlinds: reveal(blinds), opcode.RevealStaggered: reveal(staggeredBlinds),
		opcode.RevealBlocks: onSlot(0, s.revealBlocks),
		opcode.MosaicScreen: s.mosaicScreen,
		opcode.CrossfadeScreen: func(m *vm.Machine) error {
			from, to, err := twoSlots(m)
			if err != nil {
				return err
			}
			return s.fadeScreen(m, backdrop{slot: from}, backdrop{slot: to}, m.Int(2))
		},
	}
}

// step gives this tick's frame to an effect that takes a step every interval,
// and returns the step that it has reached. The script goes on after the last.
func (s *Service) step(m *vm.Machine, interval int32, steps int) (step int, draws bool) {
	if !m.Resumed() {
		s.screen.start = s.world.Now()
	}
	step = steps
	if interval > 0 && !s.fastForward() {
		step = min(int(s.world.Now()-s.screen.start)/int(interval), steps)
	}
	if step < steps {
		m.Repeat()
	} else {
		m.Yield()
	}
	s.stage.Painted = true
	s.stage.Overdrawn()
	return step, s.stage.Drawing != stage.DrawNothing
}

func (s *Service) fadeScreen(m *vm.Machine, from, to backdrop, speed int32) error {
	const coarse, slowestCoarse = 16, 64
	gain, interval := coarse, speed
	if speed > slowestCoarse {
		gain, interval = 1, speed/coarse
	}
	if step, draws := s.step(m, interval, raster.MixSteps/gain); draws {
		s.paintScreen(raster.Mix{From: s.pictureOf(from), To: s.pictureOf(to), Step: step * gain})
	}
	return nil
}

func (s *Service) paintScreen(f raster.Filter) { s.stage.Rasterizer.Apply(f, s.stage.Canvas, false) }

func (s *Service) pictureOf(b backdrop) raster.Picture {
	if b.slot == stage.CanvasSlot {
		return raster.Picture{Grey: b.grey}
	}
	return raster.Picture{Image: s.surfaces.Images()[b.slot]}
}

func (s *Service) mosaicScreen(m *vm.Machine) error {
	const steps = 160
	from, to, err := twoSlots(m)
	if err != nil {
		return err
	}
	step, draws := s.step(m, m.Int(2), steps)
	shown, dot := from, max(step, 1)
	if step >= steps/2 {
		shown, dot = to, steps+1-step
	}
	if draws {
		s.paintScreen(raster.Mosaic{Source: s.surfaces.Images()[shown], Area: s.stage.Frame.Rect, Dot: dot})
	}
	return nil
}

func (s *Service) revealBlocks(m *vm.Machine, to components.Slot) error {
	origin, canvas := m.Int(4), s.stage.Frame.Rect.Max
	if origin < 0 || origin > int32(stage.Centre) {
		m.Warnf("origins go from 0 to %d; %d reveals nothing", stage.Centre, origin)
		return nil
	}
	side := func(i int) int { return int(min(max(m.Int(i), 1), raster.MaxSide)) }
	b := stage.Blocks{Size: image.Pt(side(2), side(3)), Origin: stage.Origin(origin)}
	if step, draws := s.step(m, m.Int(1), b.Steps(canvas)); draws {
		s.paintScreen(raster.Bands{Source: s.surfaces.Images()[to], Parts: b.Open(canvas, step)})
	}
	return nil
}

func (s *Service) reveal(m *vm.Machine, to components.Slot, kind int32) error {
	canvas := &s.stage.Frame
	interval, divisions, side := m.Int(1), int(m.Int(2)), m.Int(3)
	// Side 4 is the first of the next kind.
	if side < 0 || side > int32(stage.Sides) || kind+side >= patterns {
		m.Warnf("sides go from 0 to %d; %d reveals nothing", stage.Sides-1, side)
		return nil
	}
	pattern := kind + side
	if divisions <= 0 {
		pattern, interval, divisions = wipes, 0, 1
	}
	length := blindsOf(pattern, 0).Across(canvas.Rect)
	if length%divisions != 0 {
		return nil
	}
	b, perStep := blindsOf(pattern, length/divisions), 1
	if pattern < blinds {
		perStep = length / divisions
	}
	if step, draws := s.step(m, interval, b.Steps(canvas.Rect)/perStep); draws {
		s.paintScreen(raster.Bands{Source: s.surfaces.Images()[to], Parts: slices.Collect(b.Open(canvas.Rect, step*perStep))})
	}
	return nil
}
