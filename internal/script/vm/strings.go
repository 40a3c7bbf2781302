package vm

import (
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

var stringOperations = operations{
	opcode.SetString:       func(m *Machine) { m.setText(0, m.text(1)) },
	opcode.Concat:          (*Machine).concat,
	opcode.StringEquals:    func(m *Machine) { m.SetInt(0, truth(m.stringsAreEqual())) },
	opcode.StringNotEquals: func(m *Machine) { m.SetInt(0, truth(!m.stringsAreEqual())) },
	opcode.ToString:        func(m *Machine) { m.SetRaw(0, m.spell(value{number: float64(m.Int(1))}, false)) },
	opcode.StringToInt:     func(m *Machine) { m.SetInt(0, atol(m.scanned(1))) },
	opcode.ByteLength:      func(m *Machine) { m.SetInt(0, int32(len(m.Raw(1)))) },
	opcode.HalfByteLength:  func(m *Machine) { m.SetInt(0, int32(len(m.Raw(1))/2)) },
	opcode.CharacterLength: (*Machine).characterLength,
	opcode.Substring:       (*Machine).substring,
	opcode.ByteSubstring:   (*Machine).byteSubstring,
}

var markerOperations = operations{
	opcode.Comment:            nothing,
	opcode.Marker:             nothing,
	opcode.Idle:               nothing,
	opcode.ClearRunFlag:       nothing,
	opcode.MarkSaveFrame:      nothing,
	opcode.ContinueRestore:    nothing,
	opcode.EnableSystemMenu:   nothing,
	opcode.SetSystemMenuDelay: nothing,
	opcode.DeveloperDialog:    func(m *Machine) { m.WarnOnce("the developers' dialog is not shown") },
	opcode.AppendDiagnostic:   (*Machine).appendDiagnostic,
	opcode.DiagnosticNewline:  func(m *Machine) { m.addToDiagnostic("\n") },
	opcode.ShowDiagnostic:     (*Machine).showDiagnostic,
}

func nothing(*Machine) {}

// scanned reads operand i as a string, charging for a walk over its characters.
func (m *Machine) scanned(i int) string {
	raw := m.Raw(i)
	m.Charge(int64(len(raw)))
	return raw
}

func (m *Machine) concat() {
	if a, b := m.Raw(1), m.Raw(2); m.fits(len(a) + len(b)) {
		m.SetRaw(0, m.intern(append(append(m.scratch.bytes, a...), b...)))
	}
}

func (m *Machine) stringsAreEqual() bool {
	a, b := m.Raw(1), m.Raw(2)
	m.Charge(int64(min(len(a), len(b)) / bytesCopiedPerStep))
	return a == b
}

// skip passes at most count characters of raw. It returns their bytes and their number.
func (m *Machine) skip(raw string, count int64) (size int, characters int64) {
	for set := m.Program().Charset; size < len(raw) && characters < count; characters++ {
		_, n := set.Next(raw[size:])
		size += n
	}
	return size, characters
}

func (m *Machine) characterLength() {
	_, length := m.skip(m.scanned(1), program.MaxFileSize)
	m.SetInt(0, int32(length))
}

func (m *Machine) substring() {
	raw, start := m.scanned(1), m.Int(2)
	if end := start + m.Int(3); end >= 1 {
		size, _ := m.skip(raw, int64(end))
		raw = raw[:size]
	}
	size, _ := m.skip(raw, int64(start))
	m.setPart(raw[size:])
}

func (m *Machine) byteSubstring() {
	raw, start := m.scanned(1), int64(m.Int(2))
	clamp := func(n int64) int { return int(min(max(n, 0), int64(len(raw)))) }
	from, to := clamp(start), clamp(start+int64(m.Int(3)))
	if m.current.revision >= firstWholeCharCuts {
		for at, size := 0, 0; at < to; at += size {
			_, size = m.Program().Charset.Next(raw[at:])
			if at < from {
				from = max(from, at+size)
			} else if at+size > to {
				to = at
			}
		}
	}
	m.setPart(raw[min(from, to):to])
}

// setPart stores a copy of part of a string, which must not keep the whole alive.
func (m *Machine) setPart(part string) { m.SetRaw(0, m.intern(append(m.scratch.bytes, part...))) }

func (m *Machine) appendDiagnostic() {
	if v := m.value(0); v.kind != program.String {
		m.addToDiagnostic(m.spell(v, false))
	} else {
		m.addToDiagnostic(m.Text(0))
	}
}

// addToDiagnostic drops what does not fit, since a game may never show the buffer.
func (m *Machine) addToDiagnostic(s string) {
	if len(m.diagnostic)+len(s) <= program.MaxStringSize {
		m.diagnostic = append(m.diagnostic, s...)
	}
}

func (m *Machine) showDiagnostic() {
	for line := range strings.Lines(string(m.diagnostic)) {
		if m.mayWarn() {
			m.warn(strings.TrimRight(line, "\r\n"))
		}
	}
	m.diagnostic = m.diagnostic[:0]
}
