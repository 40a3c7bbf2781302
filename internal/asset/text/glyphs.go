package text

import (
	"fmt"
	"image"
	"unicode"

	"example.com/maid/internal/asset/outline"
)

// cacheBytes bounds the memory of a Typesetter's masks.
const cacheBytes = 16 << 20

// Typesetter lays out and paints text in a list of fonts, for one goroutine. What it has cached
// never changes an answer.
type Typesetter struct {
	narrow func(rune) bool // whether a character takes half a cell
	*fontCache
}

type fontCache struct {
	fonts  []*reader
	added  map[string][]*reader // each added font, followed by the others
	shaper shaper
	images map[imageKey]*glyphImage
	kerns  map[[2]*glyphImage]int // in pixels
	bytes  int

	// Memory for reuse.
	unplaced []Cluster
	masks    []placedMask
}

// NewTypesetter returns a typesetter that takes each character from the first font that has it.
func NewTypesetter(fonts Fonts) *Typesetter {
	t := &Typesetter{isOneByte, &fontCache{
		added: map[string][]*reader{}, images: map[imageKey]*glyphImage{}, kerns: map[[2]*glyphImage]int{},
	}}
	for _, f := range fonts {
		t.fonts = append(t.fonts, &reader{Font: f})
	}
	t.fonts = append(t.fonts, &reader{Font: builtin()})
	return t
}

// WithNarrow returns a typesetter that shares this one's fonts and glyphs, but has
// another rule than CP932's for which characters take half a cell.
func (t *Typesetter) WithNarrow(narrow func(rune) bool) *Typesetter {
	return &Typesetter{narrow, t.fontCache}
}

// Load reads a font, once, after which faces may put it first by a key. The key "" is no font.
func (t *Typesetter) Load(key, name string, read func() ([]byte, error)) error {
	if key == "" || t.added[key] != nil {
		return nil
	}
	data, err := read()
	if err != nil {
		return err
	}
	font, err := ParseFont(name, data)
	if err == nil {
		t.added[key] = append([]*reader{{Font: font}}, t.fonts...)
	}
	return err
}

func (t *Typesetter) fontsOf(face Face) []*reader {
	if face.Font != "" && t.added[face.Font] != nil {
		return t.added[face.Font]
	}
	return t.fonts
}

func isOneByte(r rune) bool { return r <= 0x80 || r >= '｡' && r <= 'ﾟ' }

// DropCaches forgets the glyphs that were drawn.
func (t *Typesetter) DropCaches() {
	clear(t.images)
	clear(t.kerns)
	t.bytes = 0
}

// charge counts what is about to be cached.
func (t *Typesetter) charge(bytes int) {
	if t.bytes += bytes; t.bytes > cacheBytes {
		t.DropCaches()
	}
}

// Has reports whether a character shows as more than a box.
func (t *Typesetter) Has(char rune) bool {
	clusters, _ := t.Block(string(char), Face{Size: 16}, Box{})
	return len(clusters) == 0 || !clusters[0].Missing
}

// Lacks returns the warning for a character that shows as a box.
func (t *Typesetter) Lacks(char rune, face Face) string {
	who := "the font " + builtin().name + " lacks"
	fonts := t.fontsOf(face)
	for _, f := range fonts {
		if index := f.index(char); index != 0 && f.isBlank(index) {
			return fmt.Sprintf("the font %s has no outline for %q (%U), which shows as a box; "+
				"maid does not draw colour glyphs, and --font adds another font", f.name, char, char)
		}
	}
	for _, f := range fonts[:len(fonts)-1] {
		if !f.userDefinedOnly {
			who = "the font " + f.name + " and those after it lack"
			break
		}
	}
	return fmt.Sprintf("%s %q (%U), which shows as a box; --font adds another font", who, char, char)
}

// glyphImage is how a cluster looks. Its coordinates count from the top left corner of its cell.
type glyphImage struct {
	advance int
	missing bool
	font    *reader // by which it is kerned, if it is
	units   int     // its advance in that font

	shape outline.Outline // until the mask is needed
	smear int
	mask  *image.Alpha
}

// coverage rasterizes on first use, so that measuring text stays cheap.
func (g *glyphImage) coverage() *image.Alpha {
	if g.mask == nil {
		g.mask = rasterize(g.shape, g.smear)
		g.shape = nil
	}
	return g.mask
}

type imageKey struct {
	char   rune
	shaped string
	face   Face
	narrow bool
	form   Form
}

func (t *Typesetter) image(c *Cluster) *glyphImage {
	key := imageKey{char: c.Char(), face: c.Face, narrow: c.Narrow, form: c.Form}
	if len(c.Shaped.Glyphs) > 0 {
		key.shaped = c.Shaped.key()
	}
	g := t.images[key]
	if g == nil {
		g = t.draw(c)
		const overhead = 1 << 10
		t.charge((1+len(c.Shaped.Glyphs))*c.Face.Size*c.Face.Size + overhead)
		t.images[key] = g
	}
	return g
}

func (t *Typesetter) draw(c *Cluster) *glyphImage {
	face := c.Face
	g := &glyphImage{}
	var advance int
	switch char, glyphs := c.Char(), t.glyphsOf(c); {
	case invisible(char):
	case len(glyphs.Glyphs) > 0:
		fonts := t.fontsOf(face)
		g.shape, advance = fonts[glyphs.Font].outline(glyphs, face.Size)
		if face.Cells {
			break
		}
		own := lookOf(fonts, int(glyphs.Font))
		face.Bold, face.Italic = face.Bold && !own.bold, face.Italic && !own.italic
		if !unicode.IsSpace(char) && !isEastAsian(char) && !needsShaping(scriptOf(char)) {
			g.font, g.units = fonts[glyphs.Font], glyphs.Advance
		}
	case unicode.IsSpace(char):
		advance = face.Size * unit / 2
	default:
		g.missing = true
		g.shape, advance = box(face.Size), face.Size*unit
	}
	// A full-width character is the same with and without cells.
	if face.Cells || !c.Narrow && advance == face.Size*unit {
		width := face.CellWidth(c.Narrow) - face.boldness()
		fitCell(g.shape, advance, width, face)
		advance = width * unit
	}
	if face.Italic {
		slant(g.shape, face.Size)
	}
	g.shape.Move(image.Pt(0, face.Baseline()*unit))
	g.advance, g.smear = floorPixel(advance+unit/2), face.boldness()
	if g.advance > 0 || face.Cells {
		g.advance += g.smear
	}
	return g
}

// slant leans a shape by 11 degrees, about the middle of a small letter, so that it keeps clear of
// upright neighbours on both sides.
func slant(shape outline.Outline, size int) {
	middle := -size * unit / 4
	shape.Transform(func(p image.Point) image.Point { return image.Pt(p.X+(middle-p.Y)/5, p.Y) })
}

func invisible(char rune) bool {
	return char != '\t' &&
		unicode.In(char, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector)
}

// needsInk reports whether a font that leaves a character blank lacks it, as a colour font does
// with its emoji and digits. On cells a blank glyph stays, since a game's font may mean it, and the
// letters of a shaped script may get their outlines only from the shaper.
func needsInk(char rune, face Face) bool {
	const blankBraille, object, nullNotehead = '\u2800', '\ufffc', '\U0001d159'
	switch {
	case face.Cells, invisible(char), needsShaping(scriptOf(char)):
		return false
	case char == blankBraille, char == object, char == nullNotehead:
		return false
	}
	return !unicode.In(char, unicode.White_Space, unicode.Co, unicode.Other_Default_Ignorable_Code_Point)
}

// glyphsOf returns what the shaper made of a cluster, or else its character's own glyph, if any.
func (t *Typesetter) glyphsOf(c *Cluster) Shaped {
	fonts := t.fontsOf(c.Face)
	// A cluster may have been stored by a run with more fonts.
	if len(c.Shaped.Glyphs) > 0 && int(c.Shaped.Font) < len(fonts) {
		return c.Shaped
	}
	char := c.Char()
	switch own := ownGlyph(fonts, char, c.Face); {
	case own.Glyphs == nil && char >= firstUserDefined && char <= lastUserDash:
		return ownGlyph(fonts, '―', c.Face) // what games define them as
	case own.Glyphs != nil && c.Form == LatinForm:
		return fonts[own.Font].latinForm(char, own)
	case c.Form == EastAsianForm:
		return eastAsianForm(fonts, char, c.Face, own)
	default:
		return own
	}
}

func ownGlyph(fonts []*reader, char rune, face Face) Shaped {
	has := func(f *reader) bool {
		index := f.index(char)
		return index != 0 && (!needsInk(char, face) || !f.isBlank(index))
	}
	i := firstFont(fonts, face, has)
	if i == unshaped || char == '\t' {
		return Shaped{}
	}
	return glyphOf(fonts, i, char)
}

func glyphOf(fonts []*reader, i int, char rune) Shaped {
	index := fonts[i].index(char)
	return Shaped{Font: uint16(i), Advance: fonts[i].advance(index), Glyphs: []Glyph{{Index: index}}}
}

// outline returns the outline of some glyphs about their baseline, and their advance.
func (r *reader) outline(s Shaped, size int) (shape outline.Outline, advance int) {
	// A damaged font must not ask for a huge mask.
	limit := (2 + 2*len(s.Glyphs)) * r.em
	scale := func(v int) int { return min(max(v, -limit), limit) * size * unit / r.em }
	for _, g := range s.Glyphs {
		part := flatten(r.path(g.Index), size, r.em)
		part.Move(image.Pt(scale(g.At.X), scale(min(max(g.At.Y, -2*r.em), 2*r.em))))
		shape = append(shape, part...)
	}
	return shape, scale(max(s.Advance, 0))
}

// box returns the outline that stands for a missing character.
func box(size int) outline.Outline {
	edges := image.Rect(size/8*unit, -size*3/4*unit, (size-size/8)*unit, 0)
	return frame(edges, max(1, size/16)*unit)
}

// fitCell centres a shape in a cell, and squeezes it where it would stick out,
// since only the cell is ever shown.
func fitCell(shape outline.Outline, advance, width int, face Face) {
	margin := 0 // room for an outline
	if face.Size >= 16 {
		margin = unit
	}
	ink := shape.Bounds()
	room := width * unit
	above := face.Baseline()*unit - margin
	below := (face.Size-face.Baseline())*unit - margin
	shape.Transform(func(p image.Point) image.Point {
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
