package labels

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/render/raster"
)

const (
	defaultSize = 24
	maxBytes    = 1 << 16
)

// block is a text, laid out.
type block struct {
	typesetter *text.Typesetter
	clusters   []text.Cluster
	pen        text.Pen
	alpha      uint8
	bounds     image.Rectangle // of its picture, in the clusters' coordinates
}

func check(t components.Text) error {
	outside := func(what string, value, most int) error {
		if value < 0 || value > most {
			return fmt.Errorf("its %s, %d, is outside the limit: it must be from 0 to %d", what, value, most)
		}
		return nil
	}
	return cmp.Or(
		outside("size", int(t.Size), text.MaxSize),
		outside("outline", int(t.Outline), text.MaxOffset),
		outside("width", int(t.Width), raster.MaxSide),
		outside("length in bytes", len(t.String), maxBytes),
	)
}

func (s *Service) layOut(t components.Text) (b block, err error) {
	if err := check(t); err != nil {
		return b, err
	}
	if b.typesetter, err = s.typesetter(t.Font); err != nil || t.String == "" {
		return b, err
	}
	color, outline := cmp.Or(t.Color, components.White), int(t.Outline)
	b.alpha = color.Alpha()
	b.pen = text.Pen{Color: text.RGB(color.RGB()), EffectColor: text.RGB(color.RGB())}
	if outline > 0 {
		b.pen.Effect, b.pen.Offset = text.Outlined, image.Pt(outline, outline)
		b.pen.EffectColor = text.RGB(t.OutlineColor)
	}

	face := text.Face{Size: int(cmp.Or(t.Size, defaultSize)), Bold: t.Bold}
	leading := (face.Size + 7) / 8 // above and below each line, for accents and descenders
	box := text.Box{Width: int(t.Width), Pitch: face.Size + 2*leading, Align: text.Align(t.Align)}
	if t.Align > components.AlignRight {
		box.Align = text.AlignStart
	}
	var size image.Point
	b.clusters, size = b.typesetter.Block(t.String, face, box)
	lines := image.Rect(0, -leading, max(size.X, box.Width), size.Y+leading)
	if max(lines.Dx(), lines.Dy()) > raster.MaxSide {
		return block{}, fmt.Errorf("it takes %dx%d pixels, which is past the limit of %d on a side",
			lines.Dx(), lines.Dy(), raster.MaxSide)
	}
	b.bounds = lines.Inset(-outline).Union(b.typesetter.Ink(b.pen, b.clusters...))
	return b, nil
}

func (s *Service) typesetter(font string) (*text.Typesetter, error) {
	if known := s.typesetters[font]; known != nil {
		return known, nil
	}
	fonts := s.Config.Fonts
	if font != "" {
		first, err := s.readFont(font)
		if err != nil {
			return nil, err
		}
		fonts = slices.Concat(text.Fonts{first}, fonts)
	}
	s.typesetters[font] = text.NewTypesetter(fonts)
	return s.typesetters[font], nil
}

func (s *Service) readFont(name string) (*text.Font, error) {
	if s.Config.Read == nil {
		return nil, errors.New("only an engine has files to read a font from")
	}
	data, err := s.Config.Read(name)
	if err != nil {
		return nil, err
	}
	return text.ParseFont(name, data)
}

// paint replaces all of a cell, with the picture's corner at a point of it.
func (b *block) paint(cell *image.NRGBA, corner image.Point) {
	// Clear texels have the colour of the ink's edge, so that filtering shows no fringe.
	edge := b.pen.EffectColor
	eachTexel(cell, func(texel *[4]byte) { *texel = [4]byte{byte(edge >> 16), byte(edge >> 8), byte(edge), 0} })

	cell.Rect = cell.Rect.Add(b.bounds.Min.Sub(corner))
	b.typesetter.Paint(cell, b.pen, b.clusters...)
	if b.alpha < 255 {
		eachTexel(cell, func(texel *[4]byte) { texel[3] = byte((int(texel[3])*int(b.alpha) + 127) / 255) })
	}
}

func eachTexel(m *image.NRGBA, edit func(*[4]byte)) {
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			edit((*[4]byte)(m.Pix[y*m.Stride+4*x:]))
		}
	}
}
