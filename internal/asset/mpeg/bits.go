package mpeg

import (
	"encoding/binary"
	"strconv"
	"strings"
)

// bitReader reads a run of bytes, high bit first. Past its end come zeros.
type bitReader struct {
	data []byte // ends with bitPadding
	at   int    // in bits
}

var bitPadding [8]byte

// reset starts on a copy of data.
func (r *bitReader) reset(data []byte) {
	r.data = append(append(r.data[:0], data...), bitPadding[:]...)
	r.at = 0
}

// peek returns the next 32 bits.
func (r *bitReader) peek() uint32 {
	next := r.data[min(r.at>>3, len(r.data)-len(bitPadding)):]
	return uint32(binary.BigEndian.Uint64(next) << (r.at & 7) >> 32)
}

func (r *bitReader) skip(n int) { r.at += n }

// read returns a number of 0 to 31 bits.
func (r *bitReader) read(n int) int {
	value := r.peek() >> (32 - n)
	r.at += n
	return int(value)
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

// overrun reports whether more was read than there is.
func (r *bitReader) overrun() bool { return r.at > 8*(len(r.data)-len(bitPadding)) }

// decode reads a code of variable length. It returns badCode if there is none.
func (r *bitReader) decode(t *codeTable) int {
	c := t.lookup(r.peek())
	r.at += int(c.length)
	return int(c.value)
}

const badCode = -1

// codeTable finds a code by the bits that it starts with. In MPEG-1 a code has at
// most 11 bits, or else starts with six zeros and has at most 16.
type codeTable [1<<10 + 1<<11]code

type code struct {
	value  int16
	length uint8
}

func (t *codeTable) lookup(next uint32) *code {
	if next < 1<<26 {
		return &t[next>>16]
	}
	return &t[1<<10+next>>21]
}

// newCodeTable takes the values of codes that are spelled in binary.
func newCodeTable(values map[string]int16) *codeTable {
	t := new(codeTable)
	for i := range t {
		t[i].value = badCode
	}
	for spelling, value := range values {
		digits := strings.ReplaceAll(spelling, " ", "")
		number, err := strconv.ParseUint(digits, 2, 16)
		if err != nil {
			panic(err)
		}
		free := 32 - len(digits)
		for next := number << free; next < (number+1)<<free; next += 1 << 16 {
			*t.lookup(uint32(next)) = code{value, uint8(len(digits))}
		}
	}
	return t
}
