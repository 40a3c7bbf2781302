package text

import (
	"image"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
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
	face                 *font.Face
	forLetters, forWords *harfbuzz.Font
}

// plain returns the font as one that kerns, but changes no glyph for another.
func (r *reader) plain() *harfbuzz.Font {
	if r.forLetters == nil {
		r.forLetters = harfbuzz.NewFont(font.NewFace(r.basic))
	}
	return r.forLetters
}

// shaper returns the font as the shaper takes it, or nil if its tables are damaged.
func (r *reader) shaper() *harfbuzz.Font {
	if r.forWords == nil {
		if whole, err := r.whole(); err == nil {
			_ = survive(func() error {
				r.forWords = harfbuzz.NewFont(font.NewFace(whole))
				return nil
			})
		}
	}
	return r.forWords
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
	if !r.userDefinedOnly || char >= firstUserDefined && char <= lastUserDefined {
		r.withFace(func(face *font.Face) {
			found, _ := face.NominalGlyph(char)
			index = uint16(found)
		})
	}
	return index
}

func (r *reader) isBlank(index uint16) bool { return len(r.path(index)) == 0 }

func (r *reader) advance(index uint16) (advance int) {
	r.withFace(func(face *font.Face) { advance = int(face.HorizontalAdvance(font.GID(index))) })
	return advance
}

// path returns a glyph's, with y downward. A damaged one has none.
func (r *reader) path(index uint16) (p path) {
	r.withFace(func(face *font.Face) {
		if r.glyphs.offsets != nil {
			var isSimple bool
			if p, isSimple = r.glyphs.path(index); isSimple {
				return
			}
			p, face = nil, r.shaper().Face()
		}
		outline, _ := face.GlyphDataOutline(font.GID(index))
		p = rounded(outline.Segments)
	})
	p.transform(func(at image.Point) image.Point { return image.Pt(at.X, -at.Y) })
	return p
}

func (r *reader) withFace(use func(*font.Face)) {
	_ = survive(func() error {
		if r.face == nil {
			r.face = font.NewFace(r.basic)
		}
		use(r.face)
		return nil
	})
}
