package text

import (
	"fmt"
	"image"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// MaxSize is the largest size of a face.
const MaxSize = 512

// cacheBytes bounds the memory of a Cache's masks.
const cacheBytes = 16 << 20

// Face is one look of a font.
type Face struct {
	Size int // the height of a cell, from 1 to MaxSize
	Bold bool
	// Cells gives each glyph a cell of Size or half of it, as AGE does, and
	// squeezes what would stick out. Otherwise the font sets the widths.
	Cells bool
}

// Baseline returns the distance from the top of a cell to the baseline.
func (f Face) Baseline() int { return (f.Size*5 + 3) / 6 }

// CellWidth returns the advance of a wide or a narrow character on cells.
func (f Face) CellWidth(narrow bool) int {
	if narrow {
		return f.Size/2 + f.boldness()
	}
	return f.Size + f.boldness()
}

// boldness is the number of pixels by which strokes and cells widen.
func (f Face) boldness() int {
	switch {
	case !f.Bold:
		return 0
	case f.Cells:
		return 1
	}
	return max(1, f.Size/24)
}

// Glyph is one character in one face. Its coordinates count from the top left
// corner of its cell.
type Glyph struct {
	// Advance is the width of the cell.
	Advance int

	shape outline // until the mask is needed
	smear int
	mask  *image.Alpha
}

// coverage rasterizes on first use, so that measuring text stays cheap.
func (g *Glyph) coverage() *image.Alpha {
	if g.mask == nil {
		g.mask, g.shape = g.shape.rasterize(g.smear), nil
	}
	return g.mask
}

type glyphKey struct {
	r    rune
	face Face
}

// Cache makes and keeps the glyphs of one font, for one goroutine.
type Cache struct {
	// Narrow reports whether a character takes half a cell. It starts as
	// the rule of CP932.
	Narrow func(rune) bool

	font    *Font
	warn    func(string)
	buffer  sfnt.Buffer
	glyphs  map[glyphKey]*Glyph
	bytes   int
	missing map[rune]bool
}

// NewCache returns an empty cache for a font, or for the built-in one if it is
// nil. It calls warn once for each character that the font lacks.
func NewCache(f *Font, warn func(string)) *Cache {
	if f == nil {
		f = Builtin()
	}
	return &Cache{Narrow: isOneByte, font: f, warn: warn, glyphs: map[glyphKey]*Glyph{}, missing: map[rune]bool{}}
}

func isOneByte(r rune) bool { return r <= 0x80 || r >= '｡' && r <= 'ﾟ' }

// Glyph returns a character's glyph, or a box if the font lacks it.
func (c *Cache) Glyph(r rune, face Face) *Glyph {
	key := glyphKey{r, face}
	g := c.glyphs[key]
	if g == nil {
		g = c.build(r, face)
		const overhead = 1 << 10
		if c.bytes += face.Size*face.Size + overhead; c.bytes > cacheBytes {
			clear(c.glyphs)
			c.bytes = 0
		}
		c.glyphs[key] = g
	}
	return g
}

func (c *Cache) build(r rune, face Face) *Glyph {
	shape, advance := c.shape(r, face.Size)
	// A full-width character is the same with and without cells.
	if face.Cells || !c.Narrow(r) && advance == face.Size*unit {
		width := face.CellWidth(c.Narrow(r)) - face.boldness()
		fitCell(shape, advance, width, face)
		advance = width * unit
	}
	shape.transform(func(p image.Point) image.Point { return p.Add(image.Pt(0, face.Baseline()*unit)) })
	g := &Glyph{Advance: floorPixel(advance + unit/2), shape: shape, smear: face.boldness()}
	if g.Advance > 0 || face.Cells {
		g.Advance += g.smear
	}
	return g
}

// shape returns a character's outline about its baseline, and its advance.
func (c *Cache) shape(r rune, size int) (outline, int) {
	if r != '\t' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector) {
		return nil, 0
	}
	if shape, advance, ok := c.load(r, size); ok && r != '\t' {
		return shape, advance
	}
	if unicode.IsSpace(r) {
		return nil, size * unit / 2
	}
	c.warnOnce(r)
	stroke := max(1, size/16)
	return frame(image.Rect(size/8*unit, -size*3/4*unit, (size-size/8)*unit, 0), stroke*unit), size * unit
}

func (c *Cache) load(r rune, size int) (shape outline, advance int, ok bool) {
	f := c.font.outlines
	index, err := f.GlyphIndex(&c.buffer, r)
	if err != nil || index == 0 {
		return nil, 0, false
	}
	// At this scale the parser gives the font's own units, unrounded.
	em := int(f.UnitsPerEm())
	width, err := f.GlyphAdvance(&c.buffer, index, fixed.Int26_6(em), font.HintingNone)
	if err != nil {
		return nil, 0, false
	}
	segments, err := f.LoadGlyph(&c.buffer, index, fixed.Int26_6(em), nil)
	if err != nil {
		return nil, 0, false
	}
	return flatten(segments, size, em), min(max(int(width), 0), 4*em) * size * unit / em, true
}

func (c *Cache) warnOnce(r rune) {
	if !c.missing[r] {
		c.missing[r] = true
		c.warn(fmt.Sprintf("the font %s lacks %q (%U), which shows as a box; --font takes another font", c.font.name, r, r))
	}
}

// fitCell centres a shape in a cell, and squeezes it where it would stick out,
// since only the cell is ever shown.
func fitCell(shape outline, advance, width int, face Face) {
	margin := 0 // room for an outline
	if face.Size >= 16 {
		margin = unit
	}
	ink, room := shape.bounds(), width*unit
	above, below := face.Baseline()*unit-margin, (face.Size-face.Baseline())*unit-margin
	shape.transform(func(p image.Point) image.Point {
		if advance <= room && ink.Min.X >= 0 && ink.Max.X <= room {
			p.X += min((room-advance)/2, room-ink.Max.X)
		} else {
			fitted := min(ink.Dx(), room-margin)
			p.X = (room-fitted)/2 + (p.X-ink.Min.X)*fitted/max(ink.Dx(), 1)
		}
		if p.Y < 0 && -ink.Min.Y > above {
			p.Y = p.Y * above / -ink.Min.Y
		} else if p.Y > 0 && ink.Max.Y > below {
			p.Y = p.Y * below / ink.Max.Y
		}
		return p
	})
}
