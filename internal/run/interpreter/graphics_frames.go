package interpreter

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world/stage"
)

// block holds the script for as long as some progress calls for.
func block(m *vm.Machine, p graphics.Progress) {
	switch p {
	case graphics.Running:
		m.Repeat()
	case graphics.LastFrame:
		m.Yield()
	}
}

// frameHandlers are the opcodes that ask for frames, and wait for them.
func (in *Interpreter) frameHandlers() vm.Handlers {
	g := in.graphics
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.Target) {
			in.stage.Target = o.Slot
			if !o.Slot.Valid() {
				in.stage.Target = stage.Canvas
			}
		}),
		vm.On(func(m *vm.Machine, _ op.Clear) error { return g.Clear(callerOf(m)) }),
		vm.On(func(m *vm.Machine, _ op.Present) error {
			progress, err := g.Present(callerOf(m))
			block(m, progress)
			return err
		}),
		vm.On(func(m *vm.Machine, o op.PresentRange) error { return g.PresentRange(callerOf(m), o.Range) }),
		vm.Do(func(_ *vm.Machine, o op.SetPresentClear) { g.SetClearing(o.Flags&1 != 0, o.Flags&2 != 0) }),
		vm.Do(func(_ *vm.Machine, o op.SetBackground) { g.SetBackdrop(o.RGB) }),
		vm.Do(func(_ *vm.Machine, o op.SetTickPresentation) { in.stage.Auto = o.On }),
		vm.Do(func(*vm.Machine, op.BeginStatement) { in.stage.Blocks++ }),
		vm.Do(func(*vm.Machine, op.EndStatement) { in.stage.Blocks = max(in.stage.Blocks-1, 0) }),
		vm.Ignore(opcode.SampleFrameTime), // a tick has one time

		vm.On(func(m *vm.Machine, _ op.Wait) error {
			progress, err := g.Wait(callerOf(m))
			block(m, progress)
			return err
		}),
		vm.Do(func(_ *vm.Machine, o op.Hold) { g.Hold(o.MS) }),
		vm.Do(func(*vm.Machine, op.Finish) { g.Finish() }),
		vm.Do(func(_ *vm.Machine, o op.SetWaitFlags) { g.SetWaitFlags(graphics.WaitFlags(o.Flags)) }),
	)
}
