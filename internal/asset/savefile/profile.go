package savefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Profile is what all saves of a game share.
type Profile struct {
	Stamp    Stamp
	Integers map[int32]int32 // by global cell
	Strings  map[int32]string

	// Opened has a flag for each record of each pack. Pack 0 is the game's own catalog.
	Opened [256][]bool
}

// A cell's name is the number of its bank, and its index in hexadecimal.
const (
	integerBank = 3
	stringBank  = 5
)

type storedInteger struct {
	Name  [12]byte
	Value int32
}

func cellName(bank byte, cell int32) string { return fmt.Sprintf("%c%08x", bank, uint32(cell)) }

func (r *reader) cell(bank byte, name string) int32 {
	if len(name) == 9 && name[0] == bank {
		if cell, err := strconv.ParseUint(name[1:], 16, 32); err == nil {
			return int32(cell)
		}
	}
	r.fail("%.20q is not the name of a variable", name)
	return 0
}

// WriteProfile returns a SAVE.DAT.
func (g Game) WriteProfile(p *Profile) ([]byte, error) { return g.wrap(g.profilePayload(p), p.Stamp) }

func (g Game) profilePayload(p *Profile) []byte {
	data := putOpened(nil, p.Opened[:1])

	data = put(data, len(p.Integers))
	for _, cell := range slices.Sorted(maps.Keys(p.Integers)) {
		stored := storedInteger{Value: p.Integers[cell]}
		copy(stored.Name[:], cellName(integerBank, cell))
		data = put(data, stored)
	}

	var namesAndTexts []string
	for _, cell := range slices.Sorted(maps.Keys(p.Strings)) {
		namesAndTexts = append(namesAndTexts, cellName(stringBank, cell), p.Strings[cell])
	}
	data = putStrings(put(data, len(p.Strings)), namesAndTexts)

	if g.Version >= withPacks {
		data = put(data, 0)
		for _, flags := range p.Opened[1:] {
			data = put(data, len(flags))
		}
		data = putOpened(data, p.Opened[1:])
	}
	return put(data, [9]uint32{})
}

// ReadProfile decodes a SAVE.DAT.
func (g Game) ReadProfile(file []byte) (*Profile, error) {
	c, err := g.unwrap(file)
	if err != nil {
		return nil, err
	}
	p := readProfilePayload(c.payload, c.version)
	if c.payload.err != nil {
		return nil, c.payload.err
	}
	p.Stamp = c.stamp
	return p, nil
}

func readProfilePayload(r *reader, version Version) *Profile {
	p := &Profile{Integers: map[int32]int32{}, Strings: map[int32]string{}}
	key, words := readOpened(r)
	p.Opened[0] = key.flags(words)

	for _, stored := range readList[storedInteger](r, r.word()) {
		p.Integers[r.cell(integerBank, beforeZero(string(stored.Name[:])))] = stored.Value
	}
	for pair := range slices.Chunk(r.strings(2*min(r.word(), MaxSize)), 2) {
		p.Strings[r.cell(stringBank, pair[0])] = pair[1]
	}

	if version >= withPacks {
		var counts [256]uint32
		r.read(&counts)
		key, words = readOpened(r)
		for pack := 1; pack < len(counts); pack++ {
			count := min(counts[pack], uint32(len(words)))
			p.Opened[pack], words = key.flags(words[:count]), words[count:]
		}
	}
	return p
}

// An opened record is stored as a number that depends on its place, signed with RSA.
// A table starts with the key that checks it.
type openedKey struct{ exponent, modulus uint32 }

var ownKey = openedKey{exponent: 127, modulus: 1_838_797_217}

const (
	signingExponent = 14_478_031 // the other half of ownKey
	exponentMask    = 0x87912345
)

func openedMark(record int) uint32 { return (uint32(record)*0x053d6f99 + 0xb0b0b0b0) & 0xffff }

// signedMark is never 0, which stands for a record that was not opened.
func signedMark(record int) uint32 {
	return cmp.Or(power(openedMark(record), signingExponent, ownKey.modulus), ownKey.modulus)
}

func putOpened(data []byte, packs [][]bool) []byte {
	words := []uint32{ownKey.exponent ^ exponentMask, ownKey.modulus}
	for _, flags := range packs {
		for record, opened := range flags {
			word := uint32(0)
			if opened {
				word = signedMark(record)
			}
			words = append(words, word)
		}
	}
	return put(data, len(words), words)
}

func readOpened(r *reader) (openedKey, []uint32) {
	words := readList[uint32](r, r.word())
	if len(words) < 2 {
		return openedKey{}, nil
	}
	return openedKey{words[0] ^ exponentMask, words[1]}, words[2:]
}

func (k openedKey) flags(words []uint32) (flags []bool) {
	for record, word := range words {
		signed := word != 0 && k.modulus != 0
		flags = append(flags, signed && power(word, k.exponent, k.modulus)&0xffff == openedMark(record))
	}
	return flags
}

func power(base, exponent, modulus uint32) uint32 {
	result, square := uint64(1), uint64(base)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = result * square % uint64(modulus)
		}
		square = square * square % uint64(modulus)
	}
	return uint32(result)
}
