package enginetest

import (
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
)

func TestTheLifeOfAGoldenFile(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv(updateVariable, "")
	frame := image.NewGray(image.Rect(0, 0, 3, 2))
	assert.ErrorContains(t, compare("testdata/a.png", frame), updateVariable)

	t.Setenv(updateVariable, "1")
	require.NoError(t, compare("testdata/a.png", frame))
	assert.NoFileExists(t, "testdata/a.got.png")

	t.Setenv(updateVariable, "")
	frame.SetGray(2, 1, color.Gray{Y: 1})
	assert.ErrorContains(t, compare("testdata/a.png", frame), "1 pixels differ, the first at (2,1)")
	data, err := os.ReadFile("testdata/a.diff.png")
	require.NoError(t, err)
	diff, err := picture.Decode(data)
	require.NoError(t, err)
	assert.Equal(t, color.NRGBA{R: 255, A: 255}, diff.NRGBAAt(2, 1))
	assert.Equal(t, color.NRGBA{192, 192, 192, 255}, diff.NRGBAAt(0, 0))
	assert.ErrorContains(t, compare("testdata/a.png", image.NewGray(image.Rect(0, 0, 3, 3))), "3x3, not 3x2")
}
