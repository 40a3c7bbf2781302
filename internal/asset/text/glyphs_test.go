package text

import (
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const alphabet = "The quick gjpqy WMÅ@_|/ あいうメイド姫狩「」、。ｶﾞ０ｇ"

// line lays out a string with no bounds.
func line(setter *Typesetter, s string, face Face) []Cluster {
	flow := Flow{Cursor: image.Pt(20, 20), Margin: 20, Bound: image.Pt(Unbounded, Unbounded)}
	placed, _ := setter.Place(nil, &flow, s, face, face.Size)
	return placed
}

func glyph(setter *Typesetter, char rune, face Face) *glyphImage {
	return setter.image(&Cluster{Text: string(char), Face: face, Narrow: setter.narrow(char)})
}

// picture paints a string in white.
func picture(setter *Typesetter, s string, face Face) []uint8 {
	page := image.NewNRGBA(image.Rect(0, 0, 500, 80))
	setter.Paint(page, Pen{Color: 0xffffff}, line(setter, s, face)...)
	return page.Pix
}

func TestCoverageMatchesAnotherRasterizer(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), NewTypesetter(nil)
	c.narrow = func(rune) bool { return true } // so that no shape is fitted to a cell
	file, err := opentype.Parse(builtinFile)
	require.NoError(t, err)
	for _, r := range alphabet {
		face := Face{Size: 8 + random.IntN(90)}
		reference, err := opentype.NewFace(file, &opentype.FaceOptions{Size: float64(face.Size), DPI: 72})
		require.NoError(t, err)
		area, want, from, advance, _ := reference.Glyph(fixed.P(0, face.Baseline()), r)

		g := glyph(c, r, face)
		assert.InDelta(t, float64(advance)/64, g.advance, 0.51)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				_, _, _, a := want.At(from.X+x-area.Min.X, from.Y+y-area.Min.Y).RGBA()
				got := g.coverage().AlphaAt(x, y).A
				require.InDelta(t, float64(a)*solid/0xffff, got, 4, "%c at size %d, pixel %d,%d", r, face.Size, x, y)
			}
		}
	}
}

// The hash is also checked on arm64, under emulation.
func TestGlyphBytesAreTheSameOnEveryProcessor(t *testing.T) {
	hash, c := sha256.New(), NewTypesetter(nil)
	for _, face := range []Face{
		{Size: 24}, {Size: 9, Bold: true}, {Size: 24, Bold: true, Cells: true}, {Size: 130}, {Size: 31, Italic: true},
	} {
		flow := Flow{Bound: image.Pt(600, 600)}
		placed, _ := c.Place(nil, &flow, alphabet, face, face.Size)
		page := image.NewNRGBA(image.Rect(0, 0, 600, 600))
		pen := Pen{Color: 0xffeedd, EffectColor: 0x102030, Effect: Outlined, Offset: image.Pt(3, 2)}
		c.Paint(page, pen, placed...)
		hash.Write(page.Pix)
	}
	const want = "6ad00f073c615d4163e99f04fb24085a4bd94c0a3bbbf6866b01598fd7f6d02b"
	assert.Equal(t, want, fmt.Sprintf("%x", hash.Sum(nil)))
}

func TestCellsHoldAllTheirInk(t *testing.T) {
	c := NewTypesetter(nil)
	for _, size := range []int{1, 2, 8, 15, 16, 22, 24, 33} {
		for _, face := range []Face{{Size: size, Cells: true}, {Size: size, Bold: true, Cells: true}} {
			for _, g := range line(c, alphabet+"q\u0301あ\u3099", face) {
				assert.True(t, c.Ink(Pen{}, g).In(g.Cell()), "%s in %+v", g.Text, face)
			}
		}
	}
}

func TestFullWidthGlyphsIgnoreCells(t *testing.T) {
	c := NewTypesetter(nil)
	for _, r := range "あ姫「。" {
		onCells := glyph(c, r, Face{Size: 24, Cells: true}).coverage()
		assert.Equal(t, onCells, glyph(c, r, Face{Size: 24}).coverage(), "%c", r)
	}
}

func TestCellWidths(t *testing.T) {
	c := NewTypesetter(nil)
	for r, want := range map[rune]int{'i': 12, 'W': 12, 'ｶ': 12, '\n': 12, 'あ': 24, '…': 24} {
		assert.Equal(t, want, glyph(c, r, Face{Size: 24, Cells: true}).advance, "%q", r)
		assert.Equal(t, want+1, glyph(c, r, Face{Size: 24, Cells: true, Bold: true}).advance, "%q", r)
	}
}

func TestAMissingCharacterIsABox(t *testing.T) {
	c := NewTypesetter(nil)
	assert.True(t, line(c, "ก", Face{Size: 12})[0].Missing)
	assert.Contains(t, c.Lacks('ก', Face{}), "U+0E01")
	box := glyph(c, 'ก', Face{Size: 24}).coverage()
	assert.Equal(t, image.Rect(3, 2, 21, 20), box.Rect)
	assert.EqualValues(t, solid, box.AlphaAt(3, 10).A)
	assert.Zero(t, box.AlphaAt(12, 10).A)

	for _, invisible := range "\u200b\ufe0f\x1b\t\u2003" {
		assert.Empty(t, glyph(c, invisible, Face{Size: 24}).coverage().Pix)
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	c := NewTypesetter(nil)
	assert.Same(t, glyph(c, 'a', Face{Size: 24}), glyph(c, 'a', Face{Size: 24}))
	for size := range MaxSize {
		glyph(c, 'a', Face{Size: size + 1})
	}
	assert.Less(t, len(c.images), MaxSize/2)
}

func dot(coverage uint8, at image.Point) placedMask {
	return placedMask{&image.Alpha{Pix: []uint8{coverage}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, at, 0}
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
		pen.paint(page, g)
		var got []byte
		for y := range 5 {
			for x := range 5 {
				if c := page.NRGBAAt(x, y); c.A == 0 {
					got = append(got, '.')
				} else {
					got = append(got, c.B)
					assert.True(t, image.Pt(x, y).In(pen.ink(g)))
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
		c.pen.paint(page, dot(c.coverage, image.Point{}), dot(solid, image.Pt(-1, 1<<40)))
		assert.Equal(t, c.want, page.NRGBAAt(0, 0))
	}
}
