package vm

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// script is a program that is ready to run.
type script struct {
	program   *program.Program
	revision  int
	quick     []quick // one for each instruction, and one for the end
	constants []int32
	// The integer cells that quick instructions name. They exist while the script runs.
	globalInts, localInts int32

	pages, scriptCalls, calls table

	watch *watch // or nil

	recentTargets [256]struct{ offset, index int32 }
}

// quick is an integer instruction or a jump whose operands need no pointer, no
// conversion and no check. Most instructions are, and they run without a call.
// A jump has its condition in a, and the indices of its targets in b and result.
type quick struct {
	code         opcode.Code // 0: not quick
	result, a, b intCell
}

// intCell is an index in one of the integer banks, which its top two bits choose.
type intCell uint32

const (
	constantCell intCell = iota << cellBits
	globalCell
	localCell

	cellBits = 30
)

type intBanks [4][]int32

func (b *intBanks) at(c intCell) *int32 { return &b[c>>cellBits][c&(1<<cellBits-1)] }

// quickBranch stands for every jump. It follows the arithmetic opcodes, so that
// the switch on them stays dense enough for a jump table.
const quickBranch = opcode.Random + 1

func compile(p *program.Program) *script {
	s := &script{
		program:   p,
		revision:  p.Signature.Revision(),
		quick:     make([]quick, len(p.Instructions)+1),
		constants: []int32{0},

		pages:       newTable(p, opcode.Page),
		scriptCalls: newTable(p, opcode.CallScript),
		calls:       newTable(p, opcode.Call),
	}
	for index := range p.Instructions {
		s.quick[index] = s.simplify(index)
	}
	return s
}

// simplify returns an instruction's quick form, or the zero value if it has none.
func (s *script) simplify(index int) quick {
	code, operands := s.program.Instructions[index].Code, s.program.Operands(index)
	ok := true
	value := func(i int) intCell {
		o := operands[i]
		inBank := o.Value >= 0 && o.Value < program.MaxCells
		switch {
		case o.Type == program.Immediate:
			return s.constant(o.Value)
		case o.Type == program.GlobalInt && inBank:
			s.globalInts = max(s.globalInts, o.Value+1)
			return globalCell | intCell(o.Value)
		case o.Type == program.LocalInt && inBank:
			s.localInts = max(s.localInts, o.Value+1)
			return localCell | intCell(o.Value)
		}
		ok = false
		return 0
	}
	target := func(i int) intCell {
		to, found := index+1, true
		if operands[i].Value != program.NoTarget {
			to, found = s.program.IndexAt(operands[i].Value)
		}
		ok = ok && found && operands[i].Type == program.Immediate
		return s.constant(int32(to))
	}

	var in quick
	switch {
	case code == opcode.Jump:
		in = quick{code: quickBranch, result: target(0)}
	case code == opcode.Branch:
		in = quick{code: quickBranch, a: value(0), b: target(1), result: target(2)}
	case !isSafeArithmetic(code, operands):
		ok = false
	case len(operands) == 2:
		in = quick{code: code, result: value(0), a: value(1)}
	default:
		in = quick{code: code, result: value(0), a: value(1), b: value(2)}
	}
	if !ok {
		return quick{}
	}
	return in
}

// isSafeArithmetic reports whether an instruction computes an integer and, on
// integer cells, cannot fail.
func isSafeArithmetic(code opcode.Code, operands []program.Operand) bool {
	if code < opcode.Add || code > opcode.Random || operands[0].Type == program.Immediate {
		return false
	}
	bound := operands[1]
	return code != opcode.Random || bound.Type == program.Immediate && bound.Value != 0
}

func (s *script) constant(value int32) intCell {
	s.constants = append(s.constants, value)
	return constantCell | intCell(len(s.constants)-1)
}

// indexAt is Program.IndexAt with a memory of recent targets, since calls repeat.
func (s *script) indexAt(offset int32) (int32, bool) {
	recent := &s.recentTargets[uint8(offset)]
	if recent.offset != offset {
		index, ok := s.program.IndexAt(offset)
		if !ok {
			return 0, false
		}
		recent.offset, recent.index = offset, int32(index)
	}
	return recent.index, true
}

// runQuick runs instructions until one is not quick or the tick's steps are used up.
func (m *Machine) runQuick() {
	top := m.top
	s := m.scripts.get(top.script)
	code, next := s.quick, top.next.index
	if code[next].code == 0 {
		return
	}
	var cells intBanks // filled in place: copying a literal takes as long as three instructions
	cells[constantCell>>cellBits] = s.constants
	cells[globalCell>>cellBits] = m.globals.ints
	cells[localCell>>cellBits] = m.locals.ints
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
		case quickBranch:
			next = *result
			if a != 0 {
				next = b
			}
		}
	}
	m.steps = steps
	top.next = position{index: next}
}
