package bundle

import (
	"path"
	"slices"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// A string that reaches its opcode through a variable is known for a file's name only by its
// ending. So a line such as "notes.txt" never publishes that file.
var (
	scriptEndings = []string{".maid", ".bin"}
	mediaEndings  = map[source.Use][]string{
		source.AsPicture: {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".agf"},
		source.AsPointer: {".cur"},
		source.AsSound:   {".ogg", ".oga", ".opus", ".wav", ".mp3", ".mp2", ".flac"},
		source.AsMovie:   {".mpg", ".mpeg", ".m1v"},
		source.AsFont:    {".ttf", ".otf", ".ttc", ".otc", ".woff"},
	}
)

func endingOf(name string) string    { return strings.ToLower(path.Ext(name)) }
func isSceneScript(name string) bool { return endingOf(name) == ".maid" }

func useByEnding(name string) source.Use {
	for use, endings := range mediaEndings {
		if slices.Contains(endings, endingOf(name)) {
			return use
		}
	}
	return source.AsAnything
}

func hasKnownEnding(name string) bool {
	return useByEnding(name) != source.AsAnything || slices.Contains(scriptEndings, endingOf(name))
}

// The story's statements call each of their files "file". Other opcodes name the operand for what it holds.
var (
	statementUses = map[opcode.Code]source.Use{
		opcode.ChangeScene: source.AsPicture, opcode.ShowPicture: source.AsPicture,
		opcode.CrossMusic: source.AsSound, opcode.PlayOnce: source.AsSound, opcode.SpeakPage: source.AsSound,
	}
	operandUses = map[string]source.Use{
		"picture": source.AsPicture, "image": source.AsPointer, "movie": source.AsMovie,
		"sound": source.AsSound, "track": source.AsSound,
	}
)

func describeOperand(code opcode.Code, operand int) opcode.Operand {
	if info := opcode.Lookup(code); info != nil && operand < len(info.Operands) {
		return info.Operands[operand]
	}
	return opcode.Operand{}
}

// useOf reports whether an instruction's operand names a file, and what that is wanted as.
func useOf(p *program.Program, index, operand int) (_ source.Use, namesFile bool) {
	code := p.Instructions[index].Code
	if variable := lookSetBy(p, index); variable != "" && operand == 1 {
		if strings.HasSuffix(variable, ".font") {
			return source.AsFont, true
		}
		return source.AsPicture, true
	}
	switch o := describeOperand(code, operand); {
	case o.Role != opcode.RoleResource:
		return source.AsAnything, false
	case statementUses[code] != source.AsAnything:
		return statementUses[code], true
	case opcode.Lookup(code).Status == opcode.NoOp:
		return source.AsAnything, true
	default:
		return operandUses[o.Name], true
	}
}

// lookSetBy returns the string of the story's look that an instruction sets, or "". All of those name files.
func lookSetBy(p *program.Program, index int) string {
	if index > 0 && p.Instructions[index].Code == opcode.SetString &&
		p.Instructions[index-1].Code == opcode.BindLook && p.Operands(index - 1)[0] == p.Operands(index)[0] {
		return p.Strings[p.Operands(index - 1)[1].Value]
	}
	return ""
}

// cell is a variable, however an operand describes it.
type cell struct {
	bank   program.Type
	number int32
}

func cellOf(o program.Operand) cell { return cell{o.Type, o.Value} }

// variablesWithNames returns the variables whose whole value some line takes as the name of a file,
// each with all that such files are wanted as.
func variablesWithNames(p *program.Program) map[cell][]source.Use {
	type wanted struct {
		cell
		use source.Use
	}
	var due []wanted
	sources := map[cell][]cell{} // that each variable is set from
	for index, in := range p.Instructions {
		operands := p.Operands(index)
		for i, operand := range operands {
			if use, namesFile := useOf(p, index, i); namesFile {
				due = append(due, wanted{cellOf(operand), use})
			}
		}
		if in.Code == opcode.SetString {
			sources[cellOf(operands[0])] = append(sources[cellOf(operands[0])], cellOf(operands[1]))
		}
	}
	found := map[cell][]source.Use{}
	for i := 0; i < len(due); i++ {
		if w := due[i]; !slices.Contains(found[w.cell], w.use) {
			found[w.cell] = append(found[w.cell], w.use)
			for _, from := range sources[w.cell] {
				due = append(due, wanted{from, w.use})
			}
		}
	}
	return found
}
