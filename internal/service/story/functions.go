package story

import (
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// Functions returns the library that the prelude binds. Each function takes two numbers in its
// cells and two strings, may change them, and gives a result.
func (s *Service) Functions() map[string]vm.Function {
	return map[string]vm.Function{
		"maid.canvas":       s.canvasFunction,
		"maid.cut":          s.cutFunction,
		"maid.take-style":   s.takeStyleFunction,
		"maid.return-style": func(*vm.Machine, vm.FunctionCall) error { s.returnStyle(); return nil },
		"maid.offer":        s.offerFunction,
		"maid.answer":       s.answerFunction,
		"maid.new-handle":   s.newHandleFunction,
		"maid.reach":        s.reachFunction,
	}
}

func numbers(call vm.FunctionCall) (cells [2]int32) {
	call.Cells.Read(cells[:], int32(len(cells)))
	return cells
}

// canvasFunction puts the canvas's size in the cells, and gives the size of text that suits it.
func (s *Service) canvasFunction(_ *vm.Machine, call vm.FunctionCall) error {
	s.state.Begun = true
	canvas, size := s.config.Canvas, TextSize(s.config.Canvas)
	if s.config.Skim {
		size = 1
	}
	call.Cells.Write([]int32{int32(canvas.X), int32(canvas.Y)})
	call.Result.SetInt(int32(size))
	return nil
}

// cutFunction moves from the first string to the second as much as fits the cells' width and lines
// in the current style, and puts the width and lines that this takes in their place.
func (s *Service) cutFunction(m *vm.Machine, call vm.FunctionCall) error {
	box, style := numbers(call), s.config.Dialogue.Style()
	face := text.Face{Font: style.Font, Size: style.Size, Cells: !m.Program().Scene}
	c := s.cut(call.Reference.Text(), face, int(box[0]), int(box[1]))
	const stepsPerByte = 100
	m.Charge(stepsPerByte * int64(c.measured))
	call.Reference.SetText(c.rest)
	call.Value.SetText(c.head)
	call.Cells.Write([]int32{int32(c.width), int32(c.lines)})
	return nil
}

// takeStyleFunction takes a font's file in the second string.
func (s *Service) takeStyleFunction(m *vm.Machine, call vm.FunctionCall) error {
	return s.takeStyle(program.Resource{Name: call.Value.Text(), From: m.Program().Name})
}

func (s *Service) offerFunction(_ *vm.Machine, call vm.FunctionCall) error {
	pause, err := s.offer(numbers(call)[0])
	call.Result.SetBool(pause)
	return err
}

func (s *Service) answerFunction(_ *vm.Machine, call vm.FunctionCall) error {
	taken, err := s.answer(numbers(call)[0])
	call.Result.SetInt(taken)
	return err
}

// newHandleFunction counts for all the scripts of a run, so that their pictures never share a handle.
func (s *Service) newHandleFunction(_ *vm.Machine, call vm.FunctionCall) error {
	s.state.Handles++
	call.Result.SetInt(s.state.Handles)
	return nil
}

func (s *Service) reachFunction(m *vm.Machine, _ vm.FunctionCall) error {
	if s.config.Reached != nil {
		s.config.Reached(m.Site())
	}
	return nil
}
