package game

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"strings"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// ID is a resource id: a pack's number in the top byte, 0 for the game itself,
// and below it the place of a member in that pack's catalog.
type ID uint32

const indexBits = 24

// PackStart returns the id of a pack's first member.
func PackStart(pack int) ID { return ID(pack) << indexBits }

// Pack returns the number of the id's pack.
func (id ID) Pack() int { return int(id >> indexBits) }

// Index returns the id's place in its pack.
func (id ID) Index() int { return int(id & (1<<indexBits - 1)) }

func (id ID) String() string { return fmt.Sprintf("%#x", uint32(id)) }

// Member is one of a game's files, as its catalog lists it.
type Member struct {
	ID           ID
	Name         string
	Archive      string // empty if the catalog lists none under the member's number
	Offset, Size uint32 // in the archive
}

// String returns the name and the id, fit for a message.
func (r Member) String() string {
	return fmt.Sprintf("%s (resource %v)", program.Printable(r.Name), r.ID)
}

// placeholder reports whether the member only keeps an id taken.
func (r Member) placeholder() bool { return r.Name == "" || r.Name == "@" }

// Members returns every member that has a file, in order of id.
func (g *Game) Members() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for _, c := range g.catalogs {
			if c == nil {
				continue
			}
			for _, member := range c.members {
				if !member.placeholder() && !yield(member) {
					return
				}
			}
		}
	}
}

// Member returns the member with an id.
func (g *Game) Member(id ID) (Member, error) {
	if id.Pack() > maxPack || g.catalogs[id.Pack()] == nil {
		return Member{}, fmt.Errorf("resource %v is in append pack %d, which the game does not have", id, id.Pack())
	}
	members := g.catalogs[id.Pack()].members
	if id.Index() >= len(members) {
		return Member{}, fmt.Errorf("resource %v is past the end of a catalog of %d members", id, len(members))
	}
	if members[id.Index()].placeholder() {
		return Member{}, fmt.Errorf("resource %v is a placeholder, with no file", id)
	}
	return members[id.Index()], nil
}

// nameIndex finds members by name. It is built when first needed, since
// scripts go by id.
type nameIndex struct {
	*winpath.Index
	ids []ID
}

func (g *Game) indexNames() nameIndex {
	var names []string
	var ids []ID
	for member := range g.Members() {
		names, ids = append(names, member.Name), append(ids, member.ID)
	}
	return nameIndex{winpath.NewIndex(names), ids}
}

// ErrNoMember is the cause when no member has a name.
var ErrNoMember = errors.New("the game's catalog has no such name")

// Find returns the first member with a name, in any letter case.
func (g *Game) Find(name string) (Member, error) {
	index := g.names()
	i, err := index.Match(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrNoMember
	}
	if err != nil {
		return Member{}, fmt.Errorf("%s: %w", name, err)
	}
	return g.Member(index.ids[i])
}

// Location is where a member's bytes are.
type Location struct {
	winpath.Range
	Loose bool // it is a file of its own, not part of an archive
}

// Locate returns the loose file that overrides a member or, if there is none,
// the member's part of its archive.
func (g *Game) Locate(r Member) (Location, error) {
	at, err := g.locate(r)
	if err != nil {
		return Location{}, fmt.Errorf("%v: %w", r, err)
	}
	return at, nil
}

func (g *Game) locate(r Member) (Location, error) {
	if !plainName(r.Name) {
		return Location{}, errors.New("the member's name is a path, not a file name")
	}
	if loose, err := g.folderStack.find(r.Name); !errors.Is(err, fs.ErrNotExist) {
		return Location{Range: loose, Loose: true}, err
	}
	if r.Archive == "" {
		return Location{}, errors.New("the member is in an archive that the catalog does not list")
	}
	if !plainName(r.Archive) {
		return Location{}, fmt.Errorf("the archive's name %q is a path, not a file name", r.Archive)
	}
	archive, err := g.folderStack.find(r.Archive)
	if errors.Is(err, fs.ErrNotExist) {
		return Location{}, MissingArchiveError{r.Archive}
	}
	if err != nil {
		return Location{}, err
	}
	if int64(r.Offset)+int64(r.Size) > archive.Size {
		return Location{}, fmt.Errorf(
			"%s, offset %#x: cut short: the member claims %d bytes, but the archive ends at %#x",
			program.Printable(r.Archive), r.Offset, r.Size, archive.Size)
	}
	return Location{Range: winpath.Range{File: archive.File, Offset: int64(r.Offset), Size: int64(r.Size)}}, nil
}

// MissingArchiveError is the cause for every member of an archive that is not there.
type MissingArchiveError struct{ Name string }

func (e MissingArchiveError) Error() string {
	return fmt.Sprintf("the archive %s is missing", program.Printable(e.Name))
}

func plainName(name string) bool {
	return name != "." && name != ".." && !strings.ContainsAny(name, `/\`)
}
