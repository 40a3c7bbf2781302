package dialogue

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// historyHandlers answer as an empty history of text would.
var historyHandlers = vm.Handlers{
	opcode.ClearHistory:     answers(),
	opcode.RecordHistory:    answers(),
	opcode.AnnotateHistory:  answers(),
	opcode.RenderHistory:    answers(),
	opcode.StepHistory:      answers(-1, -1),
	opcode.FindHistoryValue: answers(0, 0),
	opcode.FindHistoryVoice: answers(-1, -1),
}

// answers writes fixed values to the first operands.
func answers(values ...int32) vm.Handler {
	return vm.Always(func(m *vm.Machine) {
		for i, v := range values {
			m.SetInt(i, v)
		}
	})
}
