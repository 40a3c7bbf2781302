package translation

import (
	"regexp"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// keys are the strings that scripts use to name or find something: files, fonts
// and cases. They are set as text is, but translating one breaks the game.
type keys struct {
	texts   map[string]bool // written out where a name or a key is due
	globals map[int32]bool  // the string variables that are read there
	flow    valueFlow       // in the scripts of version 2

	// What that flow comes to.
	places map[program.Place]bool
	unlike map[program.Place][]string
}

func keysOf(scripts []*script) keys {
	k := keys{texts: map[string]bool{}, globals: map[int32]bool{}, flow: valueFlow{}}
	for _, s := range scripts {
		k.collect(s.Entry())
	}
	k.places, k.unlike = k.flow.keys()
	return k
}

var (
	takeNames = []opcode.Code{
		opcode.SetFontFace, opcode.SetRubyFace, opcode.FindFontFamily, opcode.AddCase, opcode.Switch,
	}
	compare = []opcode.Code{opcode.StringEquals, opcode.StringNotEquals}

	fileName = regexp.MustCompile(`(?i)^\S+\.(agf|bin|bmp|cur|dat|dll|` +
		`flac|gif|ini|jpe?g|maid|mp3|mpg|ogg|otf|png|ttc|ttf|txt|wav|webp)$`)
)

// takesName reports whether an operand names a file, a font or a case.
func takesName(code opcode.Code, operand int) bool {
	role := opcode.Lookup(code).Operands[operand].Role
	return role == opcode.RoleResource || role == opcode.RoleText && slices.Contains(takeNames, code)
}

// collect notes the keys that a program uses.
func (k keys) collect(p *program.Program) {
	if hasLiterals(p) {
		k.flow.add(p)
	}
	for i, in := range p.Instructions {
		for n, o := range p.Operands(i) {
			if o.Type == program.GlobalString && !hasLiterals(p) && (takesName(in.Code, n) || slices.Contains(compare, in.Code)) {
				k.flow.link(asKey, globalAt(o.Value))
				k.flow.link(asKey, vagueGlobal)
			}
			switch {
			case o.Type == program.GlobalString && takesName(in.Code, n):
				k.globals[o.Value] = true
			case o.Type == program.InlineString && (takesName(in.Code, n) || slices.Contains(compare, in.Code)):
				k.texts[escape(decode(p.Charset, p.Strings[o.Value]))] = true
			}
		}
	}
}

// holds reports whether an entry of a program is a key.
func (k keys) holds(p *program.Program, e *Entry) bool {
	if e.operand == inSource {
		return e.literals[0].Role == syntax.Stored && k.places[e.Place]
	}
	if e.isPage() || p.Instructions[e.from].Code == opcode.DrawString {
		return false
	}
	variable := p.Operands(e.from)[0]
	isNamingGlobal := variable.Type == program.GlobalString && k.globals[variable.Value]
	return isNamingGlobal || k.texts[e.Source] || fileName.MatchString(e.Source) || nextNames(p, e.to, variable)
}

// nextNames reports whether a variable is next used as a name. Scripts use one
// local for all kinds of strings, so its other uses say nothing.
func nextNames(p *program.Program, from int, variable program.Operand) bool {
	for i := from; i < min(from+maxGap, len(p.Instructions)); i++ {
		code := p.Instructions[i].Code
		if n := slices.Index(p.Operands(i), variable); n >= 0 && code != opcode.Concat {
			return takesName(code, n)
		}
	}
	return false
}
