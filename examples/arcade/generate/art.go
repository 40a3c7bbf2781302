package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
)

// A shape gives a point's distance from its edge, which is negative inside.
type shape func(x, y float64) float64

func disc(cx, cy, radius float64) shape {
	return func(x, y float64) float64 { return math.Hypot(x-cx, y-cy) - radius }
}

// mirrored is the polygon through some points below the x axis, and their mirror images.
func mirrored(points ...[2]float64) shape {
	return func(x, y float64) float64 {
		y = math.Abs(y) + 1e-9
		nearest, inside := math.Inf(1), false
		for i, b := range points[1:] {
			a := points[i]
			dx, dy := b[0]-a[0], b[1]-a[1]
			t := clamp(((x-a[0])*dx + (y-a[1])*dy) / (dx*dx + dy*dy))
			nearest = min(nearest, math.Hypot(x-a[0]-t*dx, y-a[1]-t*dy))
			if (a[1] > y) != (b[1] > y) && x < a[0]+(y-a[1])/dy*dx {
				inside = !inside
			}
		}
		if inside {
			return -nearest
		}
		return nearest
	}
}

func star(spikes int, inner, outer float64) shape {
	points := [][2]float64{}
	for i := range spikes + 1 {
		radius := [2]float64{outer, inner}[i%2]
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(spikes))
		points = append(points, [2]float64{radius * cos, radius * sin})
	}
	return mirrored(points...)
}

func clamp(v float64) float64 { return min(max(v, 0), 1) }

func smooth(v float64) float64 { return v * v * (3 - 2*v) }

// over blends a colour, as 0xRRGGBB, onto a pixel.
func over(m *image.NRGBA, x, y, rgb int, alpha float64) {
	old := m.NRGBAAt(x, y)
	alpha = clamp(alpha)
	below := float64(old.A) / 255 * (1 - alpha)
	if alpha+below == 0 {
		return
	}
	mix := func(shift int, old uint8) uint8 {
		return uint8((float64(rgb>>shift&255)*alpha+float64(old)*below)/(alpha+below) + 0.5)
	}
	m.SetNRGBA(x, y, color.NRGBA{mix(16, old.R), mix(8, old.G), mix(0, old.B), uint8((alpha+below)*255 + 0.5)})
}

// neon paints one pixel of a shape with a bright rim that glows.
func neon(m *image.NRGBA, x, y int, distance float64, fill, rim int) {
	const reach = 7
	over(m, x, y, rim, 0.55*math.Pow(clamp(1-distance/reach), 3))
	inside := clamp(0.5 - distance)
	over(m, x, y, fill, inside)
	over(m, x, y, rim, inside*0.6*math.Pow(clamp(1+distance/reach), 2))
	over(m, x, y, rim, 1.4-math.Abs(distance+0.5))
	over(m, x, y, 0xffffff, 0.55*(0.9-math.Abs(distance+0.5)))
}

type part struct {
	shape     shape
	fill, rim int
}

func sprites() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 448, 96))
	cell := func(left, top, side int, paint func(px, py int, x, y float64)) {
		for y := range side {
			for x := range side {
				paint(left+x, top+y, float64(x-side/2)+0.5, float64(y-side/2)+0.5)
			}
		}
	}
	sprite := func(left, top, side int, parts ...part) {
		cell(left, top, side, func(px, py int, x, y float64) {
			for _, p := range parts {
				neon(m, px, py, p.shape(x, y), p.fill, p.rim)
			}
		})
	}
	type p = [2]float64
	sprite(0, 0, 64, // the ship
		part{mirrored(p{8, 0}, p{-10, 17}, p{-21, 18}, p{-13, 0}), 0x10305a, 0x38b0ff},
		part{mirrored(p{25, 0}, p{6, 6}, p{-17, 6}, p{-14, 0}), 0xc8e8ff, 0x70f0ff},
		part{mirrored(p{13, 0}, p{4, 2.5}, p{-3, 0}), 0x104080, 0x1860c0})
	sprite(64, 0, 64, part{star(6, 10, 22), 0x401040, 0xff50d0}, part{disc(0, 0, 5), 0xffffff, 0xffa0f0})
	sprite(128, 0, 64, part{mirrored(p{-22, 0}, p{20, 14}, p{9, 0}), 0x503008, 0xffb030})
	sprite(192, 0, 64, part{star(8, 17, 21), 0x401018, 0xff5050}, part{disc(0, 0, 8), 0xffd080, 0xff8040})
	sprite(256, 0, 64,
		part{mirrored(p{-12, 0}, p{-25, 11}, p{-8, 24}, p{16, 20}, p{25, 7}, p{21, 0}), 0x103818, 0x70ff60},
		part{disc(3, 0, 8), 0xf0ffc0, 0xc0ff40})
	cell(320, 0, 64, func(px, py int, x, y float64) { // a shock wave
		over(m, px, py, 0xffffff, max(math.Pow(clamp(1-math.Abs(math.Hypot(x, y)-26)/5), 2), 0.005))
	})
	sprite(384, 0, 64, part{func(x, y float64) float64 { // the panel
		return math.Hypot(max(math.Abs(x)-12, 0), max(math.Abs(y)-12, 0)) - 12
	}, 0x0a0c24, 0x38b0ff})

	sprite(0, 64, 32, part{mirrored(p{11, 0}, p{6, 2.5}, p{-12, 0}), 0xffffff, 0x60e0ff})
	sprite(32, 64, 32, part{disc(0, 0, 6), 0xffffff, 0xff4030})
	sprite(64, 64, 32, part{mirrored(p{7, 0}, p{0, 10}, p{-7, 0}), 0xffa010, 0xffe860})
	sprite(96, 64, 32, part{mirrored(p{10, 0}, p{-9, 8}, p{-4, 0}), 0xc8e8ff, 0x38b0ff})
	cell(128, 64, 32, func(px, py int, x, y float64) { // a spark
		over(m, px, py, 0xffffff, 1.6*math.Pow(clamp(1-math.Hypot(x, y)/9), 2))
	})
	return m
}

// rock is a row of 15 tiles. A tile's number has a bit for each corner that is solid.
func rock() *image.NRGBA {
	const side = 32
	m := image.NewNRGBA(image.Rect(0, 0, 15*side, side))
	for tile := 1; tile <= 15; tile++ {
		corner := func(bit int) float64 { return float64(tile >> bit & 1) }
		for y := range side {
			for x := range side {
				u, v := (float64(x)+0.5)/side, (float64(y)+0.5)/side
				solid := (corner(0)*(1-u)+corner(1)*u)*(1-v) + (corner(2)*(1-u)+corner(3)*u)*v
				fill := 0x141034
				if (x+y)%16 == 0 || (x-y+side)%16 == 0 {
					fill = 0x221a50
				}
				neon(m, (tile-1)*side+x, y, (0.5-solid)*side*0.8, fill, 0x9060ff)
			}
		}
	}
	return m
}

const skyWidth, skyHeight = 640, 544

// sky is clouds that repeat sideways.
func sky() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, skyWidth, skyHeight))
	clouds := func(x, y, seed int) (sum float64) {
		for cells := 2; cells <= 16; cells *= 2 {
			at := func(column, row int) float64 {
				return rand.New(rand.NewPCG(uint64(seed*100+cells), uint64(column%cells+row*cells))).Float64()
			}
			column, u := math.Modf(float64(x*cells) / skyWidth)
			row, v := math.Modf(float64(y*cells) / skyWidth)
			c, r := int(column), int(row)
			u, v = smooth(u), smooth(v)
			sum += ((at(c, r)*(1-u)+at(c+1, r)*u)*(1-v) + (at(c, r+1)*(1-u)+at(c+1, r+1)*u)*v) / float64(cells)
		}
		return smooth(clamp(2*sum - 0.55))
	}
	for y := range skyHeight {
		for x := range skyWidth {
			over(m, x, y, 0x050716, 1)
			over(m, x, y, 0x0c3860, 0.7*clouds(x, y, 1))
			over(m, x, y, 0x481858, 0.6*clouds(x, y, 4))
		}
	}
	return m
}

func stars() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, skyWidth, skyHeight))
	random := rand.New(rand.NewPCG(1, 2))
	for range 110 {
		x, y, glow := 3+random.IntN(skyWidth-6), random.IntN(skyHeight), random.Float64()
		for dy := -2; dy <= 2; dy++ {
			for dx := -2; dx <= 2; dx++ {
				over(m, x+dx, y+dy, 0xc0d8ff, 0.2+glow*glow-0.5*math.Hypot(float64(dx), float64(dy)))
			}
		}
	}
	return m
}
