package gametest

import (
	"bytes"
	"encoding/binary"
	"strings"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"example.com/maid/internal/asset/lzss"
)

// Catalog is a catalog file of any kind, true to its archives or not.
type Catalog struct {
	Signature string // such as S4IC
	Title     string
	Pack      uint32    // of an append catalog
	Saved     [6]uint32 // the cells of each bank that a save keeps
	Archives  []string
	Members   []Member
	Tracks    []uint32
	Settings  []string
	Fonts     []uint32 // resource ids; with any, the catalog is of SYS4450 and not SYS4422
}

// Member is a catalog's entry.
type Member struct {
	Name                  string
	Archive, Offset, Size uint32
}

func (c Catalog) wide() bool     { return c.Signature[1] == '5' }
func (c Catalog) isAppend() bool { return c.Signature[2] == 'A' }

// Bytes returns the file.
func (c Catalog) Bytes() []byte {
	version := "422 "
	if c.Fonts != nil {
		version = "450 "
	}
	file := append(c.encode(c.Signature+version), c.field(c.Title, 232)...)
	headerSize := map[string]int{"S5IC": 0x21c, "S5AC": 0x214, "S5IN": 0x200}[c.Signature]
	switch {
	case c.wide():
	case c.isAppend():
		headerSize = 0x10c
	default:
		headerSize = 0x12c
		file = words(file, c.Saved[:]...)
	}
	file = append(file, make([]byte, headerSize-len(file))...)
	if c.isAppend() {
		file = words(file[:headerSize-4], c.Pack)
	}
	directory := c.directory()
	if c.Signature[3] != 'C' {
		return append(file, directory...)
	}
	stored := lzss.Compress(directory)
	return append(words(file, len(directory), len(directory), len(stored)), stored...)
}

func (c Catalog) directory() []byte {
	out := words(nil, len(c.Archives))
	for _, name := range c.Archives {
		out = append(out, c.field(name, 256)...)
	}
	out = words(out, len(c.Members))
	for _, r := range c.Members {
		const fileNumber = 77 // means nothing to a reader
		out = words(append(out, c.field(r.Name, 64)...), r.Archive, fileNumber, r.Offset, r.Size)
	}
	if c.Tracks == nil && c.Settings == nil && c.Fonts == nil {
		return out
	}
	out = words(words(out, 8+4*len(c.Tracks), 0, len(c.Tracks)), c.Tracks...)
	if c.Settings != nil {
		settings := c.encode(strings.Join(c.Settings, "\x00") + "\x00")
		out = append(words(out, len(settings), len(c.Settings)/2), settings...)
	} else if c.Fonts != nil {
		out = words(out, 0)
	}
	if c.Fonts == nil {
		return out
	}
	var fonts []byte
	for _, id := range c.Fonts {
		fonts = append(words(fonts, id), "AGE Extend\x00"...)
	}
	return append(words(out, len(fonts)), fonts...)
}

// field returns text at a fixed width, with garbage behind its end as in real files.
func (c Catalog) field(text string, width int) []byte {
	if c.wide() {
		width *= 2
	}
	return append(c.encode(text+"\x00"), bytes.Repeat([]byte{0xcd}, width)...)[:width]
}

func (c Catalog) encode(text string) []byte {
	encoding := japanese.ShiftJIS
	if c.wide() {
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return must(encoding.NewEncoder().Bytes([]byte(text)))
}

func words[T int | uint32](out []byte, values ...T) []byte {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(v))
	}
	return out
}

// must is for errors that only a mistake in a test can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
