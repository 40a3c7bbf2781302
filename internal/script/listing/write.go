package listing

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"unicode"
	"unicode/utf8"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Write writes a program as the community's disassembler would. What that
// format has no room for in a string (a quote, a line break, or bytes that
// would not assemble back) stands in hex between the quotes: "a"\x22"b".
func Write(w io.Writer, p *program.Program) error {
	return write(w, p, func(r rune) bool { return r == '\r' || r == '\n' })
}

// Show is [Write] for a terminal: it puts every control code but a tab in hex.
func Show(w io.Writer, p *program.Program) error {
	return write(w, p, func(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
}

type writer struct {
	program *program.Program
	inHex   func(rune) bool
}

func write(to io.Writer, p *program.Program, inHex func(rune) bool) error {
	out, w := bufio.NewWriter(to), writer{p, inHex}
	text := fmt.Appendf(nil, "%s\nsignature = %s\nlocal_vars = { ", firstLine, p.Signature)
	for _, count := range p.Locals {
		text = fmt.Appendf(text, "%x ", count)
	}
	text = fmt.Appendf(text, "}\n%s\n\n", lastLine)

	labelled := map[int32]bool{}
	for at, offset := range targets(p) {
		if getsLabel(p, at) {
			labelled[offset] = true
		}
	}
	label := func(offset int32) {
		if labelled[offset] {
			text = fmt.Appendf(text, "\n%s\n", labelAt(p, offset))
		}
	}
	for index, in := range p.Instructions {
		label(in.Offset)
		if _, err := out.Write(w.appendInstruction(text, index)); err != nil {
			return err
		}
		text = text[:0]
	}
	label(p.End())
	if _, err := out.Write(text); err != nil {
		return err
	}
	return out.Flush()
}

// labelAt names a label after its byte position in the compiled file.
func labelAt(p *program.Program, offset int32) string {
	return fmt.Sprintf("%s%08x", labelPrefix, p.Signature.HeaderSize()+4*int(offset))
}

func (w writer) appendInstruction(text []byte, index int) []byte {
	p := w.program
	info := opcode.Lookup(p.Instructions[index].Code)
	text = append(text, info.Listing...)
	for i, o := range p.Operands(index) {
		text = append(text, ' ')
		switch {
		case o.Type == program.InlineString && p.Scene:
			text = w.appendString(text, charsetOf(p, info.Code), markup.Plain(p.Strings[o.Value]))
		case o.Type == program.InlineString:
			text = w.appendString(text, charsetOf(p, info.Code), p.Strings[o.Value])
		case o.Type == program.InlineArray:
			text = appendArray(text, p.Arrays[o.Value])
		case o.Type != program.Immediate:
			text = fmt.Appendf(text, "(%s %x)", typeNames[o.Type], uint32(o.Value))
		case isTarget(info, i, o) && getsLabel(p, program.OperandAt{Instruction: index, Operand: i}):
			text = append(text, labelAt(p, o.Value)...)
		default:
			text = appendHex(text, o.Value)
		}
	}
	return append(text, '\n')
}

func appendHex(text []byte, value int32) []byte {
	return strconv.AppendUint(text, uint64(uint32(value)), 16)
}

func appendArray(text []byte, values []int32) []byte {
	text = append(text, '[')
	for n, value := range values {
		if n > 0 {
			text = append(text, ' ')
		}
		text = appendHex(text, value)
	}
	return append(text, ']')
}

func (w writer) appendString(text []byte, set *charset.Charset, raw string) []byte {
	quoted := true
	quote := func(on bool) {
		if quoted != on {
			text, quoted = append(text, '"'), on
		}
	}
	text = append(text, '"')
	for raw != "" {
		var room [utf8.UTFMax]byte
		r, size := set.Next(raw)
		back, _ := set.AppendRune(room[:0], r)
		quote(string(back) == raw[:size] && r != '"' && !w.inHex(r))
		if quoted {
			text = utf8.AppendRune(text, r)
		} else {
			for _, b := range []byte(raw[:size]) {
				text = fmt.Appendf(text, "%s%02x", bytePrefix, b)
			}
		}
		raw = raw[size:]
	}
	quote(true)
	return append(text, '"')
}
