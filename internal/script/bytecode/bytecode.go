// Package bytecode reads and writes AGE's compiled scripts, SYS4 and SYS5.
//
// A file is a signature, a header and a body of little-endian words: the code,
// its strings and arrays, and three tables. Every offset counts words from the
// start of the body.
package bytecode

import (
	"bytes"
	"encoding/binary"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

const wordSize = 4

var le = binary.LittleEndian

// header is what follows the signature.
type header struct {
	Locals [program.Kinds]uint32
	Rest   uint32 // always restSize
	Tables [len(tabled)]struct{ Count, Offset uint32 }
}

// restSize is the bytes from header.Rest to the body.
const restSize = 0x1c

// tabled are the opcodes whose every use a table lists, for saved games.
var tabled = [...]opcode.Code{opcode.Page, opcode.CallScript, opcode.Call}

const (
	narrowMagic = "SYS4"
	wideMagic   = "S\x00Y\x00S\x005\x00"
)

// Is reports whether data starts as a compiled script does. Eight bytes suffice.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(narrowMagic)) || bytes.HasPrefix(data, []byte(wideMagic))
}
