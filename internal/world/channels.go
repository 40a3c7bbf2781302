package world

import (
	"math"
	"unsafe"

	"example.com/maid/components"
)

// Channel is a kind of one-shot channel.
type Channel uint8

// The kinds.
const (
	NoChannel Channel = iota
	FadeChannel
	ScaleChannel
	RotateChannel
	TranslateChannel
	CellsChannel
)

// EndedChannel is a one-shot channel whose time is up.
type EndedChannel struct {
	Object  components.Handle `stored:"object"`
	Channel Channel           `stored:"channel"`
}

// Ended is the resource that lists the channels which have ended since Animate last began.
type Ended struct {
	Channels []EndedChannel `stored:"channels"`
}

// StoredName names it in a snapshot.
func (*Ended) StoredName() string { return "ended" }

func (c *Untyped) channel() Channel {
	w := c.w
	switch c.id {
	case w.Fade.id:
		return FadeChannel
	case w.ScaleTo.id:
		return ScaleChannel
	case w.RotateTo.id:
		return RotateChannel
	case w.TranslateTo.id:
		return TranslateChannel
	case w.Cells.id:
		return CellsChannel
	}
	return NoChannel
}

// EachEnded yields the objects whose channel of this type is in [Ended], unless they are gone.
func (c *Untyped) EachEnded(yield func(components.Handle) bool) {
	channel := c.channel()
	for _, e := range c.w.Ended.Channels {
		if e.Channel == channel && c.w.Has(e.Object) && !yield(e.Object) {
			return
		}
	}
}

// StartFrom is SetFrom for a one-shot channel, which leaves the object's others running.
// One of its own type that runs is stopped where it is.
func (c *Untyped) StartFrom(h components.Handle, value unsafe.Pointer) {
	w := c.w
	clock, _ := w.Anim.Get(h)
	if c.channel() == NoChannel || !clock.Start.Set {
		c.SetFrom(h, value)
		return
	}
	w.keepSample(h, c.channel())
	w.rewindChannels(h, w.Now()-clock.Start.At)
	c.SetFrom(h, value)
	w.Anim.Set(h, components.Anim{Start: components.Start{At: w.Now(), Set: true}})
	w.sampleAtStart(h, c.channel())
}

// rewindChannels makes up for an object's clock starting anew, after it has run for some time.
func (w *World) rewindChannels(h components.Handle, age components.Millis) {
	rewind := func(t *components.Timing) { t.Delay = int32(max(int64(t.Delay)-int64(age), math.MinInt32)) }
	if c := w.Fade.Edit(h); c != nil {
		rewind(&c.Timing)
	}
	if c := w.ScaleTo.Edit(h); c != nil {
		rewind(&c.Timing)
	}
	if c := w.RotateTo.Edit(h); c != nil {
		rewind(&c.Timing)
	}
	if c := w.TranslateTo.Edit(h); c != nil {
		rewind(&c.Timing)
	}
	if c := w.Cells.Edit(h); c != nil {
		rewind(&c.Timing)
	}
}

// keepSample stores the last sample of a channel, if that runs.
func (w *World) keepSample(h components.Handle, channel Channel) {
	color, pose := w.StoredColor(h), w.StoredPose(h)
	if c, runs := w.Fade.Get(h); runs && channel == FadeChannel {
		color.ARGB = c.Value
		w.Color.Set(h, color)
	}
	if c, runs := w.ScaleTo.Get(h); runs && channel == ScaleChannel {
		pose.Scale = c.Value
	}
	if c, runs := w.RotateTo.Get(h); runs && channel == RotateChannel {
		pose.Rotation = c.Value
	}
	if c, runs := w.TranslateTo.Get(h); runs && channel == TranslateChannel {
		pose.Translation = c.Value
	}
	if pose != w.StoredPose(h) {
		w.Pose.Set(h, pose)
	}
}

// sampleAtStart gives a new channel the sample that it shows until Animate next runs.
func (w *World) sampleAtStart(h components.Handle, channel Channel) {
	color, pose := w.StoredColor(h), w.StoredPose(h)
	switch channel {
	case FadeChannel:
		w.Fade.Edit(h).Value = color.ARGB
	case ScaleChannel:
		w.ScaleTo.Edit(h).Value = pose.Scale
	case RotateChannel:
		w.RotateTo.Edit(h).Value = pose.Rotation
	case TranslateChannel:
		w.TranslateTo.Edit(h).Value = pose.Translation
	}
}
