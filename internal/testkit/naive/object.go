package naive

import (
	"image"
	"math"
)

// values is what a channel animates: a colour, a vector, or an axis and an angle.
type values [4]float64

// The channels of an object, one-shot and looping.
const (
	colorChannel = iota
	scaleChannel
	rotationChannel
	translationChannel
	cellChannel
	channels
)

const unset = -1 // a start time

type oneShot struct {
	armed           bool
	delay, duration int
	to              values
}

type loop struct {
	period, start int
	to            values
}

// object has all the fields that the original's has. The camera is one too.
type object struct {
	visible, colored, blank, detached bool

	slot, mode            int
	source                [4]int
	position, anchor      values
	stored                [channels]values
	once                  [channels]oneShot
	start                 int
	loops                 [channels]loop
	cells, columns, flags int

	// What the last frame sampled.
	drawn, looped [channels]values
	cell          int
}

func newObject() *object {
	return &object{start: unset, stored: [channels]values{colorChannel: {255, 255, 255, 255}, scaleChannel: {1, 1, 1}}}
}

func (o *object) moving() bool {
	for _, c := range o.once {
		if c.armed {
			return true
		}
	}
	return false
}

func (o *object) arm(channel, delay, duration int, to values) {
	wasMoving := o.moving()
	o.once[channel] = oneShot{}
	switch {
	case channel == cellChannel && duration <= 0:
	case delay <= 0 && duration <= 0:
		o.stored[channel] = to
	case o.visible:
		o.once[channel], o.start = oneShot{true, delay, max(duration, 0), to}, unset
	}
	if wasMoving && !o.moving() {
		o.detached = false
	}
}

// mix goes e/d of the way. Colours are truncated, and vectors are 32-bit floats.
func mix(channel int, from, to values, e, d int) (mixed values) {
	for i := range mixed {
		if channel == colorChannel {
			mixed[i] = float64((int(from[i])*(d-e) + int(to[i])*e) / d)
		} else {
			mixed[i] = float64(float32(from[i] + (to[i]-from[i])*float64(e)/float64(d)))
		}
	}
	return mixed
}

// sampleOneShots returns the cell to move the source to for good, if any.
func (o *object) sampleOneShots(now int, force bool) (keptCell int) {
	o.drawn, o.cell = o.stored, 0
	if !o.moving() {
		return 0
	}
	if o.start == unset {
		o.start = now
	}
	for channel, c := range o.once {
		e := now - o.start - c.delay
		switch over := e >= c.duration || force && !o.detached; {
		case !c.armed:
		case over && channel == cellChannel:
			o.once[channel], o.blank = oneShot{}, o.blank || o.flags&1 == 0
			keptCell = (o.cells - 1) * (o.flags & 1)
		case over:
			o.once[channel], o.stored[channel], o.drawn[channel] = oneShot{}, c.to, c.to
		case channel == cellChannel && e <= 0 && o.flags&2 == 0:
			o.cell = -1
		case channel == cellChannel:
			o.cell = max(e, 0) * o.cells / c.duration
		case e > 0:
			o.drawn[channel] = mix(channel, o.stored[channel], c.to, e, c.duration)
		}
	}
	o.detached = o.detached && o.moving()
	return keptCell
}

func (o *object) sampleLoops(now int) {
	o.looped = [channels]values{colorChannel: o.drawn[colorChannel], scaleChannel: {1, 1, 1}}
	for channel := range o.loops {
		l := &o.loops[channel]
		if l.period <= 0 {
			continue
		}
		if l.start == unset {
			l.start = now
		}
		m := (now - l.start) % l.period
		switch channel {
		case rotationChannel:
			o.looped[channel] = values{l.to[0], l.to[1], l.to[2], float64(m * 360 / l.period)}
		case cellChannel:
			if !o.once[cellChannel].armed {
				o.cell = (now - l.start) / l.period % o.cells
			}
		default:
			o.looped[channel] = mix(channel, o.looped[channel], l.to, 2*min(m, l.period-m), l.period)
		}
	}
}

// cellRect returns a cell of the object's sheet, given the size that a side of 0 or less stands for.
func (o *object) cellRect(cell int, whole image.Point) image.Rectangle {
	size, columns := image.Pt(o.source[2], o.source[3]), max(o.columns, 1)
	if size.X <= 0 {
		size.X = whole.X
	}
	if size.Y <= 0 {
		size.Y = whole.Y
	}
	corner := image.Pt(o.source[0]+cell%columns*size.X, o.source[1]+cell/columns*size.Y)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// transform applies the object's pose and its loops to a point.
func (o *object) transform(p values) values {
	for i := range 3 {
		p[i] -= o.anchor[i]
	}
	for _, pose := range [][channels]values{o.drawn, o.looped} {
		for i := range 3 {
			p[i] *= pose[scaleChannel][i]
		}
		p = rotate(p, pose[rotationChannel])
		for i := range 3 {
			p[i] += pose[translationChannel][i]
		}
	}
	for i := range 3 {
		p[i] += o.anchor[i]
	}
	return p
}

func rotate(p, by values) (turned values) {
	length := math.Sqrt(by[0]*by[0] + by[1]*by[1] + by[2]*by[2])
	if length == 0 {
		return p
	}
	k := values{by[0] / length, by[1] / length, by[2] / length}
	sin, cos := math.Sincos(by[3] * math.Pi / 180)
	if math.Mod(by[3], 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	for i := range 3 {
		cross := k[(i+1)%3]*p[(i+2)%3] - k[(i+2)%3]*p[(i+1)%3]
		turned[i] = p[i]*cos + cross*sin + k[i]*(k[0]*p[0]+k[1]*p[1]+k[2]*p[2])*(1-cos)
	}
	return turned
}
