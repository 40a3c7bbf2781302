package syntax

import (
	"strings"

	"example.com/maid/internal/script/program"
)

// title reads strings that name the saves and some files, and so are not translated.
func (p *parser) title(at Pos) Statement {
	p.script.IsStory = true
	title := &Title{Pos: at, Name: p.unshown("the title in double quotes")}
	for p.more() {
		switch {
		case title.ID == nil && p.keyword("id"):
			title.ID = p.unshown("the id in double quotes")
		case title.Cover == nil && p.keyword("cover"):
			title.Cover = p.fileName()
		case title.Music == nil && p.keyword("music"):
			title.Music = p.fileName()
		case title.Language == nil && p.keyword("language"):
			title.Language = p.unshown(`a language's tag in double quotes, such as "en"`)
		default:
			p.expected("id TEXT, cover FILE, music FILE, language TAG, or the end of the line")
		}
	}
	return title
}

func (p *parser) character(at Pos) Statement {
	p.script.IsStory = true
	c := &Character{Pos: at, Name: p.newName("a name for the character, and then what the reader calls it").Name}
	p.constants[Fold(c.Name)] = true
	p.script.Characters = append(p.script.Characters, c)
	first := len(p.script.Literals)
	c.Text = p.operand()
	p.cast(first, Speaker, "")
	for p.more() {
		switch {
		case c.Color == nil && p.keyword("color"):
			c.Color = p.operand()
		case c.Pictures == "" && p.keyword("pictures"):
			c.Pictures = p.pattern()
		default:
			p.expected("color C, pictures PATTERN, or the end of the line")
		}
	}
	return c
}

// pattern reads the one string that may hold empty braces.
func (p *parser) pattern() string {
	p.more()
	at := p.pos()
	opens := p.Take(`"`)
	pattern, _, closes := strings.Cut(p.Rest(), `"`)
	if !opens || !closes || strings.Count(pattern, "{") != 1 || !strings.Contains(pattern, "{}") {
		p.failf(at, `expected a file's name with {} in the place of the pose, as in "hana {}.png"`)
		return ""
	}
	p.At += len(pattern) + 1
	return unescaper.Replace(pattern)
}

// spoken reads "[speaker] text". It stops before a word that starts what follows.
func (p *parser) spoken(endsAt func() bool) (speaker, text Expression) {
	start, first := p.At, len(p.script.Literals)
	text = p.shown()
	written := p.Text[start:p.At]
	if !p.more() || endsAt() {
		return nil, text
	}
	p.cast(first, Speaker, "")
	first = len(p.script.Literals)
	speaker, text = text, p.operand()
	p.cast(first, Shown, written)
	return speaker, text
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
	say, hasVoice := &Say{Pos: at}, false
	say.Speaker, say.Text = p.spoken(func() bool {
		hasVoice = p.wordBefore("voice", p.more)
		return hasVoice
	})
	if hasVoice || p.more() && p.keyword("voice") {
		say.Voice = p.fileName()
	}
	return say
}

func (p *parser) ask(at Pos) Statement {
	p.script.IsStory = true
	ask := &Ask{Pos: at}
	p.more()
	if target := p.pos(); p.Take("$") {
		ask.Target = p.variable(target)
	} else {
		p.expected(`the string that gets the answer, as in ask $name "Who are you?"`)
	}
	if !p.more() {
		p.expected("the question, in double quotes")
	}
	ask.Speaker, ask.Prompt = p.spoken(func() bool { return false })
	return ask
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
		choice.Speaker, choice.Prompt = p.spoken(func() bool { return false })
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
	scene := &Scene{Pos: at, File: p.fileName()}
	if p.more() && p.keyword("wipe") {
		scene.Wipe, scene.Length = p.wipe(), p.operand()
	} else {
		scene.Length = p.fade()
	}
	if p.more() {
		p.expected("either fade MS or wipe left|right|up|down MS, or the end of the line")
	}
	return scene
}

func (p *parser) wipe() program.Wipe {
	for i, word := range []string{"left", "right", "up", "down"} {
		if p.more() && p.keyword(word) {
			return program.WipeLeft + program.Wipe(i)
		}
	}
	p.expected("left, right, up or down")
	return program.NoWipe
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
			show.X, show.Y = p.coordinates()
		}
	}
	if show.Fade == nil {
		show.Fade = p.fade()
	}
	if p.more() {
		p.expected("at left|center|right, at X Y, fade MS, or the end of the line")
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

// coordinates reads X and Y. One word alone is more likely a mistyped spot than half of them.
func (p *parser) coordinates() (x, y Expression) {
	start := p.At
	if p.more() {
		x = p.operand()
	}
	hasLength := func() bool { return p.more() && !p.keyword("fade") } // or else fade is a constant for Y
	if !p.more() || p.wordBefore("fade", hasLength) {
		p.At = start
		p.expected("left, center or right, or both X and Y")
		return nil, nil
	}
	return x, p.operand()
}

func (p *parser) fade() Expression {
	if p.more() && p.keyword("fade") {
		return p.operand()
	}
	return nil
}
