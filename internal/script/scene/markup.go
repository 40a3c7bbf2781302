package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// text returns a string of the source as the program holds it. Only a story makes a break of \n.
func (l *lowering) text(t *syntax.Text) string {
	if l.program.IsStory {
		return t.Value
	}
	return strings.ReplaceAll(t.Value, markup.Backslash, `\`)
}

// wordsOf is a value without its marks, since those cannot lie within the mark of a reading.
type wordsOf struct{ syntax.Expression }

// marked returns the parts of a template with marks for its markup. These join the texts beside
// them, so that such a string with no values is a constant.
func (l *lowering) marked(parts []syntax.Expression) (pieces []syntax.Expression) {
	for _, part := range parts {
		pieces = append(pieces, l.pieces(part)...)
	}
	if !slices.ContainsFunc(parts, l.isMarkup) {
		return pieces
	}
	var joined []syntax.Expression
	for len(pieces) > 0 {
		var run strings.Builder
		first := pieces[0]
		for ; len(pieces) > 0 && isText(pieces[0]); pieces = pieces[1:] {
			run.WriteString(pieces[0].(*syntax.Text).Value)
		}
		if isText(first) {
			first = &syntax.Text{Pos: first.Start(), Value: run.String()}
		} else {
			pieces = pieces[1:]
		}
		joined = append(joined, first)
	}
	return joined
}

func isText(e syntax.Expression) bool {
	_, is := e.(*syntax.Text)
	return is
}

func (l *lowering) isMarkup(part syntax.Expression) bool { return syntax.IsMarkup(part, l.defines) }

// pieces returns the texts and values that a part of a template stands for.
func (l *lowering) pieces(part syntax.Expression) (pieces []syntax.Expression) {
	addText := func(text string) { pieces = append(pieces, &syntax.Text{Pos: part.Start(), Value: text}) }
	switch part := part.(type) {
	case *syntax.Form:
		if !l.isMarkup(part) {
			return []syntax.Expression{&syntax.Name{Pos: part.Pos, Name: part.Word}}
		}
		addText(l.mark(part))
		return pieces
	case *syntax.Ruby:
		addText(markup.BeforeReading)
		for _, e := range part.Reading {
			if !isText(e) {
				e = wordsOf{e}
			}
			pieces = append(pieces, e)
		}
		addText(markup.BeforeBase)
		pieces = append(pieces, part.Base...)
		addText(markup.AfterBase)
		return pieces
	case *syntax.Name:
		if !l.defines(part.Name) && l.errors.Wants(part.Pos) {
			l.undefined(part, "label, constant or picture", ", a const or a show, or markup: "+syntax.Forms)
		}
	}
	return []syntax.Expression{part}
}

func (l *lowering) defines(name string) bool {
	_, defined := l.symbols[syntax.Fold(name)]
	return defined
}

func (l *lowering) mark(f *syntax.Form) string {
	if f.Value == nil {
		mark, _ := markup.Mark(f.Word)
		return mark
	}
	format, expected := "w %d", "a pause of 0 to 999999 milliseconds, as in {w 400}"
	if f.Word == "color" {
		format, expected = "color #%06x", "a colour, as in {color #ff8080}"
	}
	value := l.value(f.Value)
	mark, isForm := markup.Mark(fmt.Sprintf(format, value.Value))
	if value.Type != program.Immediate || !isForm {
		l.errors.Addf(f.Value.Start(), "expected %s, or a constant that holds one", expected)
	}
	return mark
}

// unmarked returns the words of a value. Like any opcode but concat, this one reads only those.
func (l *lowering) unmarked(w wordsOf) operand {
	value, words := l.spelled(l.value(w.Expression)), l.scratch(program.String)
	l.emit(opcode.Substring, words, value, integer(0), integer(math.MaxInt32))
	return words
}
