package program

import (
	"regexp"
	"sort"
	"strings"
	"sync"
)

// Outline ties a script's statements and variables to its instructions and cells. By it, a
// saved story finds its place and its values in another version of the script.
type Outline struct {
	Statements []Statement // in the order of the code, from a Top to a Bottom
	Variables  []Variable
	Labels     map[int32]int32          // the statement at each label's offset
	Look       map[string][]LookSetting // by variable
	Procs      map[string]Proc          // by folded name

	once   sync.Once
	digest OutlineDigest
}

// StatementKind says what a statement means for the flow of a story. Saves store the numbers.
type StatementKind uint8

// The kinds.
const (
	PlainStatement StatementKind = iota
	Top                          // stands before a script's first line
	Bottom                       // and this after its last
	SayStatement
	ChoiceStatement
	LabelStatement
	ProcHead
	ProcCall
	ScriptCall
	SubroutineCall
	Loop
	Leaving // the next line does not follow it
	Setting // of the canvas, a constant or the story's title
)

// IsPage reports whether the statement shows text and waits.
func (k StatementKind) IsPage() bool { return k == SayStatement || k == ChoiceStatement }

// IsCall reports whether other statements run within it.
func (k StatementKind) IsCall() bool { return k == ProcCall || k == ScriptCall || k == SubroutineCall }

// Statement is a line of a script, or the first of a block or of a branch.
type Statement struct {
	Kind   StatementKind
	Text   string // as it is written, and for a choice with the lines of its options
	Shown  string // the same, but translated
	Proc   string // that it is in, or ""
	Callee string // the proc, the label or the file that it leads to, if that is constant
	Parent int32  // the statement that opens its block
	// Back is how many statements earlier the one lies that surely ran before it: the last one of
	// its block, or else the block's head. It is 0 if there is none.
	Back int32
	Code Span // for a call, up to the instruction that calls
}

// Span is the instructions from one index up to another.
type Span struct{ From, To int32 }

// Variable is a variable of a script, or a cell that the compiler keeps for a statement.
type Variable struct {
	Name      string `cbor:"name"` // folded
	Proc      string `cbor:"proc"`
	Statement int32  `cbor:"statement"` // that declares it
	Kind      Kind   `cbor:"kind"`
	Global    bool   `cbor:"global"`
	Cell      int32  `cbor:"cell"`
	Count     int32  `cbor:"count"`
	IsLabel   bool   `cbor:"isLabel"` // it is given a label's offset somewhere

	Init        Span `cbor:"-"` // gives it its first value
	IsParameter bool `cbor:"-"`
	IsWritten   bool `cbor:"-"` // by a line of the script
}

// LookSetting is a line that sets a variable of the look.
type LookSetting struct {
	Statement  int32
	IsConstant bool
	Number     int32
	Text       string
}

// Proc is what an outline knows of a proc.
type Proc struct {
	Head, Last int32 // statements, the last being of the proc's own block, or -1 if that leaves
	Recurs     bool
	Depth      int32 // if so, the local cell that counts its running calls
}

// At returns the index of the statement that an instruction belongs to.
func (o *Outline) At(instruction int32) int32 {
	return int32(sort.Search(len(o.Statements), func(i int) bool { return o.Statements[i].Code.From > instruction }) - 1)
}

// Digest returns the outline's digest, which nobody may change.
func (o *Outline) Digest() OutlineDigest {
	o.once.Do(func() {
		labels := map[string]int32{}
		for i, s := range o.Statements {
			if s.Kind == LabelStatement {
				labels[s.Callee] = int32(i)
			}
		}
		for i, s := range o.Statements {
			head, callee := o.Procs[s.Proc].Head, int32(0)
			switch s.Kind {
			case ProcHead:
				head = int32(i)
			case ProcCall:
				callee = o.Procs[s.Callee].Head
			case SubroutineCall, Leaving:
				callee = labels[s.Callee]
			}
			words, shape := hashStatement(WithoutMarkup(s.Text))
			d := &o.digest
			d.Words, d.Shapes = append(d.Words, words), append(d.Shapes, shape)
			d.Kinds, d.Backs = append(d.Kinds, s.Kind), append(d.Backs, s.Back)
			d.Heads, d.Targets = append(d.Heads, head), append(d.Targets, callee)
			d.Parents = append(d.Parents, s.Parent)
		}
	})
	return o.digest
}

// OutlineDigest is what a save keeps of each statement of a script, without its text.
type OutlineDigest struct {
	Words   []uint32        `cbor:"words"`  // a hash of the text, less comments and layout
	Shapes  []uint32        `cbor:"shapes"` // the same without what is in strings
	Kinds   []StatementKind `cbor:"kinds"`
	Backs   []int32         `cbor:"backs"`
	Heads   []int32         `cbor:"heads"`   // the statement that starts its proc, or 0
	Targets []int32         `cbor:"targets"` // the head of the proc or the label that it leads to, or 0
	Parents []int32         `cbor:"parents"`
}

// The forms of a version 2 string. This only guesses, since it does not know the script's constants.
var (
	breakForms = regexp.MustCompile(` *(?:\{(?:br/?|page)\}|\\n) *`)
	otherForms = regexp.MustCompile(`\{(?:/?[ib]|/color|w|(?:color|w) [^{}"]+|([^{}|"]+)\|[^{}|"]+)\}`)
)

// WithoutMarkup returns a statement's text less its markup, so that adding some makes it no other line.
func WithoutMarkup(text string) string {
	if !strings.ContainsAny(text, `{\`) {
		return text
	}
	return breakForms.ReplaceAllString(otherForms.ReplaceAllString(text, "$1"), " ")
}

// hashStatement is FNV-1a. Saves and profiles store its results, so it must stay as it is.
func hashStatement(text string) (words, shape uint32) {
	const basis, prime = 2166136261, 16777619
	words, shape = basis, basis
	var inString, escaped, inComment bool
	for i, c := range text {
		switch {
		case c == '\n':
			inString, inComment = false, false
		case inComment:
		case inString:
			inString, escaped = escaped || c != '"', !escaped && c == '\\'
			words = (words ^ uint32(c)) * prime
		case c == '/' && i+1 < len(text) && text[i+1] == '/':
			inComment = true
		case !IsSeparator(c):
			if inString = c == '"'; 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			words, shape = (words^uint32(c))*prime, (shape^uint32(c))*prime
		}
	}
	return words, shape
}

// Title is what a script's story line says.
type Title struct {
	Name string
	ID   string // by which its saves are known

	Cover, Music string // the files of its title screen, as the script names them
	Language     string // the tag of the language in which it is written, such as "en"
}
