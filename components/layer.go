package components

// Layer is a band of handles for the objects that Go code spawns. Higher layers
// are drawn on top. Those from 0 up lie in front of a script's objects, and those
// below 0 behind them.
type Layer int8

const (
	layerSize = 1 << 23
	// scriptReach is how far from 0 the handles go that are left to scripts.
	scriptReach = 1 << 30
)

// Range returns the layer's 8,388,608 handles, none of which is within 2³⁰ of 0.
func (l Layer) Range() Range {
	first := Handle(l) * layerSize
	if l < 0 {
		return Range{First: first - scriptReach, Count: layerSize}
	}
	return Range{First: first + scriptReach, Count: layerSize}
}

// Through returns the handles of all layers from this one up to last. The range is empty if one of
// the two is below 0 and the other is not, because a script's handles lie between them.
func (l Layer) Through(last Layer) Range {
	r := l.Range()
	if last < l || (l < 0) != (last < 0) {
		return Range{First: r.First}
	}
	return Range{First: r.First, Count: (int32(last-l) + 1) * layerSize}
}
