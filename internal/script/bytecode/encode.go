package bytecode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// usualScreen is the canvas that a compiled script gets when it runs alone.
var usualScreen = image.Pt(800, 600)

type encoder struct {
	program *program.Program
	charset *charset.Charset
	form    textForm

	code, strings, arrays []byte
	arrayOperands         []int // indices in code of values that count from the first array
	tables                [len(tabled)][]int32
}

// Encode returns a program as the community's assembler would write it. A scene
// script's strings go into a code page, CP932 if that is nil; those of other
// programs stay as they are. What bytecode cannot hold is an error at its line.
func Encode(p *program.Program, codePage *charset.Charset) ([]byte, error) {
	if p.Screen != (image.Point{}) && p.Screen != usualScreen {
		return nil, p.ErrorAt(p.ScreenAt, errors.New("bytecode cannot hold a canvas size, which is a game's setting: "+
			"remove this line and run with --size"))
	}
	if p.IsStory {
		return nil, p.ErrorAt(p.Place(0), errors.New("bytecode cannot hold a story: keep it as a scene script"))
	}
	e := &encoder{program: p, charset: p.Signature.Charset(codePage), form: formOf(p.Signature.Wide())}
	for index := range p.Instructions {
		if err := e.addInstruction(index); err != nil {
			return nil, p.ErrorAt(p.Place(index), err)
		}
	}
	return e.file()
}

func (e *encoder) addInstruction(index int) error {
	in := e.program.Instructions[index]
	info := opcode.Lookup(in.Code)
	if info.Added {
		return fmt.Errorf("bytecode cannot hold %s, which is maid's own opcode", info.Mnemonic())
	}
	if table := slices.Index(tabled[:], in.Code); table >= 0 {
		e.tables[table] = append(e.tables[table], in.Offset)
	}
	e.code = le.AppendUint32(e.code, uint32(in.Code))
	set := e.charset
	if in.Code.DrawsNoText() {
		set = set.Undrawn()
	}
	for i, o := range e.program.Operands(index) {
		namesFile := info.Operands[i].Role == opcode.RoleResource && o.Type.Kind().Value() == program.String
		if namesFile && e.program.Scene {
			return fmt.Errorf(
				"bytecode cannot hold a file's name: expected a resource id as operand %d (%s) of %s",
				i+1, info.Operands[i].Name, info.Mnemonic())
		}
		if err := e.addOperand(o, set); err != nil {
			return err
		}
	}
	size := e.program.Signature.HeaderSize() + len(e.code) + len(e.strings) + len(e.arrays)
	for _, table := range e.tables {
		size += len(table) * wordSize
	}
	if size > program.MaxFileSize {
		return program.ErrFileSize
	}
	return nil
}

func (e *encoder) addOperand(o program.Operand, set *charset.Charset) error {
	switch o.Type {
	case program.InlineString:
		units, err := e.units(e.program.Strings[o.Value], set)
		if err != nil {
			return err
		}
		o.Value = e.program.End() + int32(len(e.strings)/wordSize)
		e.strings = e.form.appendStored(e.strings, units)
	case program.InlineArray:
		values := e.program.Arrays[o.Value]
		o = program.Operand{Value: int32(len(e.arrays) / wordSize)}
		e.arrayOperands = append(e.arrayOperands, len(e.code)+wordSize)
		e.arrays = appendWords(le.AppendUint32(e.arrays, uint32(len(values))), values)
	}
	e.code = le.AppendUint32(le.AppendUint32(e.code, uint32(o.Type)), uint32(o.Value))
	return nil
}

func (e *encoder) units(raw string, set *charset.Charset) (units []byte, err error) {
	if e.program.Scene {
		if raw, err = set.Encode(markup.Plain(raw)); err != nil {
			return nil, err
		}
	}
	if units, err = e.form.encode(raw); len(units) > program.MaxStringSize {
		return nil, fmt.Errorf("a string of %d bytes is past the limit of %d MiB",
			len(units), program.MaxStringSize>>20)
	}
	return units, err
}

func (e *encoder) file() ([]byte, error) {
	firstArray := uint32((len(e.code) + len(e.strings)) / wordSize)
	for _, at := range e.arrayOperands {
		le.PutUint32(e.code[at:], firstArray+le.Uint32(e.code[at:]))
	}
	body := slices.Concat(e.code, e.strings, e.arrays)
	h := header{Locals: e.program.Locals, Rest: restSize}
	for n, table := range e.tables {
		h.Tables[n].Count, h.Tables[n].Offset = uint32(len(table)), uint32(len(body)/wordSize)
		body = appendWords(body, table)
	}
	head, err := e.form.encode(string(e.program.Signature))
	if err == nil {
		head, err = binary.Append(head, le, h)
	}
	return append(head, body...), err
}

func appendWords(out []byte, words []int32) []byte {
	for _, word := range words {
		out = le.AppendUint32(out, uint32(word))
	}
	return out
}
