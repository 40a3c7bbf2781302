package picture

import (
	"bytes"
	"errors"
	"hash/adler32"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// speckled returns a gradient in which one byte in so many has noise below some level.
func speckled(random *rand.Rand, size image.Point, oneIn, level int, opaque bool) *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: size}.Add(image.Pt(-3, 5)))
	for i := range m.Pix {
		m.Pix[i] = byte(i%m.Stride/64 + 60*(i%4))
		if random.IntN(oneIn) == 0 {
			m.Pix[i] += byte(random.IntN(level))
		}
		if opaque && i%4 == 3 {
			m.Pix[i] = 255
		}
	}
	return m
}

func writtenBy(t *testing.T, write func(io.Writer, image.Image) error, m image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, write(&file, m))
	return file.Bytes()
}

func requireSamePixelsAsStandard(t *testing.T, m image.Image) (own, standard []byte) {
	t.Helper()
	own, standard = writtenBy(t, WritePNG, m), writtenBy(t, png.Encode, m)
	got, err := png.Decode(bytes.NewReader(own))
	require.NoError(t, err)
	want, err := png.Decode(bytes.NewReader(standard))
	require.NoError(t, err)
	require.True(t, assert.ObjectsAreEqual(want, got), "%T of %v", m, m.Bounds())
	return own, standard
}

func TestWritePNGKeepsThePixelsThatTheStandardEncoderDoes(t *testing.T) {
	for seed := range 60 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		size := image.Pt(2+random.IntN(40), 2+random.IntN(20))
		m := speckled(random, size, 1+seed%3, []int{4, 256}[random.IntN(2)], seed%2 == 0)
		m = m.SubImage(m.Rect.Add(image.Pt(random.IntN(2), random.IntN(2)))).(*image.RGBA)
		requireSamePixelsAsStandard(t, m)
		requireSamePixelsAsStandard(t, (*image.NRGBA)(m))
	}
}

func TestWritePNGGivesOneSmallFileOnAnyNumberOfProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, noise := range [][2]int{{5000, 256}, {20, 256}, {1, 8}, {1, 256}} {
		m := speckled(rand.New(rand.NewPCG(1, 2)), image.Pt(601, 301), noise[0], noise[1], noise[0] != 20)
		runtime.GOMAXPROCS(1)
		own, standard := requireSamePixelsAsStandard(t, m)
		assert.Less(t, len(own), len(standard)*3/2, "noise %v", noise)
		runtime.GOMAXPROCS(4)
		assert.True(t, bytes.Equal(own, writtenBy(t, WritePNG, m)), "noise %v", noise)
	}
}

func TestWritePNGReportsFailures(t *testing.T) {
	assert.ErrorContains(t, WritePNG(io.Discard, image.NewGray(image.Rect(0, 0, 0, 4))), "0x4")
	full := errors.New("full")
	r, w := io.Pipe()
	r.CloseWithError(full)
	assert.ErrorIs(t, WritePNG(w, image.NewGray(image.Rect(0, 0, 4, 4))), full)
}

func TestJoinedChecksumsAreThatOfTheWhole(t *testing.T) {
	data := bytes.Repeat([]byte{255}, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data[:9999])
	for _, cut := range []int{0, 1, 13, 70001, len(data)} {
		assert.Equal(t, adler32.Checksum(data), adlerOf(data[:cut]).then(adlerOf(data[cut:])).value(), "at %d", cut)
	}
}
