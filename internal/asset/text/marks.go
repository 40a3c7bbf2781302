package text

import (
	"image"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Unicode's combining classes, which say where a mark goes.
const (
	kanaVoicing = 8
	below       = 220
	above       = 230
)

// seatMarks moves onto their letter the marks that the font gave no place on it. The shaper does so
// only for fonts that position nothing at all, and many kern but leave their marks to chance, the
// built-in one among them.
func (r *reader) seatMarks(s *Shaped, chars []rune) {
	letter := r.ink(s.Glyphs[0])
	advance := r.advance(s.Glyphs[0].Index)
	gap := r.em / 20
	for i := 1; i < len(s.Glyphs); i++ {
		g := &s.Glyphs[i]
		found := slices.IndexFunc(chars, func(char rune) bool {
			return unicode.Is(unicode.Mn, char) && r.index(char) == g.Index
		})
		mark := r.ink(*g)
		if found < 0 || mark.Empty() || letter.Empty() {
			continue
		}
		s.Advance = advance
		toCentre := (letter.Min.X + letter.Max.X - mark.Min.X - mark.Max.X) / 2
		astray := max(toCentre, -toCentre) > max(advance*3/4, letter.Dx()/2)
		unplaced := astray || g.At == image.Pt(advance, 0)
		switch class := norm.NFC.PropertiesString(string(chars[found])).CCC(); {
		case !unplaced:
		case class == kanaVoicing:
			g.At.X += advance - mark.Max.X
		case class == above:
			g.At = g.At.Add(image.Pt(toCentre, min(0, letter.Min.Y-gap-mark.Max.Y)))
		case class == below:
			g.At = g.At.Add(image.Pt(toCentre, max(0, letter.Max.Y+gap-mark.Min.Y)))
		case astray:
			g.At.X += toCentre
		}
		// The next mark must clear this one too.
		mark = r.ink(*g)
		letter.Min.Y, letter.Max.Y = min(letter.Min.Y, mark.Min.Y), max(letter.Max.Y, mark.Max.Y)
	}
}

func (r *reader) ink(g Glyph) image.Rectangle { return r.path(g.Index).bounds().Add(g.At) }
