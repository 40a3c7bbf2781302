package listing

import (
	"fmt"
	"iter"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// labelledOpcodes are those whose targets the community's disassembler knows.
// It prints the targets of the others as bare offsets.
var labelledOpcodes = []opcode.Code{
	opcode.Jump, opcode.Branch, opcode.Call, opcode.AppendTimedCalls,
	opcode.SetHideHandlers, opcode.AddHotspot, opcode.SetMouseCallback, opcode.SetActionCallback,
}

// isTarget reports whether o, as operand i, is a fixed code offset.
func isTarget(info *opcode.Info, i int, o program.Operand) bool {
	return info.Operands[i].Role == opcode.RoleTarget && o.Type == program.Immediate && o.Value != program.NoTarget
}

// targets yields each fixed code offset in a program.
func targets(p *program.Program) iter.Seq2[program.OperandAt, int32] {
	return func(yield func(program.OperandAt, int32) bool) {
		for index, in := range p.Instructions {
			for i, o := range p.Operands(index) {
				at := program.OperandAt{Instruction: index, Operand: i}
				if isTarget(opcode.Lookup(in.Code), i, o) && !yield(at, o.Value) {
					return
				}
			}
		}
	}
}

// getsLabel reports whether a target is written as a label.
func getsLabel(p *program.Program, at program.OperandAt) bool {
	_, starts := p.IndexAt(p.Operands(at.Instruction)[at.Operand].Value)
	return starts && slices.Contains(labelledOpcodes, p.Instructions[at.Instruction].Code)
}

// Warnings names the bare code offsets, which go stale when code moves: those
// in the listing that p came from or, for a compiled script, those that [Write] prints.
func Warnings(p *program.Program) []string {
	bare := p.BareTargets
	if p.Source == "" {
		for at := range targets(p) {
			if !getsLabel(p, at) {
				bare = append(bare, at)
			}
		}
	}
	var warnings []string
	for _, at := range bare[:min(len(bare), mostWarnings)] {
		warnings = append(warnings, staleWarning(p, at))
	}
	if len(bare) > mostWarnings {
		warnings = append(warnings, fmt.Sprintf("%s: %d more bare offsets go stale if code moves",
			program.Printable(p.Name), len(bare)-mostWarnings))
	}
	return warnings
}

// CheckTargets returns an error for the first bare offset in a listing that is
// stale for certain, since no instruction starts there.
func CheckTargets(p *program.Program) error {
	for _, at := range p.BareTargets {
		offset := p.Operands(at.Instruction)[at.Operand].Value
		if _, starts := p.IndexAt(offset); !starts {
			return p.ErrorAt(p.Place(at.Instruction), fmt.Errorf(
				"operand %d is the bare offset %x, which is stale: no instruction starts there; use a label",
				at.Operand+1, uint32(offset)))
		}
	}
	return nil
}

func staleWarning(p *program.Program, at program.OperandAt) string {
	offset := p.Operands(at.Instruction)[at.Operand].Value
	var advice string
	const goesStale = "goes stale if code before it moves; use a label instead"
	switch index, starts := p.IndexAt(offset); {
	case !starts:
		advice = "which is stale: no instruction starts there"
	case p.Source == "" || index == len(p.Instructions):
		advice = "which " + goesStale
	default:
		advice = fmt.Sprintf("which now leads to line %d and %s", p.Place(index).Line, goesStale)
	}
	mnemonic := opcode.Lookup(p.Instructions[at.Instruction].Code).Listing
	return fmt.Sprintf("%s: operand %d of %s is the bare offset %x, %s",
		p.Place(at.Instruction), at.Operand+1, mnemonic, uint32(offset), advice)
}
