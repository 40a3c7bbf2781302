package text

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"example.com/maid/internal/asset/foreign"
	"example.com/maid/internal/disk/winpath"
)

// builtinFile is M+ 1p, by the M+ FONTS PROJECT. Its licence lies beside it.
//
//go:embed mplus/mplus-1p-regular.ttf
var builtinFile []byte

const maxFontBytes = 256 << 20

// Fonts are fonts in order of preference. The built-in one follows them.
type Fonts []*Font

// Font is a parsed font file. Any number of goroutines may share one.
type Font struct {
	name         string
	family       string
	bold, italic bool
	em           int // the font's units in one em

	basic  *font.Font // the tables that every letter needs
	glyphs trueType   // none if its outlines are PostScript's
	whole  func() (*font.Font, error)

	userDefinedOnly bool
	substitutes     map[rune]rune
}

var builtin = sync.OnceValue(func() *Font {
	f, err := ParseFont("M+ 1p", builtinFile)
	if err != nil {
		panic(err)
	}
	return f
})

// LoadFonts reads font files as ParseFont does.
func LoadFonts(paths ...string) (Fonts, error) {
	var fonts Fonts
	for _, path := range paths {
		data, err := readFontFile(path)
		if err != nil {
			return nil, fmt.Errorf("font: %w", err)
		}
		f, err := ParseFont(path, data)
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, f)
	}
	return fonts, nil
}

func readFontFile(path string) ([]byte, error) {
	file, err := winpath.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFontBytes+1))
	if len(data) > maxFontBytes {
		return nil, fmt.Errorf("%s: a font may have at most %d MiB", path, maxFontBytes>>20)
	}
	return data, err
}

// fontTags are the starts of the files that the font library opens. The last is a Mac's dfont.
var fontTags = []string{"\x00\x01\x00\x00", "OTTO", "true", "typ1", "ttcf", "wOFF", "\x00\x00\x01\x00"}

// ParseFont reads a TrueType, OpenType or WOFF font, or the first of a collection. A variable font
// takes its default look. The font keeps data.
func ParseFont(name string, data []byte) (*Font, error) {
	if !slices.Contains(fontTags, string(data[:min(len(data), 4)])) {
		return nil, fmt.Errorf("%s: %w", name, foreign.Refuse(data, foreign.Font))
	}
	f := &Font{name: name}
	if err := survive(func() error { return f.open(data) }); err != nil {
		return nil, fmt.Errorf("%s: not a usable TrueType or OpenType font (%w)", name, err)
	}
	return f, nil
}

// ForUserDefined returns the font as one that has only CP932's user-defined characters, which is
// how a game's own font is used.
func (f *Font) ForUserDefined() *Font {
	limited := *f
	limited.userDefinedOnly = true
	return &limited
}

// WithSubstitutes returns the fonts as ones that were made for a character map: they
// keep the glyphs of some characters in the places of others.
func (fonts Fonts) WithSubstitutes(substitutes map[rune]rune) (mapped Fonts) {
	for _, f := range fonts {
		other := *f
		other.substitutes = substitutes
		mapped = append(mapped, &other)
	}
	return mapped
}

func (f *Font) open(data []byte) error {
	if cutShort(data) {
		return errors.New("it is cut short")
	}
	files, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return err
	}
	file := files[0]
	if !hasOutlines(file) {
		return errors.New("it has no outlines; maid does not draw bitmaps or colour emoji")
	}
	f.whole = sync.OnceValues(func() (whole *font.Font, err error) {
		err = survive(func() error {
			whole, err = font.NewFont(file)
			return err
		})
		return whole, err
	})
	if f.basic, err = basicFont(file); err != nil {
		return err
	}
	if f.glyphs, err = trueTypeOf(file); err != nil {
		if _, isPostScript := font.NewFace(f.basic).GlyphDataOutline(0); !isPostScript {
			return errors.New("its outlines are damaged")
		}
	}
	about, _ := font.Describe(file, nil)
	f.family, f.em = about.Family, int(f.basic.Upem())
	f.bold, f.italic = about.Aspect.Weight >= font.WeightSemibold, about.Aspect.Style == font.StyleItalic
	return nil
}

// survive turns a panic of the font library, which a damaged font can cause, into an error.
func survive(work func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	return work()
}
