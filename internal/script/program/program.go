// Package program holds an assembled script: what the scene language, listings
// and compiled files all become, and what the VM runs.
package program

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"sync/atomic"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/opcode"
)

// Limits on scripts.
const (
	MaxFileSize   = 256 << 20 // bytes in a script file
	MaxLineSize   = 1 << 20   // bytes in a line
	MaxStringSize = 1 << 20   // bytes in a string
	MaxCells      = 1 << 24   // cells in a bank, queue or stack
	MaxCalls      = 256       // nested subroutine calls within one script
	MaxSide       = 16384     // pixels along a side of the canvas
)

// MaxLocals is the highest count of locals in a header, which includes a spare cell.
const MaxLocals = MaxCells + 1

// NoTarget is the code offset that stands for none.
const NoTarget = -1

// Program is one script. Once built it never changes, so runs may share it.
type Program struct {
	Name      string      // as messages show it
	Path      string      // from the folder of its run's first script, if it is a file of its own
	Signature Signature   // the AGE release that it is for
	Scene     bool        // it was written in the scene language
	Version   Version     // of that language
	Screen    image.Point // the canvas that a scene script asks for, or zero
	Locals    [Kinds]uint32

	Instructions []Instruction
	Strings      []string // bytes in Charset; a string operand's value is an index here
	Charset      *charset.Charset
	Arrays       [][]int32 // an array operand's value is an index here

	// Tables has, for some opcodes, the offsets of their instructions in the order by
	// which saves number them. Only a compiled script states one.
	Tables map[opcode.Code][]int32

	Source      string      // the text that it was assembled from, if any
	ScreenAt    Place       // where Screen was set
	BareTargets []OperandAt // the code offsets that a listing gives as numbers
	Warnings    []string    // of what looks like a mistake, each with its place

	// Included are the other files of its source. The instructions' lines count through all files.
	Included []File
	Includes map[Asset]string // the file that each include names

	Outline *Outline // nil but for version 2
	IsStory bool
	Cast    // with that of its caller
	Title   Title

	operands []Operand
	end      int32
	digest   atomic.Uint64 // 0 until it is asked for
}

// Version is a version of the scene language.
type Version int32

// The versions. A script that names none is of the first.
const (
	Version1 Version = 1
	Version2 Version = 2
)

// File is a file of a program's source.
type File struct {
	Name, Source string
	LinesBefore  int // in the files that were opened before it
}

// Instruction is an opcode at its place in a program.
type Instruction struct {
	Code         opcode.Code
	count        uint8
	first        int32 // in Program.operands
	Offset       int32 // in words from the start of the code
	Line, Column int32 // from 1, or 0 in a compiled script
}

// OperandAt is an instruction's index, and that of one of its operands.
type OperandAt struct{ Instruction, Operand int }

// Append adds an instruction that was written at a line and column.
func (p *Program) Append(code opcode.Code, line, column int, operands ...Operand) {
	p.Instructions = append(withRoom(p.Instructions, 1), Instruction{
		Code: code, count: uint8(len(operands)), first: int32(len(p.operands)),
		Offset: p.end, Line: int32(line), Column: int32(column),
	})
	p.operands = append(withRoom(p.operands, len(operands)), operands...)
	p.end += 1 + 2*int32(len(operands))
}

// Reserve makes room for so many more instructions and operands.
func (p *Program) Reserve(instructions, operands int) {
	p.Instructions, p.operands = withRoom(p.Instructions, instructions), withRoom(p.operands, operands)
}

// withRoom doubles a slice that has no room for n more. append grows a long one by a quarter, and
// that copying was a fifth of the time for a million lines.
func withRoom[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make([]T, 0, 2*len(s)+n), s...)
}

// WithoutCode returns a program that is like p but has no instruction yet.
// Operands of p mean the same in it.
func (p *Program) WithoutCode() *Program {
	return &Program{
		Name: p.Name, Path: p.Path, Signature: p.Signature, Scene: p.Scene, Screen: p.Screen, Locals: p.Locals,
		Strings: slices.Clone(p.Strings), Charset: p.Charset, Arrays: slices.Clone(p.Arrays),
		Source: p.Source, ScreenAt: p.ScreenAt,
	}
}

// AddString stores an inline string and returns the operand that refers to it.
func (p *Program) AddString(raw string) Operand {
	p.Strings = append(p.Strings, raw)
	return Operand{Type: InlineString, Value: int32(len(p.Strings) - 1)}
}

// AddArray stores an inline array and returns the operand that refers to it.
func (p *Program) AddArray(values []int32) Operand {
	p.Arrays = append(p.Arrays, values)
	return Operand{Type: InlineArray, Value: int32(len(p.Arrays) - 1)}
}

// Operands returns the operands of the instruction with this index.
func (p *Program) Operands(index int) []Operand {
	in := &p.Instructions[index]
	return p.operands[in.first:][:in.count]
}

// End returns the offset just past the last instruction.
func (p *Program) End() int32 { return p.end }

// IndexAt returns the index of the instruction that starts at an offset.
// [Program.End] counts as one past the last.
func (p *Program) IndexAt(offset int32) (index int, ok bool) {
	index, ok = slices.BinarySearchFunc(p.Instructions, offset, func(in Instruction, offset int32) int {
		return cmp.Compare(in.Offset, offset)
	})
	return index, ok || offset == p.end
}

// Holds reports whether the program has an instruction with an opcode.
func (p *Program) Holds(code opcode.Code) bool {
	return slices.ContainsFunc(p.Instructions, func(in Instruction) bool { return in.Code == code })
}

// Use tells how often a program holds an opcode, and where it first does.
type Use struct {
	Code  opcode.Code
	Count int
	First Place
}

// Uses lists the opcodes that the program holds, in ascending order.
func (p *Program) Uses() []Use {
	uses := make([]Use, opcode.Limit)
	for index, in := range p.Instructions {
		use := &uses[in.Code]
		use.Count++
		if use.Count == 1 {
			use.Code, use.First = in.Code, p.Place(index)
		}
	}
	return slices.DeleteFunc(uses, func(u Use) bool { return u.Count == 0 })
}

// Signature is the eight characters that start a compiled script.
type Signature string

// SceneSignature is that of scene scripts: a release that has every float feature.
const SceneSignature Signature = "SYS4450 "

// Revision returns the four digits, such as 4422, or 0 if s is no signature.
func (s Signature) Revision() int {
	if len(s) != 8 || (s[:4] != "SYS4" && s[:4] != "SYS5") {
		return 0
	}
	revision, err := strconv.Atoi(string(s[3:7]))
	if err != nil || s[7] != ' ' {
		return 0
	}
	return revision
}

// Wide reports whether files with this signature hold their text as UTF-16.
func (s Signature) Wide() bool { return s.Revision() >= 5000 }

// Charset returns the character set of a program with this signature: UTF-8
// if it is wide, else codePage, or CP932 if that is nil.
func (s Signature) Charset(codePage *charset.Charset) *charset.Charset {
	if s.Wide() {
		return charset.UTF8
	}
	return cmp.Or(codePage, charset.CP932)
}

// HeaderSize returns the bytes before the code in a compiled script.
func (s Signature) HeaderSize() int {
	if s.Wide() {
		return 0x44
	}
	return 0x3c
}
