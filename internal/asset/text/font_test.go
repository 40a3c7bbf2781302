package text

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"example.com/maid/internal/asset/outline"
)

// Debian's fonts, from fonts-dejavu-core, fonts-noto-core and fonts-wqy-microhei.
const (
	dejaVu     = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
	arabic     = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf"
	devanagari = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf"
	microHei   = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
)

func installed(t *testing.T, paths ...string) Fonts {
	fonts, err := LoadFonts(paths...)
	if err != nil && os.Getenv("MAID_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	return fonts
}

func parsed(t *testing.T, data []byte) *Font {
	f, err := ParseFont("test", data)
	require.NoError(t, err)
	return f
}

func TestLoadFonts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "font.ttf")
	require.NoError(t, os.WriteFile(path, gomono.TTF, 0o600))
	mono, err := LoadFonts(path)
	require.NoError(t, err)
	setter := NewTypesetter(mono)
	assert.Equal(t, setter.Width("W", Face{Size: 20}), setter.Width("i", Face{Size: 20}))

	for want, data := range map[string][]byte{
		"not a font: the file is empty":                  nil,
		"not a font: expected TrueType":                  []byte("not a font at all"),
		"not a usable TrueType or OpenType font":         gomono.TTF[:len(gomono.TTF)/2],
		"a WOFF2 font cannot be read; convert it with: ": []byte("wOF2\x00\x01\x00\x00"),
	} {
		require.NoError(t, os.WriteFile(path, data, 0o600))
		_, err = LoadFonts(path)
		assert.ErrorContains(t, err, "font.ttf: "+want)
	}
}

// asWOFF deflates each table of a font that gets smaller that way.
func asWOFF(t testing.TB, data []byte) []byte {
	be := binary.BigEndian
	count := int(be.Uint16(data[4:]))
	file := make([]byte, woffHeaderBytes+count*woffRecordBytes)
	copy(file, slices.Concat([]byte("wOFF"), data[:4], make([]byte, 4), data[4:6]))
	for i := range count {
		record := data[headerBytes+i*recordBytes:]
		table := data[be.Uint32(record[8:]):][:be.Uint32(record[12:])]
		var deflated bytes.Buffer
		w := zlib.NewWriter(&deflated)
		_, err := w.Write(table)
		require.NoError(t, err)
		require.NoError(t, w.Close())
		if deflated.Len() < len(table) {
			table = deflated.Bytes()
		}
		place := be.AppendUint32(be.AppendUint32(nil, uint32(len(file))), uint32(len(table)))
		copy(file[woffHeaderBytes+i*woffRecordBytes:], slices.Concat(record[:4], place, record[12:16]))
		file = append(file, table...)
	}
	return file
}

func TestAWOFFFontOpensUnlessItClaimsTooMuch(t *testing.T) {
	file := asWOFF(t, gomono.TTF)
	assert.Equal(t, parsed(t, gomono.TTF).glyphs, parsed(t, file).glyphs)
	for _, field := range []int{8, 12} {
		liar := slices.Clone(file)
		liar[woffHeaderBytes+field] = 0xff
		_, err := ParseFont("test", liar)
		assert.ErrorContains(t, err, "it is cut short")
	}
}

func FuzzFont(f *testing.F) {
	f.Add(gomono.TTF)
	f.Add(asWOFF(f, gomono.TTF))
	f.Add([]byte("wOF2"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if parsed, err := ParseFont("test", data); err == nil {
			assert.Positive(t, parsed.em)
		} else {
			assert.ErrorContains(t, err, "test: ")
		}
	})
}

// untidy returns a font with its tables listed backward, at odd offsets.
func untidy(data []byte) []byte {
	count := int(binary.BigEndian.Uint16(data[4:]))
	out := slices.Clone(data[:headerBytes])
	for i := count - 1; i >= 0; i-- {
		record := slices.Clone(data[headerBytes+i*recordBytes:][:recordBytes])
		binary.BigEndian.PutUint32(record[8:], binary.BigEndian.Uint32(record[8:])+1)
		out = append(out, record...)
	}
	return append(append(out, 0), data[len(out):]...)
}

func TestTablesMayLieInAnyOrderAndAtAnyOffset(t *testing.T) {
	face := Face{Size: 20}
	want := picture(NewTypesetter(Fonts{parsed(t, goregular.TTF)}), alphabet, face)
	assert.Equal(t, want, picture(NewTypesetter(Fonts{parsed(t, untidy(goregular.TTF))}), alphabet, face))
}

func TestACollectionOpens(t *testing.T) {
	for _, c := range line(NewTypesetter(installed(t, microHei)), "你们好한글", Face{Size: 20}) {
		assert.False(t, c.Missing, c.Text)
	}
}

// x/image drew the glyphs of the first release, whose frames a game's text keeps.
func sameAsSfnt(t *testing.T, data []byte, every int) {
	collection, err := sfnt.ParseCollection(data)
	require.NoError(t, err)
	reference, err := collection.Font(0)
	require.NoError(t, err)
	r, em := &reader{Font: parsed(t, data)}, int(reference.UnitsPerEm())
	edges := func(p path) outline.Outline {
		return slices.SortedFunc(slices.Values(flatten(p, 24, em)), func(a, b outline.Edge) int {
			return cmp.Or(a.From.X-b.From.X, a.From.Y-b.From.Y, a.To.X-b.To.X, a.To.Y-b.To.Y)
		})
	}
	for char := rune(0); char < 0xffff; char += rune(every) {
		index, _ := reference.GlyphIndex(nil, char)
		require.EqualValues(t, index, r.index(char), "%U", char)
		if index == 0 {
			continue
		}
		advance, _ := reference.GlyphAdvance(nil, index, fixed.Int26_6(em), 0)
		require.EqualValues(t, advance, r.advance(uint16(index)), "%U", char)
		segments, _ := reference.LoadGlyph(nil, index, fixed.Int26_6(em), nil)
		want := make(path, len(segments))
		for i, s := range segments {
			want[i].degree = int(s.Op)
			for j, at := range s.Args {
				want[i].points[j] = image.Pt(int(at.X), int(at.Y))
			}
		}
		require.True(t, slices.Equal(edges(want), edges(r.path(uint16(index)))), "%U", char)
	}
}

func TestGlyphsMatchAnotherParser(t *testing.T) {
	sameAsSfnt(t, builtinFile, 7)
	installed(t, dejaVu) // which has glyphs made of scaled parts
	data, err := os.ReadFile(dejaVu)
	require.NoError(t, err)
	sameAsSfnt(t, data, 1)
}

func TestACharacterComesFromTheFirstFontThatHasIt(t *testing.T) {
	mono, regular, face := parsed(t, gomono.TTF), parsed(t, goregular.TTF), Face{Size: 20}
	both := NewTypesetter(Fonts{mono, regular})
	assert.Equal(t, picture(NewTypesetter(Fonts{mono}), "Tea", face), picture(both, "Tea", face))
	assert.NotEqual(t, picture(NewTypesetter(Fonts{regular}), "Tea", face), picture(both, "Tea", face))
	assert.Equal(t, picture(NewTypesetter(nil), "お茶", face), picture(both, "お茶", face))
}

func TestAFamilysOwnBoldAndItalicAreUsed(t *testing.T) {
	regular, bold, italic := parsed(t, goregular.TTF), parsed(t, gobold.TTF), parsed(t, goitalic.TTF)
	family := NewTypesetter(Fonts{regular, parsed(t, gomonobold.TTF), bold, italic})
	alone := func(f *Font, face Face) []uint8 { return picture(NewTypesetter(Fonts{f}), "Tea…é", face) }
	for face, want := range map[Face][]uint8{
		{Size: 20}:                           alone(regular, Face{Size: 20}),
		{Size: 20, Bold: true}:               alone(bold, Face{Size: 20}),
		{Size: 20, Italic: true}:             alone(italic, Face{Size: 20}),
		{Size: 20, Italic: true, Bold: true}: alone(italic, Face{Size: 20, Bold: true}),
		{Size: 20, Bold: true, Cells: true}:  alone(regular, Face{Size: 20, Bold: true, Cells: true}),
	} {
		assert.True(t, slices.Equal(want, picture(family, "Tea…é", face)), "%+v", face)
	}
	assert.NotEqual(t, alone(bold, Face{Size: 20}), alone(bold, Face{Size: 20, Bold: true}))
}

// blanked returns a font whose glyphs have no outlines, like those of a colour font.
func blanked(t *testing.T, data []byte) *Font {
	data = slices.Clone(data)
	for i := range int(binary.BigEndian.Uint16(data[4:])) {
		if record := data[headerBytes+i*recordBytes:]; string(record[:4]) == "loca" {
			clear(data[binary.BigEndian.Uint32(record[8:]):][:binary.BigEndian.Uint32(record[12:])])
		}
	}
	return parsed(t, data)
}

func TestABlankGlyphComesFromTheNextFont(t *testing.T) {
	blank, regular, face := blanked(t, gomono.TTF), parsed(t, goregular.TTF), Face{Size: 20}
	setter := NewTypesetter(Fonts{blank, regular})
	for _, s := range []string{"50#☺", "q\u0301", "א(ב)"} {
		assert.Equal(t, picture(NewTypesetter(Fonts{regular}), s, face), picture(setter, s, face), s)
	}
	assert.Equal(t, 12, line(setter, " ", face)[0].Advance, "a space is meant to be blank")
	face.Cells = true
	assert.Equal(t, picture(setter, "", face), picture(setter, "50", face))
}

func TestAGlyphThatIsBlankInEveryFontIsMissing(t *testing.T) {
	emoji := Fonts{blanked(t, goregular.TTF)}.WithSubstitutes(map[rune]rune{'😀': 'A'})
	setter, face := NewTypesetter(emoji), Face{Size: 20}
	for _, s := range []string{"😀", "😀\ufe0f"} {
		assert.True(t, line(setter, s, face)[0].Missing)
	}
	assert.Contains(t, setter.Lacks('😀', face), "the font test has no outline for '😀'")
}

func TestUserDefinedCharacters(t *testing.T) {
	plain, face := NewTypesetter(nil), Face{Size: 20, Cells: true}
	assert.Equal(t, picture(plain, "――――", face), picture(plain, "\ue000\ue001\ue002\ue003", face))
	assert.True(t, line(plain, "\ue004", face)[0].Missing)

	game := NewTypesetter(Fonts{parsed(t, gomono.TTF).ForUserDefined()})
	assert.Equal(t, picture(plain, "Tea", face), picture(game, "Tea", face))
}

func TestADamagedFontNeverPanics(t *testing.T) {
	damage := func(t *testing.T, whole []byte, s string) {
		random, opened := rand.New(rand.NewPCG(3, 4)), 0
		for range 100 {
			data := slices.Clone(whole)
			for range 200 {
				data[random.IntN(len(data))] = byte(random.Uint32())
			}
			f, err := ParseFont("damaged", data)
			if err != nil {
				continue
			}
			opened++
			setter := NewTypesetter(Fonts{f})
			clusters := line(setter, s, Face{Size: 10})
			require.Equal(t, s, Join(clusters))
			for _, c := range clusters {
				require.Less(t, setter.Ink(Pen{}, c).Dx(), 100*(1+len(c.Shaped.Glyphs)))
			}
		}
		assert.NotZero(t, opened)
	}
	t.Run("plain", func(t *testing.T) { damage(t, gomono.TTF, alphabet) })
	t.Run("shaped", func(t *testing.T) {
		installed(t, devanagari)
		data, err := os.ReadFile(devanagari)
		require.NoError(t, err)
		damage(t, data, "हिन्दी में क्षत्रिय")
	})
}
