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
// and below it the place of a record in that pack's catalog.
type ID uint32

const indexBits = 24

// PackStart returns the id of a pack's first record.
func PackStart(pack int) ID { return ID(pack) << indexBits }

func (id ID) pack() int  { return int(id >> indexBits) }
func (id ID) index() int { return int(id & (1<<indexBits - 1)) }

func (id ID) String() string { return fmt.Sprintf("%#x", uint32(id)) }

// Record is a catalog's entry for one file.
type Record struct {
	ID           ID
	Name         string
	Archive      string // empty if the catalog lists none under the record's number
	Offset, Size uint32 // in the archive
}

// String returns the name and the id, fit for a message.
func (r Record) String() string {
	return fmt.Sprintf("%s (resource %v)", program.Printable(r.Name), r.ID)
}

// placeholder reports whether the record only keeps an id taken.
func (r Record) placeholder() bool { return r.Name == "" || r.Name == "@" }

// Records returns every record that has a file, in order of id.
func (g *Game) Records() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for _, c := range g.catalogs {
			if c == nil {
				continue
			}
			for _, record := range c.records {
				if !record.placeholder() && !yield(record) {
					return
				}
			}
		}
	}
}

// Record returns the record with an id.
func (g *Game) Record(id ID) (Record, error) {
	if id.pack() > maxPack || g.catalogs[id.pack()] == nil {
		return Record{}, fmt.Errorf("resource %v is in append pack %d, which the game does not have", id, id.pack())
	}
	records := g.catalogs[id.pack()].records
	if id.index() >= len(records) {
		return Record{}, fmt.Errorf("resource %v is past the end of a catalog of %d records", id, len(records))
	}
	if records[id.index()].placeholder() {
		return Record{}, fmt.Errorf("resource %v is a placeholder, with no file", id)
	}
	return records[id.index()], nil
}

// nameIndex finds records by name. It is built when first needed, since
// scripts go by id.
type nameIndex struct {
	*winpath.Index
	ids []ID
}

func (g *Game) indexNames() nameIndex {
	var names []string
	var ids []ID
	for record := range g.Records() {
		names, ids = append(names, record.Name), append(ids, record.ID)
	}
	return nameIndex{winpath.NewIndex(names), ids}
}

// ErrNoRecord is the cause when no record has a name.
var ErrNoRecord = errors.New("the game's catalog has no such name")

// Find returns the first record with a name, in any letter case.
func (g *Game) Find(name string) (Record, error) {
	index := g.names()
	i, err := index.Match(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrNoRecord
	}
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", name, err)
	}
	return g.Record(index.ids[i])
}

// File is where a record's bytes are.
type File struct {
	winpath.Range
	Loose bool // it is a file of its own, not part of an archive
}

// Locate returns the loose file that overrides a record or, if there is none,
// the record's part of its archive.
func (g *Game) Locate(r Record) (File, error) {
	file, err := g.locate(r)
	if err != nil {
		return File{}, fmt.Errorf("%v: %w", r, err)
	}
	return file, nil
}

func (g *Game) locate(r Record) (File, error) {
	if !plainName(r.Name) {
		return File{}, errors.New("the record's name is a path, not a file name")
	}
	if loose, err := g.layers.find(r.Name); !errors.Is(err, fs.ErrNotExist) {
		return File{Range: loose, Loose: true}, err
	}
	if r.Archive == "" {
		return File{}, errors.New("the record is in an archive that the catalog does not list")
	}
	if !plainName(r.Archive) {
		return File{}, fmt.Errorf("the archive's name %q is a path, not a file name", r.Archive)
	}
	archive, err := g.layers.find(r.Archive)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, MissingArchiveError{r.Archive}
	}
	if err != nil {
		return File{}, err
	}
	if int64(r.Offset)+int64(r.Size) > archive.Size {
		return File{}, fmt.Errorf("%s, offset %#x: cut short: the record claims %d bytes, but the archive ends at %#x",
			program.Printable(r.Archive), r.Offset, r.Size, archive.Size)
	}
	return File{Range: winpath.Range{File: archive.File, Offset: int64(r.Offset), Size: int64(r.Size)}}, nil
}

// MissingArchiveError is the cause for every record of an archive that is not there.
type MissingArchiveError struct{ Name string }

func (e MissingArchiveError) Error() string {
	return fmt.Sprintf("the archive %s is missing", program.Printable(e.Name))
}

func plainName(name string) bool {
	return name != "." && name != ".." && !strings.ContainsAny(name, `/\`)
}
