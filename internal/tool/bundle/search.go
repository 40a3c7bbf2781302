package bundle

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// A string that reaches its opcode through a variable is known for a file's name only by its
// ending. So a line such as "notes.txt" never publishes that file.
var (
	scriptEndings = []string{".maid", ".bin"}
	mediaEndings  = strings.Fields(`.png .jpg .jpeg .gif .webp .bmp .agf .cur
		.ogg .oga .opus .wav .mp3 .mp2 .flac .mpg .mpeg .m1v .ttf .otf .ttc .otc .woff`)
)

// showsText are the opcodes whose strings are for the reader, however they end.
var showsText = []opcode.Code{
	opcode.Say, opcode.BeginChoice, opcode.AddOption, opcode.NameCharacter, opcode.Text, opcode.RubyText,
}

func endingOf(name string) string    { return strings.ToLower(path.Ext(name)) }
func isSceneScript(name string) bool { return endingOf(name) == ".maid" }

// search asks a source for each file that its scripts name. The source keeps the list.
type search struct {
	Needs
	src      *source.Source
	walk     *source.Walk
	patterns map[string]bool // of the characters' pictures, from the entry's folder
	stored   map[string]bool // the strings that are put in variables or given to procs

	computesPictures bool // some show has no constant file
}

func newSearch(src *source.Source) *search {
	return &search{src: src, walk: src.Walk(), patterns: map[string]bool{}, stored: map[string]bool{}}
}

// searchStory searches the entry, and the scripts among some files that it may call by a name that it makes up.
func (s *search) searchStory(more []string) {
	entry := s.src.Entry()
	s.searchQueued()
	s.Missing = append(s.Missing, s.src.CheckTitle()...)
	home := filepath.Dir(winpath.OnDisk(entry.Name).Canonical())
	for _, file := range more {
		name, err := filepath.Rel(home, winpath.OnDisk(file).Canonical())
		if err == nil && isSceneScript(name) {
			_ = s.walk.Add(entry.Asset(name)) // it may be only a part that another includes
			s.searchQueued()
		}
	}
	if s.computesPictures {
		s.findPoses(winpath.OnDisk(entry.Name).Dir())
	}
}

func (s *search) searchQueued() {
	for p, err := range s.walk.Scripts {
		if err == nil {
			s.searchScript(p)
		} else if !s.isMissingAt(err) {
			s.Missing = append(s.Missing, err)
		}
	}
}

// isMissingAt reports whether a missing file is noted already for the line of an error, or for one that calls it.
func (s *search) isMissingAt(err error) bool {
	var fault *program.Error
	if !errors.As(err, &fault) {
		return false
	}
	return slices.ContainsFunc(s.Missing, func(missing error) bool {
		var known *program.Error
		isItsLine := func(at program.Place) bool { return at.File == known.Place.File && at.Line == known.Place.Line }
		return errors.As(missing, &known) && (isItsLine(fault.Place) || slices.ContainsFunc(fault.Calls, isItsLine))
	})
}

func (s *search) noteScript(file string) {
	s.scripts = append(s.scripts, winpath.OnDisk(file).Canonical())
}

func (s *search) searchScript(p *program.Program) {
	s.noteScript(p.Name)
	for _, file := range p.Included {
		s.noteScript(file.Name)
	}
	for _, c := range p.Characters {
		if c.Pictures != "" {
			s.patterns[path.Join(c.Folder, c.Pictures)] = true
		}
	}
	holdsName := variablesWithNames(p)
	for index, in := range p.Instructions {
		for i, operand := range p.Operands(index) {
			use := useOf(in.Code, i)
			switch {
			case use.Role == opcode.RoleResource && use.Name == "track" && operand.Type == program.Immediate:
				s.src.Track(int(operand.Value)) // one that is not there is silence
			case use.Role == opcode.RoleResource && in.Code == opcode.ShowPicture && operand.Type != program.InlineString:
				s.computesPictures = true
			case s.endsPattern(p, index): // findPoses finds its files
			case operand.Type == program.InlineString && !slices.Contains(showsText, in.Code):
				text := p.Charset.Decode(p.Strings[operand.Value])
				isStored := in.Code == opcode.SetString
				if isStored {
					s.stored[text] = true
				}
				isName := use.Role == opcode.RoleResource || setsLook(p, index) && text != "" ||
					isStored && hasKnownEnding(text) && holdsName[cellOf(p.Operands(index)[0])]
				s.consider(p, index, text, isName)
			}
		}
	}
}

// endsPattern reports whether an instruction adds the tail of a character's pattern to its head and a pose.
func (s *search) endsPattern(p *program.Program, index int) bool {
	if index == 0 || p.Instructions[index].Code != opcode.Concat || p.Instructions[index-1].Code != opcode.Concat {
		return false
	}
	head, tail := p.Operands(index - 1)[1], p.Operands(index)[2]
	return head.Type == program.InlineString && tail.Type == program.InlineString &&
		s.patterns[path.Join(path.Dir(p.Path), p.Strings[head.Value]+"{}"+p.Strings[tail.Value])]
}

func useOf(code opcode.Code, operand int) opcode.Operand {
	if info := opcode.Lookup(code); info != nil && operand < len(info.Operands) {
		return info.Operands[operand]
	}
	return opcode.Operand{}
}

func hasKnownEnding(name string) bool {
	return slices.Contains(mediaEndings, endingOf(name)) || slices.Contains(scriptEndings, endingOf(name))
}

// consider looks up the file that an instruction's string names, or may name.
func (s *search) consider(p *program.Program, index int, text string, isName bool) {
	if !isName && !hasKnownEnding(text) {
		return
	}
	file := p.Asset(text)
	err := s.src.CheckFile(file)
	if err == nil && slices.Contains(scriptEndings, endingOf(text)) { // it may reach a call through a variable
		err, isName = s.walk.Add(file), true
	}
	switch {
	case err == nil:
	case isName:
		s.Missing = append(s.Missing, p.ErrorAt(p.Place(index), err))
	default:
		s.Doubts = append(s.Doubts, fmt.Errorf(
			"%v: %v is no file: if the script makes names from it, add their files with --with", p.Place(index), file))
	}
}

// findPoses finds the pictures of the poses that reach a show through a variable.
func (s *search) findPoses(home winpath.Path) {
	for pattern := range s.patterns {
		for pose := range s.stored {
			// Few strings are poses, and the source lists only so many names.
			name := strings.Replace(pattern, "{}", pose, 1)
			if _, err := home.Find(name); err == nil && hasKnownEnding(name) {
				_ = s.src.CheckFile(program.Asset{Name: name})
			}
		}
	}
}

// setsLook reports whether an instruction sets a string of the story's look, all of which name files.
func setsLook(p *program.Program, index int) bool {
	return index > 0 && p.Instructions[index].Code == opcode.SetString &&
		p.Instructions[index-1].Code == opcode.BindLook && p.Operands(index - 1)[0] == p.Operands(index)[0]
}

// cell is a variable, however an operand describes it.
type cell struct {
	bank   program.Type
	number int32
}

func cellOf(o program.Operand) cell { return cell{o.Type, o.Value} }

// variablesWithNames returns the variables whose whole value some line takes as the name of a file.
func variablesWithNames(p *program.Program) map[cell]bool {
	var due []cell
	sources := map[cell][]cell{} // that each variable is set from
	for index, in := range p.Instructions {
		operands := p.Operands(index)
		for i, operand := range operands {
			if useOf(in.Code, i).Role == opcode.RoleResource {
				due = append(due, cellOf(operand))
			}
		}
		if in.Code == opcode.SetString {
			sources[cellOf(operands[0])] = append(sources[cellOf(operands[0])], cellOf(operands[1]))
		}
	}
	found := map[cell]bool{}
	for i := 0; i < len(due); i++ {
		if !found[due[i]] {
			found[due[i]], due = true, append(due, sources[due[i]]...)
		}
	}
	return found
}
