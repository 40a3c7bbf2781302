package lzss

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// expandWithRing follows the format's description to the letter.
func expandWithRing(stored []byte, size int) ([]byte, bool) {
	var ring [ringSize]byte
	in, out := bytes.NewBuffer(stored), []byte{}
	put := func(b byte) {
		ring[(ringStart+len(out))%ringSize] = b
		out = append(out, b)
	}
	for len(out) < size && in.Len() > 0 {
		flags := in.Next(1)[0]
		for bit := 0; bit < 8 && len(out) < size; bit++ {
			if flags>>bit&1 == 1 {
				for _, literal := range in.Next(1) {
					put(literal)
				}
			} else if match := in.Next(2); len(match) == 2 {
				position := int(match[0]) + int(match[1]&0xf0)<<4
				for i := range int(match[1]&0x0f) + 3 {
					put(ring[(position+i)%ringSize])
				}
			}
		}
	}
	return out[:min(size, len(out))], len(out) >= size
}

func requireSameAsRing(t *testing.T, stored []byte, size int) {
	want, ok := expandWithRing(stored, size)
	got, err := Expand(stored, size)
	require.Equal(t, ok, err == nil, "error: %v", err)
	if ok {
		require.Equal(t, want, got)
	}
	if len(stored) == size || size > len(stored)*maxGrowth {
		return
	}
	pieces, piecesErr := readInPieces(Section{Size: int64(size), Stored: stored})
	if ok {
		require.NoError(t, piecesErr)
		require.Equal(t, want, pieces)
	} else {
		require.EqualError(t, piecesErr, "offset 0x0: "+err.Error())
		require.ErrorContains(t, err, fmt.Sprintf("after %d of", len(want)))
	}
}

func readInPieces(s Section) ([]byte, error) {
	r, data := rand.New(rand.NewPCG(uint64(s.Size), 3)), []byte{}
	reader, err := s.Open(math.MaxInt)
	for err == nil && len(data) < int(s.Size) {
		var piece []byte
		piece, err = reader.Next(min(r.IntN(1<<r.IntN(18)+1), int(s.Size)-len(data)))
		data = append(data, piece...)
	}
	return data, err
}

func requireRoundTrip(t *testing.T, data []byte) {
	got, err := Expand(Compress(data), len(data))
	require.NoError(t, err)
	require.True(t, bytes.Equal(data, got))
}

func randomBytes(r *rand.Rand, n, kinds int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(255 - r.IntN(kinds))
	}
	return data
}

func TestExpand(t *testing.T) {
	for _, c := range []struct{ name, stored, want string }{
		{"a match reads what it wrote", "\x03AB\xee\xf3", "ABABABAB"},
		{"the ring starts as zeros", "\x02\x00\x00X", "\x00\x00\x00X"},
		{"the size ends a match", "\x03AB\xee\xf3", "ABA"},
		{"nothing", "", ""},
	} {
		got, err := Expand([]byte(c.stored), len(c.want))
		require.NoError(t, err, c.name)
		assert.Equal(t, c.want, string(got), c.name)
	}
}

func TestExpandRefusesWhatIsNotThere(t *testing.T) {
	_, err := Expand([]byte("\x03AB\xee"), 8)
	assert.ErrorContains(t, err, "ends after 2 of 8 bytes")
	_, err = Expand([]byte("\x03AB\xee"), math.MaxInt32)
	assert.ErrorContains(t, err, "cannot hold")
}

func TestExpandAgreesWithTheRing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		stored := randomBytes(r, r.IntN(1<<r.IntN(13)), 1+r.IntN(256))
		requireSameAsRing(t, stored, r.IntN(4*len(stored)+1))
	}
}

// Random bytes seldom make a match that reads what it writes, and never fill a reader's window.
func TestLongStreamsWithNearMatchesAgreeWithTheRing(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 40 {
		var stored []byte
		size := 0
		for range r.IntN(6000) {
			flags := byte(r.Uint32())
			stored = append(stored, flags)
			for item := range 8 {
				if flags>>item&1 == 1 {
					stored, size = append(stored, byte(r.Uint32())), size+1
					continue
				}
				position, length := (ringStart+size-1-r.IntN(1<<r.IntN(13)))&(ringSize-1), r.IntN(16)
				stored, size = append(stored, byte(position), byte(position>>8<<4|length)), size+length+minMatch
			}
		}
		requireSameAsRing(t, stored, size)
		requireSameAsRing(t, stored[:max(len(stored)-r.IntN(50), 0)], size)
	}
}

func TestCompressRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		requireRoundTrip(t, randomBytes(r, r.IntN(1<<r.IntN(15)), 1<<r.IntN(9)))
	}
	assert.Less(t, len(Compress(make([]byte, 9000))), 1100)
}

func TestSections(t *testing.T) {
	dull := bytes.Repeat([]byte("maid"), 100)
	file := AppendSection(AppendSection(nil, dull), []byte("abc"))

	first, err := SectionAt(file, 0)
	require.NoError(t, err)
	second, err := SectionAt(file, first.End())
	require.NoError(t, err)
	assert.False(t, first.Raw())
	assert.True(t, second.Raw())

	data, err := first.Head(math.MaxInt)
	require.NoError(t, err)
	assert.Equal(t, dull, data)
	data, err = second.Head(2)
	require.NoError(t, err)
	assert.Equal(t, "ab", string(data))

	_, err = SectionAt(file[:len(file)-1], first.End())
	assert.ErrorContains(t, err, "claims 3 bytes, but 2 are left")
	first.Size = math.MaxUint32
	_, err = first.Head(1)
	assert.ErrorContains(t, err, "offset 0x0")
}

func FuzzLZSS(f *testing.F) {
	f.Add([]byte("\x03AB\xee\xf3"), uint16(8))
	f.Add([]byte("\x02\x00\x00X"), uint16(4))
	f.Add(Compress(bytes.Repeat([]byte("tea for two "), 500)), uint16(6000))
	f.Fuzz(func(t *testing.T, data []byte, size uint16) {
		requireSameAsRing(t, data, int(size))
		requireRoundTrip(t, data)
	})
}
