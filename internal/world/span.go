package world

import (
	"math"

	"example.com/maid/components"
)

// Span is the handles from First up to End. Unlike a range, it can hold them all.
type Span struct{ First, End int64 }

// AllHandles is the span of every handle.
var AllHandles = Span{math.MinInt32, math.MaxInt32 + 1}

// SpanOf returns the handles of a range.
func SpanOf(r components.Range) Span {
	return Span{int64(r.First), int64(r.First) + int64(max(r.Count, 0))}
}

// SpanAt returns the span of one handle.
func SpanAt(h components.Handle) Span { return Span{int64(h), int64(h) + 1} }

// Empty reports whether the span has no handle.
func (s Span) Empty() bool { return s.First >= s.End }

// Contains reports whether h is in the span.
func (s Span) Contains(h components.Handle) bool { return int64(h) >= s.First && int64(h) < s.End }

// The handles are cut into stretches of a layer's size. Those that are left to scripts count as the first of them.
const (
	layerBits  = 23
	LayerCount = 1 << (32 - layerBits)
)

var scriptHandles = Span{SpanOf(components.Layer(-1).Range()).End, SpanOf(components.Layer(0).Range()).First}

// LayerNumber returns that of a handle's layer, which is below LayerCount and grows with the handle.
func LayerNumber(h components.Handle) int {
	if scriptHandles.Contains(h) {
		h = components.Handle(scriptHandles.First)
	}
	return int(h>>layerBits) + LayerCount/2
}

// NumberedLayer returns the handles of a layer, by a number that [LayerNumber] has given.
func NumberedLayer(number int) Span {
	first := int64(number-LayerCount/2) << layerBits
	if first == scriptHandles.First {
		return scriptHandles
	}
	return Span{first, first + 1<<layerBits}
}

// LayerOf returns the layer that has a handle, unless that is left to scripts.
func LayerOf(h components.Handle) (_ components.Layer, inLayer bool) {
	if h < 0 {
		return components.Layer((int64(h) - scriptHandles.First) >> layerBits), int64(h) < scriptHandles.First
	}
	return components.Layer((int64(h) - scriptHandles.End) >> layerBits), int64(h) >= scriptHandles.End
}

// LayerAround returns the handles of the layer that has one.
func LayerAround(h components.Handle) Span { return NumberedLayer(LayerNumber(h)) }

// Within returns the handles that another span has too.
func (s Span) Within(other Span) Span { return Span{max(s.First, other.First), min(s.End, other.End)} }

// Without returns the handles below another span and those above it. Either may be empty.
func (s Span) Without(other Span) [2]Span {
	if other.Empty() {
		return [2]Span{s}
	}
	return [2]Span{{s.First, min(s.End, other.First)}, {max(s.First, other.End), s.End}}
}
