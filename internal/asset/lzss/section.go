package lzss

import (
	"encoding/binary"
	"fmt"
)

// A section's header is its expanded size, twice, and its stored size.
const sectionHeaderSize = 12

// Section is a block of a file that may be compressed.
type Section struct {
	Offset int    // of its header in the file
	Size   int64  // of the expanded data, as the header claims
	Stored []byte // part of the file
}

// SectionAt reads the header of the section at an offset in a file.
func SectionAt(file []byte, offset int) (Section, error) {
	if offset+sectionHeaderSize > len(file) {
		return Section{}, fmt.Errorf("offset %#x: cut short: the file ends before a section's header does", offset)
	}
	header, rest := file[offset:], file[offset+sectionHeaderSize:]
	size, stored := int64(binary.LittleEndian.Uint32(header)), int64(binary.LittleEndian.Uint32(header[8:]))
	if stored > int64(len(rest)) {
		return Section{}, fmt.Errorf("offset %#x: cut short: a section claims %d bytes, but %d are left",
			offset, stored, len(rest))
	}
	return Section{Offset: offset, Size: size, Stored: rest[:stored]}, nil
}

// End returns the offset of what follows the section.
func (s Section) End() int { return s.Offset + sectionHeaderSize + len(s.Stored) }

// Raw reports whether the sizes say that the data is not compressed.
func (s Section) Raw() bool { return s.Size == int64(len(s.Stored)) }

// Head returns the first n bytes of the section's data, or all of it if there
// are fewer. The result may be part of the file.
func (s Section) Head(n int) ([]byte, error) {
	if s.Raw() {
		return s.Stored[:min(n, len(s.Stored))], nil
	}
	return s.Expand(n)
}

// Expand is Head for data that is compressed whatever its sizes say.
func (s Section) Expand(n int) ([]byte, error) {
	r, err := s.openCompressed(n)
	if err != nil {
		return nil, err
	}
	return r.Next(r.size)
}

// Reader gives a section's data piece by piece, without ever holding all of it.
type Reader struct {
	expander
	offset int
	raw    bool
}

// Open returns a reader of what Head would return.
func (s Section) Open(n int) (*Reader, error) {
	if s.Raw() {
		return &Reader{expander: expander{stored: s.Stored}, raw: true}, nil
	}
	return s.openCompressed(n)
}

func (s Section) openCompressed(n int) (*Reader, error) {
	if s.Size > int64(len(s.Stored))*maxGrowth {
		return nil, fmt.Errorf("offset %#x: a section of %d bytes cannot hold the %d that it claims",
			s.Offset, len(s.Stored), s.Size)
	}
	return &Reader{expander: expander{stored: s.Stored, size: int(min(int64(n), s.Size))}, offset: s.Offset}, nil
}

// Next returns the next n bytes, which the call after it may overwrite. All pieces together must be
// within the section's Size.
func (r *Reader) Next(n int) (piece []byte, err error) {
	if r.raw {
		piece, r.stored = r.stored[:n], r.stored[n:]
	} else if piece, err = r.next(n); err != nil {
		return nil, fmt.Errorf("offset %#x: %w", r.offset, err)
	}
	return piece, nil
}

// AppendSection adds data to a file as a section, compressed if that is shorter.
func AppendSection(file, data []byte) []byte {
	stored := Compress(data)
	if len(stored) >= len(data) {
		stored = data
	}
	for _, size := range []int{len(data), len(data), len(stored)} {
		file = binary.LittleEndian.AppendUint32(file, uint32(size))
	}
	return append(file, stored...)
}
