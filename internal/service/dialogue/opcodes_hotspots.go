package dialogue

import (
	"image"
	"slices"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

const (
	maxHotspots = 100
	noHotspot   = -1
)

// hotspot is a rectangle that calls a script back during a wait.
type hotspot struct {
	area    image.Rectangle `stored:"area"`
	enter   vm.Callback     `stored:"enter"`
	leave   vm.Callback     `stored:"leave"`
	click   vm.Callback     `stored:"click"`
	actions input.Actions   `stored:"actions"` // that click it
}

type hotspots struct {
	list    []hotspot `stored:"list"`
	armed   bool      `stored:"armed"`
	hovered int       `stored:"hovered"`
}

func (h *hotspots) handlers() vm.Handlers {
	return vm.Join(
		vm.Do(h.add),
		vm.Do(h.bind),
		vm.Do(func(*vm.Machine, op.ArmHotspots) { h.armed = true }),
		vm.Do(func(*vm.Machine, op.ClearHotspots) { h.clear() }),
	)
}

func (h *hotspots) clear() { *h = hotspots{list: h.list[:0], hovered: noHotspot} }

// withEdges takes in the right and bottom edges, which are part of a hotspot.
func withEdges(r image.Rectangle) image.Rectangle {
	r.Max = r.Max.Add(image.Pt(1, 1))
	return r
}

func (h *hotspots) add(m *vm.Machine, o op.AddHotspot) {
	if len(h.list) >= maxHotspots {
		m.Warnf("there are already %d hotspots, which is the limit; this one is ignored", maxHotspots)
		return
	}
	h.list = append(h.list, hotspot{area: withEdges(o.Area), enter: o.Enter, leave: o.Leave, click: o.Click})
}

func (h *hotspots) bind(m *vm.Machine, o op.BindHotspot) {
	i := slices.IndexFunc(h.list, func(spot hotspot) bool { return spot.area == withEdges(o.Area) })
	if input.Usable(m, input.Action(o.Action)) && i >= 0 {
		h.list[i].actions |= 1 << o.Action
	}
}

// find returns the index of the first armed hotspot that matches.
func (h *hotspots) find(matches func(hotspot) bool) int {
	if !h.armed {
		return noHotspot
	}
	return slices.IndexFunc(h.list, matches)
}

func (h *hotspots) at(p image.Point) int {
	return h.find(func(spot hotspot) bool { return p.In(spot.area) })
}

// pressedBy returns the hotspot that a press clicks, or nil.
func (h *hotspots) pressedBy(press input.Press) *hotspot {
	i := noHotspot
	if press.IsClick() && press.Action == input.Advance {
		i = h.at(press.At)
	}
	if i == noHotspot {
		i = h.find(func(spot hotspot) bool { return spot.actions.Has(press.Action) })
	}
	if i == noHotspot {
		return nil
	}
	return &h.list[i]
}

// hover takes one step toward the hotspot under the pointer, leaving or
// entering one, and reports whether there was a step to take.
func (h *hotspots) hover(m *vm.Machine, pointer image.Point) bool {
	m.Charge(int64(len(h.list)))
	switch under := h.at(pointer); {
	case under == h.hovered:
		return false
	case h.hovered != noHotspot:
		m.CallAndRepeat(h.list[h.hovered].leave)
		h.hovered = noHotspot
	default:
		m.CallAndRepeat(h.list[under].enter)
		h.hovered = under
	}
	return true
}
