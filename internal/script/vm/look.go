package vm

import (
	"errors"
	"slices"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/progress"
)

// The variables of a story's look have a scope of their own, which a script reaches by pointers.

// lookVariable is where one lies, and which line has set it last.
type lookVariable struct {
	cell       int32  `stored:"cell"`
	script     string `stored:"script"`  // portable, or "" if none has
	setting    int32  `stored:"setting"` // which of that script's settings of it
	settings   int32  `stored:"settings"`
	isConstant bool   `stored:"isConstant"`
}

var lookHandlers = Do(func(m *Machine, o opBindLook) {
	m.point(o.Pointer, m.lookCell(o.Name))
	if o.Setting >= 0 {
		m.noteSetting(o.Name, m.Program(), o.Setting)
	}
})

func (m *Machine) noteSetting(name string, p *program.Program, n int32) {
	settings := p.Outline.Look[name]
	m.state.look[name] = lookVariable{m.state.look[name].cell, p.Portable(), n, int32(len(settings)), settings[n].IsConstant}
}

// LookInt returns a number of [program.Look].
func (m *Machine) LookInt(name string) int32 { return int32(m.valueAt(m.lookCell(name)).number) }

// LookFile returns a string of [program.Look], as the name of a file beside the script that has set it.
func (m *Machine) LookFile(name string) Asset {
	file := markup.Unmarked(m.inUTF8(m.valueAt(m.lookCell(name)).text()))
	return Asset{Name: file, From: m.state.look[name].script}
}

func (m *Machine) lookCell(name string) address {
	if _, has := m.state.look[name]; !has {
		m.completeLook()
	}
	v, _ := program.LookNamed(name)
	cell := m.state.look[name].cell
	return address{scope: lookScope, kind: v.Kind, index: cell, extent: extent{first: cell, count: 1}}
}

// completeLook adds the variables that the state lacks, with their first values.
func (m *Machine) completeLook() {
	s, b := m.state, &m.state.scopes[lookScope]
	if s.look == nil {
		s.look = map[string]lookVariable{}
	}
	m.memory += bytesIn(b.ints) + bytesIn(b.strings)
	for _, v := range program.Look {
		switch _, has := s.look[v.Name]; {
		case has:
		case v.Kind == program.String:
			s.look[v.Name], b.strings = lookVariable{cell: int32(len(b.strings))}, append(b.strings, text{})
		default:
			s.look[v.Name], b.ints = lookVariable{cell: int32(len(b.ints))}, append(b.ints, v.First)
		}
	}
	m.memory -= bytesIn(b.ints) + bytesIn(b.strings)
}

// moveLook gives the look the constants that the story sets now, in the place of those that it had set.
func (m *Machine) moveLook(mv *Move) {
	for _, v := range program.Look {
		cell := m.lookCell(v.Name)
		saved := m.state.look[v.Name]
		if saved.script != "" && !saved.isConstant {
			continue
		}
		p, n := m.settingInPlaceOf(mv, v.Name)
		if p == nil {
			p, n = lastPassedSetting(mv.route.Frames, v.Name)
		}
		if p == nil {
			m.state.look[v.Name] = lookVariable{cell: saved.cell}
			m.put(cell, value{number: float64(v.First)})
		} else if setting := p.Outline.Look[v.Name][n]; setting.IsConstant {
			m.noteSetting(v.Name, p, n)
			m.put(cell, valueOfSetting(setting))
		}
	}
}

func valueOfSetting(s program.LookSetting) value {
	return value{number: float64(s.Number), raw: s.Text, isUTF8: true}
}

// settingInPlaceOf returns the line that has become of the one that set a variable last: the one
// of its number, or else one with the same value.
func (m *Machine) settingInPlaceOf(mv *Move, name string) (_ *program.Program, n int32) {
	saved, held := m.state.look[name], m.valueAt(m.lookCell(name))
	id := mv.newIDs[saved.script]
	if id == 0 || m.scripts.get(id).program.Outline == nil {
		return nil, 0
	}
	p := m.scripts.get(id).program
	settings := p.Outline.Look[name]
	if n = saved.setting; len(settings) != int(saved.settings) || n < 0 || n >= saved.settings {
		n = int32(slices.IndexFunc(settings, func(s program.LookSetting) bool {
			return s.IsConstant && s.Text == held.raw && float64(s.Number) == held.number
		}))
	}
	if n < 0 {
		return nil, 0
	}
	return p, n
}

// lastPassedSetting returns the latest one that lies outside all blocks, above the running lines.
func lastPassedSetting(frames []progress.Frame, name string) (_ *program.Program, n int32) {
	for _, frame := range slices.Backward(frames) {
		outline := frame.Program.Outline
		for n, s := range slices.Backward(outline.Look[name]) {
			if s.IsConstant && s.Statement < frame.Stops[0].Statement && outline.Statements[s.Statement].Parent == 0 {
				return frame.Program, int32(n)
			}
		}
	}
	return nil, 0
}

func (s *State) checkLook() error {
	for _, v := range s.look {
		if v.cell < 0 || v.cell >= program.MaxCells {
			return errors.New("a variable of the look is outside its bank")
		}
	}
	return nil
}
