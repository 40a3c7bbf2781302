package interpreter

import (
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/vm"
)

// storyFunctions returns the library that the prelude binds. Each function takes two numbers in its
// cells and two strings, may change them, and gives a result.
func (in *Interpreter) storyFunctions() map[string]vm.Function {
	return map[string]vm.Function{
		"maid.canvas":       in.canvasFunction,
		"maid.cut":          in.cutFunction,
		"maid.take-style":   in.takeStyleFunction,
		"maid.return-style": func(*vm.Machine, vm.FunctionCall) error { in.Story.ReturnStyle(); return nil },
		"maid.offer":        in.offerFunction,
		"maid.answer":       in.answerFunction,
		"maid.new-handle":   in.newHandleFunction,
		"maid.reach":        in.reachFunction,
	}
}

func cellsOf(call vm.FunctionCall) (cells [2]int32) {
	call.Cells.Read(cells[:], int32(len(cells)))
	return cells
}

// canvasFunction puts the canvas's size in the cells, and gives the size of text that suits it.
func (in *Interpreter) canvasFunction(_ *vm.Machine, call vm.FunctionCall) error {
	canvas, size := in.core.Config.Size, in.Story.Start()
	call.Cells.Write([]int32{int32(canvas.X), int32(canvas.Y)})
	call.Result.SetInt(int32(size))
	return nil
}

// cutFunction moves from the first string to the second as much as fits the cells' width and lines
// in the current style, and puts the width and lines that this takes in their place.
func (in *Interpreter) cutFunction(m *vm.Machine, call vm.FunctionCall) error {
	box, style := cellsOf(call), in.Dialogue.Style()
	face := text.Face{Font: style.Font, Size: style.Size, Cells: !m.Program().Scene}
	c := in.Story.Cut(call.Reference.Text(), face, int(box[0]), int(box[1]))
	const stepsPerByte = 100
	m.Charge(stepsPerByte * int64(c.Measured))
	call.Reference.SetText(c.Rest)
	call.Value.SetText(c.Head)
	call.Cells.Write([]int32{int32(c.Width), int32(c.Lines)})
	return nil
}

// takeStyleFunction takes a font's file in the second string.
func (in *Interpreter) takeStyleFunction(m *vm.Machine, call vm.FunctionCall) error {
	return in.Story.TakeStyle(m.Program().Asset(call.Value.Text()))
}

func (in *Interpreter) offerFunction(_ *vm.Machine, call vm.FunctionCall) error {
	pause, err := in.Story.Offer(cellsOf(call)[0])
	call.Result.SetBool(pause)
	return err
}

func (in *Interpreter) answerFunction(_ *vm.Machine, call vm.FunctionCall) error {
	taken, err := in.Story.Answer(cellsOf(call)[0])
	call.Result.SetInt(taken)
	return err
}

// newHandleFunction counts for all the scripts of a run, so that their pictures never share a handle.
func (in *Interpreter) newHandleFunction(_ *vm.Machine, call vm.FunctionCall) error {
	state := in.Story.State()
	state.Handles++
	call.Result.SetInt(state.Handles)
	return nil
}

func (in *Interpreter) reachFunction(m *vm.Machine, _ vm.FunctionCall) error {
	if in.reached != nil {
		in.reached(m.Site())
	}
	return nil
}
