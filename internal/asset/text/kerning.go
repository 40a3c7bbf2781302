package text

import (
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// isEastAsian reports whether a character belongs to the writing that is set solid, in squares.
func isEastAsian(char rune) bool {
	const firstJamo = '\u1100'
	if char < firstJamo {
		return false
	}
	switch scriptOf(char) {
	case language.Han, language.Hiragana, language.Katakana, language.Bopomofo, language.Hangul:
		return true
	}
	return char >= '\u3000' && char <= '\u30ff' || char >= '\uff00' && char <= '\uffef' // their punctuation
}

// kern moves a cluster towards or away from the one before it, given how the two look.
//
// Letters that keep their shapes are kerned pair by pair. So a paragraph costs a look-up a letter,
// and cutting it in two changes neither part. They take no ligatures, and remain a step each.
func (t *Typesetter) kern(before, c *Cluster, left, right *glyphImage) {
	if left.font == nil || left.font != right.font || before.Level != c.Level || c.Level%2 == 1 ||
		before.Face.Italic != c.Face.Italic {
		return
	}
	pair := [2]*glyphImage{left, right}
	kern, known := t.kerns[pair]
	if !known {
		f := left.font
		pixels := func(units int) int { return floorPixel(units*c.Face.Size*unit/f.em + unit/2) }
		closer := min(max(t.shaper.kerning(f, before.Char(), c.Char()), -left.units/2), f.em)
		kern = pixels(left.units+closer) - pixels(left.units)
		const pairBytes = 64
		t.charge(pairBytes)
		t.kerns[pair] = kern
	}
	before.Kern = kern
	before.Advance += kern
}

// kerning returns by how many units a font moves a character that follows another.
func (s *shaper) kerning(f *reader, left, right rune) (units int) {
	err := survive(func() error {
		buffer := s.emptyBuffer()
		buffer.Props = harfbuzz.SegmentProperties{Script: language.Latin, Direction: harfbuzz.LeftToRight}
		for _, char := range [...]rune{right, left} {
			if script := scriptOf(char); script.Strong() {
				buffer.Props.Script = script
			}
		}
		buffer.AddRunes([]rune{left, right}, 0, 2)
		buffer.Shape(f.plain(), nil)
		info, at := buffer.Info, buffer.Pos
		if len(info) == 2 && uint16(info[0].Glyph) == f.index(left) && uint16(info[1].Glyph) == f.index(right) {
			units = int(at[0].XAdvance+at[1].XOffset-at[0].XOffset) - f.advance(f.index(left))
		}
		return nil
	})
	if err != nil {
		s.buffer = nil
	}
	return units
}

// unkern takes back a cluster's kerning, once no letter follows it on its line.
func (c *Cluster) unkern() { c.Advance, c.Kern = c.Advance-c.Kern, 0 }
