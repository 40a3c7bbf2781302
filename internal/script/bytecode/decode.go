package bytecode

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// sharedDataLimit is how many bytes operands may read beyond the file's size.
// AGE never shares a string, but a patch may; without a limit, a small file
// could claim the same megabyte a million times.
const sharedDataLimit = 16 << 20

type decoder struct {
	program *program.Program
	form    textForm
	body    []byte
	budget  int // bytes of strings and arrays that may still be read
}

// Decode reads a compiled script whose strings are in a code page, CP932 if
// that is nil. Errors give the file this name, and an offset.
func Decode(name string, data []byte, codePage *charset.Charset) (*program.Program, error) {
	d := &decoder{program: &program.Program{Name: name}, budget: len(data) + sharedDataLimit}
	tables, err := d.readHeader(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program.Printable(name), err)
	}
	d.program.Charset = d.program.Signature.Charset(codePage)
	end, err := d.findCodeEnd(tables)
	if err == nil {
		d.program.Reserve(d.count(end))
	}
	for err == nil && d.program.End() < end {
		err = d.readInstruction(d.program.End())
	}
	if err != nil {
		return nil, err
	}
	return d.program, nil
}

// readHeader returns the offset of the first table.
func (d *decoder) readHeader(data []byte) (tables int32, err error) {
	if len(data) > program.MaxFileSize {
		return 0, program.ErrFileSize
	}
	if !Is(data) {
		return 0, fmt.Errorf("not a compiled script: found %s at byte 0x0, expected SYS4 or SYS5",
			program.Quote(string(data[:min(len(data), 8)])))
	}
	d.form = formOf(bytes.HasPrefix(data, []byte(wideMagic)))
	var h header
	start := len(program.SceneSignature) * int(d.form)
	size, err := binary.Decode(data[min(start, len(data)):], le, &h)
	if err != nil {
		return 0, fmt.Errorf("the file is cut short at byte %#x, inside the header", len(data))
	}
	p := d.program
	p.Signature = program.Signature(d.form.decode(data[:start]))
	p.Locals = h.Locals
	d.body = data[start+size:]
	if p.Signature.Revision() == 0 {
		return 0, fmt.Errorf(
			"the signature at byte 0x0 is %s: expected three digits and a space after SYS4 or SYS5",
			program.Quote(string(p.Signature)))
	}
	for kind, count := range h.Locals {
		if count > program.MaxLocals {
			return 0, fmt.Errorf("the header claims %d local %s cells at byte %#x, past the limit of %d",
				count, program.Kind(kind), start+kind*wordSize, program.MaxCells)
		}
	}
	rest := start + size - restSize
	if h.Rest != restSize {
		return 0, fmt.Errorf("the header's size at byte %#x is %#x: expected %#x", rest, h.Rest, restSize)
	}
	tables = d.words()
	p.Tables = map[opcode.Code][]int32{}
	for n, table := range h.Tables {
		if int64(table.Offset)+int64(table.Count) > int64(d.words()) {
			return 0, fmt.Errorf("the file is cut short or damaged: it ends at byte %#x, "+
				"but the header at byte %#x claims a table of %d entries at offset %#x",
				len(data), rest+(1+2*n)*wordSize, table.Count, table.Offset)
		}
		tables = min(tables, int32(table.Offset))
		for i := range int32(table.Count) {
			p.Tables[tabled[n]] = append(p.Tables[tabled[n]], int32(d.word(int32(table.Offset)+i)))
		}
	}
	return tables, nil
}

func (d *decoder) words() int32 { return int32(len(d.body) / wordSize) }

func (d *decoder) from(offset int32) []byte { return d.body[offset*wordSize:] }

func (d *decoder) word(offset int32) uint32 { return le.Uint32(d.from(offset)) }

// operand returns operand i of the instruction at an offset, as it is stored.
func (d *decoder) operand(offset int32, i int) program.Operand {
	at := offset + 1 + 2*int32(i)
	return program.Operand{Type: program.Type(d.word(at)), Value: int32(d.word(at + 1))}
}

func (d *decoder) errorf(offset int32, format string, args ...any) error {
	position := d.program.Signature.HeaderSize() + int(offset)*wordSize
	return &program.Error{
		Place: program.Place{File: d.program.Name, Offset: offset},
		Err:   fmt.Errorf("%s (at byte %#x of the file)", fmt.Sprintf(format, args...), position),
	}
}

// count returns the size of the code that findCodeEnd has checked. A game's scripts are all held at
// once to be translated, and lists that grow by doubling took half as much again.
func (d *decoder) count(end int32) (instructions, operands int) {
	for offset := int32(0); offset < end; instructions++ {
		n := len(opcode.Lookup(opcode.Code(d.word(offset))).Operands)
		operands, offset = operands+n, offset+1+2*int32(n)
	}
	return instructions, operands
}

// readInstruction reads one that findCodeEnd has checked.
func (d *decoder) readInstruction(offset int32) error {
	info := opcode.Lookup(opcode.Code(d.word(offset)))
	operands := make([]program.Operand, 0, opcode.MaxOperands)
	for i := range info.Operands {
		o, fault := d.operand(offset, i), ""
		if info.TakesList(i) {
			o, fault = d.readArray(o.Value)
		} else if o.Type == program.InlineString {
			o, fault = d.readString(o.Value)
		}
		if fault != "" {
			return d.errorf(offset, "operand %d of %s %s", i+1, info.Mnemonic(), fault)
		}
		operands = append(operands, o)
	}
	d.program.Append(info.Code, 0, 0, operands...)
	return nil
}

const overlapping = "reads data that too many other operands have read: the file is damaged"

func (d *decoder) readString(offset int32) (_ program.Operand, fault string) {
	length := d.form.length(d.from(offset))
	d.budget -= length
	switch {
	case length < 0:
		return program.Operand{}, fmt.Sprintf("is a string at offset %#x that has no end", offset)
	case length > program.MaxStringSize:
		return program.Operand{}, fmt.Sprintf("is a string of %d bytes, past the limit of %d MiB",
			length, program.MaxStringSize>>20)
	case d.budget < 0:
		return program.Operand{}, overlapping
	}
	return d.program.AddString(d.form.decode(invert(bytes.Clone(d.from(offset)[:length])))), ""
}

func (d *decoder) readArray(offset int32) (_ program.Operand, fault string) {
	count, room := d.word(offset), d.words()-offset-1
	if count > uint32(room) {
		return program.Operand{}, fmt.Sprintf(
			"is an array at offset %#x that claims %d values, where the file has room for %d",
			offset, count, room)
	}
	d.budget -= int(count) * wordSize
	if d.budget < 0 {
		return program.Operand{}, overlapping
	}
	values := make([]int32, count)
	for n := range values {
		values[n] = int32(d.word(offset + 1 + int32(n)))
	}
	return d.program.AddArray(values), ""
}
