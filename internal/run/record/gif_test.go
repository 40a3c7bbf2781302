package record

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// playGIF records frames, and returns what a viewer shows and for how long.
func playGIF(t *testing.T, fps int, frames []Frame) (shown []*image.RGBA, delays []int) {
	t.Helper()
	var file bytes.Buffer
	sink := newGIF(&file, configFor(t, frames[0].Picture.Rect.Size(), fps))
	for _, frame := range frames {
		require.NoError(t, sink.Add(frame))
	}
	require.NoError(t, sink.Commit())

	decoded, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	screen := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	for _, patch := range decoded.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		shown = append(shown, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	}
	return shown, decoded.Delay
}

func total(delays []int) (sum int) {
	for _, delay := range delays {
		sum += delay
	}
	return sum
}

func TestGIFDelaysAddUpAndPicturesAreOnTime(t *testing.T) {
	random, size := rand.New(rand.NewPCG(1, 2)), image.Pt(7, 5)
	for _, fps := range []int{1, 7, 24, 30, 49, 50, 51, 60, 100, 144, 1000} {
		for count := 1; count < 70; count += 1 + count/12 {
			frames := []Frame{{Picture: numbered(size, 0)}}
			for n := 1; n < count; n++ {
				frames = append(frames, Frame{Picture: frames[n-1].Picture, Repeats: true})
				if random.IntN(4) > 0 {
					frames[n] = Frame{Picture: numbered(size, n)}
				}
			}
			shown, delays := playGIF(t, fps, frames)

			length := float64(100*count) / float64(fps)
			require.InDelta(t, max(length, 2), total(delays), 0.5, "%d frames at %d fps", count, fps)
			require.GreaterOrEqual(t, slices.Min(delays), 2, "%d frames at %d fps", count, fps)
			require.Equal(t, frames[count-1].Picture, shown[len(shown)-1])
			for i, picture := range shown {
				n := slices.IndexFunc(frames, func(f Frame) bool { return bytes.Equal(f.Picture.Pix, picture.Pix) })
				require.GreaterOrEqual(t, n, 0, "every picture is one of the frames")
				require.InDelta(t, float64(100*n)/float64(fps), total(delays[:i]), 4)
			}
		}
	}
}

func TestGIFSplitsAStillTooLongForOneDelay(t *testing.T) {
	frames := slices.Repeat([]Frame{{Picture: numbered(image.Pt(2, 2), 0), Repeats: true}}, 1400)
	shown, delays := playGIF(t, 1, frames)
	assert.Equal(t, 140000, total(delays))
	assert.Equal(t, frames[0].Picture, shown[len(shown)-1])
}

func TestGIFPaletteFollowsThePicture(t *testing.T) {
	// Two gradients with no colour in common, which no one palette would serve.
	var frames []Frame
	for _, blue := range []uint8{10, 200} {
		picture := image.NewRGBA(image.Rect(0, 0, 128, 128))
		for i := range 128 * 128 {
			picture.SetRGBA(i%128, i/128, color.RGBA{uint8(i % 128), uint8(i / 128), blue, 255})
		}
		frames = append(frames, Frame{Picture: picture})
	}
	shown, _ := playGIF(t, 10, frames)
	for n, frame := range frames {
		squares := 0.0
		for i, want := range frame.Picture.Pix {
			squares += math.Pow(float64(want)-float64(shown[n].Pix[i]), 2)
		}
		assert.Less(t, math.Sqrt(squares/(3*128*128)), 3.0, "root mean square error, in levels")
	}
}

func TestGIFTakesAnyNumberOfColours(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, colours := range []int{1, 2, 3, 4, 127, 128, 255, 256, 257, 900} {
		picture := image.NewRGBA(image.Rect(0, 0, colours, 1))
		for x := range colours {
			picture.SetRGBA(x, 0, color.RGBA{uint8(x), uint8(x>>8 + random.IntN(2)*4), 9, 255})
		}
		shown, _ := playGIF(t, 10, []Frame{{Picture: picture}})
		tolerance := 0.0
		if colours > 255 {
			tolerance = 8
		}
		assert.InDeltaSlice(t, picture.Pix, shown[0].Pix, tolerance, "%d colours", colours)
	}
}
