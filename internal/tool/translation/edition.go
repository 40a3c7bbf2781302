package translation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// edition is the scripts as a translation leaves them. Any goroutine may use it.
type edition struct {
	file    *File      // nil for the original
	source  *edition   // the original, whose entries it shares
	windows sightings  // of the original; nil unless pages are to be wrapped
	fonts   text.Fonts // to measure with
	scripts sync.Map   // a program's name to a func() *version
}

// version is one script of an edition.
type version struct {
	original, program *program.Program
	entries           []*Entry
	pageAt            map[int32]*Entry // by the offsets of its instructions
	findings          []Finding
	texts             map[*Entry]string // the translations that it has taken
}

// textOf returns an entry as the version has it.
func (v *version) textOf(e *Entry) string { return cmp.Or(v.texts[e], e.Source) }

// of returns the version of an original program, which it makes only once.
func (ed *edition) of(p *program.Program) *version {
	once, _ := ed.scripts.LoadOrStore(p.Name, sync.OnceValue(func() *version { return ed.translate(p) }))
	return once.(func() *version)()
}

func (ed *edition) rewrite(p *program.Program) *program.Program { return ed.of(p).program }

func (ed *edition) translate(p *program.Program) *version {
	v := &version{original: p, program: p, pageAt: map[int32]*Entry{}, texts: map[*Entry]string{}}
	if ed.source != nil {
		v.entries = ed.source.of(p).entries
	} else {
		v.entries = entriesOf(p)
	}
	for _, e := range v.entries {
		for i := e.from; e.isPage() && i < e.to; i++ {
			v.pageAt[p.Instructions[i].Offset] = e
		}
	}
	if ed.file == nil {
		return v
	}
	t := translator{version: v, file: ed.file, editor: newEditor(p)}
	if hasLiterals(p) {
		v.program = t.translateLiterals()
		return v
	}
	if ed.windows != nil {
		t.wrapper = newWrapper(v, ed.windows, ed.fonts)
	}
	// Strings go first, since one may be among the codes that a page takes along.
	for _, e := range v.entries {
		if !e.isPage() {
			t.translateString(e)
		}
	}
	for _, e := range v.entries {
		if e.isPage() {
			t.translatePage(e)
		}
	}
	v.program = t.editor.finish()
	return v
}

// translator makes one version.
type translator struct {
	*version
	file    *File
	editor  *editor
	wrapper *wrapper // nil unless pages are to be wrapped
}

func (t *translator) report(e *Entry, problem Problem, format string, args ...any) {
	delete(t.texts, e)
	t.findings = append(t.findings, t.file.finding(e, problem, fmt.Sprintf(format, args...)))
}

// newText returns an entry's translation, if it has one that changes it.
func (t *translator) newText(e *Entry) (markup string, ok bool) {
	u := t.file.byID[e.ID]
	if u == nil || u.Status != Current || u.Translation == "" {
		return "", false
	}
	// An editor may have respelt the source, and the file may be from before the map.
	spelling := func(s string) string { return t.original.Charset.Unmapped(text.Compose(strings.TrimSpace(s))) }
	if spelling(u.Source) != spelling(e.Source) {
		t.report(e, Stale, "the script has another source, %s; export again", program.Quote(e.Source))
		return "", false
	}
	if u.Translation == u.Source || u.Translation == e.Source {
		return "", false
	}
	if t.file.format.isSheet && sheetError.MatchString(u.Translation) {
		t.report(e, SheetError, "%s is what is left of a text that was taken for a formula; type it again after a '", u.Translation)
		return "", false
	}
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' }
	if at := strings.IndexFunc(u.Translation, isControl); at >= 0 {
		t.report(e, BadMarkup, "text cannot hold the control code %U", []rune(u.Translation[at:])[0])
		return "", false
	}
	if strings.Contains(u.Translation, "{x00}") {
		t.report(e, BadMarkup, "a zero byte would end the string")
		return "", false
	}
	t.texts[e] = text.Compose(u.Translation)
	return t.texts[e], true
}

func (t *translator) canEncode(e *Entry, pieces []piece) bool {
	detail := lacks(t.original.Charset, pieces)
	if detail != "" {
		t.report(e, NoCode, "%s", detail)
	}
	return detail == ""
}

// lacks says which characters of some pieces a set has no code for, or returns "".
func lacks(set *charset.Charset, pieces []piece) string {
	var lacking []rune
	for _, p := range pieces {
		_, more := encode(set, p.text+p.reading)
		lacking = append(lacking, more...)
	}
	if lacking == nil {
		return ""
	}
	return fmt.Sprintf("%v lacks %s; see --charmap and --encoding", set, listChars(lacking))
}

func (t *translator) translateString(e *Entry) {
	markup, ok := t.newText(e)
	if !ok {
		return
	}
	pieces := parse(markup)
	for i, p := range pieces {
		if p.kind == lineBreak && t.original.Scene {
			pieces[i] = piece{kind: plain, text: "\n"}
		} else if p.kind != plain {
			t.report(e, BadMarkup, "only a page can hold a line break, ruby, a code or {page}, and this is a string")
			return
		}
	}
	if t.canEncode(e, pieces) {
		raw, _ := encode(t.original.Charset, joinPlain(pieces)[0].text)
		t.editor.setString(e.from, e.operand, raw)
	}
}

func (t *translator) translatePage(e *Entry) {
	markup, ok := t.newText(e)
	var pieces []piece
	if ok {
		pieces, ok = t.withAllCodes(e, parse(markup))
	}
	if !ok || !t.canEncode(e, pieces) {
		return
	}
	if t.wrapper != nil {
		if pieces, ok = t.wrapper.wrap(e, pieces); !ok {
			t.report(e, NotWrapped, "no run showed this script's text in a window")
		}
	}
	var instructions []instruction
	for _, p := range pieces {
		instructions = append(instructions, t.instructionsFor(e, p)...)
	}
	at := t.editor.replace(e.span, instructions)
	for _, in := range instructions {
		t.pageAt[at] = e
		at += in.size()
	}
}

// withAllCodes adds the codes that a translation leaves out to its end, since the
// script relies on them.
func (t *translator) withAllCodes(e *Entry, pieces []piece) (_ []piece, ok bool) {
	used := make([]bool, len(e.codes))
	for _, p := range pieces {
		switch {
		case p.kind != code:
		case p.code > len(e.codes):
			t.report(e, BadMarkup, "the source has no {%d}", p.code)
			return nil, false
		case used[p.code-1]:
			t.report(e, BadMarkup, "{%d} is there twice", p.code)
			return nil, false
		default:
			used[p.code-1] = true
		}
	}
	shows := func(in program.Instruction) bool { return showsText(in.Code) }
	for i, s := range e.codes {
		switch {
		case used[i]:
		case slices.ContainsFunc(t.original.Instructions[s.from:s.to], shows):
			t.report(e, BadMarkup, "{%d} shows text, such as a name, and is left out", i+1)
			return nil, false
		default:
			pieces = append(pieces, piece{kind: code, code: i + 1})
		}
	}
	return pieces, true
}

func (t *translator) instructionsFor(e *Entry, p piece) (all []instruction) {
	onLayout := func(code opcode.Code, texts ...string) instruction {
		operands := []program.Operand{t.original.Operands(e.from)[0]}
		for _, text := range texts {
			raw, _ := encode(t.original.Charset, text)
			operands = append(operands, t.editor.edited.AddString(raw))
		}
		return instruction{code, operands, e.from}
	}
	switch p.kind {
	case plain:
		all = append(all, onLayout(opcode.Text, p.text))
	case ruby:
		all = append(all, onLayout(opcode.RubyText, p.text, p.reading))
	case lineBreak:
		all = append(all, onLayout(opcode.Newline))
	case pageBreak:
		all = append(all, onLayout(opcode.Pause), onLayout(opcode.Page))
	case code:
		for i := e.codes[p.code-1].from; i < e.codes[p.code-1].to; i++ {
			all = append(all, t.editor.instruction(i))
		}
	}
	return all
}
