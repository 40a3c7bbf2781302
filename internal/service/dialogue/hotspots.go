package dialogue

import (
	"image"
	"slices"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/input"
)

const (
	maxHotspots = 100
	noHotspot   = -1
)

// hotspot is a rectangle that calls a script back during a wait.
type hotspot struct {
	area    image.Rectangle  `stored:"area"`
	enter   program.Callback `stored:"enter"`
	leave   program.Callback `stored:"leave"`
	click   program.Callback `stored:"click"`
	actions input.Actions    `stored:"actions"` // that click it
}

type hotspots struct {
	list    []hotspot `stored:"list"`
	armed   bool      `stored:"armed"`
	hovered int       `stored:"hovered"`
}

// ClearHotspots forgets and disarms the hotspots.
func (s *Service) ClearHotspots() {
	s.state.hotspots = hotspots{list: s.state.hotspots.list[:0], hovered: noHotspot}
}

// withEdges takes in the right and bottom edges, which are part of a hotspot.
func withEdges(r image.Rectangle) image.Rectangle {
	r.Max = r.Max.Add(image.Pt(1, 1))
	return r
}

// AddHotspot adds a hotspot, whose callbacks a wait hands back as the pointer enters, leaves and clicks it.
func (s *Service) AddHotspot(by service.Caller, area image.Rectangle, enter, leave, click program.Callback) {
	h := &s.state.hotspots
	if len(h.list) >= maxHotspots {
		by.Warnf("there are already %d hotspots, which is the limit; this one is ignored", maxHotspots)
		return
	}
	h.list = append(h.list, hotspot{area: withEdges(area), enter: enter, leave: leave, click: click})
}

// BindHotspot makes a valid action click the first hotspot with an area.
func (s *Service) BindHotspot(area image.Rectangle, action input.Action) {
	list := s.state.hotspots.list
	if i := slices.IndexFunc(list, func(spot hotspot) bool { return spot.area == withEdges(area) }); i >= 0 {
		list[i].actions |= 1 << action
	}
}

// MoveCallbacks replaces the hotspots' callbacks, whose scripts have changed.
func (s *Service) MoveCallbacks(moved func(program.Callback) program.Callback) {
	for i := range s.state.hotspots.list {
		spot := &s.state.hotspots.list[i]
		spot.enter, spot.leave, spot.click = moved(spot.enter), moved(spot.leave), moved(spot.click)
	}
}

// ArmHotspots lets waits heed the hotspots.
func (s *Service) ArmHotspots() { s.state.hotspots.armed = true }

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
// entering one, if there is a step to take.
func (h *hotspots) hover(by service.Caller, pointer image.Point) (due program.Callback, stepped bool) {
	by.Pay(int64(len(h.list)))
	switch under := h.at(pointer); {
	case under == h.hovered:
		return due, false
	case h.hovered != noHotspot:
		due, h.hovered = h.list[h.hovered].leave, noHotspot
	default:
		due, h.hovered = h.list[under].enter, under
	}
	return due, true
}
