package savefile

import (
	"errors"
	"hash/crc32"
	"math/bits"
	"slices"
)

// checksums are two CRCs with one polynomial, which take each byte from opposite ends.
type checksums struct{ HighBitFirst, LowBitFirst uint32 }

const checksumsSize = 2 * wordSize

var errChecksum = errors.New("it is damaged: a checksum does not match")

func checksumsOf(data []byte) checksums {
	var mirrored uint32
	var buffer [4096]byte
	for chunk := range slices.Chunk(data, len(buffer)) {
		for i, b := range chunk {
			buffer[i] = bits.Reverse8(b)
		}
		mirrored = crc32.Update(mirrored, crc32.IEEETable, buffer[:len(chunk)])
	}
	return checksums{bits.Reverse32(mirrored), crc32.ChecksumIEEE(data)}
}

// key scrambles a word into two: each half of it, XORed and then multiplied.
type key struct{ Seed, Multiplier uint32 }

func (k key) next() key { return key{k.Seed + 0x0b0b0b0b, (k.Multiplier + 0x0b02) & 0xffff} }

func (k key) scramble(plain []byte) []byte {
	scrambled := make([]byte, 0, 2*len(plain))
	for word := range slices.Chunk(plain, wordSize) {
		x := order.Uint32(word) ^ k.Seed
		scrambled = order.AppendUint32(scrambled, (x>>16)*k.Multiplier)
		scrambled = order.AppendUint32(scrambled, (x&0xffff)*k.Multiplier)
		k = k.next()
	}
	return scrambled
}

var errScrambling = errors.New("it is damaged: its data does not fit its key")

func (k key) unscramble(scrambled []byte) ([]byte, error) {
	if k.Multiplier%2 == 0 || k.Multiplier > 0xffff || len(scrambled)%(2*wordSize) != 0 {
		return nil, errScrambling
	}
	plain := make([]byte, 0, len(scrambled)/2)
	for pair := range slices.Chunk(scrambled, 2*wordSize) {
		high, low := order.Uint32(pair), order.Uint32(pair[wordSize:])
		if high%k.Multiplier != 0 || low%k.Multiplier != 0 || max(high, low)/k.Multiplier > 0xffff {
			return nil, errScrambling
		}
		plain = order.AppendUint32(plain, (high/k.Multiplier<<16|low/k.Multiplier)^k.Seed)
		k = k.next()
	}
	return plain, nil
}
