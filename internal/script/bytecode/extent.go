package bytecode

import (
	"bytes"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// finalOpcodes never lead to the next instruction, so the code may end after one.
var finalOpcodes = []opcode.Code{opcode.Exit, opcode.Return, opcode.Jump, opcode.Restart, opcode.Quit}

// findCodeEnd checks the instructions and returns the offset after the last.
// No header says where that is: the code runs up to the first string or array
// that it refers to, or else up to the tables.
//
// Data that nothing refers to may come first, though. So when a word is no
// instruction, the code ends at a recent final opcode that only data follows.
func (d *decoder) findCodeEnd(tables int32) (int32, error) {
	var stops [8]int32 // several, since an array's words can pass for instructions
	end := tables
	for offset := int32(0); offset < end; {
		next, data, err := d.checkInstruction(offset, end)
		if err != nil {
			for _, stop := range stops {
				if stop > 0 && d.isData(stop, end) {
					return stop, nil
				}
			}
			return 0, err
		}
		if slices.Contains(finalOpcodes, opcode.Code(d.word(offset))) {
			copy(stops[1:], stops[:])
			stops[0] = next
		}
		offset, end = next, data
	}
	return end, nil
}

// checkInstruction returns the offset after an instruction, and end lowered to
// the data that it refers to.
func (d *decoder) checkInstruction(offset, end int32) (next, data int32, err error) {
	word := d.word(offset)
	info := opcode.Lookup(opcode.Code(min(word, uint32(opcode.Limit))))
	if info == nil || info.Added {
		return 0, 0, d.errorf(offset, "unknown opcode %#x", word)
	}
	next = offset + 1 + 2*int32(len(info.Operands))
	if next > end {
		return 0, 0, d.errorf(offset, "%s takes %s, but the code is cut short at offset %#x",
			info.Mnemonic(), info.Expects(), end)
	}
	for i := range info.Operands {
		switch o := d.operand(offset, i); {
		case o.Type > program.LocalStringPointer && !o.Type.IsLater():
			return 0, 0, d.errorf(offset, "operand %d of %s has the unknown type %#x",
				i+1, info.Mnemonic(), uint32(o.Type))
		case info.TakesList(i) && o.Type != program.Immediate:
			return 0, 0, d.errorf(offset, "operand %d of %s has the type %#x: expected 0, an array's offset",
				i+1, info.Mnemonic(), uint32(o.Type))
		case !info.TakesList(i) && o.Type != program.InlineString:
		case o.Value < next || o.Value >= d.words():
			return 0, 0, d.errorf(offset, "operand %d of %s has its data at offset %#x: "+
				"expected one after the code and below the file's end at %#x",
				i+1, info.Mnemonic(), uint32(o.Value), d.words())
		default:
			end = min(end, o.Value)
		}
	}
	return next, end, nil
}

// isData reports whether the words from offset up to end are whole arrays and
// padded strings.
func (d *decoder) isData(offset, end int32) bool {
	for offset < end {
		if count := d.word(offset); count < uint32(end-offset) {
			offset += 1 + int32(count)
			continue
		}
		rest := d.body[offset*wordSize : end*wordSize]
		length := d.form.length(rest)
		if length < 0 {
			return false
		}
		words := length/wordSize + 1
		text, padding := rest[:length], rest[length:words*wordSize]
		// Code is full of zero bytes, and in text they would be inverted 0xff.
		if bytes.Contains(text, []byte{0, 0}) || bytes.Count(padding, []byte{0xff}) != len(padding) {
			return false
		}
		offset += int32(words)
	}
	return true
}
