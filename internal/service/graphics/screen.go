package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

// screenEffect is the state of the whole-screen transition that blocks the script.
type screenEffect struct {
	start    components.Millis
	from, to []byte // scratch for a row of each picture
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
	const whole, coarse, slowestCoarse = 256, 16, 64
	gain, interval := coarse, speed
	if speed > slowestCoarse {
		gain, interval = 1, speed/coarse
	}
	step, draws := s.step(m, interval, whole/gain)
	if !draws {
		return nil
	}
	canvas, k := &s.stage.Frame, uint32(step*gain)
	for y := range canvas.Rect.Dy() {
		row := canvas.Pix[y*canvas.Stride:][:canvas.Stride]
		s.screen.from, s.screen.to = s.rowOf(from, y, s.screen.from), s.rowOf(to, y, s.screen.to)
		first, second := s.screen.from[:len(row)], s.screen.to[:len(row)]
		for i := range row {
			row[i] = byte((uint32(first[i])*(whole-k) + uint32(second[i])*k) >> 8)
		}
	}
	return nil
}

// rowOf puts an opaque row of the canvas's width into scratch. What a surface
// does not reach is black.
func (s *Service) rowOf(b backdrop, y int, scratch []byte) []byte {
	if scratch == nil {
		scratch = make([]byte, s.stage.Frame.Stride)
	}
	filled := 0
	if size := s.surfaces.Size(b.slot); y < size.Y {
		filled = copy(scratch, s.surfaces.Images()[b.slot].Pix[4*y*size.X:][:4*size.X])
	}
	for i := filled; i < len(scratch); i++ {
		scratch[i] = b.grey
	}
	for i := 3; i < len(scratch); i += 4 {
		scratch[i] = 255
	}
	return scratch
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
	step, draws := s.step(m, interval, b.Steps(canvas.Rect)/perStep)
	for y := 0; draws && y < canvas.Rect.Dy(); y++ {
		s.screen.to = s.rowOf(backdrop{slot: to}, y, s.screen.to)
		for band := range b.Open(canvas.Rect, step*perStep) {
			if image.Pt(band.Min.X, y).In(band) {
				copy(canvas.Pix[canvas.PixOffset(band.Min.X, y):], s.screen.to[4*band.Min.X:4*band.Max.X])
			}
		}
	}
	return nil
}
