package game

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"example.com/maid/internal/asset/lzss"
	"example.com/maid/internal/script/program"
)

// layout is where one kind of catalog keeps its parts.
type layout struct {
	directoryAt int
	packAt      int // 0 in a base catalog
	compressed  bool
	text        textForm
}

var layouts = map[string]layout{
	"S3IC": {directoryAt: 0x12c, compressed: true, text: narrow},
	"S4IC": {directoryAt: 0x12c, compressed: true, text: narrow},
	"S5IC": {directoryAt: 0x21c, compressed: true, text: wide},
	"S3IN": {directoryAt: 0x12c, text: narrow},
	"S4IN": {directoryAt: 0x12c, text: narrow},
	"S5IN": {directoryAt: 0x200, text: wide},
	"S3AC": {directoryAt: 0x10c, packAt: 0x108, compressed: true, text: narrow},
	"S4AC": {directoryAt: 0x10c, packAt: 0x108, compressed: true, text: narrow},
	"S5AC": {directoryAt: 0x214, packAt: 0x210, compressed: true, text: wide},
	"S3AI": {directoryAt: 0x10c, packAt: 0x108, text: narrow},
	"S4AI": {directoryAt: 0x10c, packAt: 0x108, text: narrow},
}

// The widths of a catalog's fields, in characters.
const (
	signatureWidth   = 4
	titleAt          = 8
	titleWidth       = 232
	archiveNameWidth = 256
	memberNameWidth  = 64
)

const (
	// memberTailSize covers a member's archive, file number, offset and size.
	memberTailSize = 16

	maxPack        = 127 // the original reads an id's top byte as signed
	maxCatalogSize = 64 << 20
)

// catalog is one parsed catalog file: a game's own, or an append pack's.
type catalog struct {
	title    string
	revision int // such as 4450, or 0 if the header does not say
	pack     int
	members  []Member
	tracks   []ID
	settings []Setting
	fonts    []ID
	saving   Saving
}

// signature returns the kind of catalog that a file starts as.
func signature(head []byte) (name string, l layout, ok bool) {
	for _, form := range []textForm{narrow, wide} {
		name = form.decode(head[:min(len(head), signatureWidth*form.unit)])
		if l, ok = layouts[name]; ok && l.text == form {
			return name, l, true
		}
	}
	return "", layout{}, false
}

// IsCatalog reports whether a file's first bytes are those of a catalog.
func IsCatalog(head []byte) bool {
	_, _, ok := signature(head)
	return ok
}

// memberTags are the first bytes of what archives hold.
var memberTags = map[string]string{
	"SYS3": "a script", "SYS4": "a script", "SYS5": "a script", "S\x00Y\x00": "a script",
	"ACGF": "an image", "\x00\x00\x00\x00": "an image", "BM": "an image",
	"OggS": "a sound", "AOGG": "a sound", "RIFF": "a sound",
	"\x00\x00\x01\xba": "a movie",
}

// notACatalog says what a file seems to be instead.
func notACatalog(head []byte) error {
	if len(head) < signatureWidth {
		return fmt.Errorf("offset %#x: the catalog is cut short", len(head))
	}
	for tag, member := range memberTags {
		if bytes.HasPrefix(head, []byte(tag)) {
			return fmt.Errorf("not a catalog: it is %s, or an archive (.ALF) that starts with one; %s",
				member, catalogHint)
		}
	}
	return fmt.Errorf("not a catalog: it starts with %+q, not with a signature such as S4IC, "+
		"as an archive (.ALF) may; %s", head[:signatureWidth], catalogHint)
}

const catalogHint = "a game's files are listed in its SYS4INI.BIN"

func parseCatalog(file []byte) (*catalog, error) {
	name, l, ok := signature(file)
	if !ok {
		return nil, notACatalog(file)
	}
	if len(file) < l.directoryAt {
		return nil, fmt.Errorf("offset %#x: cut short: the header of an %s catalog takes %d bytes",
			len(file), name, l.directoryAt)
	}
	c := &catalog{title: l.text.decode(file[titleAt*l.text.unit:][:titleWidth*l.text.unit])}
	version := l.text.decode(file[signatureWidth*l.text.unit : titleAt*l.text.unit])
	c.revision = program.Signature("SYS" + name[1:2] + version).Revision()
	c.saving = Saving{Signature: name + version, Title: c.title}
	if l.text == narrow && l.packAt == 0 {
		c.saving = readSaving(file)
	}
	if l.packAt != 0 {
		pack := binary.LittleEndian.Uint32(file[l.packAt:])
		if pack < 1 || pack > maxPack {
			return nil, fmt.Errorf("offset %#x: the pack number is %d, not 1 to %d", l.packAt, pack, maxPack)
		}
		c.pack = int(pack)
	}
	rest, err := c.findDirectory(file, name, l)
	if err != nil {
		return nil, err
	}
	if c.pack == 0 {
		// Only the fourth generation is known to have a trailer.
		if err := c.readTrailer(rest); err != nil && name[1] == '4' {
			return nil, err
		}
	}
	return c, nil
}

// findDirectory reads the directory and returns a reader for what follows it.
func (c *catalog) findDirectory(file []byte, name string, l layout) (*reader, error) {
	if !l.compressed {
		r := &reader{data: file, at: l.directoryAt}
		err := c.readDirectory(r, l.text)
		if err != nil && name == "S5IN" {
			// Some of these name their one archive without a count before it.
			single := &reader{data: file, at: l.directoryAt}
			if c.readMembers(single, l.text, single.archiveNames(1, l.text)) == nil {
				return single, nil
			}
		}
		return r, err
	}
	section, err := lzss.SectionAt(file, l.directoryAt)
	if err != nil {
		return nil, err
	}
	// Equal sizes suggest raw data, but the original expands a catalog anyway.
	raw := &reader{data: file[:section.End()], at: section.End() - len(section.Stored)}
	if section.Raw() && c.readDirectory(raw, l.text) == nil {
		return raw, nil
	}
	directory, err := section.Expand(math.MaxInt)
	if err != nil {
		return nil, err
	}
	r := &reader{data: directory, expanded: true}
	return r, c.readDirectory(r, l.text)
}

func (c *catalog) readDirectory(r *reader, text textForm) error {
	return c.readMembers(r, text, r.archiveNames(r.word("the count of archives"), text))
}

func (r *reader) archiveNames(count uint32, text textForm) []string {
	var names []string
	for field := range r.table(count, archiveNameWidth*text.unit, "archive names") {
		names = append(names, text.decode(field))
	}
	return names
}

func (c *catalog) readMembers(r *reader, text textForm, archives []string) error {
	nameSize := memberNameWidth * text.unit
	count := r.word("the count of members")
	rows := r.table(count, nameSize+memberTailSize, "members")
	if r.err != nil {
		return r.err
	}
	c.members = make([]Member, 0, count)
	for row := range rows {
		tail := row[nameSize:]
		member := Member{
			ID:     PackStart(c.pack) + ID(len(c.members)),
			Name:   text.decode(row[:nameSize]),
			Offset: binary.LittleEndian.Uint32(tail[8:]),
			Size:   binary.LittleEndian.Uint32(tail[12:]),
		}
		if archive := binary.LittleEndian.Uint32(tail); int64(archive) < int64(len(archives)) {
			member.Archive = archives[archive]
		}
		c.members = append(c.members, member)
	}
	return nil
}

var errNotBase = errors.New("it is the catalog of an append pack, not of a game; " + catalogHint)
