package place

import (
	"image"
	"math"

	"example.com/maid/components"
)

// period is some time on the frame clock.
type period struct{ from, last components.Millis }

var always = period{0, math.MaxUint32}

func (p period) has(now components.Millis) bool { return now >= p.from && now <= p.last }

// lookAt returns what a tile of a palette shows at a time, or nil, and for how long that holds.
func lookAt(palette []components.TileLook, t components.Tile, now components.Millis) (*components.TileLook, period) {
	if t == 0 || int(t) > len(palette) {
		return nil, always
	}
	look := &palette[t-1]
	if look.Frames == 0 || look.First == 0 || int(look.First) > len(palette) {
		return look, always
	}
	frames := palette[look.First-1:]
	frames = frames[:min(int(look.Frames), len(frames))]
	var cycle uint64
	for i := range frames {
		cycle += uint64(frames[i].Duration)
	}
	if len(frames) == 1 || cycle == 0 {
		return &frames[0], always
	}
	from := uint64(now) - uint64(now)%cycle
	for i := 0; ; i++ {
		next := from + uint64(frames[i].Duration)
		if uint64(now) < next {
			return &frames[i], period{components.Millis(from), components.Millis(min(next-1, math.MaxUint32))}
		}
		from = next
	}
}

// fits reports whether a source rectangle is within a picture of some size.
func fits(r components.Rect, size image.Point) bool {
	return r.X >= 0 && r.Y >= 0 && r.W > 0 && r.H > 0 && int(r.X)+int(r.W) <= size.X && int(r.Y)+int(r.H) <= size.Y
}

func drawnSize(look *components.TileLook) (w, h float64) {
	if look.W > 0 && look.H > 0 {
		return float64(look.W), float64(look.H)
	}
	return float64(look.Source.W), float64(look.Source.H)
}

// standing returns a look's place, as seen from the corner that it stands on.
func standing(look *components.TileLook) Placement {
	w, h := drawnSize(look)
	at := Placement{UX: w / float64(look.Source.W), VY: h / float64(look.Source.H)}
	if look.Flip.X {
		at.UX = -at.UX
	}
	if look.Flip.Y {
		at.VY = -at.VY
	}
	if look.Degrees != 0 {
		sin, cos := Sincos(float64(look.Degrees))
		at = Placement{UX: float64(at.UX * cos), UY: float64(at.UX * sin), VX: -float64(at.VY * sin), VY: float64(at.VY * cos)}
		if cos == 0 {
			w, h = h, w
		}
	}
	toCentreX, toCentreY := at.step(float64(look.Source.W)/2, float64(look.Source.H)/2)
	at.X, at.Y = float64(look.X)+w/2-toCentreX, float64(look.Y)-h/2-toCentreY
	return at
}

// reachOf returns an area around all looks, as seen from the corner that they stand on.
func reachOf(palette []components.TileLook) Area {
	var left, top, right, bottom int32
	for i := range palette {
		look := &palette[i]
		x, y, w, h := int32(look.X), int32(look.Y), min(look.Source.W, math.MaxInt16), min(look.Source.H, math.MaxInt16)
		if look.W > 0 && look.H > 0 {
			w, h = int32(look.W), int32(look.H)
		}
		switch {
		case look.Source.W <= 0 || look.Source.H <= 0:
			continue
		case look.Degrees%180 == 0:
		case look.Degrees%90 == 0:
			w, h = h, w
		default: // no corner is further from the centre than half the sum of the sides
			x, y, w, h = x-(h+1)/2, y+(w+1)/2, w+h+1, w+h+1
		}
		left, top, right, bottom = min(left, x), min(top, y-h), max(right, x+w), max(bottom, y)
	}
	return Area{float64(left), float64(top), float64(right), float64(bottom)}
}
