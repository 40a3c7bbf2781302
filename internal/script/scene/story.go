package scene

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

//go:embed prelude.maid
var preludeSource []byte

var prelude = sync.OnceValue(func() *syntax.Script {
	var errors syntax.Errors
	script := syntax.Parse("prelude.maid", preludeSource, syntax.Config{}, &errors)
	if err := errors.Err(); err != nil {
		panic(err)
	}
	return script
})

// preset returns the variables that set a story's look: those of the prelude with a dot in their name.
var preset = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, s := range prelude().Body {
		if d, ok := s.(*syntax.Declaration); ok && strings.Contains(d.Name, ".") {
			names[d.Name] = true
		}
	}
	return names
})

// declarePrelude makes the prelude's names, but none of its code yet.
func (l *lowering) declarePrelude() {
	l.prelude = l.unit
	l.defineNames(prelude())
	for _, s := range prelude().Body {
		if d, ok := s.(*syntax.Declaration); ok {
			l.declare(&variable{first: l.allocate(d.Kind, int(l.length(d))), name: d.Name, at: d.Pos})
		}
	}
	l.unit = newUnit()
}

// lowerPrelude emits the prelude, whose lines outside procs are a subroutine that sets the story up.
func (l *lowering) lowerPrelude(setUp operand) {
	l.program.Prelude = int32(len(l.program.Instructions))
	l.unit = l.prelude
	l.place(setUp)
	for _, s := range prelude().Body {
		l.begin(s.Start())
		if d, ok := s.(*syntax.Declaration); !ok {
			l.statement(s)
		} else if d.Value != nil {
			l.assign(l.variables[d.Name].first, d.Value)
		}
	}
	l.emit(opcode.Return)
}

// tell calls a proc of the prelude.
func (l *lowering) tell(name string, values ...operand) {
	p := l.prelude.procs[name]
	for i, value := range values {
		l.emit(moves[kindOf(p.arguments[i])], p.arguments[i], value)
	}
	l.emit(opcode.Call, p.entry)
}

// answer is where the prelude's procs leave their results.
func (l *lowering) answer() operand { return l.prelude.variables["result"].first }

// words returns an operand for some text, which is empty if it was left out.
func (l *lowering) words(e syntax.Expression) operand {
	if e == nil {
		return l.program.AddString("")
	}
	if name, ok := e.(*syntax.Name); ok && l.symbols[syntax.Fold(name.Name)].isPicture() {
		l.errors.Addf(name.Pos, "%s is a picture: expected a string in double quotes", program.Quote(name.Name))
	}
	return l.spelled(l.value(e))
}

// number returns an operand for a number, which is 0 if it was left out.
func (l *lowering) number(e syntax.Expression) operand {
	value := l.value(e)
	if kindOf(value) == program.String {
		l.mismatch(e, value, program.Int)
	}
	return value
}

func (l *lowering) file(e syntax.Expression) operand {
	name := l.value(e)
	l.program.PictureAt = cmp.Or(l.program.PictureAt, l.where.Place())
	if e != nil && kindOf(name) != program.String {
		l.errors.Addf(e.Start(), "this is a number: expected a file's name in double quotes")
	}
	return name
}

func (l *lowering) say(s *syntax.Say) { l.tell("tell-page", l.words(s.Speaker), l.words(s.Text)) }

func (l *lowering) choice(c *syntax.Choice) {
	l.tell("start-choice", l.words(c.Prompt))
	for i, option := range c.Options {
		l.begin(option.Pos)
		hidden := l.newLabel()
		if option.Condition != nil {
			l.jumpIf(option.Condition, false, hidden)
		}
		l.tell("add-option", integer(int32(i)), l.words(option.Text))
		l.place(hidden)
	}
	l.begin(c.Pos)
	l.tell("choose")
	past := l.newLabel()
	for i, option := range c.Options {
		l.begin(option.Pos)
		next, chosen := l.newLabel(), l.scratch(program.Int)
		l.emit(opcode.Eq, chosen, l.answer(), integer(int32(i)))
		l.emit(opcode.Branch, chosen, goOn, next)
		l.reach()
		l.body(option.Body)
		l.emit(opcode.Jump, past)
		l.place(next)
	}
	l.place(past)
}

func (l *lowering) scene(s *syntax.Scene) { l.tell("change-scene", l.file(s.File), l.number(s.Fade)) }

func (l *lowering) show(s *syntax.Show) {
	handle := l.symbols[syntax.Fold(s.Picture.Name)].value
	var placed operand
	if s.X != nil {
		placed = integer(1)
	}
	l.tell("show-picture", handle, l.file(s.File), placed, l.number(s.X), l.number(s.Y), l.number(s.Fade))
	l.emit(opcode.Mov, handle, l.answer())
}

func (l *lowering) hide(s *syntax.Hide) {
	picture := l.symbols[syntax.Fold(s.Picture.Name)]
	if !picture.isPicture() && l.errors.Wants(s.Pos) {
		shown := maps.Clone(l.symbols)
		maps.DeleteFunc(shown, func(_ string, s symbol) bool { return !s.isPicture() })
		hint := "expected a name that a show gives"
		if nearest := program.Closest(s.Picture.Name, slices.Sorted(maps.Keys(shown))); nearest != "" {
			hint = didYouMean(nearest)
		}
		l.errors.Addf(s.Picture.Pos, "no picture is shown as %s: %s", program.Quote(s.Picture.Name), hint)
	}
	l.tell("hide-picture", picture.value, l.number(s.Fade))
}
