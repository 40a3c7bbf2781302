package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// location is where a resource's bytes are.
type location struct {
	winpath.Range
	member   *game.Member // nil for a file that is not the game's
	portable string       // the name of such a file
}

// locate looks for a name beside the script that holds it, and then in the game.
func (s *Source) locate(r program.Asset) (location, error) {
	if r.Name == "" {
		if s.game == nil {
			return location{}, fmt.Errorf("%v is a file of a game: name the game with --game", r)
		}
		return s.locateMember(s.game.Member(game.ID(r.ID)))
	}
	folder, from, ok := s.folderOf(r)
	if !ok {
		return s.locateMember(s.game.Find(r.Name))
	}
	path, err := folder.Find(r.Name)
	s.watch(path)
	if errors.Is(err, fs.ErrNotExist) && s.game != nil {
		member, findErr := s.game.Find(r.Name)
		if errors.Is(findErr, game.ErrNoMember) {
			return location{}, fmt.Errorf("%w, and %w", err, game.ErrNoMember)
		}
		return s.locateMember(member, findErr)
	}
	if err != nil {
		return location{}, err
	}
	whole, err := path.Whole()
	return location{Range: whole, portable: program.PortableName(from, r.Name, path.String())}, err
}

func (s *Source) locateMember(member game.Member, err error) (location, error) {
	if err != nil {
		return location{}, err
	}
	file, err := s.game.Locate(member)
	return location{Range: file.Range, member: &member}, err
}

// folderOf returns the folder that a resource's name is relative to, and the portable name of its
// script. Only a game's own scripts have none.
func (s *Source) folderOf(r program.Asset) (folder winpath.Path, script string, ok bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if folder, ok = s.folders[r.From]; ok {
		return folder, r.From, true
	}
	// A snapshot has a script's name in the letter case that it had then.
	for _, script := range slices.Sorted(maps.Keys(s.folders)) {
		if strings.EqualFold(script, r.From) {
			return s.folders[script], script, true
		}
	}
	folder, ok = s.folders[s.entry.Portable()]
	return folder, s.entry.Portable(), ok
}

// Read returns a resource's bytes. An error names the file and the cause.
func (s *Source) Read(r program.Asset) ([]byte, error) {
	at, err := s.locate(r)
	if err != nil {
		return nil, err
	}
	return at.Read(picture.MaxFileSize)
}

// Stream is Read for a file that is too large to hold.
func (s *Source) Stream(r program.Asset) (*io.SectionReader, error) {
	at, err := s.locate(r)
	if err != nil {
		return nil, err
	}
	return at.Stream(), nil
}

// maxKeys bounds what a script that makes up spelling after spelling can cost.
const maxKeys = 1 << 16

// Key returns a text that is the same for all the ways to name one file. Asking
// again touches no file.
func (s *Source) Key(r program.Asset) (string, error) {
	s.mutex.Lock()
	key, ok := s.keys[r]
	s.mutex.Unlock()
	if ok {
		return key, nil
	}
	at, err := s.locate(r)
	if err != nil {
		return "", err
	}
	key = fmt.Sprintf("%d+%d %s", at.Offset, at.Size, at.File.Canonical())
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.keys) == maxKeys {
		clear(s.keys)
	}
	s.keys[r] = key
	return key, nil
}

// Name returns what to call a resource in a message about its content.
func (s *Source) Name(r program.Asset) string {
	at, err := s.locate(r)
	switch {
	case err != nil:
		return r.String()
	case at.member != nil:
		return at.member.String()
	}
	return program.Printable(at.File.String())
}

// Script loads a script that another calls.
func (s *Source) Script(r program.Asset) (*program.Program, error) {
	p, err := s.loadScript(r)
	if err != nil {
		return nil, err
	}
	return s.rewrite(p), nil
}

func (s *Source) loadScript(r program.Asset) (*program.Program, error) {
	at, err := s.locate(r)
	if err != nil {
		return nil, err
	}
	if at.member != nil {
		p, err := s.decodeOnce(*at.member)
		if err == nil && !s.isQuiet {
			s.tellOf(p, Compiled, false)
		}
		return p, err
	}
	data, err := readScript(at.File)
	if err != nil {
		return nil, err
	}
	return s.assemble(at.File, at.portable, r.From, data)
}

// Track returns the file of a music track, if there is one. With no game, track
// 31 is BGM031.OGG beside the script.
func (s *Source) Track(n int) (program.Asset, bool) {
	if s.game != nil {
		id, ok := s.game.Track(n)
		return program.Asset{ID: int32(id)}, ok
	}
	r := program.Asset{Name: game.TrackName(n)}
	_, err := s.Key(r)
	return r, !errors.Is(err, fs.ErrNotExist)
}

func (s *Source) watch(path winpath.Path) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if path.IsOnDisk() && len(s.watched) < maxKeys {
		s.watched[path.String()] = true
	}
}

// Files returns the paths on the disk that were asked for so far, found or not.
// A change to one, or in one of the Folders, calls for opening the source anew.
func (s *Source) Files() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Sorted(maps.Keys(s.watched))
}
