package source

import (
	"errors"
	"fmt"
	"sync"
	"weak"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// library is what the sources of one sweep share.
type library struct {
	cast    program.Cast // of all the scripts of a folder
	game    *game.Game   // nil if there is none
	charset *charset.Charset
	startUp startUp
	called  sync.Map // game.ID to *program.Program
	held    sync.Map // likewise, to a weak pointer

	warn   func(string) // nil if no one listens
	warned sync.Map     // the names of scripts
	// advice gives the advice on encodings once. It is nil if the user has chosen one.
	advice *sync.Once
}

func openLibrary(at fileSystem, o Options) (l *library, err error) {
	l = &library{warn: o.Warn}
	if o.Encoding == "" && o.Charmap == "" {
		l.advice = new(sync.Once)
	}
	if l.charset, err = o.codePage(at); err != nil {
		return nil, err
	}
	switch {
	case o.Game != "":
	case o.Overlay != "":
		return nil, errors.New("an overlay needs a game to lie over: name one with --game")
	case o.Boot:
		return nil, errors.New("a start-up comes from a game: name one with --game")
	default:
		return l, nil
	}
	if l.game, err = openGame(at, o.Game, o.Overlay); err != nil {
		return nil, err
	}
	if o.Guard != nil {
		folders := l.game.Folders()
		o.Guard.ReadsGame(folders[len(folders)-1].String())
	}
	if o.Boot {
		err = l.loadBoot()
	}
	return l, err
}

func (o Options) codePage(at fileSystem) (*charset.Charset, error) {
	base, err := charset.Named(o.Encoding)
	if err != nil || o.Charmap == "" {
		return base, err
	}
	const maxCharmapSize = 16 << 20
	data, err := at(o.Charmap).Read(maxCharmapSize)
	if err != nil {
		return nil, err
	}
	text, err := program.Text(data)
	if err == nil {
		base, err = base.WithMap(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Charmap, err)
	}
	return base, nil
}

// OpenGame opens the game at a path on the disk, under an overlay unless that is "".
func OpenGame(path, overlay string) (*game.Game, error) {
	return openGame(winpath.OnDisk, path, overlay)
}

func openGame(at fileSystem, path, overlay string) (*game.Game, error) {
	if overlay == "" {
		return game.Open(at(path))
	}
	return game.Open(at(path), at(overlay))
}

func (l *library) warnings() []string {
	if l.game == nil {
		return nil
	}
	return l.game.Warnings()
}

// present returns those of the named scripts that the game has.
func (l *library) present(names ...string) (members []game.Member) {
	for _, name := range names {
		if member, err := l.game.Find(name + scriptEnding); err == nil {
			members = append(members, member)
		}
	}
	return members
}

const scriptEnding = ".BIN"

// findScript returns the member with a name, whose ending may be left out.
func (l *library) findScript(name string) (game.Member, error) {
	member, err := l.game.Find(name)
	if found := l.present(name); errors.Is(err, game.ErrNoMember) && found != nil {
		return found[0], nil
	}
	return member, err
}

func (l *library) newSource(kind Kind, entry *program.Program) *Source {
	return &Source{
		library: l, kind: kind, entry: entry, rewrite: unchanged,
		folders: map[string]winpath.Path{}, keys: map[program.Asset]string{}, watched: map[string]bool{},
		casts: map[string]program.Cast{"": l.cast},
	}
}

func (l *library) openGame() (*Source, error) {
	member, err := l.game.Member(0)
	if err != nil {
		return nil, fmt.Errorf("the game has no boot script: %w", err)
	}
	entry, err := l.decode(member)
	if err != nil {
		return nil, err
	}
	return l.newSource(Game, entry), nil
}

func (l *library) openMember(member game.Member) (*Source, error) {
	entry, err := l.decode(member)
	if err != nil {
		return nil, err
	}
	return l.newSource(Compiled, entry), nil
}

// openScript opens the script at a path or, if there is none, the game's by that name.
func (l *library) openScript(path winpath.Path) (*Source, error) {
	if l.game == nil || !isAbsent(path) {
		return l.openFile(path.Spelled())
	}
	member, err := l.findScript(path.String())
	if err != nil {
		return nil, fmt.Errorf("%w, and there is no such file", err)
	}
	return l.openMember(member)
}

func (l *library) openFile(path winpath.Path) (*Source, error) {
	data, err := readScript(path)
	if err != nil {
		return nil, err
	}
	s, err := l.sourceOf(path, data)
	if err != nil {
		return nil, err
	}
	s.watch(path)
	return s, nil
}

func (l *library) sourceOf(path winpath.Path, data []byte) (*Source, error) {
	s := l.newSource(kindOf(data), nil)
	var err error
	if s.entry, err = s.assemble(path, path.Base(), "", data); err != nil {
		return nil, err
	}
	return s, nil
}

func readScript(path winpath.Path) ([]byte, error) {
	if _, err := path.Whole(); err != nil {
		return nil, err
	}
	if err := game.RefuseArchive(path); err != nil {
		return nil, err
	}
	return path.Read(program.MaxFileSize)
}

func kindOf(data []byte) Kind {
	switch {
	case bytecode.Is(data):
		return Compiled
	case listing.Is(data):
		return Listing
	}
	return Scene
}

// decode reads one of the game's scripts, which the original takes only compiled.
func (l *library) decode(member game.Member) (*program.Program, error) {
	p, err := l.decodeQuietly(member)
	if err == nil {
		l.tellOf(p, Compiled, false)
	}
	return p, err
}

// decodeQuietly reads no script again that is still held somewhere.
func (l *library) decodeQuietly(member game.Member) (*program.Program, error) {
	if known, ok := l.held.Load(member.ID); ok {
		if p := known.(weak.Pointer[program.Program]).Value(); p != nil {
			return p, nil
		}
	}
	file, err := l.game.Locate(member)
	if err != nil {
		return nil, err
	}
	data, err := file.Read(program.MaxFileSize)
	if err != nil {
		return nil, err
	}
	if listing.Is(data) {
		const advice = "assemble it with maid asm"
		return nil, fmt.Errorf("%v is a listing, but a game takes compiled scripts: %s", file.File, advice)
	}
	p, err := l.assembleWith(scene.Options{}, Compiled, member.Name, data)
	if err == nil {
		l.held.Store(member.ID, weak.Make(p))
	}
	return p, err
}

// decodeOnce is decodeQuietly for the scripts that scene after scene calls.
func (l *library) decodeOnce(member game.Member) (*program.Program, error) {
	if p, ok := l.called.Load(member.ID); ok {
		return p.(*program.Program), nil
	}
	p, err := l.decodeQuietly(member)
	if err == nil {
		l.called.Store(member.ID, p)
	}
	return p, err
}
