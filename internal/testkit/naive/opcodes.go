package naive

import (
	"image"
	"maps"
	"strings"
)

// run runs one instruction, and reports whether the script blocks.
func (m *Model) run(name string, a []int) (blocks bool) {
	switch name {
	case "sleep":
		m.wakeAt = m.now + a[0]
		return true
	case "wait":
		m.presented = m.busy()
		return m.presented
	case "present":
		m.presented = m.target < 0
		if !m.presented {
			m.sampleAll()
			m.frame(m.slots[m.target])
		}
		return m.presented
	case "present-range":
		r := handles{a[0], a[1]}
		m.sample(r)
		m.draw(m.selected(), m.clears&2 != 0, r.has)
	case "hold":
		m.hold, m.heldAt = a[0], unset
	case "finish":
		m.force, m.hold = true, 0
	case "target":
		m.target = a[0]
	case "set-tick-presentation":
		m.auto = a[0] != 0
	case "begin":
		m.blocks++
	case "end":
		m.blocks = max(m.blocks-1, 0)
	default:
		m.changed = m.changed || m.changes(name, a)
		m.edit(name, a)
	}
	return false
}

func (m *Model) selected() *Picture {
	if m.target < 0 {
		return m.Canvas
	}
	return m.slots[m.target]
}

func (m *Model) edit(name string, a []int) {
	switch name {
	case "load":
		m.slots[a[1]], m.targets[a[1]] = m.files[a[0]].Clone(), false
		if !m.age {
			m.slots[a[1]] = m.files[a[0]].Bled()
		}
	case "create":
		m.slots[a[0]], m.targets[a[0]] = NewPicture(image.Pt(a[1], a[2]), a[3] == 2), a[3] == 1
	case "release":
		m.slots[a[0]], m.targets[a[0]] = nil, false
	case "fill":
		if p := m.slots[a[0]]; p != nil {
			area := image.Rectangle{Min: image.Pt(a[1], a[2]), Max: image.Pt(a[1]+a[3], a[2]+a[4])}
			p.Fill(area, RGBA{a[6] >> 16, a[6] >> 8 & 255, a[6] & 255, min(a[5], 255)})
		}
	case "copy":
		m.copy(m.slots[a[0]], m.slots[a[1]], a[2:])
	case "clear":
		if m.target < 0 {
			m.wipe = true
		} else if p := m.selected(); p != nil {
			p.Fill(p.Bounds(), RGBA{})
		}
	case "set-present-clear":
		m.clears = a[0]
	case "crossfade":
		m.queue(a)
	case "clear-gfx-command-queue":
		clear(m.crossfades)
	case "erase":
		maps.DeleteFunc(m.objects, func(h int, _ *object) bool { return handles{a[0], max(a[1], 1)}.has(h) })
	case "erase-all":
		clear(m.objects)
		m.force, m.hold = false, 0
	case "clone":
		if o := m.objects[a[0]]; o != nil {
			m.objects[a[1]] = new(*o)
		}
	case "swap-gfx-objects":
		m.objects[a[0]], m.objects[a[1]] = m.objects[a[1]], m.objects[a[0]]
		maps.DeleteFunc(m.objects, func(_ int, o *object) bool { return o == nil })
	case "camera":
		m.setCamera(a)
	default:
		if property, ofCamera := strings.CutPrefix(name, "camera-"); ofCamera {
			m.camera.edit(property, a)
			return
		}
		if m.objects[a[0]] == nil {
			m.objects[a[0]] = newObject()
		}
		m.objects[a[0]].edit(name, a[1:])
	}
}

func (m *Model) setCamera(a []int) {
	m.camera, m.filmed = newObject(), handles{a[0], a[1]}
	m.camera.visible, m.camera.anchor = true, numbers(a[2:], 1)
}

func (m *Model) copy(from, to *Picture, a []int) {
	if from == nil || to == nil {
		return
	}
	from = from.Clone()
	for y := range a[3] {
		for x := range a[2] {
			if image.Pt(a[0]+x, a[1]+y).In(from.Bounds()) {
				to.Set(a[4]+x, a[5]+y, from.At(a[0]+x, a[1]+y))
			}
		}
	}
}

func (m *Model) queue(a []int) {
	slot, size := a[1], m.Canvas.Size
	m.crossfades[a[0]] = &crossfade{
		slot: slot, old: handles{a[2], a[3]}, new: handles{a[4], a[5]}, delay: a[6], duration: a[7], start: unset,
	}
	if m.slots[slot] != nil {
		size = m.slots[slot].Size
	}
	if !m.targets[slot] {
		m.slots[slot], m.targets[slot] = NewPicture(size, false), true
	}
}

func numbers(a []int, per float32) (v values) {
	for i, n := range a {
		v[i] = float64(float32(n) / per)
	}
	return v
}

var channelNames = map[string]int{
	"color": colorChannel, "scale": scaleChannel, "rotate": rotationChannel, "translate": translationChannel,
}

func (o *object) edit(name string, a []int) {
	switch name {
	case "draw":
		o.visible, o.blank, o.slot, o.source, o.position = true, false, a[0], [4]int(a[1:5]), numbers(a[5:], 1)
	case "position":
		o.position = numbers(a, 1)
	case "anchor":
		o.anchor = numbers(a, 1)
	case "color":
		o.mode, o.stored[colorChannel] = a[0], o.operands(colorChannel, a[1:])
		if o.mode > 3 { // a script cannot multiply
			o.mode = 0
		}
	case "scale", "rotate", "translate":
		o.stored[channelNames[name]] = o.operands(channelNames[name], a)
	case "fade", "scale-to", "rotate-to", "translate-to":
		channel := channelNames[strings.TrimSuffix(name, "-to")]
		o.arm(channel, a[0], a[1], o.operands(channel, a[2:]))
	case "loop-color", "loop-scale", "loop-rotate", "loop-translate":
		channel := channelNames[strings.TrimPrefix(name, "loop-")]
		o.loops[channel] = loop{a[0], unset, o.operands(channel, a[1:])}
	case "cells":
		o.cells, o.columns, o.flags = max(a[2], 1), a[3], a[4]
		o.arm(cellChannel, a[0], a[1], values{})
	case "loop-cells":
		o.loops[cellChannel], o.cells, o.columns = loop{period: a[0], start: unset}, max(a[1], 1), a[2]
	case "stop-loops":
		o.loops = [channels]loop{}
	case "set-object-animation-detached":
		o.detached = a[0]&1 != 0
	default:
		panic("naive: no opcode " + name)
	}
}

func (o *object) operands(channel int, a []int) values {
	if channel == scaleChannel {
		return numbers(a, 100)
	} else if channel != colorChannel {
		return numbers(a, 1)
	}
	c := o.stored[colorChannel]
	o.colored = true
	if a[0] >= 0 {
		c[3] = float64(min(a[0], 255))
	}
	if a[1] >= 0 {
		c[0], c[1], c[2] = float64(a[1]>>16&255), float64(a[1]>>8&255), float64(a[1]&255)
	}
	return c
}
