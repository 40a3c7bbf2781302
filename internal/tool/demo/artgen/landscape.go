package main

import (
	"image"
	"math"
)

// The landscape is a little larger than the screen, so that the camera can drift.
const (
	landWidth, landHeight = 860.0, 640.0
	horizon               = 352.0
	deckEdge              = 452.0
)

// An hour is the light in which the lake is painted.
type hour struct {
	sky                   []tone // from the zenith down
	orb                   point  // the sun or the moon
	orbRadius             float64
	light, cloud, snow    tone
	far, near, haze, wood tone
	blossom               [2]tone // in shade and in light
	stars                 int
}

var (
	dusk = hour{
		sky: []tone{hex(0x37377c), hex(0x7553a0), hex(0xd4759b), hex(0xfba584), hex(0xffdc9c)},
		orb: point{548, 286}, orbRadius: 30,
		light: hex(0xfff0c4), cloud: hex(0xffc3ad), snow: hex(0xffdfe0),
		far: hex(0x80609f), near: hex(0x3d2f62), haze: hex(0xf5a596), wood: hex(0x6b3d4c),
		blossom: [2]tone{hex(0xd96a98), hex(0xffd3dc)},
	}
	night = hour{
		sky: []tone{hex(0x090d2e), hex(0x131c52), hex(0x22327a), hex(0x41509b), hex(0x8a79b8)},
		orb: point{540, 128}, orbRadius: 34,
		light: hex(0xf1f0ff), cloud: hex(0x7482c8), snow: hex(0xb9c4f2),
		far: hex(0x2b3578), near: hex(0x11153c), haze: hex(0x6c6cb0), wood: hex(0x33254a),
		blossom: [2]tone{hex(0x80509c), hex(0xf0bce0)},
		stars:   420,
	}
)

var lamplight = hex(0xffc36b)

func (h hour) paint() image.Image {
	c := newCanvas(landWidth, landHeight, point{}, 1)
	h.paintSky(c)
	h.paintMountains(c)
	h.paintPagoda(c, point{462, horizon - 14})
	h.paintLake(c)
	h.paintDeck(c)
	h.paintBough(c, 1, path("M-10 92 C70 60 130 92 270 44"), path("M70 76 C100 110 130 124 176 128"),
		path("M20 80 C60 40 110 30 160 22"))
	h.paintBough(c, 2, path("M870 50 C810 80 760 50 668 62"), path("M840 62 C820 100 790 120 752 126"))
	return c.picture()
}

func (h hour) paintSky(c *canvas) {
	sky := rectangle(0, 0, landWidth, horizon)
	c.fill(gradient(0, horizon-20, h.sky...), sky)
	roll := dice(7)
	for range h.stars {
		star, size := point{roll(0, landWidth), roll(0, horizon)}, math.Pow(roll(0, 1), 5)
		light := h.light.faded((0.45 + 0.55*size) * (1 - star.y/horizon))
		c.shine(star, 1+9*size, light.faded(0.6))
		c.fill(light, circle(star.x, star.y, 0.7+size))
	}
	c.shine(h.orb, 300, h.light.faded(0.3))
	c.shine(h.orb, 95, h.light.faded(0.8))
	c.fill(shader(func(p point) tone {
		return h.light.toward(h.cloud, 0.22*ease(0.45, 0.65, fractal(p.x/20, p.y/20)))
	}), circle(h.orb.x, h.orb.y, h.orbRadius))
	c.fill(shader(func(p point) tone {
		density := ease(0.52, 0.74, fractal(p.x/210+3, p.y/27)) * ease(50, 190, p.y)
		return h.cloud.faded(0.62 * density)
	}), sky)
}

// ridge is the land below a line of heights.
func ridge(height func(x float64) float64) shape {
	s := shape{{landWidth, horizon}, {0, horizon}}
	for x := 0.0; x <= landWidth; x += 2 {
		s = append(s, point{x, horizon - max(0, height(x))})
	}
	return s
}

func (h hour) paintMountains(c *canvas) {
	const peak = 372
	rock := gradient(190, horizon+10, h.far, h.far, h.haze)
	c.fill(shader(func(p point) tone {
		gully := fractal((p.x-peak)/(p.y-150)*5+20, p.y/90)
		snow := h.snow.toward(h.far, 0.45*ease(0.3, -0.5, (p.x-peak)/(p.y-160)+gully-0.5))
		return rock.at(p).toward(snow, ease(2, -2, p.y-196-76*gully))
	}), ridge(func(x float64) float64 {
		return min(190*math.Exp(-math.Abs(x-peak)/140), 158) + 7*fractal(x/22, 0)
	}))
	for layer, depth := range []float64{0.15, 0.5, 0.9} {
		land := h.far.toward(h.near, depth)
		hazy := gradient(horizon-90, horizon+6, land, land.toward(h.haze, 0.62-0.55*depth))
		c.fill(hazy, ridge(func(x float64) float64 {
			valley := ease(20, 420, math.Abs(x-520))
			return (150-70*depth)*fractal(x/130, 9*float64(layer+1))*(0.32+valley) - 22*depth
		}))
	}
}

func (h hour) paintPagoda(c *canvas, foot point) {
	c.fill(h.near, path("M-74 14 C-50 8 -36 -2 0 -2 C36 -2 46 9 80 14Z").placed(foot.x, foot.y, 1, 1))
	roll := dice(3)
	for range 22 {
		x := roll(-52, 52)
		c.fill(h.near, path("M-5 0 L0 -17 L5 0Z").placed(foot.x+x, foot.y+2+math.Abs(x)/6, 1, roll(0.6, 1.2)))
	}
	roof := path("M-24 -12 C-14 -12 -9 -16 -6 -19 L6 -19 C9 -16 14 -12 24 -12 C18 -7 -18 -7 -24 -12Z")
	for storey := range 4 {
		y, width := foot.y-15*float64(storey), 1-0.11*float64(storey)
		c.fill(h.near, rectangle(-10, -12, 20, 14).placed(foot.x, y, width, 1))
		c.fill(h.near, roof.placed(foot.x, y, width, 1))
		c.shine(point{foot.x, y - 4}, 16, lamplight.faded(0.6))
		c.fill(lamplight, rectangle(foot.x-4.5, y-6.5, 3.5, 4), rectangle(foot.x+1, y-6.5, 3.5, 4))
	}
	c.fill(h.near, path("M-1.6 -62 L0 -84 L1.6 -62Z").placed(foot.x, foot.y, 1, 1))
}

// paintLake mirrors what lies above the horizon, with ripples.
func (h hour) paintLake(c *canvas) {
	c.fill(shader(func(p point) tone {
		depth := p.y - horizon
		ripple := noise(p.x/(26+depth), 16*math.Sqrt(depth)/3) - 0.5
		x, y := int(p.x+ripple*(4+depth/4)), int(horizon-1-depth*1.25)
		water := c.pixel(x-1, y).toward(*c.pixel(x+1, y-1), 0.5).toward(h.sky[1], 0.2+depth/330)
		lane := ease(26+depth/2, 0, math.Abs(p.x-h.orb.x+ripple*30))
		glint := ease(0.45, 0.8, noise(p.x/(7+depth/6), p.y/1.4))
		return water.toward(h.light, glint*(0.04+0.8*lane))
	}), rectangle(0, horizon, landWidth, deckEdge-horizon))
}

func (h hour) paintDeck(c *canvas) {
	dark := h.wood.toward(hex(0x08061a), 0.6)
	c.fill(shader(func(p point) tone {
		across := (p.x - landWidth/2) / (p.y - 250) * 4.5
		plank := math.Floor(across)
		seam := ease(0.045, 0, min(across-plank, plank+1-across))
		wood := h.wood.toward(dark, 0.25*noise(plank*7, 0)+0.2*noise(across*14, p.y/70)+(p.y-deckEdge)/420)
		sheen := ease(190, 0, math.Abs(p.x-h.orb.x)) * ease(landHeight, deckEdge, p.y)
		return wood.toward(h.haze, 0.3*sheen).toward(dark, 0.8*seam)
	}), rectangle(0, deckEdge, landWidth, landHeight-deckEdge))

	lacquer, rim := h.wood.toward(hex(0xb8323c), 0.3), h.haze.faded(0.7)
	for _, y := range []float64{deckEdge - 44, deckEdge - 20} {
		c.fill(gradient(y, y+7, lacquer, dark), rectangle(0, y, landWidth, 7))
		c.fill(rim, rectangle(0, y, landWidth, 1))
	}
	post := path("M-6 4 L-6 -52 L-3 -55 C-10 -60 -5 -66 0 -71 C5 -66 10 -60 3 -55 L6 -52 L6 4Z")
	for x := 30.0; x < landWidth; x += 160 {
		c.fill(rim, post.placed(x+1, deckEdge-0.5, 1, 1))
		c.fill(gradient(deckEdge-70, deckEdge+10, lacquer, dark), post.placed(x, deckEdge, 1, 1))
	}
}

// paintBough paints the limbs of a cherry tree in flower.
func (h hour) paintBough(c *canvas, seed uint64, limbs ...shape) {
	roll := dice(seed)
	flowers := func(count int, low, high float64) {
		for _, limb := range limbs {
			for range count {
				p, size := limb.at(roll(0, 1)), roll(2.2, 4)
				p = point{p.x + roll(-14, 14), p.y + roll(-13, 13) + roll(-13, 13)}
				petals, turn := h.blossom[0].toward(h.blossom[1], roll(low, high)), roll(0, 2)
				for i := range 5 {
					sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/5)
					c.fill(petals, circle(p.x+size*cos, p.y+size*sin, size*0.72))
				}
				c.fill(h.blossom[0], circle(p.x, p.y, size*0.4))
			}
		}
	}
	flowers(70, 0, 0.4)
	for i, limb := range limbs {
		c.fill(h.near.toward(hex(0x1a0c1c), 0.6), limb.widened(12/float64(i+1), 1.5)...)
	}
	flowers(36, 0.5, 1)
}
