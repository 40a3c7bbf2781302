package dialogue

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/world/journal"
)

// Handlers returns the service's opcodes.
func (s *Service) Handlers() vm.Handlers {
	return vm.Join(
		s.layoutHandlers(), s.lineImageHandlers(), s.textHandlers(), s.labelHandlers(),
		s.historyHandlers(), s.styleHandlers(), s.waitHandlers(), s.indicatorHandlers(),
		s.skipHandlers(), s.hidingHandlers(), s.state.hotspots.handlers(),
	)
}

// authorOf returns the running instruction as an author.
func authorOf(m *vm.Machine) Author {
	p := m.Program()
	by := Author{Meter: m, Origin: journal.Origin(m.Site()), Charset: p.Charset}
	if !p.Scene {
		by.AGE = max(p.Signature.Revision(), 1)
	}
	return by
}

func (s *Service) layoutHandlers() vm.Handlers {
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.DefineLayout) error {
			return s.Define(authorOf(m), Layout(o.Layout), o.Size, o.Origin)
		}),
		vm.Do(func(_ *vm.Machine, o op.SelectLayout) { s.Select(Layout(o.Layout)) }),
		vm.Do(func(_ *vm.Machine, o op.SetLayoutOrigin) { s.SetOrigin(Layout(o.Layout), o.Origin) }),
		vm.Do(func(_ *vm.Machine, o op.SetCursor) { s.SetCursor(Layout(o.Layout), o.At) }),
		vm.Do(func(_ *vm.Machine, o op.SetResetCursor) { s.SetStart(Layout(o.Layout), o.Start) }),
		vm.Do(func(_ *vm.Machine, o op.SetLayoutBounds) { s.SetBounds(Layout(o.Layout), o.Bound) }),
		vm.Do(func(_ *vm.Machine, o op.SetLayoutHandles) { s.SetHandles(Layout(o.Layout), o.Handles) }),
		vm.Do(func(_ *vm.Machine, o op.SetAlignment) {
			s.SetAlignment(Layout(o.Layout), Alignment{Mode: AlignMode(o.Mode), X: int(o.X)})
		}),
	)
}

func (s *Service) lineImageHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.SetLineImages) {
			part := components.Surface{Slot: o.Slot, Source: o.Source}
			s.layout(Layout(o.Layout)).lines.describe(o.At, part)
		}),
		vm.Do(func(_ *vm.Machine, o op.SetLineImageHandles) {
			s.numbered(Layout(o.Layout)).lines.handles = o.Handles
		}),
		vm.Do(func(_ *vm.Machine, o op.SetLineImageFade) {
			lines := &s.layout(Layout(o.Layout)).lines
			lines.fade = components.Fade{Timing: o.Timing, To: o.Color.Or(lines.color.ARGB)}
		}),
		vm.Do(func(_ *vm.Machine, o op.SetLineImageColor) {
			lines := &s.layout(Layout(o.Layout)).lines
			lines.color = components.Color{ARGB: o.Color.Or(lines.color.ARGB), Mode: o.Mode}
		}),
	)
}

func (s *Service) textHandlers() vm.Handlers {
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Page) error {
			s.ReadText.MarkQueued()
			s.lookUpMessage(m)
			return s.NewPage(authorOf(m), Layout(o.Layout))
		}),
		vm.On(func(m *vm.Machine, o op.Text) error {
			if m.Resumed() {
				return s.reveal(m)
			}
			return s.showText(m, Layout(o.Layout), o.Text.Text(), "")
		}),
		vm.On(func(m *vm.Machine, o op.RubyText) error {
			if m.Resumed() {
				return s.reveal(m)
			}
			return s.showText(m, Layout(o.Layout), o.Text.Text(), o.Ruby.Text())
		}),
		vm.Do(func(m *vm.Machine, o op.Newline) { s.Newline(authorOf(m), Layout(o.Layout)) }),
		vm.Do(func(*vm.Machine, op.BeginTextBlock) { s.BeginBlock() }),
		vm.On(func(m *vm.Machine, _ op.EndTextBlock) error {
			if m.Resumed() || s.EndBlock() {
				return s.reveal(m)
			}
			return nil
		}),
		vm.Do(func(_ *vm.Machine, o op.LoopText) { s.SetLoop(Layout(o.Layout), o.Flags&1 != 0, o.Pause) }),
		vm.Do(func(_ *vm.Machine, o op.RewindText) { s.Rewind(Layout(o.Layout)) }),
		vm.On(func(m *vm.Machine, o op.PublishLayout) error {
			return s.Publish(authorOf(m), Layout(o.Layout))
		}),
	)
}

func (s *Service) showText(m *vm.Machine, n Layout, str, ruby string) error {
	s.lookUpMessage(m)
	by, l := authorOf(m), s.layout(n)
	room := s.room(by, l)
	overflow, err := s.write(by, l, str, ruby)
	if err != nil {
		return err
	}
	if s.config.Observe != nil {
		s.config.Observe(Placement{
			Script: m.Program(), Offset: m.PlaceOf(m.Site()).Offset, Layout: l.number,
			Text: str, Room: room, End: l.flow.Cursor, Overflow: overflow,
		})
	}
	return s.reveal(m)
}

// reveal holds the script while text appears. A press shows the rest, and is used up.
func (s *Service) reveal(m *vm.Machine) error {
	if m.Resumed() && s.Input.TakeIf(s.advances) {
		s.Rush()
	}
	if !s.Reveal(authorOf(m)) {
		m.Repeat()
	}
	return s.World.Err()
}

// lookUpMessage notes whether the running script's page has been read before.
func (s *Service) lookUpMessage(m *vm.Machine) {
	m.Charge(recordSteps)
	s.state.skip.onReadPage = s.ReadText.Has(messageOf(m))
}

func messageOf(m *vm.Machine) (message history.Message) {
	message.Script, message.Index, message.Count = m.Message()
	return message
}

func (s *Service) labelHandlers() vm.Handlers {
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.DrawString) error {
			return s.DrawString(authorOf(m), o.Slot, o.At, o.Text)
		}),
		vm.On(func(m *vm.Machine, o op.DrawDialogueString) error {
			if !o.Slot.Valid() {
				return nil
			}
			return s.DrawString(authorOf(m), o.Slot, o.At, o.Text)
		}),
		vm.On(func(m *vm.Machine, o op.DrawNumber) error {
			n := Number{Value: o.Value, Cells: int(o.Width), Flags: NumberFlags(o.Flags)}
			return s.DrawNumber(authorOf(m), o.Slot, o.At, n)
		}),
	)
}

func (s *Service) historyHandlers() vm.Handlers {
	recall := func(m *vm.Machine, o op.RenderHistory, asRecorded bool) error {
		return s.Recall(authorOf(m), Recall{
			Layout: Layout(o.Layout), Record: o.Record, AsRecorded: asRecorded,
			Flags: RecallFlags(o.Flags), Color: o.RGB, EffectColor: o.EffectRGB,
		})
	}
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.AnnotateHistory) {
			m.Charge(recordSteps)
			s.RememberValue(history.Value(o))
		}),
		vm.On(func(m *vm.Machine, o op.RenderHistory) error { return recall(m, o, false) }),
		vm.On(func(m *vm.Machine, o op.RedrawHistory) error {
			return recall(m, op.RenderHistory(o), true)
		}),
	)
}
