package text

import "example.com/maid/internal/asset/markup"

// MaxSize is the largest size of a face.
const MaxSize = 512

// Face is one look of a font.
type Face struct {
	Font   string // the name under which a font was added to come first, or ""
	Size   int    // the height of a cell, from 1 to MaxSize
	Bold   bool
	Italic bool
	// Cells gives each glyph a cell of Size or half of it, as AGE does, and
	// squeezes what would stick out. Otherwise the font sets the widths.
	Cells bool
}

func (f Face) in(style markup.Style) Face {
	f.Bold, f.Italic = f.Bold || style.Bold, f.Italic || style.Italic
	return f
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
