package vm

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// script is a program that was made ready for one machine.
type script struct {
	id        int32
	program   *program.Program
	resource  Resource
	pages     []int32 // the indices of the instructions that start a page
	revision  int
	firstSite Site
	plain     []plain // one for each instruction, and one for the end
	constants []int32
	targets   [256]struct{ offset, index int32 }
	// The integer cells that plain instructions name. They exist while the script runs.
	globalInts, localInts int32
}

// plain is an integer instruction or a jump whose operands need no pointer, no
// conversion and no check. Most instructions are, and they run without a call.
// A jump has its condition in a, and the indices of its targets in b and result.
type plain struct {
	code         opcode.Code // 0: not plain
	result, a, b slot
}

// slot is an index in one of the integer banks, which its top two bits choose.
type slot uint32

const (
	constantSlot slot = iota << slotBits
	globalSlot
	localSlot

	slotBits = 30
)

type intBanks [4][]int32

func (b *intBanks) at(s slot) *int32 { return &b[s>>slotBits][s&(1<<slotBits-1)] }

// plainBranch stands for every jump. It follows the arithmetic opcodes, so that
// the switch on them stays dense enough for a jump table.
const plainBranch = opcode.Random + 1

// link returns the script for p.
func (m *Machine) link(p *program.Program) *script {
	if s := m.byProgram[p]; s != nil {
		return s
	}
	s := &script{id: int32(len(m.scripts) + 1), program: p, resource: Resource{Name: p.Name},
		revision: p.Signature.Revision(), firstSite: 1, plain: make([]plain, len(p.Instructions)+1), constants: []int32{0},
	}
	if n := len(m.scripts); n > 0 {
		s.firstSite = m.scripts[n-1].firstSite + Site(len(m.scripts[n-1].plain))
	}
	for index := range p.Instructions {
		s.plain[index] = s.simplify(index)
		if p.Instructions[index].Code == opcode.Page {
			s.pages = append(s.pages, int32(index))
		}
	}
	m.scripts, m.byProgram[p] = append(m.scripts, s), s
	return s
}

// simplify returns an instruction's plain form, or the zero value if it has none.
func (s *script) simplify(index int) plain {
	code, operands := s.program.Instructions[index].Code, s.program.Operands(index)
	ok := true
	value := func(i int) slot {
		o := operands[i]
		inBank := o.Value >= 0 && o.Value < program.MaxCells
		switch {
		case o.Type == program.Immediate:
			return s.constant(o.Value)
		case o.Type == program.GlobalInt && inBank:
			s.globalInts = max(s.globalInts, o.Value+1)
			return globalSlot | slot(o.Value)
		case o.Type == program.LocalInt && inBank:
			s.localInts = max(s.localInts, o.Value+1)
			return localSlot | slot(o.Value)
		}
		ok = false
		return 0
	}
	target := func(i int) slot {
		to, found := index+1, true
		if operands[i].Value != program.NoTarget {
			to, found = s.program.IndexAt(operands[i].Value)
		}
		ok = ok && found && operands[i].Type == program.Immediate
		return s.constant(int32(to))
	}

	var in plain
	switch {
	case code == opcode.Jump:
		in = plain{code: plainBranch, result: target(0)}
	case code == opcode.Branch:
		in = plain{code: plainBranch, a: value(0), b: target(1), result: target(2)}
	case code < opcode.Add || code > opcode.Random || operands[0].Type == program.Immediate:
	case code == opcode.Random && (operands[1].Type != program.Immediate || operands[1].Value == 0):
	case len(operands) == 2:
		in = plain{code: code, result: value(0), a: value(1)}
	default:
		in = plain{code: code, result: value(0), a: value(1), b: value(2)}
	}
	if !ok {
		return plain{}
	}
	return in
}

func (s *script) constant(value int32) slot {
	s.constants = append(s.constants, value)
	return constantSlot | slot(len(s.constants)-1)
}

// runPlain runs instructions until one is not plain or the tick's steps are used up.
func (m *Machine) runPlain() {
	f := m.top
	code, next := f.script.plain, f.next.index
	if code[next].code == 0 || m.general {
		return
	}
	cells := intBanks{f.script.constants, m.globals.ints, f.locals.ints}
	steps := m.steps
	for ; steps > 0; steps-- {
		in := &code[next]
		if in.code == 0 {
			break
		}
		next++
		a, b, result := *cells.at(in.a), *cells.at(in.b), cells.at(in.result)
		switch in.code {
		case opcode.Add:
			*result = a + b
		case opcode.Sub:
			*result = a - b
		case opcode.Mul:
			*result = a * b
		case opcode.Div:
			*result = divide(a, b)
		case opcode.Mod:
			*result = remainder(a, b)
		case opcode.Mov:
			*result = a
		case opcode.And:
			*result = a & b
		case opcode.Or:
			*result = a | b
		case opcode.Sar:
			*result = a >> (b & 31)
		case opcode.Shl:
			*result = a << (b & 31)
		case opcode.Eq:
			*result = truth(a == b)
		case opcode.Ne:
			*result = truth(a != b)
		case opcode.Lt:
			*result = truth(a < b)
		case opcode.Lte:
			*result = truth(a <= b)
		case opcode.Gr:
			*result = truth(a > b)
		case opcode.Gre:
			*result = truth(a >= b)
		case opcode.Random:
			*result = m.nextRandom() % a
		case plainBranch:
			if next = *result; a != 0 {
				next = b
			}
		}
	}
	m.steps, f.next = steps, position{index: next}
}
