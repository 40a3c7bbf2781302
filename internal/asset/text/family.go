package text

import "slices"

// look is what a font adds to the first of its family in a list.
type look struct{ bold, italic bool }

func lookOf(fonts []*reader, i int) look {
	f := fonts[i]
	first := fonts[slices.IndexFunc(fonts, func(other *reader) bool { return other == f || other.isKinOf(f.Font) })]
	return look{f.bold && !first.bold, f.italic && !first.italic}
}

func (f *Font) isKinOf(other *Font) bool { return f.family != "" && f.family == other.family }

// firstFont returns the first font that has a letter, or unshaped. Another of its family stands in
// if that has a face's bold or italic. On cells, as in AGE, bold is always the same font thickened.
func firstFont(fonts []*reader, face Face, has func(*reader) bool) int {
	found := slices.IndexFunc(fonts, has)
	if found == unshaped || face.Cells || !face.Bold && !face.Italic {
		return found
	}
	wanted := look{face.Bold, face.Italic}
	for _, l := range [...]look{wanted, {italic: wanted.italic}, {bold: wanted.bold}} {
		for i, f := range fonts {
			if l != (look{}) && f.isKinOf(fonts[found].Font) && lookOf(fonts, i) == l && has(f) {
				return i
			}
		}
	}
	return found
}
