package scene

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// reachFunction is the library function that a traced script calls before each statement.
const reachFunction = "maid.reach"

const reachNumber = 89 // just below the prelude's

// runs reports whether a statement does anything when it is reached.
func runs(s syntax.Statement) bool {
	switch s := s.(type) {
	case *syntax.Label, *syntax.Constant, *syntax.Screen, *syntax.Proc:
		return false
	case *syntax.Declaration:
		return s.Value != nil
	}
	return true
}

func (l *lowering) reach() {
	if l.trace && l.program.Prelude == 0 {
		unused := l.scratch(program.Int)
		l.emit(opcode.CallFunction, integer(reachNumber), unused, unused, integer(0), unused, unused)
	}
}

// TracedPlaces returns the places at which a traced script calls [reachFunction].
func TracedPlaces(p *program.Program) (places []program.Place) {
	for index, in := range p.Instructions {
		if in.Code == opcode.CallFunction && p.Operands(index)[0] == integer(reachNumber) {
			places = append(places, p.Place(index))
		}
	}
	return places
}
