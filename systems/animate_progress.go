package systems

import (
	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// since returns the time since a start, which it sets if this is its first frame.
func since(start *components.Start, now components.Millis) components.Millis {
	if !start.Set {
		*start = components.Start{At: now, Set: true}
	}
	return now - start.At
}

// clock is the time that the one-shot channels of one thing share.
type clock struct {
	age    components.Millis
	finish bool
	easing components.Easing
}

func (c clock) progress(t components.Timing) progress {
	elapsed, duration := int64(c.age)-int64(t.Delay), int64(max(t.Duration, 1))
	if c.finish || elapsed >= int64(max(t.Duration, 0)) {
		return progress{duration, duration, true}
	}
	return progress{max(elapsed, 0), duration, false}
}

// Each of these sets a channel's Value, and reports whether its time is up.

func (c clock) fade(channel *components.Fade, stored components.ARGB) bool {
	p := c.progress(channel.Timing).along(c.easing.Color)
	channel.Value = p.color(stored, channel.To)
	return p.over
}

func (c clock) scale(channel *components.ScaleTo, stored *components.Pose) bool {
	p := c.progress(channel.Timing).along(c.easing.Scale)
	channel.Value = p.vector(world.ScaleBefore(channel.To, stored.Scale), channel.To)
	return p.over
}

func (c clock) rotate(channel *components.RotateTo, stored *components.Pose) bool {
	p := c.progress(channel.Timing).along(c.easing.Rotation)
	from, to := world.RotationOf(stored.Rotation), world.RotationOf(channel.To)
	channel.Value = components.Rotation{Axis: p.vector(from.Axis, to.Axis), Degrees: p.number(from.Degrees, to.Degrees)}
	return p.over
}

func (c clock) translate(channel *components.TranslateTo, stored *components.Pose) bool {
	p := c.progress(channel.Timing).along(c.easing.Translation)
	channel.Value = p.vector(stored.Translation, channel.To)
	return p.over
}

const noCell = -1

func (c clock) play(channel *components.Cells) bool {
	p := c.progress(channel.Timing)
	channel.Value = int32(p.elapsed * int64(max(channel.Sheet.Count, 1)) / p.duration)
	if p.elapsed == 0 && !channel.ShowFirst {
		channel.Value = noCell
	}
	return p.over
}

// progress is how far a channel has come: elapsed out of duration.
type progress struct {
	elapsed, duration int64
	over              bool
}

func (p progress) share() float64 { return float64(p.elapsed) / float64(p.duration) }

func (p progress) color(from, to components.ARGB) (mixed components.ARGB) {
	p.elapsed = min(max(p.elapsed, 0), p.duration) // a colour cannot overshoot
	for shift := 0; shift < 32; shift += 8 {
		sum := int64(from>>shift&0xff)*(p.duration-p.elapsed) + int64(to>>shift&0xff)*p.elapsed
		mixed |= components.ARGB(sum/p.duration) << shift
	}
	return mixed
}

func (p progress) number(from, to float32) float32 {
	if p.over || from == to {
		return to
	}
	return float32(float64(from) + (float64(to)-float64(from))*float64(p.elapsed)/float64(p.duration))
}

func (p progress) vector(from, to components.Vector) components.Vector {
	return components.Vector{X: p.number(from.X, to.X), Y: p.number(from.Y, to.Y), Z: p.number(from.Z, to.Z)}
}
