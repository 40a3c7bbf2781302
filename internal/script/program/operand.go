package program

// Operand is a value, or a reference to one, in an instruction.
type Operand struct {
	Type  Type
	Value int32
	// Cells is the length of the scene variable or array that this is element
	// number Element of, so that the VM can check an index. It is 0 if the length
	// is not known.
	Cells, Element int32
}

// Type says what an operand's value means. The numbers are those of compiled scripts.
type Type uint32

// The operand types.
const (
	Immediate Type = iota
	FloatBits
	InlineString
	GlobalInt
	GlobalFloat
	GlobalString
	GlobalIntPointer
	GlobalFloatPointer
	GlobalStringPointer
	LocalInt
	LocalFloat
	LocalString
	LocalIntPointer
	LocalFloatPointer
	LocalStringPointer

	// InlineArray is stored as an Immediate, but needs a type of its own
	// while its value is an index and not yet an offset.
	InlineArray Type = 1 << 31
)

// Kind is one of the six banks that the globals and each script's locals have.
type Kind uint8

// The kinds, in the order of a script's header.
const (
	Int Kind = iota
	Float
	String
	IntPointer
	FloatPointer
	StringPointer
	Kinds
)

// Global returns the type of a global variable of this kind.
func (k Kind) Global() Type { return GlobalInt + Type(k) }

// Local returns the type of a local variable of this kind.
func (k Kind) Local() Type { return LocalInt + Type(k) }

// IsPointer reports whether cells of this kind refer to other cells.
func (k Kind) IsPointer() bool { return k >= IntPointer }

// Pointer returns the kind that points to cells of kind k.
func (k Kind) Pointer() Kind { return k%IntPointer + IntPointer }

// Value returns the kind of the values that k holds or points to.
func (k Kind) Value() Kind { return k % IntPointer }

func (k Kind) String() string {
	return [...]string{"integer", "float", "string", "integer pointer", "float pointer", "string pointer"}[k]
}

// IsVariable reports whether the operand's value is an index in a bank.
func (t Type) IsVariable() bool { return t >= GlobalInt && t <= LocalStringPointer }

// IsLocal reports whether the operand is a variable of the running script.
func (t Type) IsLocal() bool { return t >= LocalInt && t <= LocalStringPointer }

// IsLater reports whether t is one of the types of later games, whose meaning is unknown.
func (t Type) IsLater() bool { return t == 0x8003 || t == 0x8005 || t == 0x8009 || t == 0x800b }

// Kind returns a variable's bank, or the kind of value that a constant is.
func (t Type) Kind() Kind {
	switch {
	case t <= InlineString:
		return Kind(t)
	case t.IsVariable():
		return Kind(t-GlobalInt) % Kinds
	}
	return Int
}
