package scene

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// runs reports whether a statement does anything when it is reached.
func runs(s syntax.Statement) bool {
	switch s := s.(type) {
	case *syntax.Label, *syntax.Constant, *syntax.Screen, *syntax.Proc, *syntax.Title, *syntax.Character:
		return false
	case *syntax.Declaration:
		return s.Value != nil
	}
	return true
}

func (l *lowering) reach() {
	if l.trace {
		l.emit(opcode.Reach)
	}
}

// TracedPlaces returns the places at which a traced script tells that it is reached.
func TracedPlaces(p *program.Program) (places []program.Place) {
	for index, in := range p.Instructions {
		if in.Code == opcode.Reach {
			places = append(places, p.Place(index))
		}
	}
	return places
}
