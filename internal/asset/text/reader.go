package text

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// CP932's user-defined characters, as Windows maps them.
const (
	firstUserDefined = '\ue000'
	lastUserDash     = '\ue003'
	lastUserDefined  = '\ue757'
)

// reader reads one font for one goroutine. Its lengths are in the font's units.
type reader struct {
	*Font
	buffer sfnt.Buffer
	loaded *harfbuzz.Font
}

// shaper returns the font as the shaper takes it, or nil if its tables are damaged.
func (r *reader) shaper() *harfbuzz.Font {
	if r.loaded == nil {
		if whole, err := r.whole(); err == nil {
			_ = survive(func() error {
				r.loaded = harfbuzz.NewFont(font.NewFace(whole))
				return nil
			})
		}
	}
	return r.loaded
}

// index returns a character's own glyph, or 0 if the font lacks it.
func (r *reader) index(char rune) (index uint16) {
	if substitute, ok := r.substitutes[char]; ok {
		index = r.lookUp(substitute)
	}
	if index == 0 {
		index = r.lookUp(char)
	}
	return index
}

func (r *reader) lookUp(char rune) (index uint16) {
	switch {
	case r.userDefinedOnly && (char < firstUserDefined || char > lastUserDefined):
	case r.exact != nil:
		found, _ := r.exact.GlyphIndex(&r.buffer, char)
		index = uint16(found)
	default:
		r.withFace(func(face *font.Face) {
			found, _ := face.NominalGlyph(char)
			index = uint16(found)
		})
	}
	return index
}

func (r *reader) isBlank(index uint16) bool { return len(r.segments(index)) == 0 }

// unscaled is the size at which sfnt gives the font's own units, unrounded.
func (r *reader) unscaled() fixed.Int26_6 { return fixed.Int26_6(r.em) }

func (r *reader) advance(index uint16) (advance int) {
	if r.exact == nil {
		r.withFace(func(face *font.Face) { advance = int(face.HorizontalAdvance(font.GID(index))) })
		return advance
	}
	width, _ := r.exact.GlyphAdvance(&r.buffer, sfnt.GlyphIndex(index), r.unscaled(), xfont.HintingNone)
	return int(width)
}

// segments returns a glyph's path, with y downward, until the next call. A damaged one has none.
func (r *reader) segments(index uint16) (path sfnt.Segments) {
	if r.exact != nil {
		exact, err := r.exact.LoadGlyph(&r.buffer, sfnt.GlyphIndex(index), r.unscaled(), nil)
		if err == nil {
			return exact
		}
	}
	r.withFace(func(face *font.Face) {
		shape, _ := face.GlyphDataOutline(font.GID(index))
		for _, s := range shape.Segments {
			path = append(path, rounded(s))
		}
	})
	return path
}

func (r *reader) withFace(use func(*font.Face)) {
	if shaper := r.shaper(); shaper != nil {
		_ = survive(func() error {
			use(shaper.Face())
			return nil
		})
	}
}

var segmentOps = [...]sfnt.SegmentOp{
	opentype.SegmentOpMoveTo: sfnt.SegmentOpMoveTo,
	opentype.SegmentOpLineTo: sfnt.SegmentOpLineTo,
	opentype.SegmentOpQuadTo: sfnt.SegmentOpQuadTo,
	opentype.SegmentOpCubeTo: sfnt.SegmentOpCubeTo,
}

func rounded(s opentype.Segment) sfnt.Segment {
	round := func(v float32) fixed.Int26_6 {
		return fixed.Int26_6(math.Round(float64(min(max(v, math.MinInt16), math.MaxInt16))))
	}
	whole := sfnt.Segment{Op: segmentOps[s.Op]}
	for i, p := range s.Args {
		whole.Args[i] = fixed.Point26_6{X: round(p.X), Y: -round(p.Y)}
	}
	return whole
}
