package syntax

// title reads strings that name the saves, and so are not translated.
func (p *parser) title(at Pos) Statement {
	p.script.IsStory = true
	title := &Title{Pos: at, Name: p.unshown("the title in double quotes")}
	if p.more() && p.keyword("id") {
		title.ID = p.unshown("the id in double quotes")
	} else if p.more() {
		p.expected("id and a text, or the end of the line")
	}
	return title
}

func (p *parser) music(at Pos) Statement {
	p.script.IsStory = true
	return &Music{Pos: at, File: p.fileName(), Fade: p.lastFade()}
}

func (p *parser) sound(at Pos) Statement {
	p.script.IsStory = true
	return &Sound{Pos: at, File: p.fileName()}
}

// wordBefore passes over a word if it comes next, and if what follows it is as wanted. Otherwise the
// word may be one of the script's constants.
func (p *parser) wordBefore(word string, wanted func() bool) bool {
	start := p.At
	if p.more() && p.keyword(word) {
		if past := p.At; wanted() {
			p.At = past
			return true
		}
	}
	p.At = start
	return false
}

func (p *parser) say(at Pos) Statement {
	p.script.IsStory = true
	if !p.more() {
		p.expected("the text to say, in double quotes")
	}
	start, first := p.At, len(p.script.Literals)
	say := &Say{Pos: at, Text: p.shown()}
	speaker := p.Text[start:p.At]
	hasVoice := p.wordBefore("voice", p.more)
	if !hasVoice && p.more() {
		p.cast(first, Speaker, "")
		first = len(p.script.Literals)
		say.Speaker, say.Text = say.Text, p.operand()
		p.cast(first, Shown, speaker)
		hasVoice = p.more() && p.keyword("voice")
	}
	if hasVoice {
		say.Voice = p.fileName()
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

func (p *parser) fileName() Expression { return p.unshown("a file's name in double quotes") }

// unshown reads an operand whose strings are not for the reader.
func (p *parser) unshown(what string) Expression {
	if !p.more() {
		p.expected(what)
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
	return &Scene{Pos: at, File: p.fileName(), Fade: p.lastFade()}
}

func (p *parser) show(at Pos) Statement {
	p.script.IsStory = true
	show := &Show{Pos: at, Picture: p.newName("a name for the picture, and then its file")}
	p.constants[Fold(show.Picture.Name)] = true
	p.script.Shows = append(p.script.Shows, show)
	show.File = p.fileName()
	show.Fade = p.fade()
	if p.more() && p.keyword("at") {
		if show.Quarter = p.spot(); show.Quarter == 0 {
			show.X = p.operand()
			show.Y = p.operand()
		}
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
	return &Hide{Pos: at, Picture: p.newName("the name of a shown picture"), Fade: p.lastFade()}
}

func (p *parser) lastFade() Expression {
	fade := p.fade()
	if p.more() {
		p.expected("fade MS, or the end of the line")
	}
	return fade
}

// spot reads left, center or right, and returns its quarter of the canvas's width, or 0.
func (p *parser) spot() (quarter int32) {
	endsThere := func() bool { return !p.more() || p.keyword("fade") }
	for i, word := range []string{"left", "center", "right"} {
		if p.wordBefore(word, endsThere) {
			return int32(i) + 1
		}
	}
	return 0
}

func (p *parser) fade() Expression {
	if p.more() && p.keyword("fade") {
		return p.operand()
	}
	return nil
}
