package text

import (
	"encoding/binary"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"
)

// A font file starts with a header and a record for each table: tag, checksum, offset and length.
const (
	headerBytes = 12
	recordBytes = 16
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
	}
	return false
}

func hasOutlines(file *opentype.Loader) bool {
	return slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, func(tag string) bool {
		return file.HasTable(opentype.MustNewTag(tag))
	})
}

// outlineTables are those that sfnt needs, in the order that it demands.
var outlineTables = []string{
	"CFF ", "OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "post",
}

// exactOutlines hands sfnt a copy of a font whose tables are sorted and aligned, since it refuses
// any other. It returns nil if sfnt cannot read that either.
func exactOutlines(file *opentype.Loader) *sfnt.Font {
	tidy := make([]byte, headerBytes+len(outlineTables)*recordBytes)
	binary.BigEndian.PutUint32(tidy, uint32(file.Type))
	binary.BigEndian.PutUint16(tidy[4:], uint16(len(outlineTables)))
	for i, tag := range outlineTables {
		table, _ := file.RawTable(opentype.MustNewTag(tag)) // sfnt knows which may be absent
		record := tidy[headerBytes+i*recordBytes:]
		copy(record, tag)
		binary.BigEndian.PutUint32(record[8:], uint32(len(tidy)))
		binary.BigEndian.PutUint32(record[12:], uint32(len(table)))
		tidy = append(tidy, table...)
		tidy = append(tidy, make([]byte, -len(tidy)&3)...)
	}
	exact, err := sfnt.Parse(tidy)
	if err != nil {
		return nil
	}
	return exact
}
