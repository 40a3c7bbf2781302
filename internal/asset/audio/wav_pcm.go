package audio

import (
	"fmt"
	"math"
)

// pcmClip reads the encodings that store each value by itself.
func (w *wavFile) pcmClip() (*File, error) {
	size, err := w.valueSize()
	if err != nil {
		return nil, err
	}
	read := valueReader(w.Encoding, size)
	if read == nil {
		return nil, w.unsupported()
	}
	stride := size * int(w.Channels)
	c := &File{rate: int64(w.Rate), length: int64(len(w.data) / stride)}
	c.bounds = evenBounds(0, c.length, plainBlock)
	c.newDecoder = func() decoder {
		values := make([]int16, w.Channels)
		return func(block int, dst []Sample) error {
			rest := w.data[block*plainBlock*stride:]
			for i := range dst {
				for channel := range values {
					values[channel], rest = read(rest), rest[size:]
				}
				dst[i] = w.speakers.mixDown(values)
			}
			return nil
		}
	}
	return c, nil
}

// valueSize returns the bytes that hold one channel's value. They may be more
// than its bits need, which then are the top ones.
func (w *wavFile) valueSize() (int, error) {
	size, channels, align := (int(w.Bits)+7)/8, int(w.Channels), int(w.BlockAlign)
	isPacked := align <= size*channels || int64(w.ByteRate) == int64(w.Rate)*int64(size*channels)
	switch {
	case isPacked || valueReader(w.Encoding, size) == nil:
		return size, nil
	case w.Encoding == wavInteger && size > 1 && align%channels == 0 && align/channels <= 8:
		return align / channels, nil
	}
	return 0, fmt.Errorf("a block align of %d does not fit %d channels of %d bits", align, channels, w.Bits)
}

// valueReader returns nil for an encoding that it does not know.
func valueReader(encoding uint16, size int) func([]byte) int16 {
	switch {
	case encoding == wavInteger && size == 1:
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case encoding == wavInteger && size > 1 && size <= 8:
		return func(b []byte) int16 { return int16(le.Uint16(b[size-2:])) }
	case encoding == wavFloat && size == 4:
		return func(b []byte) int16 { return fromFloat(float64(math.Float32frombits(le.Uint32(b)))) }
	case encoding == wavFloat && size == 8:
		return func(b []byte) int16 { return fromFloat(math.Float64frombits(le.Uint64(b))) }
	case encoding == wavALaw && size == 1:
		return readALaw
	case encoding == wavMuLaw && size == 1:
		return readMuLaw
	}
	return nil
}

// Both laws of G.711 store a sign, 3 bits of exponent and 4 of mantissa, with some bits inverted.

func readALaw(b []byte) int16 {
	code := b[0] ^ 0xd5
	value := int16(code&0xf)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		value = (value + 0x100) << (exponent - 1)
	}
	return negateIf(code&0x80 != 0, value)
}

func readMuLaw(b []byte) int16 {
	const bias = 0x84
	code := ^b[0]
	return negateIf(code&0x80 != 0, (int16(code&0xf)<<3+bias)<<(code>>4&7)-bias)
}

func negateIf[T int | int16](negative bool, value T) T {
	if negative {
		return -value
	}
	return value
}
