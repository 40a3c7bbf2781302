package cursor

import (
	"encoding/binary"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// twoPixels is a cursor of 2x1 in red and blue, whose mask hides the blue.
func twoPixels() []byte {
	file := []byte{0, 0, 2, 0, 1, 0, 2, 1, 0, 0, 1, 0, 0, 0}
	const planesAndDepth = 1 | 24<<16
	for _, word := range []uint32{52, 22, 40, 2, 2, planesAndDepth, 0, 0, 0, 0, 0, 0} {
		file = binary.LittleEndian.AppendUint32(file, word)
	}
	return append(file, 0, 0, 255, 255, 0, 0, 0, 0, 0x40, 0, 0, 0)
}

func TestACursorHasATipAndAMask(t *testing.T) {
	c, err := Decode(twoPixels())
	require.NoError(t, err)
	assert.Equal(t, image.Pt(1, 0), c.Tip)
	assert.Equal(t, []byte{255, 0, 0, 255, 0, 0, 255, 0}, c.Image.Pix)
}

func TestACursorCutAnywhereIsRefused(t *testing.T) {
	whole := twoPixels()
	for n := range len(whole) {
		_, err := Decode(whole[:n])
		assert.Error(t, err, "%d bytes", n)
	}
}
