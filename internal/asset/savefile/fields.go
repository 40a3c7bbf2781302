package savefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
)

const wordSize = 4

var order = binary.LittleEndian

// reader takes fields from the front of some data. After the first fault it gives zeros.
type reader struct {
	what string // names the data in a message
	data []byte
	at   int
	err  error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s, offset %#x: %s", r.what, r.at, fmt.Sprintf(format, args...))
	}
}

// holds reports whether there is room for a number of items. Ask it before allocating.
func (r *reader) holds(count uint32, size int) bool {
	if need, left := uint64(count)*uint64(size), len(r.data)-r.at; need > uint64(left) {
		r.fail("cut short: %d bytes are needed, and %d are left", need, left)
	}
	return r.err == nil
}

// take returns the bytes of a number of items, or nil.
func (r *reader) take(count uint32, size int) []byte {
	if !r.holds(count, size) {
		return nil
	}
	start := r.at
	r.at += int(count) * size
	return r.data[start:r.at]
}

// read fills a value of fixed size.
func (r *reader) read(value any) {
	field := r.take(1, binary.Size(value))
	if r.err == nil {
		_, r.err = binary.Decode(field, order, value)
	}
}

func (r *reader) word() (word uint32) {
	r.read(&word)
	return word
}

// readList returns a number of values of fixed size.
func readList[T any](r *reader, count uint32) []T {
	if !r.holds(count, binary.Size(*new(T))) || count == 0 {
		return nil
	}
	list := make([]T, count)
	r.read(list)
	return list
}

// splitStrings returns a number of strings that each end with a zero byte.
func (r *reader) splitStrings(block []byte, count uint32) (list []string) {
	for range count {
		text, rest, ended := bytes.Cut(block, []byte{0})
		if !ended {
			r.fail("%d strings are claimed, but there are %d", count, len(list))
			return nil
		}
		list, block = append(list, string(text)), rest
	}
	return list
}

// strings reads what putStrings wrote.
func (r *reader) strings(count uint32) []string {
	return r.splitStrings(r.take(r.word(), wordSize), count)
}

// put appends values of fixed size, or lists of them. An int becomes a word.
func put(data []byte, values ...any) []byte {
	for _, value := range values {
		if n, isInt := value.(int); isInt {
			value = uint32(n)
		}
		var err error
		if data, err = binary.Append(data, order, value); err != nil {
			panic(err)
		}
	}
	return data
}

// joinStrings ends each string with a zero byte.
func joinStrings(list []string) (block []byte) {
	for _, text := range list {
		block = append(append(block, beforeZero(text)...), 0)
	}
	return block
}

// putStrings appends a count of words, and strings with 1 to 4 bytes of padding.
func putStrings(data []byte, list []string) []byte {
	block := joinStrings(list)
	words := len(block)/wordSize + 1
	return put(data, words, padded(block, words*wordSize))
}

func beforeZero(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

// padded adds zeros up to a size.
func padded(data []byte, size int) []byte {
	return append(data, make([]byte, size-len(data))...)
}
