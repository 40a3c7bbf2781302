package text

import (
	"image"
	"slices"
	"unicode"
)

const ellipsis = '…'

// Form is the shape of a mark that Latin and East Asian text both use.
type Form uint8

// The forms.
const (
	FontsForm Form = iota // whichever the first font has
	LatinForm
	EastAsianForm
)

// isShared reports whether a mark has such forms.
func isShared(char rune) bool {
	return char == ellipsis || char == '‘' || char == '’' || char == '“' || char == '”'
}

// formOf returns that of a shared mark in a paragraph, by the nearest letters on both sides. With
// none near, only a doubled ellipsis is in doubt.
func formOf(chars []rune, at int) Form {
	const reach = 16
	before, after := slices.Clone(chars[max(at-reach, 0):at]), chars[at+1:min(at+1+reach, len(chars))]
	slices.Reverse(before)
	hasLetter, isDoubled := false, false
	for _, side := range [...][]rune{before, after} {
		nearest := slices.IndexFunc(side, func(char rune) bool { return unicode.IsLetter(char) || isEastAsian(char) })
		if nearest >= 0 && isEastAsian(side[nearest]) {
			return EastAsianForm
		}
		hasLetter = hasLetter || nearest >= 0
		isDoubled = isDoubled || len(side) > 0 && side[0] == ellipsis
	}
	if isDoubled && !hasLetter {
		return FontsForm
	}
	return LatinForm
}

// eastAsianForm returns a shared mark from the first font for such text, since a Latin font before
// that has it too.
func eastAsianForm(fonts []*reader, char rune, face Face, own Shaped) Shaped {
	has := func(f *reader) bool { return f.index('。') != 0 && !f.lacks(char, true) }
	if i := firstFont(fonts, face, has); i != unshaped {
		return glyphOf(fonts, i, char)
	}
	return own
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
