package picture

import (
	"bytes"
	"encoding/hex"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/lzss"
)

// exampleAGF is 2x2 pixels at 24 bits with an alpha plane, its sections raw.
func exampleAGF() []byte {
	file, _ := hex.DecodeString(strings.Join(strings.Fields(`
		41434746 02000000 00000000
		38000000 38000000 38000000
		424D0000 00000000 00003600 00000000 28000000 02000000 02000000
		01001800 00000000 00000000 00000000 00000000 00000000 00000000
		10000000 10000000 10000000
		FF0000 FFFFFF 0000  0000FF 00FF00 0000
		41434946 02000000 00000000 04000000 02000000 02000000
		04000000 04000000 04000000
		FF 80 40 00`), ""))
	return file
}

// agf is the parts of a file, for tests to put together.
type agf struct {
	width, height, depth int
	palette, rows        []byte
	plane                []byte // nil for type 1
	raw                  bool
}

func (a agf) bytes() []byte {
	section := lzss.AppendSection
	if a.raw {
		section = func(file, data []byte) []byte {
			return append(appendWords(file, len(data), len(data), len(data)), data...)
		}
	}
	file := appendWords([]byte("ACGF"), 1, 0)
	info := appendWords(make([]byte, 16), 40, a.width, a.height, 1|a.depth<<16, 0, 0, 0, 0, 0, 0)
	file = section(section(file, append(info, a.palette...)), a.rows)
	if a.plane == nil {
		return file
	}
	file[4] = 2
	return section(appendWords(append(file, "ACIF"...), 2, 0, len(a.plane), a.width, a.height), a.plane)
}

// at reads one pixel bit by bit, as the format's description goes.
func (a agf) at(x, y int) pixel {
	p, stored := pixel{3: 255}, y
	if a.plane != nil {
		p[3] = a.plane[y*a.width+x]
	}
	if a.height > 0 {
		stored = a.height - 1 - y
	}
	bit := stored*((a.width*a.depth+31)/32*32) + x*a.depth
	bgr := a.rows[bit/8:]
	if a.depth <= 8 {
		index := 0
		for i := bit; i < bit+a.depth; i++ {
			index = index<<1 | int(a.rows[i/8]>>(7-i%8)&1)
		}
		if 4*index >= len(a.palette) {
			return p
		}
		bgr = a.palette[4*index:]
	}
	return pixel{bgr[2], bgr[1], bgr[0], p[3]}
}

func noise(r *rand.Rand, n int) []byte {
	data, kinds := make([]byte, n), 1<<r.IntN(9)
	for i := range data {
		data[i] = byte(r.IntN(kinds) * 37)
	}
	return data
}

func randomAGF(r *rand.Rand) agf {
	a := agf{width: 1 + r.IntN(35), height: 1 + r.IntN(9), depth: []int{1, 4, 8, 24, 32}[r.IntN(5)],
		raw: r.IntN(2) == 0}
	a.rows = noise(r, (a.width*a.depth+31)/32*4*a.height)
	if a.depth <= 8 {
		a.palette = noise(r, 4*r.IntN(1<<a.depth+1))
	}
	if r.IntN(2) == 0 {
		a.plane = noise(r, a.width*a.height)
	}
	if r.IntN(4) == 0 {
		a.height = -a.height
	}
	return a
}

func TestAGFExample(t *testing.T) {
	want := []byte{255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 64, 255, 255, 255, 0}
	file := exampleAGF()
	require.Len(t, file, 148)
	for _, tag := range []string{"ACGF", "\x00\x00\x00\x00"} {
		copy(file, tag)
		img, err := Decode(file)
		require.NoError(t, err)
		assert.Equal(t, image.Pt(2, 2), img.Rect.Size())
		assert.Equal(t, want, img.Pix)
	}
}

func TestAGFAtEveryDepth(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		a := randomAGF(r)
		img, err := Decode(a.bytes())
		require.NoError(t, err)
		var want []byte
		for y := range max(a.height, -a.height) {
			for x := range a.width {
				p := a.at(x, y)
				want = append(want, p[:]...)
			}
		}
		require.Equal(t, want, img.Pix, "%dx%d at %d bits", a.width, a.height, a.depth)
	}
}

func TestAGFWithAShortDescription(t *testing.T) {
	info := appendWords(make([]byte, 20), 1, 1, 24<<16)
	file := lzss.AppendSection(lzss.AppendSection(appendWords([]byte("ACGF"), 1, 0), info), []byte{3, 2, 1, 0})
	img, err := Decode(file)
	require.NoError(t, err)
	assert.Equal(t, []byte{1, 2, 3, 255}, img.Pix)
}

func TestAGFWithoutAUsablePlaneIsOpaque(t *testing.T) {
	whole := exampleAGF()
	img, err := Decode(whole[:bytes.Index(whole, []byte("ACIF"))])
	require.NoError(t, err)
	assert.True(t, img.Opaque())

	var warnings []string
	misfit := agf{width: 1, height: 1, depth: 24, rows: make([]byte, 4), plane: []byte{1, 2}}
	img, err = DecodeAndWarn(misfit.bytes(), func(w string) { warnings = append(warnings, w) })
	require.NoError(t, err)
	assert.True(t, img.Opaque())
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "an alpha plane of 2 bytes does not fit 1x1")
}

func TestAGFCutShortAnywhere(t *testing.T) {
	whole := exampleAGF()
	planeless := bytes.Index(whole, []byte("ACIF"))
	for n := 4; n < len(whole); n++ {
		_, err := Decode(whole[:n])
		if n != planeless {
			assert.ErrorContains(t, err, "cut short", "after %d bytes", n)
			assert.ErrorContains(t, err, "offset 0x", "after %d bytes", n)
		}
	}
}

func FuzzAGF(f *testing.F) {
	r := rand.New(rand.NewPCG(4, 4))
	f.Add(exampleAGF()[4:])
	for range 12 {
		f.Add(randomAGF(r).bytes()[4:])
	}
	f.Fuzz(func(t *testing.T, rest []byte) {
		file := slices.Concat([]byte("ACGF"), rest)
		img, err := Decode(file)
		if err != nil {
			return
		}
		size, err := Measure(file)
		require.NoError(t, err)
		require.Equal(t, size, img.Rect.Size())
		requireRoundTrip(t, AGF, img)
	})
}
