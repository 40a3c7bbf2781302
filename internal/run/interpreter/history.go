package interpreter

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/history"
)

// historyHandlers are the opcodes that clear, switch and search the history.
func (in *Interpreter) historyHandlers() vm.Handlers {
	h := in.History
	return vm.Join(
		vm.Do(func(*vm.Machine, op.ClearHistory) { h.Clear() }),
		vm.Do(func(m *vm.Machine, o op.RecordHistory) {
			if o.On == 0 || o.On == 1 {
				h.Paused = o.On == 0
			} else {
				m.Warnf("the history is switched by 0 or 1; %d is ignored", o.On)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.StepHistory) {
			m.Charge(int64(len(h.Entries)))
			giveEntry(h, -int(o.Steps), o.Layout, o.Record)
		}),
		vm.Do(func(_ *vm.Machine, o op.GetNewestHistory) {
			o.Direction.SetInt(0)
			giveEntry(h, 0, o.Layout, o.Record)
		}),
		vm.Do(func(m *vm.Machine, o op.FindHistoryValue) {
			value, found := history.LastValue(searchHistory(m, h, o.Record), o.Kind)
			o.Found.SetBool(found)
			o.Value.SetInt(value)
		}),
		vm.Do(func(m *vm.Machine, o op.FindHistoryVoice) {
			line := lineOrNone(searchHistory(m, h, o.Record), 0)
			o.Voice.SetInt(line.File.ID)
			o.Variant.SetInt(line.Variant)
		}),
		vm.Do(func(m *vm.Machine, o op.FindHistoryVoiceOn) {
			line := lineOrNone(searchHistory(m, h, o.Record), o.Voice)
			o.File.SetInt(line.File.ID)
			o.Variant.SetInt(line.Variant)
			o.Pan.SetInt(line.Pan)
		}),
	)
}

func giveEntry(h *history.State, pagesBack int, layout, record vm.Operand) {
	e, found := h.Back(pagesBack)
	if !found {
		e = history.Entry{Layout: -1, Record: -1}
	}
	layout.SetInt(e.Layout)
	record.SetInt(e.Record)
}

// searchHistory returns a group, and charges for going through it.
func searchHistory(m *vm.Machine, h *history.State, record int32) []history.Record {
	const recordSteps = 4
	group := h.Group(record)
	m.Charge(recordSteps * int64(len(group)))
	return group
}

// lineOrNone passes over a clip that a scene played by name, since the answer is an id.
func lineOrNone(group []history.Record, voice int32) history.Line {
	if line, found := history.LastLine(group, voice); found && line.File.Name == "" {
		return line
	}
	return history.Line{File: program.Asset{ID: -1}, Variant: -1}
}
