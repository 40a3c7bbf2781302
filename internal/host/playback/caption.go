package playback

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"example.com/maid/internal/asset/text"
)

// Caption paints a caption on a dark ground.
type Caption struct {
	Fonts      text.Fonts // that come before the built-in one
	typesetter *text.Typesetter
}

// Paint returns a picture of a caption that fits a size, or nil if none does.
// The letters are of one width, so that columns and marks line up.
func (p *Caption) Paint(caption string, within image.Point, scale float64) *image.NRGBA {
	if p.typesetter == nil {
		p.typesetter = text.NewTypesetter(p.Fonts)
	}
	face := text.Face{Size: 2 * int(8*scale+0.5), Cells: true}
	margin, pitch := face.Size/2, face.Size*5/4
	flow := text.Flow{Cursor: image.Pt(margin, margin), Margin: margin, Bound: within.Sub(image.Pt(margin, margin))}
	var placed []text.Cluster
	for line := range strings.SplitSeq(strings.ReplaceAll(caption, "\t", " "), "\n") {
		placed, _ = p.typesetter.Place(placed, &flow, line, face, pitch)
		flow.Newline(pitch)
	}
	if len(placed) == 0 {
		return nil
	}
	var used image.Rectangle
	for _, g := range placed {
		used = used.Union(g.Cell())
	}
	picture := image.NewNRGBA(image.Rectangle{Max: used.Max.Add(image.Pt(margin, margin))})
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA{R: 16, G: 16, B: 24, A: 224}), image.Point{}, draw.Src)
	p.typesetter.Paint(picture, text.Pen{Color: 0xffffff}, placed...)
	return picture
}
