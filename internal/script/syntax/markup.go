package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// The parts of a Template that are markup.
type (
	// Form is one such as {i}, {/i} or {w 400}.
	Form struct {
		Pos
		Word    string     // in lower case
		Value   Expression // of {color C} and {w MS}
		MayName bool       // it is the value of a Name instead, if the script has that
	}
	// Ruby is {base|reading}.
	Ruby struct {
		Pos
		Base, Reading []Expression
	}
)

// IsMarkup reports whether a part of a Template is markup, in a script that defines some names.
func IsMarkup(part Expression, defines func(name string) bool) bool {
	if form, isForm := part.(*Form); isForm {
		return !form.MayName || !defines(form.Word)
	}
	_, isRuby := part.(*Ruby)
	return isRuby
}

// Forms lists the markup for a message.
const Forms = "{i}...{/i}, {b}...{/b}, {color #rrggbb}...{/color}, {br}, {w MS}, {w}, {page} or {base|reading}"

// Styles are the forms that another closes.
var Styles = []string{"i", "b", "color"}

// What may follow a brace. No expression matches these, but for a bare name.
var (
	bareForm   = regexp.MustCompile(`^(?i)\s*(/?[ib]|/color|br/?|w|page)\s*\}`)
	valuedForm = regexp.MustCompile(`^(?i)\s*(color|w)(?:\s*=[^=]|\s*#|\s+[\pL\pN_$(.])`)
	rubyForm   = regexp.MustCompile(`^(?:\$[\pL\pN\pM_.-]+(?:\[[^{}|"]*\])?|(?:[^${}|"]|\{[^{}|"]*\})+)\|[^|]`)
)

// braced reads what follows a { in a string, which has some parts so far.
func (p *parser) braced(before []Expression) Expression {
	at := Pos{p.Line, p.At - 1}
	if found := bareForm.FindStringSubmatch(p.Rest()); found != nil {
		p.At += len(found[0])
		word := strings.ToLower(found[1])
		if style, closes := strings.CutPrefix(word, "/"); closes {
			settle(before, style)
		}
		return &Form{Pos: at, Word: strings.TrimSuffix(word, "/"), MayName: !strings.Contains(word, "/")}
	}
	if rubyForm.MatchString(p.Rest()) {
		return &Ruby{Pos: at, Base: p.rubySide(at, "|"), Reading: p.rubySide(at, "}")}
	}
	if form := p.valuedForm(at); form != nil {
		return form
	}
	if p.peek() == '/' && !strings.HasPrefix(p.Rest(), "//") {
		p.badCloser(at, before)
	}
	return p.enclosed(at, "}")
}

// badCloser fails at a {/ that starts no form. A {name} is a value, so only its closer shows that it
// was meant as markup.
func (p *parser) badCloser(at Pos, before []Expression) {
	p.Take("/")
	word := p.Word(endsName)
	if slices.Contains(Styles, Fold(word)) {
		p.failf(at, "this {/%s lacks its closing brace: expected {/%[1]s}", word)
		return
	}
	for _, part := range before {
		if name, isName := part.(*Name); isName && Fold(name.Name) == Fold(word) {
			brace := Pos{p.Line, strings.LastIndexByte(p.Text[:name.At], '{')}
			p.failf(brace, "{%s} is no markup: expected %s", name.Name, Forms)
			return
		}
	}
	p.failf(at, "this closes no markup: expected {/i}, {/b} or {/color}")
}

// settle makes markup of the form that another closes, whatever names the script has.
func settle(parts []Expression, style string) {
	for _, part := range slices.Backward(parts) {
		if form, isForm := part.(*Form); isForm && form.Word == style {
			form.MayName = false
			return
		}
	}
}

// valuedForm reads {color C} or {w MS}, if one comes next.
func (p *parser) valuedForm(at Pos) *Form {
	found := valuedForm.FindStringSubmatch(p.Rest())
	if found == nil {
		return nil
	}
	p.Skip(isBlank)
	p.Take(found[1])
	word := strings.ToLower(found[1])
	switch {
	case p.keyword(string(And)), p.keyword(string(Or)):
		p.At = at.At + 1
		return nil
	case p.symbol("="):
		p.failf(at, "markup has a space in the place of =: expected {color #rrggbb}, or {w MS} in milliseconds")
	}
	return &Form{Pos: at, Word: word, Value: p.enclosed(at, "}")}
}

// rubySide reads a variable, or else a text with values in it, and what ends it.
func (p *parser) rubySide(opened Pos, closer string) (parts []Expression) {
	if at := p.pos(); p.Take("$") {
		if parts = []Expression{p.variable(at)}; !p.Take(closer) {
			p.expected(closer)
		}
		return parts
	}
	for !p.failed {
		at := p.pos()
		if p.Skip(func(r rune) bool { return !strings.ContainsRune(`{}|"`, r) }); p.At > at.At {
			parts = append(parts, &Text{at, unescaper.Replace(p.Text[at.At:p.At])})
		}
		switch brace := p.pos(); {
		case parts != nil && p.Take(closer):
			return parts
		case p.Take("{"):
			parts = append(parts, p.enclosed(brace, "}"))
		default:
			p.failf(opened, "this ruby is not whole: expected {base|reading}, with no quote or other | in it")
		}
	}
	return parts
}
