package main

import (
	"image"
	"math"
)

func skyLantern() image.Image {
	c := newCanvas(40, 48, point{20, 0}, 1)
	paper := path("M-15 12 C-14 0 14 0 15 12 C16 24 12 34 9 43 C4 46 -4 46 -9 43 C-12 34 -16 24 -15 12Z")
	c.fill(gradient(2, 44, hex(0xe2603a), hex(0xffa04d), hex(0xffdf94)), paper)
	c.fill(halo(point{0, 38}, 34, hex(0xfffbe0)), paper)
	c.fill(hex(0xfffdf0), ellipse(0, 42.5, 7, 2))
	return c.soft(hex(0xffa04d))
}

func petal() image.Image {
	c := newCanvas(16, 16, point{8, 8}, 1)
	pink := hex(0xffc2d6)
	c.fill(gradient(-6, 6, hex(0xffe6ee), pink), path("M0 6 C-6 1 -5 -4 -2 -6 L0 -4 L2 -6 C5 -4 6 1 0 6Z"))
	return c.soft(pink)
}

// glow is white on black, which adds nothing in the additive mode.
func glow() image.Image {
	c := newCanvas(200, 200, point{100, 100}, 1)
	c.fill(hex(0), rectangle(-100, -100, 200, 200))
	c.shine(point{}, 98, hex(0xffffff))
	return c.picture()
}

// panel is an opaque plate with round corners and a gilt line.
func panel(width, height int, radius float64) image.Image {
	w, h := float64(width), float64(height)
	plate := func(inset float64) (s shape) {
		for quarter, center := range []point{
			{w - radius, h - radius}, {radius, h - radius}, {radius, radius}, {w - radius, radius},
		} {
			for step := range 13 {
				sin, cos := math.Sincos((float64(quarter) + float64(step)/12) * math.Pi / 2)
				s = append(s, point{center.x + (radius-inset)*cos, center.y + (radius-inset)*sin})
			}
		}
		return append(s, s[0])
	}
	c := newCanvas(width, height, point{}, 1)
	c.fill(gradient(0, h, hex(0x241c52), hex(0x0d0b26)), plate(0))
	c.stroke(hex(0xf2cf8d), 1.2, plate(4.5))
	return c.soft(hex(0x241c52))
}
