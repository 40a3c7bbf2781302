package interpreter

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/history"
)

func (in *Interpreter) textHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Page) error {
			in.graphics.StartPage(callerOf(m))
			in.ReadText.MarkQueued()
			in.lookUpMessage(m)
			return d.NewPage(callerOf(m), dialogue.Layout(o.Layout))
		}),
		vm.On(func(m *vm.Machine, o op.Text) error {
			if m.Resumed() {
				return in.reveal(m)
			}
			return in.showText(m, dialogue.Layout(o.Layout), o.Text.Text(), "")
		}),
		vm.On(func(m *vm.Machine, o op.RubyText) error {
			if m.Resumed() {
				return in.reveal(m)
			}
			return in.showText(m, dialogue.Layout(o.Layout), o.Text.Text(), o.Ruby.Text())
		}),
		vm.Do(func(m *vm.Machine, o op.Newline) { d.Newline(callerOf(m), dialogue.Layout(o.Layout)) }),
		vm.Do(func(*vm.Machine, op.BeginTextBlock) { d.BeginBlock() }),
		vm.On(func(m *vm.Machine, _ op.EndTextBlock) error {
			if m.Resumed() || d.EndBlock() {
				return in.reveal(m)
			}
			return nil
		}),
		vm.Do(func(_ *vm.Machine, o op.LoopText) { d.SetLoop(dialogue.Layout(o.Layout), o.Flags&1 != 0, o.Pause) }),
		vm.Do(func(_ *vm.Machine, o op.RewindText) { d.Rewind(dialogue.Layout(o.Layout)) }),
		vm.On(func(m *vm.Machine, o op.PublishLayout) error {
			return d.Publish(callerOf(m), dialogue.Layout(o.Layout))
		}),
	)
}

func (in *Interpreter) showText(m *vm.Machine, n dialogue.Layout, str, ruby string) error {
	in.lookUpMessage(m)
	placed, err := in.Dialogue.Write(callerOf(m), n, str, ruby)
	if err != nil {
		return err
	}
	if in.observe != nil {
		placed.Script, placed.Offset = m.Program(), m.PlaceOf(m.Site()).Offset
		in.observe(placed)
	}
	return in.reveal(m)
}

// reveal holds the script while text appears.
func (in *Interpreter) reveal(m *vm.Machine) error {
	if m.Resumed() {
		in.Dialogue.RushIfPressed()
	}
	if !in.Dialogue.Reveal(callerOf(m)) {
		m.Repeat()
	}
	return in.world.Err()
}

// lookUpMessage notes whether the running script's page has been read before.
func (in *Interpreter) lookUpMessage(m *vm.Machine) {
	m.Charge(dialogue.RecordSteps)
	in.Dialogue.SetPageRead(in.ReadText.Has(messageOf(m)))
}

func messageOf(m *vm.Machine) (message history.Message) {
	message.Script, message.Index, message.Count = m.Message()
	return message
}

func (in *Interpreter) labelHandlers() vm.Handlers {
	d := in.Dialogue
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.DrawString) error {
			return d.DrawString(callerOf(m), o.Slot, o.At, o.Text)
		}),
		vm.On(func(m *vm.Machine, o op.DrawDialogueString) error {
			if !o.Slot.Valid() {
				return nil
			}
			return d.DrawString(callerOf(m), o.Slot, o.At, o.Text)
		}),
		vm.On(func(m *vm.Machine, o op.DrawNumber) error {
			n := dialogue.Number{Value: o.Value, Cells: int(o.Width), Flags: dialogue.NumberFlags(o.Flags)}
			return d.DrawNumber(callerOf(m), o.Slot, o.At, n)
		}),
	)
}

func (in *Interpreter) recallHandlers() vm.Handlers {
	d := in.Dialogue
	recall := func(m *vm.Machine, o op.RenderHistory, asRecorded bool) error {
		return d.Recall(callerOf(m), dialogue.Recall{
			Layout: dialogue.Layout(o.Layout), Record: o.Record, AsRecorded: asRecorded,
			Flags: dialogue.RecallFlags(o.Flags), Color: o.RGB, EffectColor: o.EffectRGB,
		})
	}
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.AnnotateHistory) {
			m.Charge(dialogue.RecordSteps)
			d.RememberValue(history.Value(o))
		}),
		vm.On(func(m *vm.Machine, o op.RenderHistory) error { return recall(m, o, false) }),
		vm.On(func(m *vm.Machine, o op.RedrawHistory) error {
			return recall(m, op.RenderHistory(o), true)
		}),
	)
}
