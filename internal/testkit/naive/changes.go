package naive

import (
	"image"
	"maps"
	"slices"
	"strings"
)

// changes reports whether an edit makes the canvas due: whether it writes a value
// or a pixel, even the one that was there, or removes something.
func (m *Model) changes(name string, a []int) bool {
	switch name {
	case "release":
		return m.slots[a[0]] != nil
	case "fill":
		return !clipped(m.slots[a[0]], a[1], a[2], a[3], a[4]).Empty()
	case "copy":
		r := clipped(m.slots[a[0]], a[2], a[3], a[4], a[5]).Add(image.Pt(a[6]-a[2], a[7]-a[3]))
		return !clipped(m.slots[a[1]], r.Min.X, r.Min.Y, r.Dx(), r.Dy()).Empty()
	case "clear":
		return m.selected() != nil
	case "set-present-clear":
		return a[0]&1 != m.clears&1
	case "crossfade":
		return !m.targets[a[1]]
	case "clear-gfx-command-queue":
		return len(m.crossfades) > 0
	case "erase":
		return slices.ContainsFunc(slices.Collect(maps.Keys(m.objects)), handles{a[0], max(a[1], 1)}.has)
	case "erase-all":
		return len(m.objects) > 0
	case "clone":
		return m.objects[a[0]] != nil && a[0] != a[1]
	case "swap-gfx-objects":
		return m.objects[a[0]] != nil || m.objects[a[1]] != nil
	}
	if name == "load" || name == "create" || strings.HasPrefix(name, "camera") || m.objects[a[0]] == nil {
		return true
	}
	return m.objects[a[0]].changes(name, a[1:])
}

func clipped(p *Picture, x, y, w, h int) image.Rectangle {
	if p == nil {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+w, y+h)}.Intersect(p.Bounds())
}

func (o *object) changes(name string, a []int) bool {
	looping := func(l loop) bool { return l.period > 0 }
	hasSheet := o.once[cellChannel].armed || looping(o.loops[cellChannel])
	switch name {
	case "scale-to", "rotate-to", "translate-to":
		return o.visible || a[0] <= 0 && a[1] <= 0
	case "cells":
		return o.visible && a[1] > 0 || hasSheet
	case "loop-cells":
		return a[0] > 0 || hasSheet
	case "loop-scale", "loop-rotate", "loop-translate":
		return a[0] > 0 || looping(o.loops[channelNames[strings.TrimPrefix(name, "loop-")]])
	case "stop-loops":
		return slices.ContainsFunc(o.loops[:], looping)
	case "set-object-animation-detached":
		return a[0]&1 != 0 || o.detached
	}
	return true
}
