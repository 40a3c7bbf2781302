package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world/stage"
)

func (in *Interpreter) transitionHandlers() vm.Handlers {
	g := in.graphics
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Crossfade) error {
			t := stage.Transition{Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Old, New: o.New}
			return g.QueueTransition(callerOf(m), t)
		}),
		vm.On(func(m *vm.Machine, o op.PatternTransition) error {
			t := stage.Transition{Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Old, New: o.New}
			if pattern := graphics.Pattern(o.Pattern); pattern < 0 || pattern >= graphics.PatternLimit {
				m.Warnf("patterns go from 0 to %d; %d is drawn as a crossfade", graphics.PatternLimit-1, pattern)
			} else {
				t.Kind, t.Blinds = stage.OpenBlinds, pattern.Blinds(int(max(o.Thickness, 1)))
			}
			return g.QueueTransition(callerOf(m), t)
		}),
		vm.On(func(m *vm.Machine, o op.LineBlur) error {
			return g.QueueTransition(callerOf(m), stage.Transition{
				Kind: stage.LineBlur, Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Range,
				From: stage.Smear{Length: o.FromLength, Degrees: o.FromDegrees},
				To:   stage.Smear{Length: o.ToLength, Degrees: o.ToDegrees},
			})
		}),
		vm.On(func(m *vm.Machine, o op.RadialBlur) error {
			return g.QueueTransition(callerOf(m), stage.Transition{
				Kind: stage.RadialBlur, Key: o.Key, Slot: o.Slot, Timing: o.Timing, Old: o.Range,
				From: stage.Smear{Length: o.FromLength, X: o.FromX, Y: o.FromY},
				To:   stage.Smear{Length: o.ToLength, X: o.ToX, Y: o.ToY},
			})
		}),
		vm.Do(func(*vm.Machine, op.ClearTransitions) {
			g.DropTransitions(func(components.Handle) bool { return true })
		}),
		vm.Do(func(m *vm.Machine, o op.EraseTransitions) {
			m.Charge(int64(len(in.stage.Transitions)))
			g.DropTransitions(atLeastOne(o.Range).Contains)
		}),
	)
}

// screenEffect adapts a whole-screen effect, which blocks the script.
func screenEffect[O vm.Operands[O]](in *Interpreter, show func(*vm.Machine, O) graphics.Progress) vm.Handlers {
	return vm.Do(func(m *vm.Machine, o O) {
		if !m.Resumed() {
			in.graphics.StartEffect()
		}
		block(m, show(m, o))
	})
}

func (in *Interpreter) screenHandlers() vm.Handlers {
	type progress = graphics.Progress
	g, black, white := in.graphics, stage.Grey(0), stage.Grey(255)
	of := func(slot components.Slot) stage.Picture { return stage.Picture{Slot: slot} }
	return vm.Join(
		screenEffect(in, func(_ *vm.Machine, o op.FadeFromBlack) progress {
			return g.FadeScreen(black, of(o.Slot), o.Speed)
		}),
		screenEffect(in, func(_ *vm.Machine, o op.FadeFromWhite) progress {
			return g.FadeScreen(white, of(o.Slot), o.Speed)
		}),
		screenEffect(in, func(_ *vm.Machine, o op.FadeToBlack) progress {
			return g.FadeScreen(of(o.Slot), black, o.Speed)
		}),
		screenEffect(in, func(_ *vm.Machine, o op.FadeToWhite) progress {
			return g.FadeScreen(of(o.Slot), white, o.Speed)
		}),
		screenEffect(in, func(_ *vm.Machine, o op.CrossfadeScreen) progress {
			return g.FadeScreen(of(o.From), of(o.To), o.Speed)
		}),
		screenEffect(in, func(_ *vm.Machine, o op.MosaicScreen) progress {
			return g.MosaicScreen(o.From, o.To, o.Interval)
		}),
		screenEffect(in, func(m *vm.Machine, o op.RevealWipe) progress { return in.revealStrips(m, o, graphics.Wipe) }),
		screenEffect(in, func(m *vm.Machine, o op.RevealBlinds) progress {
			return in.revealStrips(m, op.RevealWipe(o), graphics.Blinds)
		}),
		screenEffect(in, func(m *vm.Machine, o op.RevealStaggered) progress {
			return in.revealStrips(m, op.RevealWipe(o), graphics.StaggeredBlinds)
		}),
		screenEffect(in, func(m *vm.Machine, o op.RevealBlocks) progress {
			if o.Origin < 0 || o.Origin > int32(stage.Centre) {
				m.Warnf("origins go from 0 to %d; %d reveals nothing", stage.Centre, o.Origin)
				return graphics.Done
			}
			return g.RevealBlocks(o.Slot, stage.Blocks{Size: o.Block, Origin: stage.Origin(o.Origin)}, o.Interval)
		}),
	)
}

func (in *Interpreter) revealStrips(m *vm.Machine, o op.RevealWipe, kind graphics.Pattern) graphics.Progress {
	pattern := kind + graphics.Pattern(o.Side) // side 4 is the first of the next kind
	if o.Side < 0 || o.Side > int32(stage.Sides) || pattern >= graphics.PatternLimit {
		m.Warnf("sides go from 0 to %d; %d reveals nothing", stage.Sides-1, o.Side)
		return graphics.Done
	}
	return in.graphics.Reveal(o.Slot, pattern, o.Divisions, o.Interval)
}
