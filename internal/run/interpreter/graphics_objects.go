package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world"
)

// edit adapts an opcode that changes one object, or makes it.
func edit[O vm.Operands[O]](in *Interpreter, apply func(O)) vm.Handlers {
	return vm.On(func(m *vm.Machine, o O) error {
		m.Charge(graphics.EditSteps)
		apply(o)
		m.Charge(in.graphics.EffortDue())
		return in.world.Err()
	})
}

// onObjects adapts an opcode that looks objects up, and charges the rest by itself.
func onObjects[O vm.Operands[O]](in *Interpreter, run func(*vm.Machine, O)) vm.Handlers {
	return vm.Do(func(m *vm.Machine, o O) {
		run(m, o)
		m.Charge(in.graphics.EffortDue())
	})
}

func (in *Interpreter) objectHandlers() vm.Handlers {
	g, w := in.graphics, in.world
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Draw) error {
			m.Charge(graphics.EditSteps)
			in.core.Origin = world.Origin(m.Site())
			shown := world.Spanning(components.Surface{Slot: o.Slot, Source: o.Source})
			w.Draw(o.Handle, shown, float32(o.At.X), float32(o.At.Y))
			m.Charge(g.EffortDue())
			return w.Err()
		}),
		edit(in, func(o op.Color) {
			w.Color.Set(o.Handle, components.Color{ARGB: o.Color.Or(in.core.StoredColor(o.Handle).ARGB), Mode: o.Mode})
		}),
		edit(in, func(o op.Sampling) {
			known := o.Way > 0 && o.Way <= int32(components.SamplingAveraged)
			graphics.SetIf(w, known, w.Sampling, o.Handle, components.Sampling(o.Way))
		}),
		edit(in, func(o op.Swap) { g.Swap(o.A, o.B) }),
		vm.On(func(m *vm.Machine, o op.Clone) error { return g.Clone(callerOf(m), o.From, o.To) }),
		vm.Do(func(m *vm.Machine, o op.Erase) { g.Erase(callerOf(m), atLeastOne(o.Range)) }),
		vm.Do(func(m *vm.Machine, _ op.EraseAll) { g.EraseAll(callerOf(m)) }),
		onObjects(in, func(m *vm.Machine, o op.QuerySlot) {
			if shown, visible := w.Surface.Get(o.Handle); visible || in.core.HasObject(o.Handle) && isEarly(m) {
				o.Slot.SetInt(int32(shown.Slot))
			} else {
				o.Slot.SetInt(-1)
			}
		}),
	)
}

// atLeastOne is for the opcodes that take a count below 2 as 1.
func atLeastOne(r components.Range) components.Range {
	r.Count = max(r.Count, 1)
	return r
}

// isEarly reports whether the running script is for a release before SYS4433,
// which changed two queries.
func isEarly(m *vm.Machine) bool { return m.Program().Signature.Revision() < 4433 }

func (in *Interpreter) digitHandlers() vm.Handlers {
	g := in.graphics
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.DefineDigits) {
			g.DefineDigits(callerOf(m), o.Style, components.Surface{Slot: o.Slot, Source: o.Cell}, 0, 0)
		}),
		vm.Do(func(m *vm.Machine, o op.DefineSpacedDigits) {
			g.DefineDigits(callerOf(m), o.Style, components.Surface{Slot: o.Slot, Source: o.Cell}, o.SourceGap, o.Gap)
		}),
		vm.On(func(m *vm.Machine, o op.DrawDigits) error {
			return g.DrawDigits(callerOf(m), graphics.Digits{
				Handles: components.Range{First: o.First, Count: o.Capacity},
				Style:   o.Style, Value: o.Value, At: o.At, Flags: graphics.DigitFlags(o.Flags),
			})
		}),
	)
}
