package scene

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// words returns an operand for some text, which is empty if it was left out.
func (l *lowering) words(e syntax.Expression) operand {
	if e == nil {
		return l.program.AddString("")
	}
	if name, ok := e.(*syntax.Name); ok && l.symbols[syntax.Fold(name.Name)].isPicture {
		l.errors.Addf(name.Pos, "%s is a picture: expected a string in double quotes", program.Quote(name.Name))
	}
	l.needsQuotes(e, "a text")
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
	l.needsQuotes(e, "a file's name")
	name := l.value(e)
	if e != nil && kindOf(name) != program.String {
		l.errors.Addf(e.Start(), "this is a number: expected a file's name in double quotes")
	}
	return name
}

// beginPage marks where a numbered save goes on. It names no layout, and so clears none.
func (l *lowering) beginPage() { l.emit(opcode.Page, integer(-1)) }

func (l *lowering) say(s *syntax.Say) {
	l.beginPage()
	speaker, isCharacter := l.speaker(s.Speaker)
	text := l.words(s.Text)
	if s.Voice != nil {
		l.emit(opcode.SpeakPage, l.file(s.Voice))
	}
	l.emit(opcode.Say, speaker, isCharacter, text)
}

func (l *lowering) choice(c *syntax.Choice) {
	l.beginPage()
	speaker, isCharacter := l.speaker(c.Speaker)
	l.emit(opcode.BeginChoice, speaker, isCharacter, l.words(c.Prompt))
	for i, option := range c.Options {
		l.begin(option.Pos)
		hidden := l.newLabel()
		if option.Condition != nil {
			l.jumpIf(option.Condition, false, hidden)
		}
		l.emit(opcode.AddOption, integer(int32(i)), l.words(option.Text))
		l.place(hidden)
	}
	l.begin(c.Pos)
	if l.taken == nowhere {
		l.taken = l.allocate(program.Int, 1)
	}
	taken, past := l.taken, l.newLabel()
	l.emit(opcode.Choose, taken)
	for i, option := range c.Options {
		l.begin(option.Pos)
		next, chosen := l.newLabel(), l.scratch(program.Int)
		l.emit(opcode.Eq, chosen, taken, integer(int32(i)))
		l.emit(opcode.Branch, chosen, goOn, next)
		l.reach()
		l.branch(lineFrom(option.Pos), option.Body)
		l.emit(opcode.Jump, past)
		l.place(next)
	}
	l.place(past)
}

func (l *lowering) ask(a *syntax.Ask) {
	if a.Target == nil {
		return
	}
	l.beginPage()
	speaker, isCharacter := l.speaker(a.Speaker)
	prompt, answer := l.words(a.Prompt), l.target(a.Target)
	if kindOf(answer) != program.String {
		l.errors.Addf(a.Target.Pos, "this is %s: expected a string variable", nouns[kindOf(answer)])
	}
	l.emit(opcode.Ask, answer, speaker, isCharacter, prompt)
	l.noteUse(a.Target, true)
	l.storeKept(a.Target)
}

func (l *lowering) scene(s *syntax.Scene) {
	l.needsQuotes(s.File, "a file's name")
	code, background := opcode.ChangeScene, l.value(s.File)
	if kindOf(background) == program.Int {
		code = opcode.PlainScene
	} else if kindOf(background) == program.Float {
		l.errors.Addf(s.File.Start(), "this is a float: expected a file's name in double quotes, or a colour")
	}
	l.emit(code, background, l.number(s.Length), integer(int32(s.Wipe)))
}

func (l *lowering) pictureName(n *syntax.Name) operand {
	return l.program.AddString(syntax.Fold(n.Name))
}

func (l *lowering) show(s *syntax.Show) {
	var placed operand
	if s.X != nil {
		placed = integer(1)
	}
	l.emit(opcode.ShowPicture, l.pictureName(s.Picture), l.pictureFile(s),
		integer(s.Quarter), placed, l.number(s.X), l.number(s.Y), l.number(s.Fade))
}

func (l *lowering) hide(s *syntax.Hide) {
	if !l.symbols[syntax.Fold(s.Picture.Name)].isPicture && l.errors.Wants(s.Pos) {
		hint := "expected a name that a show gives"
		if nearest := program.Closest(s.Picture.Name, l.program.Pictures); nearest != "" {
			hint = didYouMean(nearest)
		}
		l.errors.Addf(s.Picture.Pos, "no picture is shown as %s: %s", program.Quote(s.Picture.Name), hint)
	}
	l.emit(opcode.HidePicture, l.pictureName(s.Picture), l.number(s.Fade))
}

// pictureHandle looks a name up at each use, since a picture that is shown anew gets another handle.
func (l *lowering) pictureHandle(n *syntax.Name) operand {
	handle := l.scratch(program.Int)
	l.emit(opcode.PictureHandle, handle, l.pictureName(n))
	return handle
}

// bindLook points a pointer at a variable of the look, which the line may be about to set.
func (l *lowering) bindLook(v program.LookVariable, pointer operand, sets bool) operand {
	setting := -1
	if settings := l.outline.Look[v.Name]; sets {
		setting, l.outline.Look[v.Name] = len(settings), append(settings, program.LookSetting{Statement: l.current})
	}
	l.emit(opcode.BindLook, pointer, l.program.AddString(v.Name), integer(int32(setting)))
	return pointer
}

// target is variable for one that is written to.
func (l *lowering) target(ref *syntax.Variable) operand {
	if look, isLook := l.lookOf(ref.Name); isLook {
		return l.bindLook(look, l.scratch(look.Kind.Pointer()), true)
	}
	return l.variable(ref)
}

func (l *lowering) music(m *syntax.Music) {
	if name, isName := m.File.(*syntax.Name); isName && syntax.Fold(name.Name) == "none" && l.symbols["none"] == (symbol{}) {
		l.emit(opcode.EndMusic, l.number(m.Fade))
	} else {
		l.emit(opcode.CrossMusic, l.file(m.File), l.number(m.Fade))
	}
}
