package text

import (
	"image"
	"slices"
	"unicode"
)

const ellipsis = '…'

// isShared reports whether a mark is one that Latin and East Asian text both use, each in its own form.
func isShared(char rune) bool {
	return char == ellipsis || char == '‘' || char == '’' || char == '“' || char == '”'
}

// takesLatinForm reports whether a shared mark of a paragraph has no East Asian text next to it.
// With no letters near, only the doubled ellipsis is taken for East Asian.
func takesLatinForm(chars []rune, at int) bool {
	const reach = 16
	before, after := slices.Clone(chars[max(at-reach, 0):at]), chars[at+1:min(at+1+reach, len(chars))]
	slices.Reverse(before)
	hasLetter, isDoubled := false, false
	for _, side := range [...][]rune{before, after} {
		nearest := slices.IndexFunc(side, func(char rune) bool { return unicode.IsLetter(char) || isEastAsian(char) })
		if nearest >= 0 && isEastAsian(side[nearest]) {
			return false
		}
		hasLetter = hasLetter || nearest >= 0
		isDoubled = isDoubled || len(side) > 0 && side[0] == ellipsis
	}
	return hasLetter || !isDoubled
}

// latinForm returns a shared mark as Latin text has it, given the font's own glyph. East Asian fonts
// float the ellipsis in the middle of the line, and some give each quote a whole square.
func (r *reader) latinForm(char rune, own Shaped) Shaped {
	ink, stop := r.ink(own.Glyphs[0]), r.index('.')
	switch bearing := r.em / 16; {
	case char == ellipsis && ink.Max.Y < -r.em/8 && stop != 0:
		step := min(r.advance(stop), own.Advance/3)
		own.Advance, own.Glyphs = 3*step, nil
		for i := range 3 {
			own.Glyphs = append(own.Glyphs, Glyph{stop, image.Pt(i*step+(step-r.advance(stop))/2, 0)})
		}
	case char != ellipsis && own.Advance >= r.em && ink.Dx() < r.em/2:
		own.Advance, own.Glyphs[0].At.X = ink.Dx()+2*bearing, bearing-ink.Min.X
	}
	return own
}
