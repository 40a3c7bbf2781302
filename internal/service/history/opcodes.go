package history

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the opcodes that clear, switch and search the history.
func (s *State) Handlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(*vm.Machine, op.ClearHistory) { s.Clear() }),
		vm.Do(func(m *vm.Machine, o op.RecordHistory) {
			if o.On == 0 || o.On == 1 {
				s.Paused = o.On == 0
			} else {
				m.Warnf("the history is switched by 0 or 1; %d is ignored", o.On)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.StepHistory) {
			m.Charge(int64(len(s.Entries)))
			s.giveEntry(-int(o.Steps), o.Layout, o.Record)
		}),
		vm.Do(func(_ *vm.Machine, o op.GetNewestHistory) {
			o.Direction.SetInt(0)
			s.giveEntry(0, o.Layout, o.Record)
		}),
		vm.Do(func(m *vm.Machine, o op.FindHistoryValue) {
			value, found := LastValue(s.search(m, o.Record), o.Kind)
			o.Found.SetBool(found)
			o.Value.SetInt(value)
		}),
		vm.Do(func(m *vm.Machine, o op.FindHistoryVoice) {
			line := lineOrNone(s.search(m, o.Record), 0)
			o.Voice.SetInt(line.File.ID)
			o.Variant.SetInt(line.Variant)
		}),
		vm.Do(func(m *vm.Machine, o op.FindHistoryVoiceOn) {
			line := lineOrNone(s.search(m, o.Record), o.Voice)
			o.File.SetInt(line.File.ID)
			o.Variant.SetInt(line.Variant)
			o.Pan.SetInt(line.Pan)
		}),
	)
}

func (s *State) giveEntry(pagesBack int, layout, record vm.Operand) {
	e, found := s.Back(pagesBack)
	if !found {
		e = Entry{Layout: -1, Record: -1}
	}
	layout.SetInt(e.Layout)
	record.SetInt(e.Record)
}

// search returns a group, and charges for going through it.
func (s *State) search(m *vm.Machine, record int32) []Record {
	const recordSteps = 4
	group := s.Group(record)
	m.Charge(recordSteps * int64(len(group)))
	return group
}

// lineOrNone passes over a clip that a scene played by name, since the answer is an id.
func lineOrNone(group []Record, voice int32) Line {
	if line, found := LastLine(group, voice); found && line.File.Name == "" {
		return line
	}
	return Line{File: program.Resource{ID: -1}, Variant: -1}
}
