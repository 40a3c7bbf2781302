package listing

import (
	"strings"

	"example.com/maid/internal/script/program"
)

// headerLines are the lines that a listing starts with. Each read function
// gets the line after its key.
var headerLines = []struct {
	key, example string
	read         func(*assembler) error
}{
	{"==", firstLine, (*assembler).skipLine},
	{"signature", "signature = SYS4422 ", (*assembler).signature},
	{"local_vars", "local_vars = { 1 1 1 1 1 1 }", (*assembler).locals},
	{"==", lastLine, (*assembler).skipLine},
}

func (a *assembler) headerLine() error {
	want := headerLines[a.headerRead]
	if rest := a.Rest(); !strings.EqualFold(rest[:min(len(rest), len(want.key))], want.key) {
		return a.Errorf(a.At, "the header is damaged: expected a line such as %q", want.example)
	}
	a.At += len(want.key)
	a.headerRead++
	if err := want.read(a); err != nil {
		return err
	}
	if a.more() {
		return a.Errorf(a.At, "found %s: expected the end of the line, as in %q",
			program.Quote(a.Rest()), want.example)
	}
	return nil
}

func (a *assembler) skipLine() error {
	a.At = len(a.Text)
	return nil
}

// expect passes over a punctuation mark that must come next.
func (a *assembler) expect(mark string) error {
	if !a.more() || !a.Take(mark) {
		return a.Errorf(a.At, "expected %s", mark)
	}
	return nil
}

func (a *assembler) signature() error {
	if err := a.expect("="); err != nil {
		return err
	}
	a.more()
	at, word := a.placedWord()
	// Editors drop the space that ends the line, so it is not asked for.
	p := a.program
	p.Signature = program.Signature(strings.ToUpper(word) + " ")
	if p.Signature.Revision() == 0 {
		return a.Errorf(at, "%s is not a signature: expected SYS4 or SYS5 and three digits",
			program.Quote(word))
	}
	p.Charset = p.Signature.Charset(p.Charset)
	return nil
}

func (a *assembler) locals() error {
	if err := a.expect("="); err != nil {
		return err
	}
	if err := a.expect("{"); err != nil {
		return err
	}
	at := a.At - 1
	counts, err := a.numbers("}")
	if err != nil {
		return err
	}
	if len(counts) != int(program.Kinds) {
		return a.Errorf(at, "local_vars has %d counts: expected %d", len(counts), program.Kinds)
	}
	for kind, count := range counts {
		if uint32(count) > program.MaxLocals {
			return a.Errorf(at, "%d local %s cells are past the limit of %d",
				uint32(count), program.Kind(kind), program.MaxCells)
		}
		a.program.Locals[kind] = uint32(count)
	}
	return nil
}
