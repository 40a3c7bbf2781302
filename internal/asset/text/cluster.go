package text

import (
	"encoding/binary"
	"image"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/maid/internal/asset/markup"
)

// Cluster is what a reader takes for one character: a letter with its marks, or letters that the
// font has fused. It is one step of a reveal, and no line breaks within it.
type Cluster struct {
	Text    string
	At      image.Point // the top left corner of its cell
	Advance int         // the width of its cell
	Kern    int         // the part of that which is owed to the next letter
	Indent  int         // from the left of its cell to its glyph, which is 0 but under wide ruby
	Face    Face
	Style   markup.Style
	Narrow  bool // on cells, it takes half of one
	Form    Form
	Level   uint8 // of Unicode's bidirectional algorithm: odd from right to left
	Missing bool  // no font has it, and it shows as a box
	Step    int32 // in a block, how many clusters come before it, with the spaces that end lines
	Shaped  Shaped
}

// Shaped is what the shaper made of a cluster, in its font's units. It is empty for a character
// that shows as its own glyph.
type Shaped struct {
	Font    uint16 // its place among the Fonts
	Advance int
	Glyphs  []Glyph
}

// Glyph is one of a font's outlines, moved from the start of its cluster's baseline.
type Glyph struct {
	Index uint16
	At    image.Point
}

// Char returns the cluster's first character.
func (c Cluster) Char() rune {
	char, _ := utf8.DecodeRuneInString(c.Text)
	return char
}

// Cell returns the rectangle that the cluster takes on its line.
func (c Cluster) Cell() image.Rectangle {
	return image.Rectangle{Min: c.At, Max: c.At.Add(image.Pt(c.Advance, c.Face.Size))}
}

func (c Cluster) isSpace() bool { return unicode.IsSpace(c.Char()) }

func (s Shaped) key() string {
	key := binary.AppendVarint(make([]byte, 0, 64), int64(s.Font))
	key = binary.AppendVarint(key, int64(s.Advance))
	for _, g := range s.Glyphs {
		for _, n := range [...]int{int(g.Index), g.At.X, g.At.Y} {
			key = binary.AppendVarint(key, int64(n))
		}
	}
	return string(key)
}

// Lines yields the runs of clusters that share a line.
func Lines(clusters []Cluster) iter.Seq[[]Cluster] {
	return func(yield func([]Cluster) bool) {
		for start, end := 0, 1; start < len(clusters); end++ {
			if end == len(clusters) || clusters[end].At.Y != clusters[start].At.Y {
				if !yield(clusters[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

// Cells returns the rectangle that holds the cells of a line, which must not be empty.
func Cells(line []Cluster) image.Rectangle {
	box := line[0].Cell()
	for _, c := range line {
		box.Min.X, box.Max.X = min(box.Min.X, c.At.X), max(box.Max.X, c.At.X+c.Advance)
	}
	return box
}

// Join returns the text of some clusters.
func Join(clusters []Cluster) string {
	var text strings.Builder
	for _, c := range clusters {
		text.WriteString(c.Text)
	}
	return text.String()
}

func width(clusters []Cluster) (sum int) {
	for i := range clusters {
		sum += clusters[i].Advance
	}
	return sum
}

// trimSpace leaves out the spaces at the end.
func trimSpace(clusters []Cluster) []Cluster {
	for i, c := range slices.Backward(clusters) {
		if !c.isSpace() {
			return clusters[:i+1]
		}
	}
	return nil
}

// maxMarks bounds the marks of one letter, as Unicode's stream-safe format does.
const maxMarks = 30

// letters yields each character of a string together with the marks that sit on it.
//
// These are smaller than Unicode's graphemes, which also take in half-width voicing marks and
// characters that are not seen. Those keep a cell and a step of the reveal to themselves.
func letters(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			base, end := utf8.DecodeRuneInString(s)
			for range maxMarks {
				next, size := utf8.DecodeRuneInString(s[end:])
				if size == 0 || !attaches(next, base) {
					break
				}
				end += size
			}
			if !yield(s[:end]) {
				return
			}
			s = s[end:]
		}
	}
}

func attaches(next, base rune) bool {
	const firstMark, nonJoiner, joiner = '\u0300', '\u200c', '\u200d'
	switch {
	case next < firstMark:
		return false
	case next == joiner || next == nonJoiner:
		return needsShaping(scriptOf(base))
	case next >= '\u1160' && next <= '\u11ff', next >= '\ud7b0' && next <= '\ud7ff':
		return unicode.Is(unicode.Hangul, base) // the vowel and the last consonant of a syllable
	}
	return unicode.IsMark(next) && !invisible(next) && !invisible(base)
}

// Compose gives each letter with marks its composed form. Unlike NFC, it leaves the other
// characters alone, such as the variant kanji that CP932 tells apart.
func Compose(s string) string {
	if norm.NFC.QuickSpanString(s) == len(s) {
		return s
	}
	var composed strings.Builder
	for letter := range letters(s) {
		if utf8.RuneCountInString(letter) > 1 {
			letter = norm.NFC.String(letter)
		}
		composed.WriteString(letter)
	}
	return composed.String()
}

// normalize returns the spelling of a string that a face draws.
func normalize(s string, face Face) string {
	if face.Cells {
		return Compose(s)
	}
	return norm.NFC.String(s)
}
