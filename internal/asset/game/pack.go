package game

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/lzss"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// Blueprint is what a new game is to hold.
type Blueprint struct {
	Title    string
	Settings []Setting
	Files    map[ID]winpath.Range // each goes by the name that it has on the disk
}

// Part is one file of a new game's folder.
type Part struct {
	Name  string
	Write func(io.Writer) error
}

const (
	usualRevision = 4422

	// The font that a catalog lists, if the game has it.
	fontName = "AGE-EXTEND.TTF"
	fontFace = "AGE Extend"

	memberSize = memberNameWidth + memberTailSize
	// maxMembers keeps a directory within what a catalog's reader accepts.
	maxMembers = maxCatalogSize / memberSize * 3 / 4
)

// Parts returns the game's archives and catalogs, the base catalog last. An id
// with a top byte makes an append pack.
func (b Blueprint) Parts() ([]Part, error) {
	revision := b.revision()
	var byPack [maxPack + 1][]ID
	for _, id := range slices.Sorted(maps.Keys(b.Files)) {
		byPack[id.Pack()] = append(byPack[id.Pack()], id)
	}
	var parts []Part
	for pack, ids := range slices.Backward(byPack[:]) {
		if len(ids) == 0 && pack > 0 {
			continue
		}
		w := packWriter{Blueprint: b, pack: pack, revision: revision}
		for _, id := range ids {
			w.add(id)
		}
		catalog := w.catalog()
		if w.err != nil {
			return nil, w.err
		}
		for n, files := range w.archives {
			parts = append(parts, Part{w.archiveName(n), concatenation(files)})
		}
		parts = append(parts, Part{w.catalogName(), func(out io.Writer) error {
			_, err := out.Write(catalog)
			return err
		}})
	}
	return parts, nil
}

// revision returns the release that the first script is for, as far as an
// S4IC catalog can say it.
func (b Blueprint) revision() int {
	if first, ok := b.Files[0]; ok {
		head, _ := first.Head(HeadSize) // copying the file reports any error
		if revision := program.Signature(head).Revision(); revision/1000 == 4 {
			return revision
		}
	}
	return usualRevision
}

func concatenation(files []winpath.Range) func(io.Writer) error {
	return func(w io.Writer) error {
		for _, file := range files {
			if _, err := file.WriteTo(w); err != nil {
				return err
			}
		}
		return nil
	}
}

// packWriter lays out one catalog and its archives. It keeps the first error.
type packWriter struct {
	Blueprint
	pack, revision int

	members  []byte // the directory's rows
	archives [][]winpath.Range
	filled   int64 // bytes in the last archive
	fonts    []byte
	err      error
}

func (w *packWriter) catalogName() string {
	if w.pack == 0 {
		return catalogNames[0]
	}
	return fmt.Sprintf("APPEND%02d%s", w.pack, packEnding)
}

func (w *packWriter) archiveName(n int) string {
	switch {
	case w.pack == 0:
		return fmt.Sprintf("DATA%d%s", n+1, archiveEnding)
	case n == 0:
		return fmt.Sprintf("APPEND%02d%s", w.pack, archiveEnding)
	}
	return fmt.Sprintf("APPEND%02d_%d%s", w.pack, n+1, archiveEnding)
}

// add appends a file's row, after placeholders for the ids that are left out.
func (w *packWriter) add(id ID) {
	file := w.Files[id]
	name := file.File.Base()
	switch {
	case file.Size > math.MaxUint32:
		w.failf("%v is past the limit of 4 GiB for a file in an archive", file.File)
	case !plainName(name) || Member{Name: name}.placeholder():
		w.failf("%v: a catalog cannot hold this name", file.File)
	}
	for len(w.members) < id.Index()*memberSize {
		w.members = words(append(w.members, w.field("@", memberNameWidth)...), 0, 0, 0, 0)
	}
	if w.archives == nil || w.filled+file.Size > math.MaxUint32 {
		w.archives, w.filled = append(w.archives, nil), 0
	}
	last := len(w.archives) - 1
	w.members = append(w.members, w.field(name, memberNameWidth)...)
	w.members = words(w.members, last, len(w.archives[last]), int(w.filled), int(file.Size))
	w.archives[last] = append(w.archives[last], file)
	w.filled += file.Size
	if strings.EqualFold(name, fontName) {
		w.fonts = append(words(w.fonts, int(id)), fontFace+"\x00"...)
	}
}

func (w *packWriter) catalog() []byte {
	directory := words(nil, len(w.archives))
	for n := range w.archives {
		directory = append(directory, w.field(w.archiveName(n), archiveNameWidth)...)
	}
	directory = append(words(directory, len(w.members)/memberSize), w.members...)

	kind := "S4AC"
	if w.pack == 0 {
		kind, directory = "S4IC", append(directory, w.trailer()...)
	}
	l := layouts[kind]
	file := make([]byte, l.directoryAt)
	copy(file, fmt.Sprintf("%s%03d ", kind, w.revision%1000))
	copy(file[titleAt:], w.field(w.Title, titleWidth))
	if w.pack != 0 {
		binary.LittleEndian.PutUint32(file[l.packAt:], uint32(w.pack))
	}
	return lzss.AppendSection(file, directory)
}

// trailer has an empty track table, so that music is found by its name.
func (w *packWriter) trailer() []byte {
	const emptyLists = 8
	out := words(nil, emptyLists, 0, 0)
	var settings []byte
	for _, s := range w.Settings {
		settings = append(settings, w.encode(s.Key+"\x00"+s.Value+"\x00")...)
	}
	out = words(out, len(settings))
	if len(settings) > 0 {
		out = append(words(out, len(w.Settings)), settings...)
	}
	if w.revision >= fontListRevision {
		out = append(words(out, len(w.fonts)), w.fonts...)
	}
	return out
}

// field returns text at a fixed width.
func (w *packWriter) field(text string, width int) []byte {
	raw := w.encode(text)
	if len(raw) >= width {
		w.failf("%s takes %d bytes, and a catalog has room for %d", program.Quote(text), len(raw), width-1)
	}
	return append([]byte(raw), make([]byte, width)...)[:width]
}

func (w *packWriter) encode(text string) string {
	raw, err := charset.CP932.Encode(text)
	if err != nil {
		w.failf("a catalog cannot hold %s: %w", program.Quote(text), err)
	}
	return raw
}

func (w *packWriter) failf(format string, args ...any) {
	w.err = cmp.Or(w.err, fmt.Errorf(format, args...))
}

func words(out []byte, values ...int) []byte {
	for _, value := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(value))
	}
	return out
}
