package bundle

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// A string that reaches its opcode through a variable is known for a file's name only by its
// ending. So a line such as "notes.txt" never publishes that file.
var (
	scriptEndings = []string{".maid", ".bin"}
	mediaEndings  = strings.Fields(`.png .jpg .jpeg .gif .webp .bmp .agf .cur
		.ogg .oga .wav .mp3 .flac .mpg .mpeg .ttf .otf .ttc`)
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
	seen     map[string]bool // scripts, by key, since names that hold ".." never repeat
	patterns map[string]bool // of the characters' pictures, from the entry's folder
	stored   map[string]bool // the strings that are put in variables or given to procs

	computesPictures bool // some show has no constant file
}

func newSearch(src *source.Source) *search {
	return &search{src: src, seen: map[string]bool{}, patterns: map[string]bool{}, stored: map[string]bool{}}
}

// searchStory searches the entry, and the scripts among some files that it may call by a name that it makes up.
func (s *search) searchStory(more []string) {
	entry := s.src.Entry()
	if key, err := s.src.Key(program.Asset{Name: entry.Portable()}); err == nil {
		s.seen[key] = true
	}
	s.searchScript(entry)
	for _, name := range []string{entry.Title.Cover, entry.Title.Music} {
		if err := s.find(entry.Asset(name)); name != "" && err != nil {
			s.Missing = append(s.Missing, entry.ErrorAt(scene.TitlePlace(entry), err))
		}
	}
	home := filepath.Dir(winpath.OnDisk(entry.Name).Canonical())
	for _, file := range more {
		name, err := filepath.Rel(home, winpath.OnDisk(file).Canonical())
		if err == nil && isSceneScript(name) {
			_ = s.follow(entry.Asset(name)) // it may be only a part that another includes
		}
	}
	if s.computesPictures {
		s.findPoses(winpath.OnDisk(entry.Name).Dir())
	}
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
	file, code := p.Asset(text), p.Instructions[index].Code
	isScript := code == opcode.CallScript || code == opcode.PreloadScript ||
		slices.Contains(scriptEndings, endingOf(text))
	err := s.find(file)
	if err == nil && isScript {
		err, isName = s.follow(file), true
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

func (s *search) find(file program.Asset) error {
	if filepath.VolumeName(file.Name) != "" || strings.IndexAny(file.Name, `/\`) == 0 {
		return fmt.Errorf("%v is an absolute path: expected one from the script's folder", file)
	}
	_, err := s.src.Key(file)
	return err
}

// follow searches a script that another may call.
func (s *search) follow(file program.Asset) error {
	key, err := s.src.Key(file)
	if err != nil || s.seen[key] {
		return err
	}
	s.seen[key] = true
	called, err := s.src.Script(file)
	if err == nil {
		s.searchScript(called)
	}
	return err
}

// findPoses finds the pictures of the poses that reach a show through a variable.
func (s *search) findPoses(home winpath.Path) {
	for pattern := range s.patterns {
		for pose := range s.stored {
			// Few strings are poses, and the source lists only so many names.
			name := strings.Replace(pattern, "{}", pose, 1)
			if _, err := home.Find(name); err == nil && hasKnownEnding(name) {
				_ = s.find(program.Asset{Name: name})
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
