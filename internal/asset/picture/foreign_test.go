package picture

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// samples are what ffmpeg made of ramp, each with the start of its pixels' SHA-256.
// Those of the WebP files are the pixels that libwebp's dwebp gives.
var samples = map[string]string{
	"ramp.jpg":            "af938a022a30",
	"lossy.webp":          "326bd5700b1c",
	"lossy-alpha.webp":    "4359ca7c2234",
	"lossless-alpha.webp": "5bbe423f2e61",
	"animated-alpha.webp": "4359ca7c2234",
}

var rampSize = image.Pt(33, 21)

func ramp(x, y int) color.NRGBA {
	return color.NRGBA{uint8(40 + 4*x), uint8(230 - 4*y), uint8(20 + 2*x + 2*y), uint8(255 - 7*x)}
}

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return data
}

func decoded(t *testing.T, file []byte) *image.NRGBA {
	t.Helper()
	img, err := Decode(file)
	require.NoError(t, err)
	size, err := Measure(file)
	require.NoError(t, err)
	require.Equal(t, image.Rectangle{Max: size}, img.Rect)
	return img
}

func TestSamplesKeepTheirColoursAndGiveTheSameBytesEverywhere(t *testing.T) {
	for name, hash := range samples {
		img := decoded(t, sample(t, name))
		require.Equal(t, rampSize, img.Rect.Size(), name)
		worst := 0
		for y := range rampSize.Y {
			for x := range rampSize.X {
				got, want := img.NRGBAAt(x, y), ramp(x, y)
				if !strings.Contains(name, "alpha") {
					want.A = 255
				}
				require.Equal(t, want.A, got.A, name)
				for _, off := range []uint8{got.R - want.R, got.G - want.G, got.B - want.B} {
					worst = max(worst, int(min(off, -off)))
				}
			}
		}
		assert.LessOrEqual(t, worst, 8, name)
		assert.Equal(t, hash, fmt.Sprintf("%.6x", sha256.Sum256(img.Pix)), name)
	}
}

func exifOf(t *testing.T, order binary.ByteOrder, value uint16) []byte {
	mark := map[binary.ByteOrder]uint16{binary.BigEndian: 'M', binary.LittleEndian: 'I'}[order]
	exif, err := binary.Append([]byte("Exif\x00\x00"), order, struct {
		Mark, Magic        uint16
		Directory          uint32
		Entries, Tag, Type uint16
		Count              uint32
		Value, Padding     uint16
	}{mark * 0x101, 42, 8, 1, 0x112, 3, 1, value, 0})
	require.NoError(t, err)
	return exif
}

func TestAWebPIsTurnedUpright(t *testing.T) {
	exif := exifOf(t, binary.LittleEndian, 6)
	for _, name := range []string{"lossless-alpha.webp", "animated-alpha.webp"} {
		file := sample(t, name)
		for _, chunk := range [][]byte{exif, exif[len(exifPrefix):]} {
			body := slices.Concat(file[8:], appendWords([]byte("EXIF"), len(chunk)), chunk)
			upright := decoded(t, append(appendWords([]byte("RIFF"), len(body)), body...))
			assert.Equal(t, decoded(t, file).At(0, 0), upright.At(rampSize.Y-1, 0), name)
			assert.Equal(t, image.Pt(rampSize.Y, rampSize.X), upright.Rect.Size(), name)
		}
	}
}

// withOrientation puts an Exif segment into a JPEG file.
func withOrientation(t *testing.T, file []byte, order binary.ByteOrder, value uint16) []byte {
	exif := exifOf(t, order, value)
	return slices.Concat(file[:2], []byte{0xff, 0xe1, 0, byte(2 + len(exif))}, exif, file[2:])
}

func TestAPhotoIsTurnedUpright(t *testing.T) {
	file := sample(t, "ramp.jpg")
	stored := decoded(t, file)
	w, h := rampSize.X-1, rampSize.Y-1
	// Where each value shows the two ends of the stored top row.
	for value, ends := range map[uint16][2]image.Point{
		1: {{0, 0}, {w, 0}}, 2: {{w, 0}, {0, 0}}, 3: {{w, h}, {0, h}}, 4: {{0, h}, {w, h}},
		5: {{0, 0}, {0, w}}, 6: {{h, 0}, {h, w}}, 7: {{h, w}, {h, 0}}, 8: {{0, w}, {0, 0}},
		99: {{0, 0}, {w, 0}},
	} {
		for _, order := range []binary.ByteOrder{binary.BigEndian, binary.LittleEndian} {
			upright := decoded(t, withOrientation(t, file, order, value))
			assert.Equal(t, stored.At(0, 0), upright.At(ends[0].X, ends[0].Y), value)
			assert.Equal(t, stored.At(w, 0), upright.At(ends[1].X, ends[1].Y), value)
		}
	}
}

func TestARareKindOfJPEGIsNamed(t *testing.T) {
	const frameHeader = "\xff\xc0\x00\x11\x08"
	for header, want := range map[string]string{
		"\xff\xc9\x00\x11\x08": "a JPEG image with arithmetic coding cannot be read; convert it with: jpegtran ",
		"\xff\xc1\x00\x11\x0c": "a 12-bit JPEG image cannot be read; convert it with: ffmpeg ",
		"\xff\xc3\x00\x11\x08": "a lossless JPEG image cannot be read; convert it with: ffmpeg ",
		"\xff\xc5\x00\x11\x08": "a JPEG image of an unusual kind",
	} {
		_, err := Decode(bytes.Replace(sample(t, "ramp.jpg"), []byte(frameHeader), []byte(header), 1))
		assert.Regexp(t, "^"+want, err)
	}
}

func smallGIF(t testing.TB) []byte {
	colors := color.Palette{color.RGBA{}, color.RGBA{1, 2, 3, 255}}
	first := image.NewPaletted(image.Rect(1, 1, 3, 2), colors)
	first.SetColorIndex(2, 1, 1)
	second := image.NewPaletted(image.Rect(0, 0, 4, 2), colors)
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{first, second}, Delay: []int{0, 0}, Config: image.Config{Width: 4, Height: 2},
	}))
	return file.Bytes()
}

func TestAGIFIsItsFirstFrameAtItsPlace(t *testing.T) {
	want := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	want.SetNRGBA(2, 1, color.NRGBA{1, 2, 3, 255})
	assert.Equal(t, want, decoded(t, smallGIF(t)))
}

func FuzzForeignFormats(f *testing.F) {
	f.Add(smallGIF(f))
	for name := range samples {
		f.Add(sample(f, name))
		f.Add(sample(f, name)[:60])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		size, err := Measure(file)
		if err != nil || size.X*size.Y > 1<<20 {
			return
		}
		if img, err := Decode(file); err == nil {
			require.Equal(t, size, img.Rect.Size())
		}
	})
}
