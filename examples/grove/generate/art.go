package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
)

// The art is drawn in dots of two by two pixels.
const dot = 2

type sheet struct{ *image.NRGBA }

func newSheet(w, h int) sheet { return sheet{image.NewNRGBA(image.Rect(0, 0, w*dot, h*dot))} }

func (s sheet) fill(x, y, w, h, rgb int) {
	ink := image.NewUniform(color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255})
	draw.Draw(s, image.Rect(x*dot, y*dot, (x+w)*dot, (y+h)*dot), ink, image.Point{}, draw.Src)
}

// ball draws an ellipse that is lit from the upper left. Its shades go from dark to light.
func (s sheet) ball(random *rand.Rand, cx, cy, rx, ry float64, shades ...int) {
	for y := int(cy - ry); y <= int(cy+ry); y++ {
		for x := int(cx - rx); x <= int(cx+rx); x++ {
			u, v := (float64(x)+0.5-cx)/rx, (float64(y)+0.5-cy)/ry
			if math.Hypot(u, v) <= 1 {
				light := 1 - math.Hypot(u+0.35, v+0.45)/1.6 + random.Float64()/6 - 0.1
				s.fill(x, y, 1, 1, shades[min(max(int(light*float64(len(shades))), 0), len(shades)-1)])
			}
		}
	}
}

var inks = map[rune]int{
	'k': 0x20182c, 'r': 0xc8403c, 'R': 0x8c2834, 's': 0xf8d0a8, 'b': 0x5c3c28, 'y': 0xffe070, 'Y': 0xfffce0, 'g': 0x484858,
}

// stamp draws some rows of dots, which spaces part.
func (s sheet) stamp(left, top int, rows string) {
	for y, row := range strings.Fields(rows) {
		for x, letter := range row {
			if rgb, has := inks[letter]; has {
				s.fill(left+x, top+y, 1, 1, rgb)
			}
		}
	}
}

// The tiles of ground.png, from 1, as a map counts them.
const (
	grass = iota + 1
	tuft
	flowers
	path
	water
	ripples
	shore
	groundTiles = shore
)

func ground() image.Image {
	s, random := newSheet(16*groundTiles, 16), rand.New(rand.NewPCG(1, 1))
	speckle := func(tile, count, w, h, rgb int) {
		for range count {
			s.fill(16*(tile-1)+random.IntN(17-w), random.IntN(17-h), w, h, rgb)
		}
	}
	for tile, rgb := range []int{0x58a050, 0x58a050, 0x58a050, 0xc8a870, 0x3870c0, 0x3870c0, 0x3870c0} {
		s.fill(16*tile, 0, 16, 16, rgb)
	}
	for tile := grass; tile <= flowers; tile++ {
		speckle(tile, 12, 1, 1, 0x4c9048)
	}
	speckle(tuft, 7, 1, 3, 0x78c060)
	speckle(flowers, 3, 2, 2, 0xfff0f0)
	speckle(flowers, 2, 2, 2, 0xf8c848)
	speckle(path, 14, 2, 1, 0xb09058)
	speckle(water, 4, 4, 1, 0x68a0e0)
	speckle(ripples, 4, 4, 1, 0x68a0e0)
	s.fill(16*(shore-1), 0, 16, 4, 0x6c5038)
	s.fill(16*(shore-1), 4, 16, 1, 0xb0d8f8)
	return s
}

// props are a tree, a rock and a lamp, each on the foot of a cell of 32 by 48 dots.
func props() image.Image {
	s, random := newSheet(3*32, 48), rand.New(rand.NewPCG(2, 2))
	s.fill(13, 30, 6, 18, 0x6c4830)
	s.fill(17, 30, 2, 18, 0x4c3020)
	for _, at := range [][3]float64{{9, 26, 8}, {23, 26, 8}, {16, 14, 13}, {16, 27, 8}} {
		s.ball(random, at[0], at[1], at[2], at[2], 0x184830, 0x206038, 0x308040, 0x58a848)
	}
	s.ball(random, 48, 41, 10, 7, 0x484858, 0x686878, 0x9090a0, 0xb8b8c0)
	s.fill(79, 22, 2, 26, inks['g'])
	s.stamp(76, 13, `...gg... .gggggg. gggggggg .gyYYyg. .gyYYyg. .gyYYyg. .gyyyyg. .gggggg. ...gg...`)
	return s
}

// actors are two steps of the hero, two of a slime, and a spark, in cells of 16 dots.
func actors() image.Image {
	s, random := newSheet(5*16, 16), rand.New(rand.NewPCG(3, 3))
	const body = `....kkkkk..... ...krrrrrk.... ..krrrrrrrk... ..krrsssssk... ..krrsksksk... ..kRrsssssk...
		...kRRRRRk.... ..krrrrrrrk... ..krrrrrrrsgg. ..kRrrrrrkgYyg ..kRrrrrrkgyyg .kRRRrrrrk.gg. .kkkkkkkkk....`
	s.stamp(2, 1, body+` ...bb..bb..... ...bbb.bbb....`)
	s.stamp(18, 1, body+` ....bbbb...... ....bbbbb.....`)
	for step, height := range []float64{6, 4.5} {
		left := 32 + 16*step
		s.ball(random, float64(left+8), 16-height, 12-height, height, 0x582878, 0x8040a8, 0xa868d0, 0xd8a8f0)
		s.stamp(left+5, 15-int(height), `Y...Y k...k`)
	}
	s.stamp(67, 4, `....y.... ....y.... ...yYy... ..yYYYy.. yyYYYYYyy ..yYYYy.. ...yYy... ....y.... ....y....`)
	return s
}
