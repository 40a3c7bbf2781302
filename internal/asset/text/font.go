// Package text turns characters into pixels: it reads fonts, rasterizes and
// caches glyphs, paints them with shadows and outlines, and breaks lines.
//
// All arithmetic is on integers, so a glyph has the same bytes on every
// processor. That rules out x/image/vector, which flattens curves with
// floating-point expressions that some processors fuse.
package text

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/image/font/sfnt"
)

// builtinFile is M+ 1p, by the M+ FONTS PROJECT. Its licence lies beside it.
//
//go:embed mplus/mplus-1p-regular.ttf
var builtinFile []byte

const maxFontBytes = 256 << 20

// Font is a parsed font file. Any number of goroutines may share one.
type Font struct {
	name     string
	outlines *sfnt.Font
}

// Builtin returns the embedded font, which covers Japanese and Latin.
var Builtin = sync.OnceValue(func() *Font {
	f, err := ParseFont("M+ 1p", builtinFile)
	if err != nil {
		panic(err)
	}
	return f
})

// LoadFont reads a font file as ParseFont does.
func LoadFont(path string) (*Font, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("font: %w", err)
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, maxFontBytes+1))
	if err != nil {
		return nil, fmt.Errorf("font: %w", err)
	}
	if len(data) > maxFontBytes {
		return nil, fmt.Errorf("%s: a font may have at most %d MiB", path, maxFontBytes>>20)
	}
	return ParseFont(path, data)
}

// ParseFont reads a TrueType or OpenType font, or the first of a collection.
func ParseFont(name string, data []byte) (*Font, error) {
	outlines, err := firstFont(data)
	if err != nil {
		return nil, fmt.Errorf("%s: not a usable TrueType or OpenType font (%w)", name, err)
	}
	return &Font{name: name, outlines: outlines}, nil
}

func firstFont(data []byte) (*sfnt.Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	f, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	if f.UnitsPerEm() < 16 {
		return nil, errors.New("its em is too small")
	}
	// The parser reads outlines only on demand. Try one, so that a file that
	// is cut short or holds only bitmaps is refused now.
	if _, err := f.LoadGlyph(nil, sfnt.GlyphIndex(f.NumGlyphs()-1), 1, nil); err != nil {
		return nil, err
	}
	return f, nil
}
