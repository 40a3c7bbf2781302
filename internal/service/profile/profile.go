// Package profile keeps what a game remembers from one run to the next: chosen
// global variables, and which files were ever opened.
//
// A script sees only the [State], which is part of the world. What it stores also
// goes to a [File], which is not. After the world has gone back to a snapshot,
// [Profile.Recall] gives it what the file has gained since.
package profile

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/maid/internal/script/program"
)

// Profile is the service of one run.
type Profile struct {
	// Unsaved keeps changes from the files, while ticks run a second time.
	Unsaved bool

	state *State
	files []*File // each gets every change
}

// New starts a run's profile from what its files held when they were opened.
// Of two values for one cell the later file's counts. A nil File is left out.
func New(state *State, files ...*File) *Profile {
	*state = State{}
	p := &Profile{state: state}
	p.Use(files...)
	for _, file := range p.files {
		state.merge(&file.first)
	}
	return p
}

// Use names the files that get the changes from now on.
func (p *Profile) Use(files ...*File) {
	p.files = slices.DeleteFunc(files, func(f *File) bool { return f == nil })
}

// Integer returns what is stored for a global cell, or 0.
func (p *Profile) Integer(cell int32) int32 { return p.state.Integers[cell] }

// Text returns what is stored for a global string cell, or "".
func (p *Profile) Text(cell int32) string { return p.state.Strings[cell] }

// SetInteger stores a global cell's value, unless the profile is full.
func (p *Profile) SetInteger(cell, value int32) error {
	if _, known := p.state.Integers[cell]; !known && p.state.Size+entrySize > MaxSize {
		return errFull
	}
	p.change(func(s *State) { s.setInteger(cell, value) })
	return nil
}

// SetText stores a global string cell's value, unless the profile is full.
func (p *Profile) SetText(cell int32, value string) error {
	if p.state.Size+p.state.growth(cell, value) > MaxSize {
		return errFull
	}
	p.change(func(s *State) { s.setString(cell, value) })
	return nil
}

// KeptInteger returns what a story has kept under a name.
func (p *Profile) KeptInteger(name string) (value int32, has bool) {
	value, has = p.state.KeptIntegers[name]
	return value, has
}

// KeptText is KeptInteger for a string.
func (p *Profile) KeptText(name string) (value string, has bool) {
	value, has = p.state.KeptStrings[name]
	return value, has
}

// KeepInteger stores a story's variable, unless the profile is full.
func (p *Profile) KeepInteger(name string, value int32) error {
	return p.keep(keptGrowth(p.state.KeptIntegers, name), func(s *State) { s.keepInteger(name, value) })
}

// KeepText is KeepInteger for a string.
func (p *Profile) KeepText(name, value string) error {
	return p.keep(p.state.keptStringGrowth(name, value), func(s *State) { s.keepString(name, value) })
}

func (p *Profile) keep(growth int, edit func(*State)) error {
	if p.state.Size+growth > MaxSize {
		return errFull
	}
	p.change(edit)
	return nil
}

// WasOpened reports whether a script has ever opened a file.
func (p *Profile) WasOpened(r program.Asset) bool {
	if r.Name == "" {
		return p.state.OpenedIDs[r.ID]
	}
	return p.state.OpenedNames[nameKey(r.Name)]
}

// MarkOpened notes that a script has opened a file.
func (p *Profile) MarkOpened(r program.Asset) {
	if !p.WasOpened(r) {
		p.change(func(s *State) { s.markOpened(r) })
	}
}

// HasRead reports whether the reader has ever turned a page of a story.
func (p *Profile) HasRead(page uint32) bool { return p.state.ReadPages[page] }

// MarkRead notes that the reader has.
func (p *Profile) MarkRead(page uint32) {
	if !p.HasRead(page) {
		p.change(func(s *State) { put(&s.ReadPages, page, true) })
	}
}

// change applies an edit to the state, and to the changes that wait for the files.
func (p *Profile) change(edit func(*State)) {
	edit(p.state)
	if p.Unsaved {
		return
	}
	for _, file := range p.files {
		file.change(edit)
	}
}

// nameKey is the same for all spellings of a file's name. It leaves out the
// script's folder, which depends on where maid was started.
func nameKey(name string) string {
	return path.Clean(strings.ToLower(norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))))
}
