package interpreter

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/input"
)

func (in *Interpreter) pauseHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Pause) error {
			in.lookUpMessage(m)
			if in.pause(m, dialogue.Wait{Layout: dialogue.Layout(o.Layout)}, m.Resumed()) {
				in.ReadText.Queue(messageOf(m))
			}
			return in.world.Err()
		}),
		vm.Do(func(m *vm.Machine, _ op.EndSkipAndPause) {
			d.StopSkipping()
			if m.Resumed() || !d.FastForward() {
				in.pause(m, dialogue.Wait{Bare: true}, m.Resumed())
			}
		}),
	)
}

// pause runs anew in each tick of a wait, and after each of its callbacks, which
// may wait themselves or leave for good by a jump. It reports whether the wait is over.
func (in *Interpreter) pause(m *vm.Machine, wait dialogue.Wait, resumed bool) (over bool) {
	d, by := in.Dialogue, callerOf(m)
	if resumed {
		d.ResumeWait(by, wait)
	} else {
		d.BeginWait(by, wait)
	}
	step, callback := d.PollWait(by)
	for step == dialogue.HideWindow && !in.hide(m, m.Here()) {
		step, callback = d.PollWait(by)
	}
	switch step {
	case dialogue.Stay:
		m.Repeat()
	case dialogue.CallBack:
		m.CallAndRepeat(callback)
	}
	return step == dialogue.TurnPage
}

func (in *Interpreter) hotspotHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.AddHotspot) { d.AddHotspot(callerOf(m), o.Area, o.Enter, o.Leave, o.Click) }),
		vm.Do(func(m *vm.Machine, o op.BindHotspot) {
			if action := input.Action(o.Action); usableAction(m, action) {
				d.BindHotspot(o.Area, action)
			}
		}),
		vm.Do(func(*vm.Machine, op.ArmHotspots) { d.ArmHotspots() }),
		vm.Do(func(*vm.Machine, op.ClearHotspots) { d.ClearHotspots() }),
	)
}

func (in *Interpreter) skipHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.SetSkip) { d.SetSkip(o.On) }),
		vm.Do(func(_ *vm.Machine, o op.GetSkip) { o.On.SetBool(d.Skip()) }),
		vm.Do(func(_ *vm.Machine, o op.IsFastForwarding) { o.Result.SetBool(d.FastForward()) }),
		vm.Do(func(_ *vm.Machine, o op.IsSkippingRead) { o.Result.SetBool(d.SkippingRead()) }),
		vm.Do(func(*vm.Machine, op.SuspendSkipping) { d.SuspendSkipping(true) }),
		vm.Do(func(*vm.Machine, op.ResumeSkipping) { d.SuspendSkipping(false) }),
		vm.Do(func(*vm.Machine, op.EndFastForward) { d.EndFastForward() }),
		vm.Do(func(_ *vm.Machine, o op.SetAuto) { d.SetAuto(o.On) }),
		vm.Do(func(_ *vm.Machine, o op.GetAuto) { o.On.SetBool(d.Auto()) }),
		vm.Do(func(_ *vm.Machine, o op.SetAutoUncounted) { d.SetAutoUncounted(o.Glyphs) }),
	)
}
