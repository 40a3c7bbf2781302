package text

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"

	"example.com/maid/internal/asset/markup"
)

// shaper is the memory that shaping reuses.
type shaper struct {
	buffer *harfbuzz.Buffer
	chars  []rune      // of the paragraph
	last   *glyphImage // of its latest cluster
}

func (s *shaper) emptyBuffer() *harfbuzz.Buffer {
	if s.buffer == nil {
		s.buffer = harfbuzz.NewBuffer()
	}
	s.buffer.Clear()
	return s.buffer
}

// run is a part of a paragraph that is shaped as one, or else drawn character by character.
type run struct {
	from, to int // in characters
	font     int // or unshaped
	script   language.Script
	level    uint8
}

const unshaped = -1

func scriptOf(char rune) language.Script {
	if char < utf8.RuneSelf {
		return language.Common
	}
	return language.LookupScript(char)
}

// needsShaping reports whether the letters of a writing system can change with their neighbours.
func needsShaping(script language.Script) bool {
	switch script {
	case language.Common, language.Inherited, language.Unknown, language.Braille,
		language.Latin, language.Greek, language.Cyrillic, language.Coptic, language.Armenian,
		language.Georgian, language.Ethiopic, language.Tifinagh, language.Runic, language.Ogham,
		language.Cherokee, language.Canadian_Aboriginal, language.Yi,
		language.Han, language.Hiragana, language.Katakana, language.Bopomofo, language.Hangul:
		return false
	}
	return true
}

// shape appends the clusters of a paragraph to a list, in reading order and with no places yet.
// On cells, as in AGE, all runs from left to right and letters know nothing of their neighbours.
func (t *Typesetter) shape(list []Cluster, paragraph markup.Text, face Face, d Direction) []Cluster {
	s, chars := paragraph.Words, t.shaper.chars[:0]
	for _, char := range s {
		chars = append(chars, char)
	}
	t.shaper.chars, t.shaper.last = chars, nil
	var levels []uint8
	if !face.Cells {
		levels = levelsOf(chars, d)
	}
	var open run
	start, end := 0, 0 // of the open run, in bytes
	for letter := range letters(s) {
		next := run{from: open.to, to: open.to + utf8.RuneCountInString(letter), font: unshaped}
		if levels != nil {
			next.level = levels[next.from]
		}
		next.script = scriptOf(chars[next.from])
		connects := !face.Cells && needsShaping(next.script)
		if connects || next.to-next.from > 1 || next.level%2 == 1 {
			next.font = fontFor(t.fontsOf(face), letter, face.in(paragraph.StyleAt(end)))
		}
		if connects && next.font == open.font && next.script == open.script && next.level == open.level {
			open.to = next.to
		} else {
			list = t.shapeRun(list, paragraph.Slice(start, end), face, open)
			open, start = next, end
		}
		end += len(letter)
	}
	return t.shapeRun(list, paragraph.Slice(start, end), face, open)
}

// fontFor returns the first font that has a letter with all its marks, or unshaped.
func fontFor(fonts []*reader, letter string, face Face) int {
	base, _ := utf8.DecodeRuneInString(letter)
	if invisible(base) || letter == "\t" {
		return unshaped
	}
	inked := needsInk(base, face)
	for _, spelling := range [...]string{letter, norm.NFD.String(letter)} {
		has := func(f *reader) bool {
			lacks := func(char rune) bool { return f.lacks(char, inked && needsInk(char, face)) }
			return !strings.ContainsFunc(spelling, lacks)
		}
		if i := firstFont(fonts, face, has); i != unshaped {
			return i
		}
	}
	return unshaped
}

func (r *reader) lacks(char rune, inked bool) bool {
	if invisible(char) {
		return false
	}
	index := r.index(char)
	// Some fonts list marks that they leave blank.
	return index == 0 || (inked || unicode.Is(unicode.Diacritic, char)) && r.isBlank(index)
}

// shapeRun appends the clusters of a run, which is some text. Each has its first letter's style.
func (t *Typesetter) shapeRun(list []Cluster, text markup.Text, face Face, r run) []Cluster {
	s := text.Words
	add := func(size int, shaped Shaped) {
		style := text.StyleAt(len(text.Words) - len(s))
		c := Cluster{Text: s[:size], Face: face.in(style), Style: style, Level: r.level, Shaped: shaped}
		c.Narrow = t.narrow(c.Char())
		if isShared(c.Char()) && !face.Cells {
			c.Form = formOf(t.shaper.chars, r.from)
		}
		g := t.image(&c)
		c.Advance, c.Missing = g.advance, g.missing
		if t.shaper.last != nil {
			t.kern(&list[len(list)-1], &c, t.shaper.last, g)
		}
		list, t.shaper.last = append(list, c), g
		s = s[size:]
	}
	if s != "" && r.font != unshaped {
		for _, part := range t.shaper.shape(t.fontsOf(face)[r.font], r) {
			add(prefixBytes(s, part.chars), part.Shaped)
		}
	}
	for s != "" {
		add(prefixBytes(s, 1), Shaped{})
	}
	return list
}

// prefixBytes returns the length of a string's first characters.
func prefixBytes(s string, chars int) int {
	for at := range s {
		if chars == 0 {
			return at
		}
		chars--
	}
	return len(s)
}

// shapedPart is the glyphs of so many characters.
type shapedPart struct {
	Shaped
	chars int
}

// maxClusterGlyphs bounds what a font can make of one cluster.
const maxClusterGlyphs = 64

// shape returns the clusters of a run in reading order, or none if the font is damaged.
func (s *shaper) shape(f *reader, r run) (parts []shapedPart) {
	if err := survive(func() error { return s.fill(f, r) }); err != nil {
		s.buffer = nil
		return nil
	}
	var starts []int
	for i, info := range s.buffer.Info {
		if i == 0 || info.Cluster != s.buffer.Info[i-1].Cluster {
			parts = append(parts, shapedPart{Shaped: Shaped{Font: uint16(r.font)}})
			starts = append(starts, info.Cluster)
		}
		part, position := &parts[len(parts)-1], s.buffer.Pos[i]
		if len(part.Glyphs) < maxClusterGlyphs {
			at := image.Pt(part.Advance+int(position.XOffset), -int(position.YOffset))
			part.Glyphs = append(part.Glyphs, Glyph{Index: uint16(info.Glyph), At: at})
			part.Advance += int(position.XAdvance)
		}
	}
	if r.level%2 == 1 {
		slices.Reverse(parts)
		slices.Reverse(starts)
	}
	starts = append(starts, r.to)
	starts[0] = r.from
	for i := range parts {
		parts[i].chars = starts[i+1] - starts[i]
		if parts[i].chars <= 0 {
			return nil
		}
		switch chars := s.chars[starts[i]:starts[i+1]]; {
		case untouched(f, chars, parts[i].Shaped):
			parts[i].Shaped = Shaped{}
		case !needsShaping(r.script) && r.level%2 == 0:
			f.seatMarks(&parts[i].Shaped, chars)
		}
	}
	return parts
}

// untouched reports whether the shaper has left a character alone, which then stands by itself.
func untouched(f *reader, chars []rune, s Shaped) bool {
	return len(chars) == 1 && len(s.Glyphs) == 1 && !unicode.IsMark(chars[0]) &&
		s.Glyphs[0] == Glyph{Index: f.index(chars[0])} && s.Advance == f.advance(s.Glyphs[0].Index)
}

// fill leaves a run's glyphs in the buffer, from left to right.
func (s *shaper) fill(f *reader, r run) error {
	if _, err := f.whole(); err != nil {
		return err
	}
	s.emptyBuffer().Props = harfbuzz.SegmentProperties{Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.level%2 == 1 {
		s.buffer.Props.Direction = harfbuzz.RightToLeft
	}
	s.buffer.AddRunes(s.chars, r.from, r.to-r.from)
	s.buffer.Shape(f.shaper(), nil)
	return nil
}
