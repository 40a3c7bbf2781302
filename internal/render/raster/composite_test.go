package raster

import (
	"image"
	"math"
	"math/rand/v2"

	"example.com/maid/components"
	"example.com/maid/internal/testkit/naive"
)

func imageOf(p *naive.Picture) *Image {
	m := NewImage(p.Size.X, p.Size.Y)
	copy(m.Pix, p.NRGBA().Pix)
	return m
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// upTo returns a number from 1 to one of some limits.
func upTo(random *rand.Rand, limits ...int) int { return 1 + random.IntN(oneOf(random, limits...)) }

func naiveColor(c components.ARGB) naive.RGBA {
	a, r, g, b := c.Unpack()
	return naive.RGBA{int(r), int(g), int(b), int(a)}
}

func (p *Pass) naiveInk(color components.ARGB, mode components.Mode) naive.Ink {
	return naive.Ink{
		Color: naiveColor(color), Mode: int(mode), Nearest: p.Rounding == RoundNearest, CopyClear: p.CopyClear,
	}
}

func warpOf(at naive.Affine, part image.Rectangle, source Source) Warp {
	return Warp{
		X: at.X, Y: at.Y, UX: at.UX, UY: at.UY, VX: at.VX, VY: at.VY, Source: source,
		U: int16(part.Min.X), V: int16(part.Min.Y), W: int32(part.Dx()), H: int32(part.Dy()),
	}
}

// composite is a random pass, and what the reference makes of it.
type composite struct {
	Pass
	random   *rand.Rand
	pictures []*naive.Picture // by slot
	before   []byte
	want     *naive.Picture
}

func newComposite(random *rand.Rand) *composite {
	c := &composite{random: random, Pass: Pass{
		List: new(List), Parts: []Part{{}}, Sources: new(Sources), Rounding: oneOf(random, RoundDown, RoundNearest),
		HasAlpha: random.IntN(3) == 0, Clear: random.IntN(3) == 0, CopyClear: random.IntN(4) == 0,
	}}
	c.makeTarget(image.Pt(upTo(random, 20, 70, 200), upTo(random, 6, 24, 50, 70)))
	c.makeSources()
	if random.IntN(8) == 0 {
		c.addTileMap()
	}
	for range oneOf(random, 0, 0, 0, 0, 0, 1, 3) {
		c.addBackground()
		c.addSprites(random.IntN(2))
		c.beginPart()
	}
	if random.IntN(8) == 0 {
		c.addZoomedGrid()
	}
	n := upTo(random, 4, 12, 40) - 1
	if c.Target.W*c.Target.H < 200 && random.IntN(8) == 0 {
		n = random.IntN(2500) // several batches
	}
	c.addSprites(n)
	return c
}

func (c *composite) makeTarget(size image.Point) {
	c.Premultiplied = c.HasAlpha && c.random.IntN(4) == 0
	if c.HasAlpha {
		c.want = naive.Noise(c.random, size)
	} else {
		c.want = naive.Noise(c.random, size, 255)
	}
	c.want.Opaque, c.want.Premultiplied = !c.HasAlpha, c.Premultiplied
	c.Target, c.before = imageOf(c.want), c.want.NRGBA().Pix
	if c.Clear {
		c.want.Fill(c.want.Bounds(), naive.RGBA{})
	}
}

func (c *composite) makeSources() {
	random := c.random
	for slot, alphas := range [][]int{{255}, {0, 255}, {255}, {0, 1, 128, 254, 255}, nil, {0, 0, 90, 255}} {
		picture := naive.Noise(random, image.Pt(upTo(random, 9, 40, 180), upTo(random, 9, 20, 70)), alphas...)
		if slot == 2 || slot > 0 && random.IntN(2) == 0 {
			clearCorners(random, picture)
		}
		if slot == letterSlot {
			whiten(picture)
		}
		c.pictures, c.Sources[slot] = append(c.pictures, picture), imageOf(picture)
		if random.IntN(8) > 0 {
			c.Sources[slot].Study()
		}
	}
}

// letterSlot has a picture that is white wherever it shows.
const letterSlot = 5

func whiten(p *naive.Picture) {
	for i := range p.Pixels {
		if alpha := p.Pixels[i].RGBA[3]; alpha > 0 {
			p.Pixels[i].RGBA = naive.RGBA{255, 255, 255, alpha}
		}
	}
}

// addBackground covers the target, or nearly, with a picture of its own. It may be
// faded, as in a dissolve, or turned a little, as in a shake.
func (c *composite) addBackground() {
	random, slot := c.random, len(c.pictures)
	picture := naive.Noise(random, c.want.Size.Add(image.Pt(random.IntN(24), random.IntN(24))), 255)
	c.pictures, c.Sources[slot] = append(c.pictures, picture), imageOf(picture)
	c.Sources[slot].Study()
	c.add(sprite{
		ink:     Ink{Color: oneOf(random, components.White, components.ARGB(random.Uint32())|0xffffff), Source: Source(slot)},
		picture: picture, part: picture.Bounds(), placing: oneOf(random, onPixels, onPixels, onPixels, tilted),
	}, image.Pt(2-random.IntN(14), 2-random.IntN(14)), true)
}

func clearCorners(random *rand.Rand, p *naive.Picture) {
	centre := image.Pt(random.IntN(p.Size.X), random.IntN(p.Size.Y))
	radius := random.IntN(p.Size.X+p.Size.Y) / 2
	for i := range p.Pixels {
		if dx, dy := i%p.Size.X-centre.X, i/p.Size.X-centre.Y; max(dx, -dx)+max(dy, -dy) >= radius {
			p.Pixels[i].RGBA[3] = 0
		}
	}
}

// addTileMap paves the target with the opaque picture, but perhaps for one gap.
func (c *composite) addTileMap() {
	s := sprite{ink: Ink{Color: components.White}, picture: c.pictures[0], part: c.pictures[0].Bounds()}
	size := s.part.Size()
	columns, rows := c.Target.W/size.X+2, c.Target.H/size.Y+2
	corner, gap := image.Pt(c.random.IntN(size.X), c.random.IntN(size.Y)), c.random.IntN(2*columns*rows)
	for i := range min(columns*rows, 100) {
		if i != gap {
			c.add(s, image.Pt(i%columns*size.X, i/columns*size.Y).Sub(corner), true)
		}
	}
}

// addZoomedGrid repeats a scaled sprite at steps that are whole, or halves, or all but that.
func (c *composite) addZoomedGrid() {
	s, random := c.newSprite(true), c.random
	s.placing = scaled
	at, nudge := scaled.at(random, image.Point{}), oneOf(random, 0, 1e-6, 1e-3)
	for range 8 {
		moved := at
		moved.X += float64(random.IntN(2*c.Target.W))/2 + nudge*random.Float64()
		moved.Y += float64(random.IntN(c.Target.H)) + nudge*random.Float64()
		c.addAt(s, moved, true)
	}
}

// addSprites makes runs of like sprites, with polygons between some and others left out.
func (c *composite) addSprites(n int) {
	random := c.random
	runLength, layerLength := oneOf(random, 1, 1, 4, 30), oneOf(random, 2, 10, 1500, 1<<30, 1<<30)
	plainShare, drawn := random.Float64(), true
	var s sprite
	for i := range n {
		if i == 0 || random.IntN(runLength) == 0 {
			s = c.newSprite(random.Float64() < plainShare)
		} else if random.IntN(4) == 0 {
			s.vary(random)
		}
		if random.IntN(layerLength) == 0 {
			if random.IntN(2) == 0 {
				c.addPolygon()
			}
			drawn = random.IntN(4) > 0
			c.beginPart()
		}
		size := s.part.Size()
		corner := image.Pt(random.IntN(c.Target.W+size.X+2), random.IntN(c.Target.H+size.Y+2))
		c.add(s, corner.Sub(size).Sub(image.Pt(1, 1)), drawn)
	}
}

func (c *composite) beginPart() {
	c.Parts = append(c.Parts, Part{From: len(c.List.Boxes), To: len(c.List.Boxes)})
}

// placing is how a sprite is put on the target.
type placing uint8

const (
	onPixels placing = iota
	shifted
	scaled
	turned
	tilted
)

// sprite is all of a command but its place.
type sprite struct {
	ink      Ink
	picture  *naive.Picture
	part     image.Rectangle
	placing  placing
	sampling components.Sampling
}

// vary changes one thing, which a loop over like sprites must notice.
func (s *sprite) vary(random *rand.Rand) {
	step := oneOf(random, image.Pt(1, 0), image.Pt(0, 1), image.Pt(-1, 0), image.Pt(0, -1))
	part := oneOf(random, s.part, s.part.Add(step), image.Rectangle{s.part.Min, s.part.Max.Add(step)})
	if part == s.part {
		s.ink.Color ^= 0x80000000
	} else if !part.Empty() && part.In(s.picture.Bounds()) {
		s.part = part
	}
}

func (c *composite) newSprite(plain bool) sprite {
	random := c.random
	s := sprite{
		ink:      Ink{Color: components.White, Source: Source(random.IntN(len(c.pictures)))},
		placing:  oneOf(random, onPixels, onPixels, onPixels, onPixels, onPixels, shifted, scaled, turned, oneOf(random, scaled, tilted)),
		sampling: oneOf[components.Sampling](random, 0, 0, 0, 1, 2, 3),
	}
	s.picture = c.pictures[s.ink.Source]
	if !plain {
		s.ink.Color = components.ARGB(random.Uint32())
		s.ink.Color |= oneOf[components.ARGB](random, 0, 0, 0xff000000, 0xffffff, components.White)
		s.ink.Mode = oneOf[components.Mode](random, 0, 0, 0, 1, 2, 3, 4)
		if random.IntN(5) == 0 {
			s.ink.Source, s.picture = White, naive.NewPicture(c.want.Size.Mul(2), false)
			s.picture.Fill(s.picture.Bounds(), naive.RGBA{255, 255, 255, 255})
		}
	}
	s.part = s.picture.Bounds()
	if random.IntN(2) == 0 {
		s.part.Min = image.Pt(random.IntN(s.part.Max.X), random.IntN(s.part.Max.Y))
		s.part.Max = s.part.Min.Add(image.Pt(upTo(random, s.part.Dx()), upTo(random, s.part.Dy())))
	}
	return s
}

func (p placing) at(random *rand.Rand, corner image.Point) naive.Affine {
	at := naive.Affine{X: float64(corner.X), Y: float64(corner.Y), UX: 1, VY: 1}
	if p >= shifted {
		at.X += oneOf(random, 0, 0.999, random.Float64(), random.Float64())
		at.Y += oneOf(random, 0, 0.5, random.Float64())
	}
	if p == scaled || p == turned {
		at.UX = oneOf(random, 1, -1, 0.5, -0.5, 0.1+4*random.Float64(), 0.4+random.Float64())
		at.VY = oneOf(random, 1, 2, -1.5, 0.1+4*random.Float64(), 0.2+random.Float64())
	}
	if p >= turned {
		angle := oneOf(random, math.Pi/2, 7*random.Float64(), 7*random.Float64())
		if p == tilted {
			angle = (random.Float64() - 0.5) / oneOf[float64](random, 2, 8)
		}
		sin, cos := math.Sincos(angle)
		at.UX, at.UY, at.VX, at.VY = at.UX*cos, at.UX*sin, -at.VY*sin, at.VY*cos
	}
	return at
}

func (c *composite) add(s sprite, corner image.Point, drawn bool) {
	c.addAt(s, s.placing.at(c.random, corner), drawn)
}

func (c *composite) addAt(s sprite, at naive.Affine, drawn bool) {
	paint := Paint{Ink: s.ink}
	box := Place(int64(at.X), int64(at.Y), int64(s.part.Dx()), int64(s.part.Dy()))
	warp := warpOf(at, s.part, s.ink.Source)
	warp.Sampling = s.sampling
	if s.placing != onPixels {
		box, paint.Source = warp.Box(), Warped
	} else if s.ink.Source != White {
		paint.U, paint.V = warp.U, warp.V
	}
	l := c.List
	l.Boxes, l.Paints, l.Warps = append(l.Boxes, box), append(l.Paints, paint), append(l.Warps, warp)
	if drawn {
		c.Parts[len(c.Parts)-1].To++
		ink := c.naiveInk(s.ink.Color, s.ink.Mode)
		ink.Sampling = naive.Sampling(s.sampling)
		c.want.Draw(s.picture, s.part, at, ink)
	}
}

func (c *composite) draw(r *Rasterizer, o Options) []byte {
	copy(c.Target.Pix, c.before)
	r.Options = o
	r.Draw(c.Pass)
	return c.Target.Pix
}
