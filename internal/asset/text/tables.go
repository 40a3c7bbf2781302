package text

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A font file starts with a header and a record for each table: tag, checksum, offset and length.
const (
	headerBytes = 12
	recordBytes = 16
)

// A WOFF file's records hold a tag, an offset, a deflated length, the whole length and a checksum.
const (
	woffHeaderBytes = 44
	woffRecordBytes = 20
	maxInflation    = 1032 // the most bytes that one deflated byte yields
)

// cutShort reports whether a table of a file's first font ends past the file. The library would
// allocate whatever length the record claims.
func cutShort(data []byte) bool {
	number := func(at uint64) uint64 {
		if at+4 > uint64(len(data)) {
			return 0
		}
		return uint64(binary.BigEndian.Uint32(data[at:]))
	}
	var header uint64
	if number(0) == uint64(opentype.MustNewTag("ttcf")) {
		header = number(headerBytes)
	}
	switch opentype.Tag(number(header)) {
	case opentype.TrueType, opentype.AppleTrueType, opentype.OpenType:
		for i := range number(header+4) >> 16 {
			record := header + headerBytes + i*recordBytes
			if number(record+8)+number(record+12) > uint64(len(data)) {
				return true
			}
		}
	case opentype.MustNewTag("wOFF"):
		for i := range number(header+12) >> 16 {
			record := header + woffHeaderBytes + i*woffRecordBytes
			if length := number(record + 8); number(record+4)+length > uint64(len(data)) ||
				number(record+12) > length*maxInflation {
				return true
			}
		}
	}
	return false
}

func hasOutlines(file *opentype.Loader) bool {
	return slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, func(tag string) bool {
		return file.HasTable(opentype.MustNewTag(tag))
	})
}

// basicTables give a character's glyph, its advance and kerning, and PostScript's outlines.
var basicTables = []string{
	"CFF ", "CFF2", "GDEF", "GPOS", "OS/2", "cmap", "fvar", "head", "hhea", "hmtx", "kern", "kerx", "maxp",
}

// basicFont parses only those, which takes a small part of the time of a whole font.
func basicFont(file *opentype.Loader) (*font.Font, error) {
	var kept []opentype.Table
	for _, name := range basicTables {
		if content, err := file.RawTable(opentype.MustNewTag(name)); err == nil {
			kept = append(kept, opentype.Table{Tag: opentype.MustNewTag(name), Content: content})
		}
	}
	basic, err := opentype.NewLoader(bytes.NewReader(opentype.WriteTTF(kept)))
	if err != nil {
		return nil, err
	}
	return font.NewFont(basic)
}

func trueTypeOf(file *opentype.Loader) (t trueType, err error) {
	if t.data, err = file.RawTable(opentype.MustNewTag("glyf")); err != nil {
		return t, err
	}
	// The font has been parsed, so it has the first two. ParseLoca refuses a table that is missing.
	head, _, _ := font.LoadHeadTable(file, nil)
	raw, _ := file.RawTable(opentype.MustNewTag("maxp"))
	profile, _, _ := tables.ParseMaxp(raw)
	raw, _ = file.RawTable(opentype.MustNewTag("loca"))
	t.offsets, err = tables.ParseLoca(raw, int(profile.NumGlyphs), head.IndexToLocFormat == 1)
	return t, err
}
