package scene

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// character is one that a script defines, or that its caller has.
type character struct {
	program.Character
	line   *syntax.Character // nil for a caller's
	naming operand           // a subroutine that tells the story the character's present name
}

func (l *lowering) defineCharacters(lines []*syntax.Character, callers []program.Character) {
	l.characters = map[string]*character{}
	for _, c := range callers {
		l.characters[c.Name] = &character{Character: c}
	}
	for _, line := range lines {
		c := &character{Character: program.Character{Name: syntax.Fold(line.Name), Folder: l.folder}, line: line, naming: l.newLabel()}
		if earlier := l.characters[c.Name]; earlier != nil && earlier.line != nil {
			l.errors.Addf(line.Pos, "the character %s is already defined on %s", program.Quote(line.Name), lineOf(earlier.line.Pos, line.Pos))
		}
		c.Pictures, l.characters[c.Name] = line.Pictures, c
	}
	for _, name := range slices.Sorted(maps.Keys(l.characters)) {
		l.program.Characters = append(l.program.Characters, l.characters[name].Character)
	}
}

// character lowers its line to the subroutine, since the name may hold variables that are read at each use.
func (l *lowering) character(line *syntax.Character) {
	if l.block != 0 {
		l.errors.Addf(line.Pos, "a character stands outside all blocks")
	}
	c, past, color := l.characters[syntax.Fold(line.Name)], l.newLabel(), integer(-1)
	l.emit(opcode.Jump, past)
	l.place(c.naming)
	l.temporary.lasting = true // since its callers have temporaries of their own
	if line.Color != nil {
		color = l.typed(line.Color, program.Int)
	}
	l.emit(opcode.NameCharacter, l.program.AddString(c.Name), l.words(line.Text), color)
	l.emit(opcode.Return)
	l.place(past)
}

// nameCharacters precedes the call of another script, which cannot read this one's variables.
func (l *lowering) nameCharacters() {
	for _, shared := range l.program.Characters {
		l.nameCharacter(l.characters[shared.Name])
	}
}

// nameCharacter does nothing for a caller's character, which was named before the call.
func (l *lowering) nameCharacter(c *character) {
	if c.line != nil {
		l.emit(opcode.Call, c.naming)
	}
}

// characterOf returns the character that an expression names, or nil.
func (l *lowering) characterOf(e syntax.Expression) *character {
	if name, isName := e.(*syntax.Name); isName {
		if s, isSymbol := l.symbols[syntax.Fold(name.Name)]; !isSymbol || s.isPicture {
			return l.characters[syntax.Fold(name.Name)]
		}
	}
	return nil
}

// speaker returns the operands for who speaks: a text, and whether that is a character's name in the script.
func (l *lowering) speaker(e syntax.Expression) (who, isCharacter operand) {
	c := l.characterOf(e)
	if c == nil {
		return l.words(e), integer(0)
	}
	l.nameCharacter(c)
	return l.program.AddString(c.Name), integer(1)
}

// pictureFile returns the file of a show. For a character with a pattern, it has only the pose.
func (l *lowering) pictureFile(s *syntax.Show) operand {
	pose, c := l.file(s.File), l.characters[syntax.Fold(s.Picture.Name)]
	if c == nil || c.Pictures == "" {
		return pose
	}
	before, after, _ := strings.Cut(wayBetween(l.folder, c.Folder)+c.Pictures, "{}")
	if pose.Type == program.InlineString { // so that the file is known without running the story
		return l.program.AddString(before + l.program.Strings[pose.Value] + after)
	}
	file := l.scratch(program.String)
	l.emit(opcode.Concat, file, l.program.AddString(before), pose)
	l.emit(opcode.Concat, file, file, l.program.AddString(after))
	return file
}

// wayBetween returns what leads from one folder of scripts to another, with a slash at its end.
func wayBetween(from, to string) string {
	way, err := filepath.Rel(from, to)
	if err != nil || way == "." {
		return ""
	}
	return filepath.ToSlash(way) + "/"
}
