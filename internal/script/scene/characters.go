package scene

import (
	"fmt"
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
		l.unknownSpeaker(e)
		return l.words(e), integer(0)
	}
	l.nameCharacter(c)
	return l.program.AddString(c.Name), integer(1)
}

// unknownSpeaker reports a name that no line defines, if it may be a mistyped character's.
func (l *lowering) unknownSpeaker(e syntax.Expression) {
	n, isName := e.(*syntax.Name)
	if !isName || len(l.characters) == 0 || l.defines(n.Name) || !l.errors.Wants(n.Pos) {
		return
	}
	if _, isVariable := l.lookUp(n.Name); !isVariable {
		nearest := program.Closest(n.Name, slices.Sorted(maps.Keys(l.characters)))
		l.errors.Addf(n.Pos, "undefined character %s: %s", program.Quote(n.Name), didYouMean(nearest))
	}
}

// warnOfPose names the character that a show may have meant, if its file looks like a pose. That is no
// error, since a file's name needs no ending.
func (l *lowering) warnOfPose(s *syntax.Show, file string) {
	if strings.ContainsAny(file, `./\`) || len(l.program.Warnings) == mostWarnings {
		return
	}
	var posing []string
	for _, c := range l.program.Characters {
		if c.Pictures != "" {
			posing = append(posing, c.Name)
		}
	}
	if nearest := program.Closest(s.Picture.Name, posing); nearest != "" {
		l.program.Warnings = append(l.program.Warnings, fmt.Sprintf(
			"%s: %s is no character with pictures, so %s names a file: %s",
			s.Picture.Place(), program.Quote(s.Picture.Name), program.Quote(file), didYouMean(nearest)))
	}
}

// pictureFile returns the file of a show. For a character with a pattern, it has only the pose.
func (l *lowering) pictureFile(s *syntax.Show) operand {
	c := l.characters[syntax.Fold(s.Picture.Name)]
	if c == nil || c.Pictures == "" {
		file := l.file(s.File)
		if file.Type == program.InlineString {
			l.warnOfPose(s, l.program.Strings[file.Value])
		}
		return file
	}
	l.needsQuotes(s.File, "a pose")
	pose := l.file(s.File)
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
