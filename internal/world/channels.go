package world

import (
	"math"
	"reflect"
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/zorder"
)

// Channel is a kind of one-shot channel.
type Channel uint8

// The kinds, as they are stored.
const (
	NoChannel Channel = iota
	FadeChannel
	ScaleChannel
	RotateChannel
	TranslateChannel
	CellsChannel
)

var channels = map[reflect.Type]Channel{
	reflect.TypeFor[components.Fade]():        FadeChannel,
	reflect.TypeFor[components.ScaleTo]():     ScaleChannel,
	reflect.TypeFor[components.RotateTo]():    RotateChannel,
	reflect.TypeFor[components.TranslateTo](): TranslateChannel,
	reflect.TypeFor[components.Cells]():       CellsChannel,
}

// get and edit are an ecs.Column's, for the rare work that knows a component's fields.
func get[T any](w *Core, h components.Handle) *T  { return (*T)(ColumnOf[T](w).Find(h)) }
func edit[T any](w *Core, h components.Handle) *T { return (*T)(ColumnOf[T](w).Edit(h)) }

func put[T any](w *Core, h components.Handle, value T) {
	if component := ColumnOf[T](w).Put(h); component != nil {
		*(*T)(component) = value
	}
}

// StoredColor returns an object's colour, which is white until it is given one.
func (w *Core) StoredColor(h components.Handle) components.Color {
	if c := (*components.Color)(w.color.Find(h)); c != nil {
		return *c
	}
	return components.Color{ARGB: components.White}
}

// StoredPose returns an object's pose, which is neutral until it is given one.
func (w *Core) StoredPose(h components.Handle) components.Pose {
	if p := (*components.Pose)(w.pose.Find(h)); p != nil {
		return *p
	}
	return components.NeutralPose()
}

// Start is Put for a one-shot channel that leaves the object's others running. It
// always waits in the queue, since it may add a stored value: call Flush afterwards.
func (c *Column) Start(h components.Handle) unsafe.Pointer { return c.w.enqueueValue(start, c, h) }

// startFrom stops a channel of its own type where it is.
func (c *Column) startFrom(h components.Handle, value unsafe.Pointer) {
	w, channel := c.w, channels[c.Type]
	clock := get[components.Anim](w, h)
	if channel == NoChannel || clock == nil || !clock.Start.Set {
		c.putFrom(h, value)
		return
	}
	w.rewindChannels(h, w.Clock.Now-clock.Start.At)
	w.keepSample(h, channel)
	c.putFrom(h, value)
	put(w, h, components.Anim{Start: components.Start{At: w.Clock.Now, Set: true}})
	w.sampleAtStart(h, channel)
}

// rewindChannels makes up for an object's clock starting anew, after it has run for some time.
func (w *Core) rewindChannels(h components.Handle, age components.Millis) {
	for channel := range channels {
		// Each channel begins with its Timing.
		if t := (*components.Timing)(w.Column(channel).Edit(h)); t != nil {
			t.Delay = int32(max(int64(t.Delay)-int64(age), math.MinInt32))
		}
	}
}

// keepSample stores the last sample of a channel, if that runs.
func (w *Core) keepSample(h components.Handle, channel Channel) {
	color, pose := w.StoredColor(h), w.StoredPose(h)
	if c := get[components.Fade](w, h); c != nil && channel == FadeChannel {
		color.ARGB = c.Value
		put(w, h, color)
	}
	if c := get[components.ScaleTo](w, h); c != nil && channel == ScaleChannel {
		pose.Scale = Meant(c.Value)
	}
	if c := get[components.RotateTo](w, h); c != nil && channel == RotateChannel {
		pose.Rotation = MeantRotation(c.Value)
	}
	if c := get[components.TranslateTo](w, h); c != nil && channel == TranslateChannel {
		pose.Translation = c.Value
	}
	if PoseOf(pose) != PoseOf(w.StoredPose(h)) {
		put(w, h, pose)
	}
}

// sampleAtStart gives a new channel the sample that it shows until Animate next runs.
func (w *Core) sampleAtStart(h components.Handle, channel Channel) {
	color, pose := w.StoredColor(h), w.StoredPose(h)
	switch channel {
	case FadeChannel:
		edit[components.Fade](w, h).Value = color.ARGB
	case ScaleChannel:
		c := edit[components.ScaleTo](w, h)
		c.Value = ScaleBefore(c.To, pose.Scale)
	case RotateChannel:
		edit[components.RotateTo](w, h).Value = RotationOf(pose.Rotation)
	case TranslateChannel:
		edit[components.TranslateTo](w, h).Value = pose.Translation
	}
}

// Focus returns that of an object, or else the zero one.
func (w *Core) Focus(h components.Handle) (focus components.Focus) {
	if own := get[components.Focus](w, h); own != nil {
		focus = *own
	}
	return focus
}

// IsFollowed reports whether a child or the camera goes by an object. Its channels
// then run even if it is not visible.
func (w *Core) IsFollowed(h components.Handle) bool {
	return w.HasChildren(h) || get[components.Focus](w, h) != nil
}

// Moving reports whether the camera, a polygon, or an object that is visible or
// followed has a one-shot channel.
func (w *Core) Moving(countDetached bool) bool {
	if camera := w.Camera(); camera.Moving() {
		return true
	}
	return slices.ContainsFunc(w.Batches(), func(b Batch) bool {
		runs := b.HasOneShot() && (countDetached || w.detached.at(b.first) == nil)
		return runs && (b.Visible() || slices.ContainsFunc(b.Handles(), w.IsFollowed)) ||
			slices.ContainsFunc(read[Polygon](w.polygon, b), func(p Polygon) bool { return p.Fading() })
	})
}

// Playing reports whether a sound or a movie of an object is on its way to its end.
func (w *Core) Playing() bool {
	sounds := ColumnOf[components.Sound](w)
	soundEnds := func(s components.Sound) bool { return !s.Loop && !s.Paused }
	movieEnds := func(m components.Movie) bool { return !m.Loop && !m.Paused }
	return slices.ContainsFunc(w.Batches(), func(b Batch) bool {
		return slices.ContainsFunc(read[components.Sound](sounds, b), soundEnds) ||
			slices.ContainsFunc(read[components.Movie](w.movie, b), movieEnds)
	})
}

// endedChannels lists those that have ended since Animate last began. It goes by
// entities, which a swap does not rename, and a snapshot by handles.
type endedChannels struct {
	list   []endedChannel
	stored *storedEnded
}

type endedChannel struct {
	entity  arche.Entity
	channel Channel
}

// EndedChannel is a one-shot channel whose time is up.
type EndedChannel struct {
	Object  components.Handle `stored:"object"`
	Channel Channel           `stored:"channel"`
}

type storedEnded struct {
	Channels []EndedChannel `stored:"channels"`
}

// StoredName names it in a snapshot.
func (*storedEnded) StoredName() string { return "ended" }

// ClearEnded empties the list.
func (w *Core) ClearEnded() { w.ended.list = w.ended.list[:0] }

// AddEnded adds to it.
func (w *Core) AddEnded(ended []EndedChannel) {
	for _, c := range ended {
		if e, found := w.Order().Find(c.Object); found {
			w.ended.list = append(w.ended.list, endedChannel{e, c.Channel})
		}
	}
}

// eachEnded leaves out the objects that have gone.
func (w *Core) eachEnded(yield func(EndedChannel) bool) {
	for _, c := range w.ended.list {
		gone := !w.arche.Alive(c.entity) || *(*zorder.Rank)(w.rank.at(c.entity)) == vacant
		if !gone && !yield(EndedChannel{w.handleOf(c.entity), c.channel}) {
			return
		}
	}
}

// EachEnded yields the objects whose channel of this type has ended.
func (c *Column) EachEnded(yield func(components.Handle) bool) {
	channel := channels[c.Type]
	for e := range c.w.eachEnded {
		if e.Channel == channel && !c.w.Erasing(e.Object) && !yield(e.Object) {
			return
		}
	}
}
