package main

import (
	"math"
	"math/rand/v2"
)

// A tone is a colour with straight alpha, each part from 0 to 1.
type tone struct{ r, g, b, a float64 }

func hex(rgb uint32) tone {
	return tone{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255, 1}
}

func (c tone) faded(opacity float64) tone { return tone{c.r, c.g, c.b, c.a * opacity} }

func (c tone) toward(d tone, t float64) tone {
	return tone{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t, c.a + (d.a-c.a)*t}
}

// A paint gives each point its tone.
type paint interface{ at(point) tone }

func (c tone) at(point) tone { return c }

type shader func(point) tone

func (s shader) at(p point) tone { return s(p) }

// gradient runs through evenly spaced tones from the height top to bottom.
func gradient(top, bottom float64, tones ...tone) paint {
	return shader(func(p point) tone {
		place := clamp((p.y-top)/(bottom-top)) * float64(len(tones)-1)
		i := min(int(place), len(tones)-2)
		return tones[i].toward(tones[i+1], place-float64(i))
	})
}

// halo is a light that dies away to nothing at its radius.
func halo(center point, radius float64, light tone) paint {
	return shader(func(p point) tone {
		return light.faded(math.Pow(clamp(1-math.Hypot(p.x-center.x, p.y-center.y)/radius), 2.4))
	})
}

func clamp(t float64) float64 { return min(max(t, 0), 1) }

// ease goes smoothly from 0 to 1 as x goes from start to end.
func ease(start, end, x float64) float64 {
	t := clamp((x - start) / (end - start))
	return t * t * (3 - 2*t)
}

// dice returns a generator of numbers in a range, the same for the same seed.
func dice(seed uint64) func(low, high float64) float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	return func(low, high float64) float64 { return low + (high-low)*random.Float64() }
}

// noise is smooth, lies between 0 and 1, and has features about 1 wide.
func noise(x, y float64) float64 {
	corner := func(i, j float64) float64 {
		h := uint32(int(i))*0x9e3779b1 ^ uint32(int(j))*0x85ebca77
		h = (h ^ h>>15) * 0x2c1b3c6d
		return float64((h^h>>13)*0x297a2d39>>8) / (1 << 24)
	}
	i, j := math.Floor(x), math.Floor(y)
	u, v := ease(0, 1, x-i), ease(0, 1, y-j)
	return (corner(i, j)*(1-u)+corner(i+1, j)*u)*(1-v) + (corner(i, j+1)*(1-u)+corner(i+1, j+1)*u)*v
}

// fractal is noise with ever finer detail.
func fractal(x, y float64) float64 {
	sum := 0.0
	for scale := 1.0; scale <= 16; scale *= 2 {
		sum += noise(x*scale+scale, y*scale) / scale
	}
	return sum * 16 / 31
}
