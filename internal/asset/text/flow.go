package text

import (
	"cmp"
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Flow is a column that strings fill line by line.
type Flow struct {
	Cursor image.Point // the top left corner of the next cell
	Margin int         // the x at which a line starts
	Bound  image.Point // the right and bottom edges, which a cell may touch
	// Hanging lists the characters that hang past the right bound on cells. If
	// it is empty, they are AGE's usual three.
	Hanging string
}

// Newline moves the cursor to the start of the next line.
func (f *Flow) Newline(pitch int) { f.Cursor = image.Pt(f.Margin, f.Cursor.Y+pitch) }

// Place appends a string's glyphs to a list, from the cursor on, with lines
// pitch apart. It reports false if the bottom bound cut the string short.
func (f *Flow) Place(list []Placed, c *Cache, s string, face Face, pitch int) ([]Placed, bool) {
	w := flowWriter{Flow: f, placed: list, cache: c, face: face, pitch: pitch}
	var whole bool
	if face.Cells {
		whole = w.cells(s)
	} else {
		whole = w.words(norm.NFC.String(s))
	}
	return w.placed, whole
}

type flowWriter struct {
	*Flow
	placed []Placed
	cache  *Cache
	face   Face
	pitch  int
}

func (w *flowWriter) fits(width int) bool { return w.Cursor.X+width <= w.Bound.X }
func (w *flowWriter) pastBottom() bool    { return w.Cursor.Y+w.face.Size > w.Bound.Y }

func (w *flowWriter) put(g *Glyph, text string) {
	w.placed = append(w.placed, Placed{g, w.Cursor, text})
	w.Cursor.X += g.Advance
}

// cells breaks lines as AGE does: anywhere but before the marks that hang
// past the bound. Like AGE, it does not test a glyph again after moving it.
func (w *flowWriter) cells(s string) bool {
	for i, r := range s {
		g := w.cache.Glyph(r, w.face)
		switch fits := w.fits(g.Advance); {
		case fits && w.pastBottom():
			return false
		case !fits && !strings.ContainsRune(cmp.Or(w.Hanging, "、。」"), r):
			w.Newline(w.pitch)
		}
		w.put(g, firstCharacter(s[i:]))
	}
	return true
}

// words breaks lines where Unicode allows it: between words, and between
// Japanese characters except before closing or after opening punctuation.
func (w *flowWriter) words(s string) bool {
	for state, first := -1, true; s != ""; first = false {
		var word string
		word, s, _, state = uniseg.FirstLineSegmentInString(s, state)
		// Punctuation that opens a string belongs to the word before it.
		continues := first && closes(firstRune(word))
		if !continues && w.Cursor.X > w.Margin && !w.fits(w.width(word)) && strings.TrimSpace(word) != "" {
			w.Newline(w.pitch)
		}
		if !w.word(word) {
			return false
		}
		if uniseg.HasTrailingLineBreakInString(word) {
			w.Newline(w.pitch)
		}
	}
	return true
}

func (w *flowWriter) width(word string) (width int) {
	for _, r := range strings.TrimRightFunc(word, unicode.IsSpace) {
		width += w.cache.Glyph(r, w.face).Advance
	}
	return width
}

// word places one word, breaking it only if it is too long for its line.
func (w *flowWriter) word(word string) bool {
	for i, r := range word {
		g := w.cache.Glyph(r, w.face)
		hangs := unicode.IsSpace(r) || g.Advance == 0 || closes(r) && w.fits(g.Advance-w.face.Size)
		if !w.fits(g.Advance) && !hangs && w.Cursor.X > w.Margin {
			w.Newline(w.pitch)
		}
		if w.pastBottom() {
			return false
		}
		w.put(g, firstCharacter(word[i:]))
	}
	return true
}

func firstCharacter(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// closes reports whether r is punctuation that must not start a line.
func closes(r rune) bool {
	return unicode.In(r, unicode.Pe, unicode.Pf) || strings.ContainsRune(",.!?:;…‥、。，．！？：；・ー々｡､", r)
}

// Spread appends a string's glyphs to a list, spaced evenly over a width that
// starts at a point. A string that is too long sticks out at both ends.
func Spread(list []Placed, c *Cache, s []rune, face Face, at image.Point, width int) []Placed {
	spare := width
	for _, r := range s {
		spare -= c.Glyph(r, face).Advance
	}
	for i, r := range s {
		g, shift := c.Glyph(r, face), spare/2
		if spare > 0 {
			shift = spare * (2*i + 1) / (2 * len(s))
		}
		list = append(list, Placed{g, at.Add(image.Pt(shift, 0)), string(r)})
		at.X += g.Advance
	}
	return list
}
