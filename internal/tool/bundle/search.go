package bundle

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/maid/internal/asset/foreign"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// showsText are the opcodes whose strings are for the reader, however they end.
var showsText = []opcode.Code{
	opcode.Say, opcode.BeginChoice, opcode.AddOption, opcode.NameCharacter, opcode.Text, opcode.RubyText,
}

// search asks a source for each file that its scripts name. The source keeps the list.
type search struct {
	Needs
	src      *source.Source
	aside    *source.Source // a copy, for a look at a file that is not to be listed
	walk     *source.Walk
	patterns map[string]bool // of the characters' pictures, from the entry's folder
	stored   map[string]site // the strings that are put in variables or given to procs, each where it is first

	computesPictures bool // some show has no constant file
}

// site is an instruction of a script.
type site struct {
	script *program.Program
	index  int
}

func newSearch(src *source.Source) *search {
	return &search{src: src, walk: src.Walk(), patterns: map[string]bool{}, stored: map[string]site{}}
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
	s.aside = s.src.Quiet() // anew, so that it knows this script's folder
	s.noteScript(p.Name)
	for _, file := range p.Included {
		s.noteScript(file.Name)
	}
	for _, c := range p.Characters {
		if c.Pictures != "" {
			s.patterns[path.Join(c.Folder, c.Pictures)] = true
		}
	}
	usesOf := variablesWithNames(p)
	for index, in := range p.Instructions {
		for i, operand := range p.Operands(index) {
			at := site{p, index}
			use, namesFile := useOf(p, index, i)
			switch {
			case namesFile && operand.Type == program.Immediate && describeOperand(in.Code, i).Name == "track":
				if file, isThere := s.src.Track(int(operand.Value)); isThere { // else it is silence
					s.noteMissing(at, s.check(at, file, use))
				}
			case namesFile && in.Code == opcode.ShowPicture && operand.Type != program.InlineString:
				s.computesPictures = true
			case s.endsPattern(p, index): // findPoses finds its files
			case operand.Type == program.InlineString && !slices.Contains(showsText, in.Code):
				text := p.Charset.Decode(p.Strings[operand.Value])
				if in.Code != opcode.SetString || namesFile && text != "" {
					s.consider(at, text, use, namesFile)
				} else {
					s.considerStored(at, text, usesOf[cellOf(p.Operands(index)[0])])
				}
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

func (s *search) noteMissing(at site, err error) {
	if err != nil {
		s.Missing = append(s.Missing, at.script.ErrorAt(at.script.Place(at.index), err))
	}
}

// check lists a file. An AGE script goes on after one that it cannot read, so for it any will do.
func (s *search) check(at site, file program.Asset, use source.Use) error {
	if !at.script.Scene {
		use = source.AsAnything
	}
	return s.src.CheckFile(file, use)
}

// consider looks up the file that an instruction's string names, or may name.
func (s *search) consider(at site, text string, use source.Use, isName bool) {
	if !isName && !hasKnownEnding(text) {
		return
	}
	file := at.script.Asset(text)
	err := s.check(at, file, use)
	if err == nil && slices.Contains(scriptEndings, endingOf(text)) { // it may reach a call through a variable
		err, isName = s.walk.Add(file), true
	}
	if isName {
		s.noteMissing(at, err)
	} else if err != nil {
		const advice = "if the script makes names from it, add their files with --with"
		s.Doubts = append(s.Doubts, fmt.Errorf("%v: %v is no file: %s", at.script.Place(at.index), file, advice))
	}
}

// considerStored is consider for a string that is put in a variable, whose files have some uses.
// A variable may serve for several, so the ending tells which this string is for.
func (s *search) considerStored(at site, text string, uses []source.Use) {
	if _, known := s.stored[text]; !known {
		s.stored[text] = at
	}
	switch {
	case uses == nil:
		s.consider(at, text, source.AsAnything, false)
	case hasKnownEnding(text):
		s.consider(at, text, useByEnding(text), true)
	case endingOf(text) != "":
		s.noteUnsupported(at, at.script.Asset(text), uses...)
	}
}

// noteUnsupported notes a file with an unknown ending if it is surely meant for one of some uses, and
// has to be converted first.
func (s *search) noteUnsupported(at site, file program.Asset, uses ...source.Use) {
	for _, use := range uses {
		if err := s.aside.CheckFile(file, use); at.script.Scene && errors.Is(err, foreign.ErrUnsupported) {
			s.noteMissing(at, err)
			return
		}
	}
}

// findPoses finds the pictures of the poses that reach a show through a variable.
func (s *search) findPoses(home winpath.Path) {
	poses := slices.Sorted(maps.Keys(s.stored))
	for _, pattern := range slices.Sorted(maps.Keys(s.patterns)) {
		for _, pose := range poses {
			at, file := s.stored[pose], program.Asset{Name: strings.Replace(pattern, "{}", pose, 1)}
			// Few strings are poses, and the source lists only so many names.
			switch found, err := home.Find(file.Name); {
			case err != nil || found.IsDir():
			case hasKnownEnding(file.Name):
				if err := s.check(at, file, useByEnding(file.Name)); err != nil && !s.isNoted(err) {
					s.noteMissing(at, err)
				}
			default:
				s.noteUnsupported(at, file, source.AsPicture)
			}
		}
	}
}

func (s *search) isNoted(cause error) bool {
	return slices.ContainsFunc(s.Missing, func(missing error) bool { return errors.Is(missing, cause) })
}
