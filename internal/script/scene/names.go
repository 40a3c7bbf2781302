package scene

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// symbol is a label, a constant, or the name of a shown picture.
type symbol struct {
	value     operand
	at        syntax.Pos
	isPicture bool
}

// defineNames defines the names that a script may use above their lines.
func (l *lowering) defineNames(s *syntax.Script) {
	for _, target := range s.Labels {
		l.define(target.Name, symbol{value: l.newLabel(), at: target.Pos})
	}
	for _, c := range s.Constants {
		l.define(c.Name, symbol{value: l.constant(c.Value), at: c.Pos})
	}
	for _, show := range s.Shows {
		if name := show.Picture; !l.symbols[syntax.Fold(name.Name)].isPicture {
			l.define(name.Name, symbol{at: name.Pos, isPicture: true})
		}
	}
	l.defineProcs(s.Procs)
}

// sharePictures adds the caller's pictures, unless the script has another use for their names, and
// lists all for the scripts that this one calls.
func (l *lowering) sharePictures(callers []string) {
	for _, name := range callers {
		if _, taken := l.symbols[name]; !taken {
			l.symbols[name] = symbol{isPicture: true}
		}
	}
	for name, s := range l.symbols {
		if s.isPicture {
			l.program.Pictures = append(l.program.Pictures, name)
		}
	}
	slices.Sort(l.program.Pictures)
}

func (l *lowering) define(name string, s symbol) {
	at := s.at
	earlier, taken := l.symbols[syntax.Fold(name)]
	if !taken {
		l.symbols[syntax.Fold(name)] = s
		return
	}
	if earlier.at.Line.In == at.Line.In && earlier.at.Line.Number > at.Line.Number {
		earlier.at, at = at, earlier.at
	}
	l.errors.Addf(at, "%s is already defined on %s", program.Quote(name), lineOf(earlier.at, at))
}

// lineOf names a line for a message about another.
func lineOf(at, from syntax.Pos) string {
	if at.Line.In == from.Line.In {
		return fmt.Sprintf("line %d", at.Line.Number)
	}
	return fmt.Sprintf("line %d of %s", at.Line.Number, program.Printable(at.Line.File))
}

func (l *lowering) symbol(n *syntax.Name) operand {
	s, ok := l.symbols[syntax.Fold(n.Name)]
	switch {
	case s.isPicture:
		return l.pictureHandle(n)
	case ok || !l.errors.Wants(n.Pos):
	case l.isVersion1():
		l.errors.Addf(n.Pos, "%s is not defined yet: expected a number, or a constant from an earlier line",
			program.Quote(n.Name))
	default:
		l.undefined(n, "label, constant or picture", ", a const or a show")
	}
	return l.settled(s.value)
}

// undefined reports a name that no line defines, with what it might have been and what else defines one.
func (l *lowering) undefined(n *syntax.Name, kinds, definers string) {
	hint := "expected a line " + program.Quote(n.Name+":") + definers
	if _, ok := l.lookUp(n.Name); ok {
		hint = didYouMean("$" + n.Name)
	} else if strings.Contains(n.Name, ".") {
		hint = "a file's name goes in double quotes"
	} else if nearest := program.Closest(n.Name, slices.Sorted(maps.Keys(l.symbols))); nearest != "" {
		hint = didYouMean(nearest)
	}
	l.errors.Addf(n.Pos, "undefined %s %s: %s", kinds, program.Quote(n.Name), hint)
}

// needsQuotes reports a name that no line defines, where a string should stand. Of the script's names,
// only a constant could have been meant there.
func (l *lowering) needsQuotes(e syntax.Expression, what string) {
	n, isName := e.(*syntax.Name)
	if !isName || l.defines(n.Name) || !l.errors.Wants(n.Pos) {
		return
	}
	if _, isVariable := l.lookUp(n.Name); isVariable {
		return // which lacks only its $
	}
	var constants []string
	for name, s := range l.symbols {
		if !s.isPicture && s.value.Type != label {
			constants = append(constants, name)
		}
	}
	slices.Sort(constants)
	hint := what + " goes in double quotes"
	if nearest := program.Closest(n.Name, constants); nearest != "" && !strings.Contains(n.Name, ".") {
		hint += ", or " + didYouMean(nearest)
	}
	l.errors.Addf(n.Pos, "undefined constant %s: %s", program.Quote(n.Name), hint)
}

func didYouMean(name string) string { return "did you mean " + program.Quote(name) + "?" }

// constant returns the value of an expression that must need no code.
func (l *lowering) constant(e syntax.Expression) operand {
	before := len(l.program.Instructions)
	value := l.value(e)
	if len(l.program.Instructions) > before || value.Type.IsVariable() {
		l.errors.Addf(e.Start(), "this is not constant: expected a number, a string, or arithmetic on whole numbers")
		return operand{}
	}
	return value
}

func (l *lowering) constantInteger(e syntax.Expression) (n int32, ok bool) {
	value := l.constant(e)
	if value.Type != program.Immediate {
		l.errors.Addf(e.Start(), "expected a whole number, or a constant or label from an earlier line")
	}
	return value.Value, e != nil && value.Type == program.Immediate
}
