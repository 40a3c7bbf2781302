package naive

import (
	"image"
	"maps"
	"math"
	"slices"
)

// Instruction is a line of a scene script, with numbers for operands. The first
// operand of a load is the index of one of the model's files.
type Instruction struct {
	Name string
	Args []int
}

type handles struct{ first, count int }

func (r handles) has(h int) bool { return h >= r.first && h < r.first+r.count }

type crossfade struct {
	slot, delay, duration, start, alpha int
	old, new                            handles
	over                                bool
}

// Model runs a script with no jumps, and draws every frame in full.
type Model struct {
	Canvas *Picture

	script []Instruction
	files  []*Picture
	age    bool
	now    int

	slots      map[int]*Picture
	targets    map[int]bool // the slots that were made as targets with alpha
	objects    map[int]*object
	camera     *object
	filmed     handles
	crossfades map[int]*crossfade

	target, clears, blocks int
	auto, wipe, force      bool
	changed, presented     bool
	wakeAt, hold, heldAt   int
}

// NewModel returns a model that is about to run a script.
func NewModel(script []Instruction, files []*Picture, size image.Point, ageRules bool) *Model {
	m := &Model{
		Canvas: NewPicture(size, true), script: script, files: files, age: ageRules,
		target: -1, auto: true, changed: true,
		slots: map[int]*Picture{}, targets: map[int]bool{},
		objects: map[int]*object{}, crossfades: map[int]*crossfade{},
	}
	m.setCamera([]int{0, 0, 0, 0, 0})
	if !ageRules {
		m.clears = 1
	}
	return m
}

// Tick runs the script until it blocks, and composes the canvas if that is due.
func (m *Model) Tick(now int) {
	m.now, m.presented = now, false
	for blocked := now < m.wakeAt; !blocked && len(m.script) > 0; {
		blocked = m.run(m.script[0].Name, m.script[0].Args)
		if !blocked || m.script[0].Name != "wait" {
			m.script = m.script[1:]
		}
	}
	if m.presented || m.auto && m.blocks == 0 {
		m.sampleAll()
		if m.presented || m.changed {
			m.frame(m.Canvas)
			m.changed = false
		}
	}
}

// Ended reports whether the script has run to its end.
func (m *Model) Ended() bool { return len(m.script) == 0 }

func (m *Model) busy() bool {
	if m.heldAt == unset {
		m.heldAt = m.now
	}
	if m.now > m.heldAt+m.hold {
		m.hold = 0
	}
	busy := m.hold > 0 || m.camera.moving()
	for _, o := range m.objects {
		busy = busy || o.visible && !o.detached && o.moving()
	}
	for _, c := range m.crossfades {
		busy = busy || !c.over
	}
	return busy
}

func (m *Model) sampleAll() {
	for key, c := range m.crossfades {
		m.changed = true
		if c.over {
			delete(m.crossfades, key)
		} else if c.start == unset {
			c.start = m.now
		}
		e := m.now - c.start - c.delay
		c.over = m.force || c.duration <= 0 || e >= c.duration
		c.alpha = 255
		if !c.over {
			c.alpha = 255 * max(e, 0) / c.duration
		}
	}
	m.sample(handles{math.MinInt32, 1 << 32})
	m.force = false
}

func (m *Model) sample(r handles) {
	m.changed = m.changed || m.camera.moving()
	m.camera.sampleOneShots(m.now, m.force)
	m.camera.sampleLoops(m.now)
	for h, o := range m.objects {
		if !o.visible || !r.has(h) {
			continue
		}
		looping := slices.ContainsFunc(o.loops[:], func(l loop) bool { return l.period > 0 })
		m.changed = m.changed || o.moving() || looping
		kept := o.cellRect(o.sampleOneShots(m.now, m.force), m.whole(m.slots[o.slot]))
		o.source[0], o.source[1] = kept.Min.X, kept.Min.Y
		o.sampleLoops(m.now)
	}
}

// whole returns the size that a source side of 0 or less stands for.
func (m *Model) whole(p *Picture) image.Point {
	if m.age || p == nil {
		return image.Point{}
	}
	return p.Size
}

func (m *Model) frame(target *Picture) {
	fades := slices.Sorted(maps.Keys(m.crossfades))
	for _, key := range fades {
		m.mix(m.crossfades[key])
	}
	m.draw(target, m.clears&1 != 0, func(h int) bool {
		return !slices.ContainsFunc(fades, func(key int) bool {
			return m.crossfades[key].old.has(h) || m.crossfades[key].new.has(h)
		})
	})
}

func (m *Model) mix(c *crossfade) {
	before, after, mixed := NewPicture(m.Canvas.Size, false), NewPicture(m.Canvas.Size, false), m.slots[c.slot]
	if mixed == nil {
		return
	}
	m.draw(before, false, c.old.has)
	m.draw(after, false, c.new.has)
	mixed.Fill(mixed.Bounds(), RGBA{})
	mixed.Draw(before, before.Bounds(), Affine{UX: 1, VY: 1}, Ink{Color: white, Nearest: m.age})
	mixed.Draw(after, after.Bounds(), Affine{UX: 1, VY: 1}, Ink{Color: RGBA{255, 255, 255, c.alpha}, Nearest: m.age})
	for i, old := range before.Pixels {
		x, y := i%before.Size.X, i/before.Size.X
		p := mixed.At(x, y)
		if old.Slack > 0 {
			p.Slack = 255
		} else if old.RGBA[3] == 255 {
			p.RGBA[3] = 255
		}
		mixed.Set(x, y, p)
	}
}

func (m *Model) draw(target *Picture, wipe bool, wanted func(handle int) bool) {
	if target == nil {
		return
	}
	before := target.Clone()
	if wipe || target == m.Canvas && m.wipe {
		target.Fill(target.Bounds(), RGBA{})
	}
	m.wipe, m.changed = m.wipe && target != m.Canvas, m.changed || target != m.Canvas
	for _, h := range slices.Sorted(maps.Keys(m.objects)) {
		if o := m.objects[h]; o.visible && !o.blank && o.cell >= 0 && wanted(h) {
			source := m.slots[o.slot]
			if source == target {
				source = before
			}
			m.drawObject(target, source, h, o)
		}
	}
}

func (m *Model) drawObject(target, source *Picture, h int, o *object) {
	cell := o.cellRect(o.cell, m.whole(source))
	if source == nil {
		if m.age || !o.colored {
			return
		}
		source = NewPicture(o.cellRect(0, m.Canvas.Size).Size(), false)
		cell = source.Bounds()
		source.Fill(cell, RGBA{255, 255, 255, 255})
	}
	part := cell.Intersect(source.Bounds())
	if part.Empty() {
		return
	}
	place := func(u, v int) values {
		texel := part.Min.Sub(cell.Min).Add(image.Pt(u, v))
		p := o.transform(values{o.position[0] + float64(texel.X), o.position[1] + float64(texel.Y)})
		if m.filmed.has(h) {
			p = m.camera.transform(p)
		}
		return p
	}
	corner, right, down := place(0, 0), place(1, 0), place(0, 1)
	at := Affine{
		X: corner[0], Y: corner[1],
		UX: right[0] - corner[0], UY: right[1] - corner[1],
		VX: down[0] - corner[0], VY: down[1] - corner[1],
	}
	if !m.age && math.Abs(at.UX-1)+math.Abs(at.UY)+math.Abs(at.VX)+math.Abs(at.VY-1) < 1e-12 {
		at = Affine{X: math.Floor(at.X + 0.5), Y: math.Floor(at.Y + 0.5), UX: 1, VY: 1}
	}
	c := o.looped[colorChannel]
	color := RGBA{int(c[0]), int(c[1]), int(c[2]), int(c[3])}
	target.Draw(source, part, at, Ink{Color: color, Mode: o.mode, Nearest: m.age})
}
