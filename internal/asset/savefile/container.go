// Package savefile reads and writes the files in which AGE keeps a player's progress:
//
//	SAVE##.DAT   a numbered save      save.go, object.go, history.go, names.go
//	SAVE##.STH   its thumbnail        thumbnail.go
//	SAVE.DAT     the shared profile   profile.go
//	RT.DAT       which text was read  readtext.go
//	SYS4REG.INI  the settings         settings.go
//
// Strings are in the game's code page, as they are in the files. The original leaves
// garbage in padding and unused fields, so those are written as zeros and never checked.
package savefile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"example.com/maid/internal/asset/lzss"
)

// MaxSize is the most bytes that a file, or what it expands to, may have.
const MaxSize = 256 << 20

var errTooLarge = fmt.Errorf("it passes the limit of %d MiB", MaxSize>>20)

// Version is the catalog's SAVEVERSION: 310 for 3.10.
type Version int32

func (v Version) String() string { return fmt.Sprintf("%d.%02d", v/100, v%100) }

// The versions that changed the files.
const (
	withCompression Version = 200
	withFrames      Version = 300 // the layouts of earlier numbered saves are not known
	withPacks       Version = 310
	withFloats      Version = 320
)

// Game is what ties a file to one game.
type Game struct {
	Signature string // of the catalog, such as S4IC424J
	Title     string
	Version   Version

	// AnyMinor opens files of all minor versions, for a game that does not state its own.
	AnyMinor bool
}

// signature returns the first eight bytes of a file, which end with the writer's version.
func (g Game) signature(kind string) (signature [8]byte) {
	copy(signature[:], kind+g.Signature[min(4, len(g.Signature)):])
	return signature
}

func (g Game) containerKind() string {
	if strings.HasPrefix(g.Signature, "S4") {
		return "S4SD"
	}
	return "S3SD"
}

// identify checks a file's signature, but for the writer's version, and its title.
func (g Game) identify(kind string, signature [8]byte, title []byte) error {
	if string(signature[:4]) != kind {
		return fmt.Errorf("it starts with %q, not with %q", signature[:4], kind)
	}
	if beforeZero(string(title)) != g.Title[:min(len(g.Title), len(title))] {
		return errors.New("it belongs to a game with another title")
	}
	return nil
}

// Stamp says when a file was written.
type Stamp struct {
	Year, Month, Weekday, Day, Hour, Minute, Second, Millisecond uint16 // local; Sunday is 0

	Played int32 // seconds
}

// NewStamp returns the stamp for a time, in that time's zone.
func NewStamp(t time.Time, played int32) Stamp {
	return Stamp{
		Year: uint16(t.Year()), Month: uint16(t.Month()), Day: uint16(t.Day()),
		Hour: uint16(t.Hour()), Minute: uint16(t.Minute()), Second: uint16(t.Second()),
		Weekday:     uint16(t.Weekday()),
		Millisecond: uint16(t.Nanosecond() / 1e6),
		Played:      played,
	}
}

// HeaderSize is how many of a file's first bytes ReadStamp needs.
const HeaderSize = 0x124

// header starts a container: SAVE.DAT or a numbered save.
type header struct {
	Signature    [8]byte
	Title        [232]byte
	BufferSize   uint32 // the payload with its checksums
	_            [20]byte
	Stamp        Stamp
	Major, Minor Version
}

// bodyHeader follows it, and describes the scrambled words that come next.
type bodyHeader struct {
	Words     uint32
	Checksums checksums
	Key       key
}

// ReadStamp returns the stamp of a container, if its header is one of this game's.
func (g Game) ReadStamp(file []byte) (Stamp, error) {
	h, err := g.readHeader(&reader{what: "the header", data: file})
	return h.Stamp, err
}

func (g Game) readHeader(r *reader) (h header, err error) {
	r.read(&h)
	if r.err != nil {
		return h, r.err
	}
	if err := g.identify(g.containerKind(), h.Signature, h.Title[:]); err != nil {
		return h, err
	}
	if h.Major != g.Version/100 || h.Minor != g.Version%100 && !g.AnyMinor {
		return h, fmt.Errorf("it has version %d.%02d, and the game %v", h.Major, h.Minor, g.Version)
	}
	return h, nil
}

// wrap makes a container. Any key will do, so it takes one that makes equal files.
func (g Game) wrap(payload []byte, stamp Stamp) ([]byte, error) {
	seed := crc32.ChecksumIEEE(payload)
	file := g.wrapWithKey(payload, stamp, key{seed, seed>>16 | 1})
	if max(len(payload)+checksumsSize, len(file)) > MaxSize {
		return nil, errTooLarge
	}
	return file, nil
}

func (g Game) wrapWithKey(payload []byte, stamp Stamp, k key) []byte {
	body := put(nil, checksumsOf(payload), payload)
	h := header{
		Signature:  g.signature(g.containerKind()),
		BufferSize: uint32(len(body)),
		Stamp:      stamp,
		Major:      g.Version / 100,
		Minor:      g.Version % 100,
	}
	copy(h.Title[:], g.Title)
	if g.Version >= withCompression {
		const spareWords = 10
		section := lzss.AppendSection(nil, body)
		body = padded(section, (len(section)/wordSize+spareWords)*wordSize)
	}
	body = k.scramble(body)
	return put(nil, h, bodyHeader{uint32(len(body) / wordSize), checksumsOf(body), k}, body)
}

// container is an opened file.
type container struct {
	stamp   Stamp
	version Version
	payload *reader
	rest    []byte // what follows in the file
}

func (g Game) unwrap(file []byte) (c container, err error) {
	r := &reader{what: "the file", data: file}
	head, err := g.readHeader(r)
	if err != nil {
		return c, err
	}
	c.stamp, c.version = head.Stamp, 100*head.Major+head.Minor
	var h bodyHeader
	r.read(&h)
	body := r.take(h.Words, wordSize)
	if r.err != nil {
		return c, r.err
	}
	c.rest = file[r.at:]
	if checksumsOf(body) != h.Checksums {
		return c, errChecksum
	}
	if body, err = h.Key.unscramble(body); err != nil {
		return c, err
	}
	if g.Version >= withCompression {
		if body, err = expand(body); err != nil {
			return c, fmt.Errorf("the payload: %w", err)
		}
	}
	payload := body[min(checksumsSize, len(body)):]
	if string(put(nil, checksumsOf(payload))) != string(body[:len(body)-len(payload)]) {
		return c, errChecksum
	}
	c.payload = &reader{what: "the payload", data: payload}
	return c, nil
}

// expand returns the contents of the section that data starts with.
func expand(data []byte) ([]byte, error) {
	section, err := lzss.SectionAt(data, 0)
	if err != nil {
		return nil, err
	}
	if section.Size > MaxSize {
		return nil, errTooLarge
	}
	return section.Head(MaxSize)
}
