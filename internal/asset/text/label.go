package text

import (
	"cmp"
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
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
	clusters   []Cluster // of the words, and then of the ruby
	rows       []row
	pauses     []Pause
	pen        Pen
	alpha      uint8
	bounds     image.Rectangle   // of its picture, in the clusters' coordinates
	inks       []image.Rectangle // by cluster, likewise
}

// row is a line of a label that is not blank.
type row struct {
	from, to    int // among the clusters
	top, bottom int // with its ruby and its share of the leading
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
	if t.Markup {
		if t.String, err = markup.Compile(t.String); err != nil {
			return b, err
		}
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
	if t.Align > components.AlignRight {
		box.Align = AlignStart
	}
	text := parse(t.String, face)
	broken := setter.breakLines(text, face, box.Width)
	block, size := stack(broken, face, box)
	size.Y += b.setRows(block, setter.annotate(block, text.Readings, face), (box.Pitch-face.Size+1)/2)
	b.setPauses(text.Pauses, broken)
	lines := image.Rect(0, -leading, max(size.X, box.Width), size.Y+leading)
	b.bounds, b.inks = lines.Inset(-outline), make([]image.Rectangle, len(b.clusters))
	for i := range b.clusters {
		b.inks[i] = setter.Ink(b.pen, b.clusters[i:i+1]...)
		b.bounds = b.bounds.Union(b.inks[i])
	}
	return b, nil
}

// setRows takes a block and its ruby. A line moves down as far as its ruby needs to clear the line
// above. It returns how much higher that has made the block.
func (b *Label) setRows(block []Cluster, ruby map[int][]Cluster, leading int) (drop int) {
	var above, allRuby []Cluster
	from := 0
	for line := range Lines(block) {
		reading := ruby[line[0].At.Y]
		top := line[0].At.Y - leading
		if len(reading) > 0 {
			top = min(reading[0].At.Y, b.typesetter.Ink(b.pen, reading...).Min.Y)
			if above != nil {
				floor := max(Cells(above).Max.Y, b.typesetter.Ink(b.pen, above...).Max.Y)
				drop = max(drop, floor-top)
				last := &b.rows[len(b.rows)-1]
				last.bottom = min(last.bottom, top+drop)
			}
		}
		lower(line, drop)
		lower(reading, drop)
		b.rows = append(b.rows, row{from, from + len(line), top + drop, Cells(line).Max.Y + leading})
		above, allRuby, from = line, append(allRuby, reading...), from+len(line)
	}
	b.clusters = append(block, allRuby...)
	return drop
}

func lower(clusters []Cluster, by int) {
	for i := range clusters {
		clusters[i].At.Y += by
	}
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
	cell.Rect = cell.Rect.Add(b.bounds.Min)
	clusters := b.clustersIn(cell.Rect.Inset(-1))
	// Clear texels have the colour of the ink's edge, so that filtering shows no fringe.
	wipe(cell, cell.Rect, b.pen.EffectColor)
	for i := range clusters {
		if color := clusters[i].Style.Color; color != 0 && b.pen.Effect == Plain {
			wipe(cell, b.typesetter.Ink(b.pen, clusters[i]).Inset(-1), RGB(color.RGB()))
		}
	}
	b.typesetter.Paint(cell, b.pen, clusters...)
	if b.alpha < 255 {
		eachTexel(cell, func(texel *[4]byte) { texel[3] = byte((int(texel[3])*int(b.alpha) + 127) / 255) })
	}
}

// wipe makes an area clear, in a colour.
func wipe(m *image.NRGBA, area image.Rectangle, c RGB) {
	if area = area.Intersect(m.Rect); area.Empty() {
		return
	}
	top := m.Pix[m.PixOffset(area.Min.X, area.Min.Y):][:4*area.Dx()]
	for x := 0; x < len(top); x += 4 {
		*(*[4]byte)(top[x:]) = [4]byte{byte(c >> 16), byte(c >> 8), byte(c), 0}
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(m.Pix[m.PixOffset(area.Min.X, y):], top)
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
