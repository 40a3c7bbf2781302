package translation

import (
	"slices"

	"example.com/maid/internal/script/flow"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

func hasTarget(code opcode.Code) bool {
	return slices.ContainsFunc(opcode.Lookup(code).Operands, func(o opcode.Operand) bool {
		return o.Role == opcode.RoleTarget
	})
}

func targetsOf(p *program.Program) map[int32]bool {
	targets := map[int32]bool{}
	for i := range p.Instructions {
		for _, offset := range flow.TargetsAt(p, i) {
			targets[offset] = true
		}
	}
	return targets
}

// forcing returns the jumps that make a run take some turns, whatever its variables hold.
func forcing(turns []flow.Turn) (jumps []vm.Jump) {
	for _, t := range turns {
		jumps = append(jumps, vm.Jump(t))
	}
	return jumps
}
