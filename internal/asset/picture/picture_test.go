package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func encoded(t *testing.T, f *Format, img *image.NRGBA) []byte {
	var file bytes.Buffer
	require.NoError(t, f.Encode(&file, img))
	return file.Bytes()
}

func requireRoundTrip(t *testing.T, f *Format, img *image.NRGBA) {
	got, err := Decode(encoded(t, f, img))
	require.NoError(t, err, f)
	require.Equal(t, img.Rect, got.Rect, f)
	require.True(t, bytes.Equal(img.Pix, got.Pix), "%v changed a pixel", f)
}

func randomImage(r *rand.Rand) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 1+r.IntN(40), 1+r.IntN(20)))
	img.Pix = noise(r, len(img.Pix))
	if kind := r.IntN(4); kind < 2 {
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = byte(255 * kind)
		}
	}
	return img
}

func TestRandomImagesSurviveEveryFormat(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 150 {
		img := randomImage(r)
		for _, f := range writable {
			requireRoundTrip(t, f, img)
		}
	}
}

// bmp returns a file with a 40-byte header.
func bmp(width, height, depth, compression int, palette, rows []byte) []byte {
	rowsAt := 54 + len(palette)
	header := appendWords([]byte("BM"), rowsAt+len(rows), 0, rowsAt, 40, width, height, 1|depth<<16,
		compression, len(rows), 0, 0, len(palette)/4, 0)
	return slices.Concat(header, palette, rows)
}

func TestBMP(t *testing.T) {
	const rle8 = 1
	twoColors := []byte{3, 2, 1, 9, 6, 5, 4, 9}
	for name, c := range map[string]struct{ file, want []byte }{
		"the fourth byte is alpha": {bmp(2, 1, 32, 0, nil, []byte{3, 2, 1, 0, 6, 5, 4, 7}),
			[]byte{1, 2, 3, 0, 4, 5, 6, 7}},
		"unless it is always 0": {bmp(2, 1, 32, 0, nil, []byte{3, 2, 1, 0, 6, 5, 4, 0}),
			[]byte{1, 2, 3, 255, 4, 5, 6, 255}},
		"bottom row first": {bmp(1, 2, 24, 0, nil, []byte{3, 2, 1, 0, 6, 5, 4, 0}),
			[]byte{4, 5, 6, 255, 1, 2, 3, 255}},
		"top row first": {bmp(1, -2, 24, 0, nil, []byte{3, 2, 1, 0, 6, 5, 4, 0}),
			[]byte{1, 2, 3, 255, 4, 5, 6, 255}},
		"a palette has no alpha": {bmp(2, 1, 1, 0, twoColors, []byte{0x80, 0, 0, 0}),
			[]byte{4, 5, 6, 255, 1, 2, 3, 255}},
		"runs": {bmp(2, 1, 8, rle8, twoColors, []byte{2, 1, 0, 1}),
			[]byte{4, 5, 6, 255, 4, 5, 6, 255}},
	} {
		img, err := Decode(c.file)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, img.Pix, name)
	}
}

func pngClaiming(t *testing.T, side uint32) []byte {
	file := encoded(t, PNG, image.NewNRGBA(image.Rect(0, 0, 2, 2)))
	binary.BigEndian.PutUint32(file[16:], side)
	binary.BigEndian.PutUint32(file[20:], side)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestBadImagesAreRefusedBeforeMemoryIsTaken(t *testing.T) {
	liar := agf{width: 16000, height: 16000, depth: 24, rows: make([]byte, 8), raw: true}.bytes()
	binary.LittleEndian.PutUint32(liar[len(liar)-20:], 16000*16000*3)
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "the file is empty"},
		{[]byte("hello, world"),
			`not an image: expected PNG, JPEG, GIF, WebP, BMP or AGF, but it starts with "hello, w"`},
		{[]byte("\x00\x00\x01\xba...."), "an MPEG movie"},
		{pngClaiming(t, 60000), "60000x60000 pixels, past the limit of 16384"},
		{pngClaiming(t, 16000), "cannot hold the 16000x16000 pixels"},
		{bmp(60000, 60000, 24, 0, nil, nil), "60000x60000 pixels, past the limit of 16384"},
		{bmp(16000, 16000, 24, 0, nil, nil), "offset 0x36: cut short"},
		{bmp(16000, 16000, 8, 1, make([]byte, 8), []byte{2, 1}), "cut short"},
		{bmp(0, 1, 24, 0, nil, nil), "claims 0x1 pixels"},
		{agf{width: 60000, height: 60000, depth: 24}.bytes(), "60000x60000 pixels, past the limit of 16384"},
		{agf{width: 16000, height: 16000, depth: 24}.bytes(), "need 768000000 bytes"},
		{agf{width: 1, height: 1, depth: 16}.bytes(), "the depth is 16 bits"},
		{liar, "offset 0x50: a section of 8 bytes cannot hold the 768000000"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(c.file)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, c.want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20), c.want)
	}
}

func TestCutShortAnywhere(t *testing.T) {
	img := randomImage(rand.New(rand.NewPCG(6, 6)))
	for _, f := range []*Format{PNG, BMP} {
		file := encoded(t, f, img)
		for n := 4; n < len(file); n++ {
			_, err := Decode(file[:n])
			require.ErrorContains(t, err, "cut short", "%v after %d bytes", f, n)
		}
	}
}

func TestStraight(t *testing.T) {
	bounds := image.Rect(5, 5, 6, 6)
	premultiplied, deep := image.NewRGBA(bounds), image.NewNRGBA64(bounds)
	premultiplied.SetRGBA(5, 5, color.RGBA{R: 0x33, A: 0x33})
	deep.SetNRGBA64(5, 5, color.NRGBA64{R: 0x1234, G: 0xff00})
	assert.Equal(t, []byte{0xff, 0, 0, 0x33}, Straight(premultiplied).Pix)
	assert.Equal(t, []byte{0x12, 0xff, 0, 0}, Straight(deep).Pix)

	two, greys := image.Rect(3, 3, 5, 4), []byte{7, 7, 7, 255, 9, 9, 9, 255}
	assert.Equal(t, greys, Straight(&image.Gray{Pix: []byte{7, 9}, Stride: 2, Rect: two}).Pix)
	assert.Equal(t, greys, Straight(&image.Gray16{Pix: []byte{7, 255, 9, 0}, Stride: 4, Rect: two}).Pix)
	assert.Equal(t, image.Rect(0, 0, 1, 1), Straight(deep).Rect)
}
