package syntax

import "slices"

// settleTitles marks the story lines, once it is known that the script has no proc of that name.
// Their strings name the saves, and so are not translated.
func (p *parser) settleTitles() {
	s := p.script
	if slices.ContainsFunc(s.Procs, func(proc *Proc) bool { return Fold(proc.Name) == "story" }) {
		return
	}
	for _, call := range p.titles {
		call.IsTitle, s.IsStory = true, true
		s.Literals = slices.DeleteFunc(s.Literals, func(l Literal) bool { return l.Line == call.Line })
	}
}

func (p *parser) say(at Pos) Statement {
	p.script.IsStory = true
	if !p.more() {
		p.expected("the text to say, in double quotes")
	}
	start, first := p.At, len(p.script.Literals)
	say := &Say{Pos: at, Text: p.shown()}
	speaker := p.Text[start:p.At]
	if p.more() {
		p.cast(first, Speaker, "")
		first = len(p.script.Literals)
		say.Speaker, say.Text = say.Text, p.operand()
		p.cast(first, Shown, speaker)
	}
	return say
}

// shown reads an operand whose strings are for the reader.
func (p *parser) shown() Expression {
	first := len(p.script.Literals)
	e := p.operand()
	p.cast(first, Shown, "")
	return e
}

// fileName reads an operand whose strings are not for the reader.
func (p *parser) fileName() Expression {
	if !p.more() {
		p.expected("a file's name in double quotes")
	}
	first := len(p.script.Literals)
	e := p.operand()
	p.script.Literals = p.script.Literals[:first]
	return e
}

func (p *parser) choiceBlock(at Pos) Statement {
	p.script.IsStory = true
	choice := &Choice{Pos: at}
	if p.more() {
		choice.Prompt = p.shown()
	}
	p.endLine()
	p.choices++
	defer func() { p.choices-- }()
	early, more := p.body(at, "option")
	switch {
	case len(early) > 0:
		p.errors.Addf(early[0].Start(), "a choice starts with its first option: expected option")
	case !more:
		p.errors.Addf(at, "this choice has nothing to choose: expected a line with option")
	}
	for more {
		option := Option{Branch: Branch{Pos: Pos{p.Line, p.At - len("option")}}}
		if len(choice.Options) == MaxOptions {
			p.errors.Addf(option.Pos, "the choice is past the limit of %d options", MaxOptions)
		}
		option.Text = p.shown()
		if p.keyword("if") {
			option.Condition = p.lastExpression()
		} else if p.more() {
			p.expected("if, or the end of the line")
		}
		option.Body, more = p.body(at, "option")
		choice.Options = append(choice.Options, option)
	}
	return choice
}

func (p *parser) scene(at Pos) Statement {
	p.script.IsStory = true
	scene := &Scene{Pos: at, File: p.fileName(), Fade: p.fade()}
	if p.more() {
		p.expected("fade MS, or the end of the line")
	}
	return scene
}

func (p *parser) show(at Pos) Statement {
	p.script.IsStory = true
	show := &Show{Pos: at, Picture: p.newName("a name for the picture, and then its file")}
	p.constants[Fold(show.Picture.Name)] = true
	p.script.Shows = append(p.script.Shows, show)
	show.File = p.fileName()
	show.Fade = p.fade()
	if p.more() && p.keyword("at") {
		show.X = p.operand()
		show.Y = p.operand()
	}
	if show.Fade == nil {
		show.Fade = p.fade()
	}
	if p.more() {
		p.expected("at X Y, fade MS, or the end of the line")
	}
	return show
}

func (p *parser) hide(at Pos) Statement {
	p.script.IsStory = true
	hide := &Hide{Pos: at, Picture: p.newName("the name of a shown picture"), Fade: p.fade()}
	if p.more() {
		p.expected("fade MS, or the end of the line")
	}
	return hide
}

func (p *parser) fade() Expression {
	if p.more() && p.keyword("fade") {
		return p.operand()
	}
	return nil
}
