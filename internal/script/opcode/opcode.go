// Package opcode is the one table of AGE's opcodes. The assemblers, the
// disassembler, the VM, "maid ops" and docs/opcodes.md all read it.
//
// The catalog gives every opcode its number, operand count and names. One file
// for each domain then names and describes those that maid knows more about.
package opcode

//go:generate go run ./opgen
//go:generate go test -run TestReferenceIsCurrent -update

import (
	"fmt"
	"strings"
)

// Code is an opcode's number.
type Code uint16

// Limit is above every opcode's number.
const Limit Code = 0x400

// MaxOperands is the most that an opcode takes.
const MaxOperands = 12

// String returns the opcode's usual mnemonic, or its number if it has no row.
func (c Code) String() string {
	if info := Lookup(c); info != nil {
		return info.Mnemonic()
	}
	return fmt.Sprintf("%#x", uint16(c))
}

// Category is the part of the engine that an opcode belongs to.
type Category string

// The categories.
const (
	CategoryControl    Category = "control"
	CategoryCompute    Category = "compute"
	CategoryDraw       Category = "draw"
	CategoryDialogue   Category = "adv"
	CategoryInput      Category = "input"
	CategoryAudio      Category = "audio"
	CategoryStructural Category = "structural"
	CategoryMarker     Category = "marker"
	CategoryUnknown    Category = "unknown"
)

// Status says how much of an opcode maid runs.
type Status uint8

// The statuses.
const (
	Missing     Status = iota // stops the run
	NoOp                      // does nothing but warn, once
	Partial                   // lets the run go on without doing the whole job
	Implemented               // does all that is known of it
)

func (s Status) String() string {
	return [...]string{"missing", "no-op", "partial", "implemented"}[s]
}

// Role says what an operand is for.
type Role uint8

// The roles.
const (
	RoleValue    Role = iota // read, usually as a number
	RoleOutput               // written
	RoleTarget               // a code offset, or -1 for none
	RoleResource             // a resource id, or a file name in a scene script
	RoleText                 // read as a string
)

// Operand describes one operand of an opcode.
type Operand struct {
	Name string
	Role Role
}

// String returns the name, after a ">" if the operand is an output.
func (o Operand) String() string {
	if o.Role == RoleOutput {
		return ">" + o.Name
	}
	return o.Name
}

// Info is an opcode's row in the table.
type Info struct {
	Code     Code
	Name     string // descriptive; empty if the purpose is unknown
	Listing  string // the mnemonic in community listings
	Short    string // the scene language's own mnemonic, if there is one
	Category Category
	Himegari bool // Himegari's scripts use it
	Added    bool // by maid: only scene scripts have it
	Operands []Operand
	Fields   []Field // the operands as a handler gets them
	Summary  string  // empty if maid knows no more than the name
	Status   Status
	Note     string // maid's choices, and what a partial opcode leaves out
}

// Mnemonics returns the opcode's distinct names, the most readable first.
func (i *Info) Mnemonics() []string {
	var names []string
	for _, name := range []string{i.Short, i.Name, i.Listing} {
		if name != "" && (names == nil || names[len(names)-1] != name) {
			names = append(names, name)
		}
	}
	return names
}

// Mnemonic returns the opcode's most readable name.
func (i *Info) Mnemonic() string { return i.Mnemonics()[0] }

// OperandNames returns the operands' names, separated by spaces.
func (i *Info) OperandNames() string {
	names := make([]string, len(i.Operands))
	for n, o := range i.Operands {
		names[n] = o.String()
	}
	return strings.Join(names, " ")
}

// TakesList reports whether the operand with this index is an inline array.
func (i *Info) TakesList(operand int) bool { return i.Code == CopyInlineArray && operand == 1 }

// Expects says what operands the opcode takes, as in "2 operands (first count)".
func (i *Info) Expects() string { return Expects(strings.Fields(i.OperandNames())) }

// Expects counts and lists the names of some operands.
func Expects(names []string) string {
	switch len(names) {
	case 0:
		return "no operands"
	case 1:
		return fmt.Sprintf("1 operand (%s)", names[0])
	}
	return fmt.Sprintf("%d operands (%s)", len(names), strings.Join(names, " "))
}

// Usage returns the mnemonic and the operands' names, as a script has them.
func (i *Info) Usage() string { return strings.TrimSpace(i.Mnemonic() + " " + i.OperandNames()) }
