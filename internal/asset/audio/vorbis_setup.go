package audio

import (
	"errors"
	"fmt"
	"math/bits"
	"sort"
)

// maxCodebookValues is far above what encoders use, which is some ten thousands.
const maxCodebookValues = 1 << 22

// vorbisSetup is a stream's set-up header, in a form that the library reads rightly.
type vorbisSetup struct {
	header     []byte
	isLongMode []bool
	values     int64 // in the codebooks
}

// mendSetup copies a set-up header field by field (Vorbis I, section 4.2.4), and
// steers it round the faults of jfreymuth/vorbis 1.0.2:
//
//   - It reads one class in a floor that has none, as that of a 5.1 stream's
//     bass channel. Such a floor gets a class that nothing uses.
//   - It finds the side of a lattice of vectors with math.Pow, which may fall
//     short, and not alike on all processors. Lattices become plain lists.
//   - It never returns from a codebook with no codeword. Such a book gets one.
//   - It takes memory on trust. The codebooks may hold only so many values.
//   - It draws floors of type 0 wrongly. They are refused.
func mendSetup(header []byte, channels int, maxValues int64) (*vorbisSetup, error) {
	c, setup := &bitCopier{in: header}, &vorbisSetup{}
	c.copyEach(int64(len(setupTag)), 8)
	for range c.copy(8) + 1 {
		c.copy(24) // the sync pattern
		dimensions, entries := c.copy(16), c.copy(24)
		setup.values += entries * dimensions
		if entries*dimensions == 0 || setup.values > maxValues {
			return nil, fmt.Errorf("the codebooks are cut short, or claim over %d values", maxCodebookValues)
		}
		copyCodeLengths(c, entries)
		copyVectors(c, entries, dimensions)
	}
	c.copyEach(c.copy(6)+1, 16) // the transforms
	for range c.copy(6) + 1 {
		if floorType := c.copy(16); floorType == 0 && !c.overran() {
			return nil, unsupported("an Ogg Vorbis sound from before version 1.0 (floor 0)", "ogg")
		}
		copyFloor(c)
	}
	for range c.copy(6) + 1 {
		copyResidue(c)
	}
	for range c.copy(6) + 1 {
		copyMapping(c, channels)
	}
	for range c.copy(6) + 1 {
		setup.isLongMode = append(setup.isLongMode, c.copy(1) == 1)
		c.copy(16 + 16 + 8) // the window, the transform and the mapping
	}
	c.copy(1) // the framing bit
	if c.overran() {
		return nil, errors.New("the set-up header is cut short")
	}
	setup.header = c.out
	return setup, nil
}

func copyCodeLengths(c *bitCopier, entries int64) {
	const lengthBits = 5
	if ordered := c.copy(1) == 1; ordered {
		c.copy(lengthBits)
		for entries > 0 && !c.overran() {
			entries -= c.copy(bits.Len64(uint64(entries)))
		}
		return
	}
	if sparse := c.copy(1) == 1; !sparse {
		c.copyEach(entries, lengthBits)
		return
	}
	empty := true
	for entry := range entries {
		switch used := c.read(1) == 1; {
		case used:
			empty = false
			c.write(1, 1)
			c.copy(lengthBits)
		case empty && entry == entries-1:
			c.write(1, 1+lengthBits)
		default:
			c.write(0, 1)
		}
	}
}

func copyVectors(c *bitCopier, entries, dimensions int64) {
	const none, lattice, list = 0, 1, 2
	kind := c.read(4)
	if kind == lattice {
		c.write(list, 4)
	} else {
		c.write(kind, 4)
	}
	if kind == none {
		return
	}
	c.copyEach(2, 32) // the least value and the step
	valueBits := int(c.copy(4) + 1)
	c.copy(1) // whether values add up
	if kind != lattice {
		c.copyEach(entries*dimensions, valueBits)
		return
	}
	values := make([]int64, wholeRoot(entries, dimensions))
	for i := range values {
		values[i] = c.read(valueBits)
	}
	side := int64(len(values))
	for entry := range entries {
		digits := entry
		for range dimensions {
			c.write(values[digits%side], valueBits)
			digits /= side
		}
	}
}

// wholeRoot returns the greatest number whose power of some degree is at most n.
func wholeRoot(n, degree int64) int {
	return sort.Search(int(n), func(root int) bool {
		power := int64(1)
		for i := int64(0); i < degree && power <= n; i++ {
			power *= int64(root) + 1
		}
		return power > n
	})
}

func copyFloor(c *bitCopier) {
	partitions := make([]int64, c.copy(5)) // the class of each
	classes := int64(0)
	for i := range partitions {
		partitions[i] = c.copy(4)
		classes = max(classes, partitions[i]+1)
	}
	if classes == 0 {
		c.write(0, 3+2+8)
	}
	dimensions := make([]int64, classes)
	for class := range dimensions {
		dimensions[class] = c.copy(3) + 1
		subclassBits := c.copy(2)
		if subclassBits > 0 {
			c.copy(8) // the master book
		}
		c.copyEach(1<<subclassBits, 8) // the books
	}
	c.copy(2) // the multiplier
	pointBits := int(c.copy(4))
	for _, class := range partitions {
		c.copyEach(dimensions[class], pointBits)
	}
}

func copyResidue(c *bitCopier) {
	c.copy(16)        // the type
	c.copyEach(3, 24) // the start, the end and the size of a partition
	classes := c.copy(6) + 1
	c.copy(8) // the book of classes
	books := 0
	for range classes {
		books += bits.OnesCount64(uint64(c.copy(3)))
		if more := c.copy(1) == 1; more {
			books += bits.OnesCount64(uint64(c.copy(5)))
		}
	}
	c.copyEach(int64(books), 8)
}

func copyMapping(c *bitCopier, channels int) {
	c.copy(16) // the type
	submaps := int64(1)
	if several := c.copy(1) == 1; several {
		submaps += c.copy(4)
	}
	if coupled := c.copy(1) == 1; coupled {
		c.copyEach(c.copy(8)+1, 2*bits.Len(uint(channels-1)))
	}
	c.copy(2) // reserved
	if submaps > 1 {
		c.copyEach(int64(channels), 4)
	}
	c.copyEach(submaps, 3*8) // the transform, the floor and the residue
}

// bitCopier reads and writes numbers lowest bit first. It reads zeros past the end.
type bitCopier struct {
	in, out         []byte
	readAt, writeAt int
}

func (c *bitCopier) overran() bool { return c.readAt > 8*len(c.in) }

func (c *bitCopier) read(width int) (value int64) {
	for i := range width {
		if c.readAt/8 < len(c.in) {
			value |= int64(c.in[c.readAt/8]>>(c.readAt%8)&1) << i
		}
		c.readAt++
	}
	return value
}

func (c *bitCopier) write(value int64, width int) {
	for i := range width {
		if c.writeAt%8 == 0 {
			c.out = append(c.out, 0)
		}
		c.out[c.writeAt/8] |= byte(value>>i&1) << (c.writeAt % 8)
		c.writeAt++
	}
}

func (c *bitCopier) copy(width int) int64 {
	value := c.read(width)
	c.write(value, width)
	return value
}

func (c *bitCopier) copyEach(count int64, width int) {
	for ; count > 0 && !c.overran(); count-- {
		c.copy(width)
	}
}
