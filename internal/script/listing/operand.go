package listing

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// bytePrefix starts a byte that is given in hex, next to a string's quotes.
const bytePrefix = `\x`

// typesByName also has the names that the community's assembler alone reads.
var typesByName = func() map[string]program.Type {
	types := map[string]program.Type{}
	for t, name := range typeNames {
		types[name] = t
		if t.IsLater() {
			types["unknown"+name] = t
		}
	}
	return types
}()

func endsWord(r rune) bool { return strings.ContainsRune(`"()[]{}/`, r) || program.IsSeparator(r) }

func (a *assembler) word() string { return a.Word(endsWord) }

// placedWord also returns the index at which the word starts.
func (a *assembler) placedWord() (at int, word string) {
	at = a.At
	return at, a.word()
}

func (a *assembler) inComment() bool { return a.comment != program.Place{} }

// more goes to the next word outside a comment, and reports whether the line has one.
func (a *assembler) more() bool {
	if a.inComment() && !a.closeComment() {
		return false
	}
	for a.Skip(program.IsSeparator); a.Take("/*"); a.Skip(program.IsSeparator) {
		at := a.At - len("/*")
		if !a.closeComment() {
			a.comment = a.Place(at)
		}
	}
	return a.Rest() != "" && !strings.HasPrefix(a.Rest(), "//")
}

// closeComment passes over the end of a comment, or else over the whole line.
func (a *assembler) closeComment() bool {
	_, after, closed := strings.Cut(a.Rest(), "*/")
	a.At = len(a.Text) - len(after)
	if closed {
		a.comment = program.Place{}
	}
	return closed
}

// operand reads operand i of the instruction that is about to be appended.
func (a *assembler) operand(info *opcode.Info, i int) (o program.Operand, err error) {
	at := a.At
	where := program.OperandAt{Instruction: len(a.program.Instructions), Operand: i}
	switch isList := a.Take("["); {
	case isList && info.TakesList(i):
		values, err := a.numbers("]")
		return a.program.AddArray(values), err
	case isList:
		return o, a.Errorf(at, "operand %d (%s) of %s is a list: expected a single value",
			i+1, info.Operands[i].Name, info.Listing)
	case info.TakesList(i):
		return o, a.Errorf(at, "operand %d (%s) of %s is a single value: expected a list such as [1 2 3]",
			i+1, info.Operands[i].Name, info.Listing)
	case a.Take("("):
		return a.typed()
	case strings.HasPrefix(a.Rest(), `"`):
		return a.text(charsetOf(a.program, info.Code))
	}
	if word := a.word(); isLabel(word) {
		a.uses = append(a.uses, labelUse{where, word, a.Place(at)})
		return o, nil
	}
	a.At = at
	o.Value, err = a.number()
	if isTarget(info, i, o) {
		a.program.BareTargets = append(a.program.BareTargets, where)
	}
	return o, err
}

// typed reads "name value)".
func (a *assembler) typed() (o program.Operand, err error) {
	a.more()
	at, name := a.placedWord()
	var known bool
	if o.Type, known = typesByName[strings.ToLower(name)]; !known {
		return o, a.Errorf(at,
			"unknown operand type %s: expected one such as global-int, local-string, local-ptr or float",
			program.Quote(name))
	}
	a.more()
	if o.Value, err = a.number(); err != nil {
		return o, err
	}
	return o, a.expect(")")
}

func (a *assembler) number() (int32, error) {
	at, word := a.placedWord()
	digits, negative := strings.CutPrefix(strings.ToLower(word), "-")
	n, err := strconv.ParseUint(strings.TrimPrefix(digits, "0x"), 16, 32)
	switch {
	case word == "":
		return 0, a.Errorf(at, "expected a number in hex")
	case strings.ContainsAny(word, "'“”‘’„「＂"):
		return 0, a.Errorf(at, `found %s: expected a string in straight double quotes (")`, program.Quote(word))
	case errors.Is(err, strconv.ErrSyntax):
		return 0, a.Errorf(at, "%s is not a number: expected hex digits, such as 1f", program.Quote(word))
	case err != nil || (negative && n > -math.MinInt32):
		return 0, a.Errorf(at, "the number %s is too large for 32 bits: expected -80000000 to ffffffff",
			program.Quote(word))
	case negative:
		n = -n
	}
	return int32(n), nil
}

// numbers reads numbers up to a closing bracket.
func (a *assembler) numbers(closing string) (values []int32, err error) {
	for a.more() {
		if a.Take(closing) {
			return values, nil
		}
		value, err := a.number()
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return nil, a.Errorf(a.At, "expected %s before the end of the line", closing)
}

// text reads a string: quoted parts, with single bytes between them.
func (a *assembler) text(set *charset.Charset) (o program.Operand, err error) {
	raw, err := a.appendQuoted(nil, set)
	for err == nil && strings.HasPrefix(a.Rest(), bytePrefix) {
		if raw, err = a.appendByte(raw); err == nil && strings.HasPrefix(a.Rest(), `"`) {
			raw, err = a.appendQuoted(raw, set)
		}
	}
	at := a.At
	if err == nil && (strings.HasPrefix(a.Rest(), `"`) || a.word() != "") {
		err = a.Errorf(at, `the string ends before this: write a quote inside one as "\x22"`)
	}
	return a.program.AddString(string(raw)), err
}

func (a *assembler) appendQuoted(raw []byte, set *charset.Charset) ([]byte, error) {
	start := a.At + 1
	text, _, closed := strings.Cut(a.Text[start:], `"`)
	if !closed {
		return nil, a.Errorf(a.At, `this string has no closing quote: expected " before the end of the line`)
	}
	for at, r := range text {
		var ok bool
		if raw, ok = set.AppendRune(raw, r); ok {
			continue
		}
		code, ok := set.Undrawn().AppendRune(nil, r)
		if !ok {
			return nil, a.Errorf(start+at, "%s has no character %#U: replace it, or choose another --encoding", set, r)
		}
		a.warnOfGivenCode(start+at, r, set.Decode(string(code)))
		raw = append(raw, code...)
	}
	a.At = start + len(text) + 1
	return raw, nil
}

// warnOfGivenCode tells of a character whose code a map has given to another. That is no error,
// since the strings that a translation leaves as they were must keep their bytes.
func (a *assembler) warnOfGivenCode(at int, char rune, shown string) {
	p := a.program
	if len(a.givenAway) > mostWarnings || slices.Contains(a.givenAway, char) {
		return
	}
	a.givenAway = append(a.givenAway, char)
	warning := fmt.Sprintf("%s: %#U will show as %s, to which the map has given its code",
		a.Place(at), char, program.Quote(shown))
	if len(a.givenAway) > mostWarnings {
		warning += "; no more such characters are listed"
	}
	p.Warnings = append(p.Warnings, warning)
}

func (a *assembler) appendByte(raw []byte) ([]byte, error) {
	at := a.At
	digits := a.Text[at+len(bytePrefix) : min(at+len(`\x00`), len(a.Text))]
	b, err := strconv.ParseUint(digits, 16, 8)
	if err != nil || len(digits) != 2 || b == 0 {
		return nil, a.Errorf(at, `expected a byte from \x01 to \xff`)
	}
	a.At += len(`\x00`)
	return append(raw, byte(b)), nil
}
