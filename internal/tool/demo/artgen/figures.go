package main

import "image"

// Figures are painted at twice their size. A colorkey has hard edges, and the
// demo's scaling to half smooths them.

var (
	ink   = hex(0x2a1a33)
	linen = hex(0xfffaf4)
	fold  = hex(0xd9d0e6)
	skin  = hex(0xffe6d2)
	blush = hex(0xff8a8a)
)

// inked fills shapes inside one outline.
func (c *canvas) inked(with paint, shapes ...shape) {
	c.stroke(ink, 3, shapes...)
	for _, s := range shapes {
		c.fill(with, s)
	}
}

// limb paints an outlined line.
func (c *canvas) limb(with paint, width float64, s shape) {
	c.stroke(ink, width+3, s)
	c.stroke(with, width, s)
}

// A maid stands on x = 0, and holds a lantern at (108, 212).
type maid struct {
	hair, dress, eyes [2]tone // in shade and in light
	ribbon            tone
	twinTails         bool
	mood              mood
}

// mood is what a face shows.
type mood string

const (
	calm  mood = "calm"
	happy mood = "happy"
	sad   mood = "sad"
)

var (
	hana = maid{
		hair:   [2]tone{hex(0x74382f), hex(0xb86a48)},
		dress:  [2]tone{hex(0x4c1f3d), hex(0x82324f)},
		eyes:   [2]tone{hex(0x4a2420), hex(0xf2a844)},
		ribbon: hex(0xf0565e),
	}
	yuki = maid{
		hair:   [2]tone{hex(0x9c9ad4), hex(0xeef0ff)},
		dress:  [2]tone{hex(0x232a5c), hex(0x3d4c8f)},
		eyes:   [2]tone{hex(0x1e2a66), hex(0x62ccf0)},
		ribbon: hex(0x4a9be8), twinTails: true,
	}
)

func (m maid) paint() image.Image { return m.paintOn(newCanvas(500, 660, point{220, 0}, 2)).keyed() }

// pose returns her as a story shows her: with soft edges, and her face in the middle.
func (m maid) pose(as mood) image.Image {
	m.mood = as
	return m.paintOn(newCanvas(500, 627, point{250, 0}, 1.9)).soft(ink)
}

func (m maid) paintOn(c *canvas) *canvas {
	hair := gradient(30, 230, m.hair[1], m.hair[0])
	if m.twinTails {
		c.inked(hair, path("M50 56 C92 36 104 92 92 136 C84 170 92 196 72 220 C72 204 66 196 62 184 "+
			"C54 160 64 130 58 100Z").paired()...)
		c.stroke(m.hair[0], 1.4, path("M74 70 C90 100 70 150 75 186").paired()...)
	}
	c.inked(gradient(40, 160, m.hair[1], m.hair[0], m.hair[0].toward(ink, 0.35)),
		path("M-66 90 C-72 10 72 10 66 90 C70 118 72 142 54 158 C30 166 -30 166 -54 158 C-72 142 -70 118 -66 90Z"))
	m.paintBody(c)
	m.paintArms(c)
	m.paintFace(c)
	m.paintFringe(c, hair)
	return c
}

func (m maid) paintBody(c *canvas) {
	for _, leg := range path("M15 280 L14 312").paired() {
		c.limb(gradient(292, 312, fold, linen), 15, leg)
	}
	c.inked(m.dress[0], path("M5 313 C10 309 20 309 23 313 C30 324 24 326 14 326 C5 326 3 322 5 313Z").paired()...)
	c.inked(fold, path("M14 208 C30 188 54 192 52 208 C52 224 30 222 14 212Z").paired()...)
	c.inked(linen, path("M-69 279 C-38 297 38 297 69 279").beads(13, 8)...)
	c.inked(gradient(170, 290, m.dress[1], m.dress[1], m.dress[0]),
		path("M-22 156 L22 156 L24 205 C50 222 66 252 73 276 C40 296 -40 296 -73 276 C-66 252 -50 222 -24 205Z"))
	c.stroke(m.dress[0], 1.6, path("M40 228 C50 244 56 262 58 280").paired()...)

	c.inked(fold.toward(linen, 0.5), path("M-25 216 C-66 290 66 290 25 216").beads(15, 6.5)...)
	c.inked(gradient(205, 240, fold, linen), path("M-21 208 C-64 288 64 288 21 208Z"))
	c.stroke(fold, 1.4, path("M10 216 C14 228 16 238 16 248").paired()...)
	c.inked(linen, path("M-16 176 L16 176 L19 205 L-19 205Z"))
	c.inked(linen, rectangle(-25, 203, 50, 7))
	c.fill(m.dress[0], circle(0, 187, 1.6), circle(0, 195, 1.6))
	c.inked(linen, path("M0 158 L20 154 C22 168 8 174 0 162Z").paired()...)
	c.inked(m.ribbon, path("M0 168 C6 160 16 160 15 169 C16 179 6 177 0 168Z").paired()...)
	c.inked(m.ribbon, circle(0, 168, 3))
}

func (m maid) paintArms(c *canvas) {
	c.limb(m.dress[1], 13, path("M-31 178 C-42 194 -42 206 -30 216"))
	c.limb(linen, 14, path("M-31 215 L-29 217"))
	c.inked(skin, circle(-21, 222, 7))

	c.limb(m.dress[1], 13, path("M31 178 C38 194 46 200 56 198"))
	c.limb(linen, 14, path("M55 198 L58 197"))
	c.limb(hex(0xa9744f), 2.5, path("M58 206 C76 180 92 170 109 172"))
	c.inked(skin, circle(67, 194, 7))
	c.inked(m.dress[1], ellipse(30, 173, 13, 13).paired()...)

	c.stroke(ink, 1.5, path("M108 172 L108 242"))
	c.limb(m.ribbon, 3, path("M108 241 L108 251"))
	c.inked(m.dress[0], rectangle(100, 187, 16, 50))
	c.inked(hex(0xff8f45), ellipse(108, 212, 19, 21))
	c.fill(halo(point{108, 213}, 44, hex(0xfffbd0)), ellipse(108, 212, 19, 21))
	c.stroke(hex(0xd9622b).faded(0.4), 0.8, ellipse(108, 212, 12.5, 20.5), ellipse(108, 212, 4.5, 20.5))
}

func (m maid) paintFace(c *canvas) {
	c.inked(gradient(88, 108, hex(0xf0bba8), skin),
		path("M-54 90 C-54 40 54 40 54 90 C58 132 34 154 0 155 C-34 154 -58 132 -54 90Z"))
	for _, side := range []float64{-1, 1} {
		x := 25*side + 2 // she looks toward her lantern
		c.shine(point{x + 9*side, 133}, 20, blush.faded(0.9))
		if m.mood == happy {
			c.fill(ink, path("M-11 119 C-6 106 7 106 12 119").placed(x, 0, side, 1).widened(3, 3.6)...)
			continue
		}
		c.fill(linen, ellipse(x, 115, 12.5, 12.5))
		c.fill(ink, ellipse(x+0.5, 115, 10.4, 13.4))
		c.fill(gradient(108, 127, m.eyes[0], m.eyes[1]), ellipse(x+0.5, 115, 9.4, 12.4))
		c.fill(ink, ellipse(x+0.5, 113.5, 4.4, 6.4))
		c.fill(linen, circle(x+4.5, 109, 3.6), circle(x-3.5, 121.5, 1.7))
		c.fill(ink, path("M-11 106 C-6 99 8 99 14 109").placed(x, 0, side, 1).widened(2, 4.4)...)
		if m.mood == sad {
			c.fill(hex(0xa8dcff), ellipse(x+9*side, 129, 2.6, 3.8))
		}
	}
	switch {
	case m.mood == sad:
		c.stroke(hex(0x9c4a55), 1.7, path("M-4 142 C-1 137 5 137 8 142"))
	case m.mood == calm || m.twinTails && m.mood != happy:
		c.stroke(hex(0x9c4a55), 1.7, path("M-3 137 C0 141 4 141 7 137"))
	default:
		c.fill(gradient(135, 145, hex(0x9c3a48), blush), path("M-5 135 C0 136 4 136 9 135 C8 147 -4 147 -5 135Z"))
	}
}

func (m maid) paintFringe(c *canvas, hair paint) {
	c.inked(gradient(14, 60, linen, fold), path("M-56 58 C-38 14 38 14 56 58").beads(11, 9.5)...)
	c.inked(hair, path(`M-64 92 C-70 12 70 12 64 92 C66 116 62 136 50 150 C52 130 50 108 44 90
		C42 95 40 98 36 100 C32 94 28 86 26 78 C24 88 18 97 10 102 C9 94 7 86 4 80 C2 90 -4 98 -12 101
		C-16 94 -19 86 -20 78 C-24 88 -30 96 -37 100 C-40 97 -42 94 -44 90
		C-50 108 -52 130 -50 150 C-62 136 -66 116 -64 92Z`))
	c.stroke(m.hair[0], 1.2, path("M26 78 C25 70 23 63 20 58"), path("M4 80 L2 62"),
		path("M-20 78 C-20 70 -18 63 -16 58"))
	gloss := m.hair[1].toward(linen, 0.55)
	c.fill(gloss, path("M-44 68 C-40 61 -34 57 -27 55").widened(1.5, 4.5)...)
	c.fill(gloss, path("M28 55 C35 57 41 62 45 69").widened(4.5, 1.5)...)
	c.limb(linen, 4.5, path("M-57 62 C-38 22 38 22 57 62"))
	for _, side := range []float64{-1, 1} {
		bow := path("M59 64 C60 48 76 50 74 60 C72 64 66 65 59 64 C70 66 74 76 66 80 C60 80 58 72 59 64Z")
		c.inked(m.ribbon, bow.placed(0, 0, side, 1))
	}
}

// cat is pale, so that a tint can give it any coat.
func cat(c *canvas) *canvas {
	fur := gradient(10, 90, linen, linen, fold)
	c.limb(fur, 7, path("M16 80 C46 84 30 56 42 48"))
	c.inked(fur, path("M-14 46 C-26 62 -28 86 -14 86 L14 86 C28 86 26 62 14 46Z"))
	c.stroke(ink, 1.2, path("M0 70 L0 86"), path("M-10 72 L-10 86"), path("M10 72 L10 86"))
	c.limb(hex(0xf0565e), 3, path("M-14 52 C-6 57 6 57 14 52"))
	c.inked(hex(0xffd25e), circle(0, 59, 3))
	c.inked(fur, append(path("M7 17 L22 5 C26 12 26 22 24 28Z").paired(), ellipse(0, 34, 27, 20))...)
	c.fill(blush, path("M14 17 L21 11 L22 22Z").paired()...)
	c.stroke(ink, 1.8, path("M7 35 C9 30 14 30 16 35").paired()...)
	c.stroke(ink, 1.1, path("M0 39 C0 44 5 44 6 41").paired()...)
	c.stroke(ink, 1.1, append(path("M21 38 L33 36").paired(), path("M21 42 L32 44").paired()...)...)
	c.fill(blush, ellipse(0, 38.5, 2.2, 1.6))
	return c
}
