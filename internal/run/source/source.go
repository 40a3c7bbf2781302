// Package source opens what a user asks to run, and finds the files that it names.
//
// A source is a scene script, a community listing, a compiled script or a game.
// Content tells them apart. A Source holds no file open, never writes, and is
// safe for concurrent use.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"sync"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// Kind is what a source turned out to be.
type Kind uint8

// The kinds. One script out of a game is Compiled, not Game.
const (
	Scene Kind = iota
	Listing
	Compiled
	Game
)

// Options say where resource ids resolve. Their paths are in the same file
// system as the source.
type Options struct {
	Game     string // a game's folder or catalog
	Overlay  string // a folder whose files hide the game's
	Boot     bool   // run the game's start-up first
	Encoding string // of the strings in AGE scripts; "" is CP932
	Charmap  string // a file that puts characters on other codes of that encoding

	Guard *outfile.Guard // if set, is told of the game and of each file that is read
	Warn  func(string)   // if set, hears of what looks wrong in a script, from any goroutine
}

// onDisk is the [fileSystem] of the operating system.
func (o Options) onDisk(name string) winpath.Path {
	if o.Guard == nil {
		return winpath.OnDisk(name)
	}
	return winpath.Reporting(name, o.Guard.Reads)
}

// Source is a script to start with, and the files within its reach.
type Source struct {
	*library
	kind    Kind
	entry   *program.Program
	rewrite func(*program.Program) *program.Program // for the scripts that it loads
	isQuiet bool

	language  Language
	languages []*Source

	mutex   sync.Mutex
	folders map[string]winpath.Path // of the scripts that are not a game's, by portable name
	casts   map[string]program.Cast // of those scripts, likewise
	keys    map[program.Asset]string
	watched map[string]bool

	verdicts sync.Map // what CheckFile has found of each file for each use
}

// Open opens the script or the game at a path. With Options.Game, the path may
// also be a script's name in the catalog, or empty for the game itself.
func Open(path string, o Options) (*Source, error) { return open(o.onDisk, path, o) }

// OpenFS is Open within fsys.
func OpenFS(fsys fs.FS, path string, o Options) (*Source, error) {
	return open(within(fsys), path, o)
}

// OpenScript is Open for a path that must be one script's.
func OpenScript(path string, o Options) (*Source, error) {
	if path == "" || isFolderOrCatalog(winpath.OnDisk(path)) {
		return nil, fmt.Errorf("%q is a folder or a catalog, not a script", path)
	}
	return Open(path, o)
}

// FromBytes opens a script that is in memory, as if it lay at a path in fsys,
// or on the disk if fsys is nil.
func FromBytes(fsys fs.FS, path string, data []byte, o Options) (*Source, error) {
	at := within(fsys)
	l, err := openLibrary(at, o)
	if err != nil {
		return nil, err
	}
	return l.sourceOf(at(path), data)
}

// fileSystem turns a name that a user gave into a path.
type fileSystem func(name string) winpath.Path

func within(fsys fs.FS) fileSystem {
	return func(name string) winpath.Path { return winpath.In(fsys, name) }
}

func open(at fileSystem, path string, o Options) (*Source, error) {
	whole := path == "" || isFolderOrCatalog(at(path))
	if whole {
		if err := o.takeGame(at, path); err != nil {
			return nil, err
		}
		o.Boot = false // a whole game does that by itself
	}
	l, err := openLibrary(at, o)
	if err != nil {
		return nil, err
	}
	if whole {
		return l.openGame()
	}
	return l.openScript(at(path))
}

// IsGame reports whether a path on the disk is a game's folder or catalog.
func IsGame(path string) bool {
	at := winpath.OnDisk(path)
	return isFolderOrCatalog(at) && (!at.IsDir() || game.HasCatalog(at))
}

// isFolderOrCatalog reports whether a path is no script.
func isFolderOrCatalog(path winpath.Path) bool {
	head, _ := path.Head(game.HeadSize) // opening it for real reports any error
	return path.IsDir() || game.IsCatalog(head)
}

func isAbsent(path winpath.Path) bool {
	_, err := path.Whole()
	return errors.Is(err, fs.ErrNotExist)
}

// takeGame makes the source itself, unless it is empty, the game of the options.
func (o *Options) takeGame(at fileSystem, path string) error {
	switch {
	case path == "" && o.Game == "":
		return errors.New("the name of the script or game is empty")
	case path == "":
	case o.Game == "" || at(o.Game).Canonical() == at(path).Canonical():
		o.Game = path
	default:
		return fmt.Errorf("%s is not a script, so it cannot run in the game %s", path, o.Game)
	}
	return nil
}

// Kind returns what the source is.
func (s *Source) Kind() Kind { return s.kind }

// Entry returns the script to run.
func (s *Source) Entry() *program.Program { return s.entry }

// CodePage returns the character set of compiled scripts' strings.
func (s *Source) CodePage() *charset.Charset { return s.charset }

// Canvas returns the size that the script asks for, or else the game's, or else 800x600.
func (s *Source) Canvas() image.Point {
	switch {
	case s.entry.Screen != image.Point{}:
		return s.entry.Screen
	case s.game != nil:
		return s.game.Canvas()
	}
	return image.Pt(800, 600)
}

// Title returns the story's title in the source's language, or else the game's, or else the script's name.
func (s *Source) Title() string {
	if name := s.entry.Title.Name; name != "" {
		return cmp.Or(s.language.Words[name], name)
	}
	if s.game != nil && s.game.Title() != "" {
		return s.game.Title()
	}
	return s.entry.Name
}

// Setting returns the value of a key in the game's catalog, such as CLICKONUP, or "".
func (s *Source) Setting(key string) string {
	if s.game == nil {
		return ""
	}
	return s.game.Setting(key)
}

// Settings returns every value of a key that makes a list, such as JUSTIFYCHAR.
func (s *Source) Settings(key string) []string {
	if s.game == nil {
		return nil
	}
	return s.game.Settings(key)
}

// Revision returns the engine's release, such as 4450: the script's, or else the catalog's.
func (s *Source) Revision() int {
	if revision := s.entry.Signature.Revision(); revision != 0 || s.game == nil {
		return revision
	}
	return s.game.Revision()
}

// Font returns the file of the game's own font, which has its user-defined characters.
func (s *Source) Font() (program.Asset, bool) {
	if s.game == nil {
		return program.Asset{}, false
	}
	id, ok := s.game.Font()
	return program.Asset{ID: int32(id)}, ok
}

// Packs returns the numbers of the game's append packs, ascending.
func (s *Source) Packs() []int {
	if s.game == nil {
		return nil
	}
	return s.game.Packs()
}

// Warnings tells of the parts of the game that had to be left out.
func (s *Source) Warnings() []string { return s.warnings() }

// Folders returns the overlay and, last, the game's own folder, if there is a
// game and it is on the disk.
func (s *Source) Folders() (folders []string) {
	if s.game == nil {
		return nil
	}
	for _, folder := range s.game.Folders() {
		if folder.IsOnDisk() {
			folders = append(folders, folder.String())
		}
	}
	return folders
}
