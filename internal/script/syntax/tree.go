// Package syntax reads the scene language into a tree.
//
// Version 1 is a dialect that has no blocks, expressions or values in strings.
package syntax

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// MaxDepth bounds the nesting of blocks and included files, and that of an expression.
const MaxDepth = 256

// Script is a file with all that it includes.
type Script struct {
	Files    []*program.File
	Includes map[program.Asset]string // the file that each include names
	Body     []Statement

	// These are in the body too, and may be used above their lines.
	Labels     []*Label
	Constants  []*Constant
	Procs      []*Proc
	Characters []*Character
	Shows      []*Show

	Literals []Literal
	IsStory  bool // it has a story statement, or uses the look
}

// Line is a line of one of a script's files.
type Line struct {
	program.Line
	In *program.File
}

// Pos is where something starts.
type Pos struct {
	Line *Line
	At   int // in bytes
}

// Start returns the position itself, and so makes a node of all that embeds one.
func (p Pos) Start() Pos { return p }

// Place returns the position as messages give it.
func (p Pos) Place() program.Place { return p.Line.Place(p.At) }

// Expression is a value. It is nil where it had a mistake.
type Expression interface{ Start() Pos }

// The expressions.
type (
	// Number is an integer or a float.
	Number struct {
		Pos
		Value program.Operand
	}
	// Text is a string, or a part of one, with no value in it.
	Text struct {
		Pos
		Value string
	}
	// Template is a string with values in it.
	Template struct {
		Pos
		Parts []Expression
	}
	// Name is a constant, a label or a shown picture.
	Name struct {
		Pos
		Name string
	}
	// Variable is a variable, or an element of one.
	Variable struct {
		Pos
		Name  string
		Index Expression
	}
	// List is numbers in square brackets.
	List struct {
		Pos
		Items []Expression
	}
	// Unary is Negate, Not or Random, applied to X.
	Unary struct {
		Pos
		Operator Operator
		X        Expression
	}
	// Chain is operators of one precedence, which apply from the left. A long sum is thus not deep.
	Chain struct {
		Pos
		First Expression
		Links []Link
	}
)

// Link is an operator of a Chain with its right side.
type Link struct {
	Pos
	Operator Operator
	X        Expression
}

// Operator is an operator as it is written.
type Operator string

// The operators that need telling apart by name.
const (
	Plus   Operator = "+"
	Negate Operator = "-"
	Not    Operator = "not"
	And    Operator = "and"
	Or     Operator = "or"
	Random Operator = "random"
)

// Statement is a line, or a block with its lines.
type Statement interface{ Start() Pos }

// The statements.
type (
	// Label is "name:".
	Label struct {
		Pos
		Name string
	}
	// Constant is "const NAME value".
	Constant struct {
		Pos
		Name  string
		Value Expression
	}
	// Screen is "screen W H".
	Screen struct {
		Pos
		Width, Height Expression
	}
	// Declaration is one variable of a line such as "int $a $b[2] $c = 3".
	Declaration struct {
		Pos
		Kind         program.Kind
		Name         string
		Count, Value Expression
		Cell         Expression // of a global
		IsKept       bool       // in the profile
	}
	// Assignment is "$name = value".
	Assignment struct {
		Pos
		Target *Variable
		Value  Expression
	}
	// Call is an instruction, or the use of a Proc.
	Call struct {
		Pos
		Name     string
		Opcode   *opcode.Info // that has the name, if any
		Operands []Expression
	}
	// If is a block whose first branch with a true condition runs.
	If struct {
		Pos
		Branches []Branch
		Else     []Statement
	}
	// While is a loop with a condition.
	While struct {
		Pos
		Condition Expression
		Body      []Statement
	}
	// For is a loop over a range.
	For struct {
		Pos
		Counter  *Variable
		From, To Expression
		Body     []Statement
	}
	// Leave is "break", "continue" or "return".
	Leave struct {
		Pos
		Keyword string
	}
	// Proc is a statement of the script's own.
	Proc struct {
		Pos
		Name       string
		Parameters []*Declaration
		Body       []Statement
		Calls      []*Call // all that are in its body
	}
	// Say is "say [speaker] text [voice file]".
	Say struct {
		Pos
		Speaker, Text, Voice Expression
	}
	// Choice is a block of options.
	Choice struct {
		Pos
		Speaker, Prompt Expression
		Options         []Option
	}
	// Ask is "ask $string [speaker] prompt".
	Ask struct {
		Pos
		Target          *Variable
		Speaker, Prompt Expression
	}
	// Scene is "scene file [fade ms]" or "scene file wipe direction ms", with perhaps a colour for the file.
	Scene struct {
		Pos
		File, Length Expression
		Wipe         program.Wipe
	}
	// Show is "show name file [at x y] [fade ms]".
	Show struct {
		Pos
		Picture          *Name
		File, X, Y, Fade Expression
		Quarter          int32 // of the width, from 1 for "at left"; or 0
	}
	// Character is "character name text [color c] [pictures pattern]".
	Character struct {
		Pos
		Name        string
		Text, Color Expression
		Pictures    string
	}
	// Title is "story name [id text] [cover file] [music file] [language tag]".
	Title struct {
		Pos
		Name, ID, Cover, Music, Language Expression
	}
	// Music is "music file [fade ms]", with perhaps none for the file.
	Music struct {
		Pos
		File, Fade Expression
	}
	// Sound is "sound file".
	Sound struct {
		Pos
		File Expression
	}
	// Hide is "hide name [fade ms]".
	Hide struct {
		Pos
		Picture *Name
		Fade    Expression
	}
)

// Branch is the "if" or an "else if" of an If.
type Branch struct {
	Pos
	Condition Expression
	Body      []Statement
}

// Option is "option text [if condition]", with its statements.
type Option struct {
	Branch
	Text Expression
}
