package text

import (
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const alphabet = "The quick gjpqy WMÅ@_|/ あいうメイド姫狩「」、。ｶﾞ０ｇ"

func newCache(t *testing.T) *Cache {
	return NewCache(nil, func(warning string) { t.Error(warning) })
}

func TestCoverageMatchesAnotherRasterizer(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), newCache(t)
	c.Narrow = func(rune) bool { return true } // so that no shape is fitted to a cell
	for _, r := range alphabet {
		face := Face{Size: 8 + random.IntN(90)}
		reference, err := opentype.NewFace(Builtin().outlines, &opentype.FaceOptions{Size: float64(face.Size), DPI: 72, Hinting: font.HintingNone})
		require.NoError(t, err)
		area, want, from, advance, _ := reference.Glyph(fixed.P(0, face.Baseline()), r)

		g := c.Glyph(r, face)
		assert.InDelta(t, float64(advance)/64, g.Advance, 0.51)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				_, _, _, a := want.At(from.X+x-area.Min.X, from.Y+y-area.Min.Y).RGBA()
				require.InDelta(t, float64(a)*solid/0xffff, g.coverage().AlphaAt(x, y).A, 4, "%c at size %d, pixel %d,%d", r, face.Size, x, y)
			}
		}
	}
}

// The hash is also checked on arm64, under emulation.
func TestGlyphBytesAreTheSameOnEveryProcessor(t *testing.T) {
	hash, c := sha256.New(), newCache(t)
	for _, face := range []Face{{Size: 24}, {Size: 9, Bold: true}, {Size: 24, Bold: true, Cells: true}, {Size: 130}} {
		flow := Flow{Bound: image.Pt(600, 600)}
		placed, _ := flow.Place(nil, c, alphabet, face, face.Size)
		page := image.NewNRGBA(image.Rect(0, 0, 600, 600))
		Pen{Color: 0xffeedd, EffectColor: 0x102030, Effect: Outlined, Offset: image.Pt(3, 2)}.Paint(page, placed...)
		hash.Write(page.Pix)
	}
	assert.Equal(t, "663f3e67e5948c03a0139ac105670ac1f83a4b852bb0a829ef057f7231c423d5", fmt.Sprintf("%x", hash.Sum(nil)))
}

func TestCellsHoldAllTheirInk(t *testing.T) {
	c := newCache(t)
	for _, size := range []int{1, 2, 8, 15, 16, 22, 24, 33} {
		for _, face := range []Face{{size, false, true}, {size, true, true}} {
			for _, r := range alphabet {
				g := Placed{Glyph: c.Glyph(r, face)}
				assert.True(t, Pen{}.Ink(g).In(g.Cell(face)), "%c in %+v", r, face)
			}
		}
	}
}

func TestFullWidthGlyphsIgnoreCells(t *testing.T) {
	c := newCache(t)
	for _, r := range "あ姫「。" {
		assert.Equal(t, c.Glyph(r, Face{Size: 24, Cells: true}).coverage(), c.Glyph(r, Face{Size: 24}).coverage(), "%c", r)
	}
}

func TestCellWidths(t *testing.T) {
	c := newCache(t)
	for r, want := range map[rune]int{'i': 12, 'W': 12, 'ｶ': 12, '\n': 12, 'あ': 24, '…': 24} {
		assert.Equal(t, want, c.Glyph(r, Face{Size: 24, Cells: true}).Advance, "%q", r)
		assert.Equal(t, want+1, c.Glyph(r, Face{Size: 24, Cells: true, Bold: true}).Advance, "%q", r)
	}
}

func TestAMissingCharacterIsABoxWithOneWarning(t *testing.T) {
	var warnings []string
	c := NewCache(nil, func(w string) { warnings = append(warnings, w) })
	c.Glyph('ก', Face{Size: 12})
	box := c.Glyph('ก', Face{Size: 24}).coverage()
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "U+0E01")
	assert.Equal(t, image.Rect(3, 2, 21, 20), box.Rect)
	assert.EqualValues(t, solid, box.AlphaAt(3, 10).A)
	assert.Zero(t, box.AlphaAt(12, 10).A)

	for _, invisible := range "\u200b\ufe0f\x1b\t\u2003" {
		assert.Empty(t, c.Glyph(invisible, Face{Size: 24}).coverage().Pix)
	}
	assert.Len(t, warnings, 1)
}

func TestTheCacheIsBounded(t *testing.T) {
	c := newCache(t)
	assert.Same(t, c.Glyph('a', Face{Size: 24}), c.Glyph('a', Face{Size: 24}))
	for size := range MaxSize {
		c.Glyph('a', Face{Size: size + 1})
	}
	assert.Less(t, len(c.glyphs), MaxSize/2)
}

func TestLoadFont(t *testing.T) {
	path := filepath.Join(t.TempDir(), "font.ttf")
	require.NoError(t, os.WriteFile(path, gomono.TTF, 0o600))
	mono, err := LoadFont(path)
	require.NoError(t, err)
	c := NewCache(mono, nil)
	assert.Equal(t, c.Glyph('W', Face{Size: 20}).Advance, c.Glyph('i', Face{Size: 20}).Advance)

	for _, damaged := range [][]byte{nil, []byte("not a font at all"), gomono.TTF[:len(gomono.TTF)/2]} {
		require.NoError(t, os.WriteFile(path, damaged, 0o600))
		_, err = LoadFont(path)
		assert.ErrorContains(t, err, "font.ttf: not a usable TrueType or OpenType font")
	}
}

func TestADamagedFontNeverPanics(t *testing.T) {
	random, parsed := rand.New(rand.NewPCG(3, 4)), 0
	for range 200 {
		data := slices.Clone(gomono.TTF)
		for range 300 {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		f, err := ParseFont("damaged", data)
		if err != nil {
			continue
		}
		parsed++
		c := NewCache(f, func(string) {})
		for _, r := range alphabet {
			require.LessOrEqual(t, c.Glyph(r, Face{Size: 10}).coverage().Rect.Dx(), 42)
		}
	}
	assert.NotZero(t, parsed)
}

func dot(coverage uint8, at image.Point) Placed {
	return Placed{Glyph: &Glyph{mask: &image.Alpha{Pix: []uint8{coverage}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}}, At: at}
}

func TestEffects(t *testing.T) {
	for want, pen := range map[string]Pen{
		"...../...../..#../...../...../": {},
		"...../...../..#../...../...o./": {Effect: Shadowed, Offset: image.Pt(1, 2)},
		"...../.oo../.o#o./..oo./...../": {Effect: Outlined, Offset: image.Pt(1, 1)},
		".ooo./o...o/o.#.o/o...o/.ooo./": {Effect: Outlined, Offset: image.Pt(2, -2)},
		"...../...../oo#oo/...../...../": {Effect: Outlined, Offset: image.Pt(2, 0)},
	} {
		pen.Color, pen.EffectColor = '#', 'o'
		page, g := image.NewNRGBA(image.Rect(0, 0, 5, 5)), dot(solid, image.Pt(2, 2))
		pen.Paint(page, g)
		var got []byte
		for y := range 5 {
			for x := range 5 {
				if c := page.NRGBAAt(x, y); c.A == 0 {
					got = append(got, '.')
				} else {
					got = append(got, c.B)
					assert.True(t, image.Pt(x, y).In(pen.Ink(g)))
				}
			}
			got = append(got, '/')
		}
		assert.Equal(t, want, string(got))
	}
}

func TestMixing(t *testing.T) {
	for _, c := range []struct {
		pen         Pen
		coverage    uint8
		under, want color.NRGBA
	}{
		{Pen{Color: 0xff0000}, 8, color.NRGBA{B: 200}, color.NRGBA{R: 255, A: 127}},
		{Pen{Color: 0xff0000}, 8, color.NRGBA{B: 255, A: 10}, color.NRGBA{R: 127, B: 128, A: 127}},
		{Pen{Color: 0xff0000}, 8, color.NRGBA{B: 255, A: 200}, color.NRGBA{R: 127, B: 128, A: 200}},
		{Pen{Color: 0xff0000}, 16, color.NRGBA{B: 255, A: 10}, color.NRGBA{R: 255, A: 255}},
		{Pen{Color: 0xff0000, Dim: true}, 16, color.NRGBA{}, color.NRGBA{R: 255, A: 240}},
		{Pen{Color: 0xff0000, Effect: Doubled}, 8, color.NRGBA{A: 255}, color.NRGBA{R: 142, A: 255}},
	} {
		page := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		page.SetNRGBA(0, 0, c.under)
		c.pen.Paint(page, dot(c.coverage, image.Point{}), dot(solid, image.Pt(-1, 1<<40)))
		assert.Equal(t, c.want, page.NRGBAAt(0, 0))
	}
}
