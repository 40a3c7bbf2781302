package record

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/outfile"
)

func plain(size image.Point, c color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// numbered returns a picture that differs for each n.
func numbered(size image.Point, n int) *image.RGBA {
	picture := plain(size, color.RGBA{20, 40, 60, 255})
	picture.SetRGBA(n%size.X, n%size.Y, color.RGBA{uint8(n), uint8(n >> 8), 255, 255})
	return picture
}

func addNumbered(sink Sink, size image.Point, frames int) error {
	for n := range frames {
		if err := sink.Add(Frame{Picture: numbered(size, n)}); err != nil {
			return err
		}
	}
	return nil
}

func names(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// configFor returns the settings of a run that must give no warning.
func configFor(t testing.TB, size image.Point, fps int) Config {
	warn := func(message string) { t.Error("warning:", message) }
	return Config{Size: size, FPS: fps, Guard: new(outfile.Guard), Warn: warn}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func TestSequenceKeepsOrderAndRepeats(t *testing.T) {
	size, folder := image.Pt(9, 7), filepath.Join(t.TempDir(), "100%d")
	sink, err := Frames(folder, configFor(t, size, 60))
	require.NoError(t, err)
	for n := range 30 {
		require.NoError(t, sink.Add(Frame{Picture: numbered(size, n/3), Repeats: n%3 != 0 || n == 0}))
	}
	require.NoError(t, sink.Commit())

	assert.Len(t, names(t, folder), 30)
	for n := range 30 {
		got, err := png.Decode(bytes.NewReader(read(t, filepath.Join(folder, fmt.Sprintf("frame_%04d.png", n)))))
		require.NoError(t, err)
		assert.Equal(t, numbered(size, n/3), got, "frame %d", n)
	}
}

func TestSequenceReplacesEarlierFilesOnlyOnSuccess(t *testing.T) {
	t.Chdir(t.TempDir())
	size := image.Pt(4, 4)
	require.NoError(t, os.WriteFile("page_0001.png", []byte("old"), 0o666))
	for _, succeeds := range []bool{false, true} {
		sink, err := Pages(".", 1, configFor(t, size, 60))
		require.NoError(t, err)
		require.NoError(t, addNumbered(sink, size, 2))
		if succeeds {
			require.NoError(t, sink.Commit())
		}
		sink.Discard()
		assert.Equal(t, []string{"page_0001.png", "page_0002.png"}, names(t, "."))
		assert.Equal(t, succeeds, string(read(t, "page_0001.png")) != "old")
	}
}

func TestY4MHoldsStudioRangePlanes(t *testing.T) {
	size := image.Pt(3, 1)
	picture := plain(size, color.RGBA{255, 0, 0, 255})
	picture.SetRGBA(2, 0, color.RGBA{255, 255, 255, 255})
	var out bytes.Buffer
	sink := Y4M(&out, configFor(t, size, 30))
	require.NoError(t, sink.Add(Frame{Picture: picture}))
	require.NoError(t, sink.Add(Frame{Picture: picture, Repeats: true}))
	require.NoError(t, sink.Commit())

	frame := "FRAME\n" + string([]byte{81, 81, 235, 90, 128, 240, 128})
	assert.Equal(t, "YUV4MPEG2 W3 H1 F30:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n"+frame+frame, out.String())
}

func TestVideoNeedsAnEnding(t *testing.T) {
	_, err := Video(t.Context(), "movie", configFor(t, image.Pt(2, 2), 60))
	assert.ErrorIs(t, err, ErrNoEnding)
}
