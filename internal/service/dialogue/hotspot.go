package dialogue

import (
	"image"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

const (
	maxHotspots = 100
	noHotspot   = -1
)

// hotspot is a rectangle that reacts to the pointer during a wait.
type hotspot struct {
	area                image.Rectangle
	enter, leave, click vm.Callback
	actions             input.Actions // that click it
}

type hotspots struct {
	list    []hotspot
	armed   bool
	hovered int
}

func (s *Service) hotspotHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.AddHotspot:    vm.Always(s.spots.add),
		opcode.BindHotspot:   vm.Always(s.spots.bind),
		opcode.ArmHotspots:   vm.Always(func(*vm.Machine) { s.spots.armed = true }),
		opcode.ClearHotspots: vm.Always(func(*vm.Machine) { s.spots.clear() }),
	}
}

func (h *hotspots) clear() { *h = hotspots{list: h.list[:0], hovered: noHotspot} }

// area reads a hotspot's bounds, whose right and bottom edges are inside.
func area(m *vm.Machine) image.Rectangle {
	at := point(m, 0)
	return image.Rectangle{Min: at, Max: at.Add(point(m, 2)).Add(image.Pt(1, 1))}
}

func (h *hotspots) add(m *vm.Machine) {
	if len(h.list) == maxHotspots {
		m.Warnf("there are already %d hotspots, which is the limit; this one is ignored", maxHotspots)
		return
	}
	h.list = append(h.list, hotspot{area: area(m), enter: m.Callback(4), leave: m.Callback(5), click: m.Callback(6)})
}

func (h *hotspots) bind(m *vm.Machine) {
	bounds := area(m)
	i := slices.IndexFunc(h.list, func(spot hotspot) bool { return spot.area == bounds })
	if action, ok := actionOperand(m, 4, 0); ok && i >= 0 {
		h.list[i].actions |= 1 << action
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
	if press.Click && press.Action == input.Advance {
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
func (s *Service) hover(m *vm.Machine, pointer image.Point) bool {
	h := &s.spots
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
