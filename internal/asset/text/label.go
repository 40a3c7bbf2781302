package text

import (
	"cmp"
	"fmt"
	"image"

	"example.com/maid/components"
)

const (
	defaultLabelSize = 24
	maxLabelPitch    = 4 * MaxSize
	maxLabelBytes    = 1 << 16
	maxLabelWidth    = 1 << 14 // at which lines break
)

// Label is a Text component, laid out.
type Label struct {
	typesetter *Typesetter
	clusters   []Cluster
	pen        Pen
	alpha      uint8
	leading    int               // above and below each line
	bounds     image.Rectangle   // of its picture, in the clusters' coordinates
	inks       []image.Rectangle // by cluster, likewise
}

func checkLabel(t components.Text) error {
	outside := func(what string, value, most int) error {
		if value < 0 || value > most {
			return fmt.Errorf("its %s, %d, is outside the limit: it must be from 0 to %d", what, value, most)
		}
		return nil
	}
	return cmp.Or(
		outside("size", int(t.Size), MaxSize),
		outside("outline", int(t.Outline), MaxOffset),
		outside("width", int(t.Width), maxLabelWidth),
		outside("pitch", int(t.Pitch), maxLabelPitch),
		outside("length in bytes", len(t.String), maxLabelBytes),
	)
}

func faceOf(t components.Text) Face {
	face := Face{Size: int(cmp.Or(t.Size, defaultLabelSize)), Bold: t.Bold}
	if t.Font != "" {
		face.Font = "Text " + t.Font // apart from a script's, whose files may be others
	}
	return face
}

// LayOut lays out a Text component, after reading its font if that is new.
func (setter *Typesetter) LayOut(t components.Text, read func(name string) ([]byte, error)) (b Label, err error) {
	if err := checkLabel(t); err != nil {
		return b, err
	}
	b.typesetter = setter
	face := faceOf(t)
	if err := setter.Load(face.Font, t.Font, func() ([]byte, error) { return read(t.Font) }); err != nil || t.String == "" {
		return b, err
	}
	color, outline := cmp.Or(t.Color, components.White), int(t.Outline)
	b.alpha = color.Alpha()
	b.pen = Pen{Color: RGB(color.RGB()), EffectColor: RGB(color.RGB())}
	if outline > 0 {
		b.pen.Effect, b.pen.Offset = Outlined, image.Pt(outline, outline)
		b.pen.EffectColor = RGB(t.OutlineColor)
	}

	leading := (face.Size + 7) / 8 // above and below each line, for accents and descenders
	box := Box{Width: int(t.Width), Pitch: cmp.Or(int(t.Pitch), face.Size+2*leading), Align: Align(t.Align)}
	b.leading = (box.Pitch - face.Size + 1) / 2
	if t.Align > components.AlignRight {
		box.Align = AlignStart
	}
	var size image.Point
	b.clusters, size = b.typesetter.Block(t.String, face, box)
	lines := image.Rect(0, -leading, max(size.X, box.Width), size.Y+leading)
	b.bounds, b.inks = lines.Inset(-outline), make([]image.Rectangle, len(b.clusters))
	for i := range b.clusters {
		b.inks[i] = setter.Ink(b.pen, b.clusters[i:i+1]...)
		b.bounds = b.bounds.Union(b.inks[i])
	}
	return b, nil
}

// Size returns that of the label's picture.
func (b *Label) Size() image.Point { return b.bounds.Size() }

// Missing yields the clusters that no font has.
func (b *Label) Missing(yield func(Cluster) bool) {
	for _, c := range b.clusters {
		if c.Missing && !yield(c) {
			return
		}
	}
}

// Paint replaces all of a cell, whose rectangle counts from the picture's corner.
func (b *Label) Paint(cell *image.NRGBA) {
	// Clear texels have the colour of the ink's edge, so that filtering shows no fringe.
	edge := b.pen.EffectColor
	top := cell.Pix[:4*cell.Rect.Dx()]
	for x := 0; x < len(top); x += 4 {
		*(*[4]byte)(top[x:]) = [4]byte{byte(edge >> 16), byte(edge >> 8), byte(edge), 0}
	}
	for y := 1; y < cell.Rect.Dy(); y++ {
		copy(cell.Pix[y*cell.Stride:], top)
	}

	cell.Rect = cell.Rect.Add(b.bounds.Min)
	b.typesetter.Paint(cell, b.pen, b.clustersIn(cell.Rect)...)
	if b.alpha < 255 {
		eachTexel(cell, func(texel *[4]byte) { texel[3] = byte((int(texel[3])*int(b.alpha) + 127) / 255) })
	}
}

func (b *Label) clustersIn(r image.Rectangle) (clusters []Cluster) {
	if b.bounds.In(r) {
		return b.clusters
	}
	for i, ink := range b.inks {
		if ink.Overlaps(r) {
			clusters = append(clusters, b.clusters[i])
		}
	}
	return clusters
}

// Shows reports whether a texel of the picture is not clear.
func (b *Label) Shows(at image.Point) bool {
	texel := image.NewNRGBA(image.Rectangle{at, at.Add(image.Pt(1, 1))})
	b.Paint(texel)
	return texel.Pix[3] > 0
}

func eachTexel(m *image.NRGBA, edit func(*[4]byte)) {
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			edit((*[4]byte)(m.Pix[y*m.Stride+4*x:]))
		}
	}
}
