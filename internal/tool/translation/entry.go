// Package translation carries a game's text out to a PO or CSV file and back.
//
// It works on programs, so every form of script is alike to it. An [Entry] is a
// page or a string of a script, and a [Unit] is that entry in a translator's
// [File]. A [Project] runs its scripts to learn who speaks, how large each
// window is, and what does not fit.
package translation

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// Entry is what a translator translates at one go.
type Entry struct {
	ID     string // the script's name and a hash of the source, which other edits leave alone
	Source string // in the markup of markup.go
	Place  program.Place

	script   string // the name of its program
	span            // its instructions
	operand  int    // the string's, or wholePage, or inSource
	codes    []span
	literals []syntax.Literal // of an entry in the source
	unlike   []string         // the texts that its script compares it with
	isTold   bool             // it is written in a say, a prompt or an option
	note     string           // for the translator
}

const wholePage = -1

// span is the instructions from one index up to another.
type span struct{ from, to int }

func (e *Entry) isPage() bool { return e.operand == wholePage }

// scriptName returns the part of an id that a script's file gives it.
func scriptName(file string) string {
	name := winpath.OnDisk(file).Base()
	return winpath.Fold(strings.TrimSuffix(name, path.Ext(name)))
}

// scriptOf returns the name of the script that an id belongs to.
func scriptOf(id string) string {
	name, _, _ := strings.Cut(id, "/")
	return name
}

// shownOperands are the strings that may reach the screen, other than a page's.
var shownOperands = map[opcode.Code][]int{
	opcode.SetString:  {1},
	opcode.Concat:     {1, 2},
	opcode.DrawString: {3},
}

func idOf(script, source string) string {
	sum := sha256.Sum256([]byte(source))
	return fmt.Sprintf("%s/%x", script, sum[:4])
}

// repeats counts the entries that have one script's name and one source.
type repeats map[string]int

// identify gives an entry of a program the next id that is free.
func (times repeats) identify(p *program.Program, e *Entry) {
	id := idOf(scriptName(p.Name), p.Charset.Unmapped(e.Source))
	times[id]++
	if e.ID = id; times[id] > 1 {
		e.ID += fmt.Sprint(".", times[id])
	}
}

// entriesOf returns a program's pages and strings, in order.
func entriesOf(p *program.Program) (entries []*Entry) {
	times := repeats{}
	add := func(e *Entry) {
		times.identify(p, e)
		e.Place, e.script = cmp.Or(e.Place, p.Place(e.from)), p.Name
		entries = append(entries, e)
	}
	if hasLiterals(p) {
		for _, e := range literalEntries(p) {
			add(e)
		}
		markTold(p, entries)
		return entries
	}
	pages := pageFinder{p, targetsOf(p)}
	pageEnd := 0
	for i, in := range p.Instructions {
		if i >= pageEnd && showsText(in.Code) {
			page := pages.pageAt(i)
			pageEnd = page.to
			if e := pageEntry(p, page); e != nil {
				add(e)
			}
		}
		for _, n := range shownOperands[in.Code] {
			if text, ok := inlineText(p, i, n); ok && !isBlank(text) {
				add(&Entry{Source: escape(text), span: span{i, i + 1}, operand: n})
			}
		}
	}
	return entries
}

func showsText(code opcode.Code) bool { return code == opcode.Text || code == opcode.RubyText }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// inlineText returns an operand's text, if the script has it written out.
func inlineText(p *program.Program, index, operand int) (string, bool) {
	o := p.Operands(index)[operand]
	if o.Type != program.InlineString {
		return "", false
	}
	return decode(p.Charset, p.Strings[o.Value]), true
}

// pageFinder finds how far the text of one page goes.
type pageFinder struct {
	*program.Program
	targets map[int32]bool
}

// endsPage are the opcodes that no page goes on past, beside those with a target.
var endsPage = []opcode.Code{
	opcode.Pause, opcode.Page, opcode.SelectLayout, opcode.DefineLayout, opcode.SetCursor,
	opcode.Return, opcode.Exit, opcode.Quit, opcode.Restart,
	opcode.CallScript, opcode.CallPreloaded, opcode.RunAppendScripts,
}

// maxGap is the most instructions between two strings of one page.
const maxGap = 16

// pageAt returns the span from a string to the last one that follows it on its
// layout, with no way in or out between them.
func (f pageFinder) pageAt(first int) span {
	page := span{first, first + 1}
	for i := page.to; i < len(f.Instructions) && i-page.to <= maxGap; i++ {
		in := f.Instructions[i]
		switch {
		case f.targets[in.Offset], slices.Contains(endsPage, in.Code), hasTarget(in.Code):
			return page
		case showsText(in.Code) && f.Operands(i)[0] != f.Operands(first)[0]:
			return page
		case showsText(in.Code):
			page.to = i + 1
		}
	}
	return page
}

// pageEntry returns the entry for a page, or nil if it has nothing to translate.
func pageEntry(p *program.Program, page span) *Entry {
	e := &Entry{span: page, operand: wholePage}
	var pieces []piece
	var written strings.Builder
	for i := page.from; i < page.to; i++ {
		next, ok := pieceAt(p, i, p.Operands(page.from)[0])
		switch last := len(e.codes) - 1; {
		case ok:
			pieces = append(pieces, next)
			written.WriteString(next.text)
		case last >= 0 && e.codes[last].to == i:
			e.codes[last].to++
		default:
			e.codes = append(e.codes, span{i, i + 1})
			pieces = append(pieces, piece{kind: code, code: len(e.codes)})
		}
	}
	if isBlank(written.String()) {
		return nil
	}
	e.Source = format(pieces)
	return e
}

// pieceAt returns what an instruction adds to the page of a layout, if the
// markup can say it.
func pieceAt(p *program.Program, index int, layout program.Operand) (piece, bool) {
	switch p.Instructions[index].Code {
	case opcode.Newline:
		return piece{kind: lineBreak}, p.Operands(index)[0] == layout
	case opcode.Text:
		text, ok := inlineText(p, index, 1)
		return piece{kind: plain, text: text}, ok
	case opcode.RubyText:
		text, _ := inlineText(p, index, 1)
		reading, ok := inlineText(p, index, 2)
		return piece{kind: ruby, text: text, reading: reading}, ok && fitsRuby(text, reading)
	}
	return piece{}, false
}
