package picture_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
)

func TestACacheDecodesEqualBytesOnceWithinItsLimit(t *testing.T) {
	cache := picture.NewCache(60_000)
	decode := func(width int) *image.NRGBA {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 100))))
		m, err := cache.Decode(file.Bytes(), nil)
		require.NoError(t, err)
		require.Equal(t, width, m.Rect.Dx())
		return m
	}
	first := decode(100)
	assert.NotSame(t, decode(200), decode(200), "it is past the limit")
	assert.Same(t, first, decode(100))
	decode(101)
	assert.NotSame(t, first, decode(100), "it had to make room")
}
