package surface

import (
	"image"
	"slices"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// mirrors is a cache of flipped copies of the slots' pictures. With one, a flipped
// sprite is a plain command. Commands only name them, and each is made before it is drawn.
type mirrors struct {
	named    [raster.Mirrors]uint32 // atomic flags, of a type that a restore can copy
	anyNewly uint32                 // likewise
	kept     []mirror               // those that are named
}

type mirror struct {
	source   raster.Source
	version  Version // of its slot, when it was last copied
	changed  int64   // the frame in which that was
	finished bool    // it is whole and studied
}

// HasRoomForMirrors reports whether all pictures would fit the budget with three copies
// each. So the copies need no counting, and whether a surface fits depends on no cache.
func (s *Store) HasRoomForMirrors() bool { return s.budget.allows(3 * s.budget.surfaces) }

// Mirror returns the source that shows a slot flipped. It is safe for concurrent use.
func (s *Store) Mirror(slot components.Slot, flip components.Flip) raster.Source {
	source := raster.MirrorOf(slot, flip)
	if named := &s.mirrors.named[source-raster.FirstMirror]; atomic.LoadUint32(named) == 0 {
		atomic.StoreUint32(named, 1)
		atomic.StoreUint32(&s.mirrors.anyNewly, 1)
	}
	return source
}

// SourcesFor returns the images for drawing a list.
func (s *Store) SourcesFor(list *raster.List) *raster.Sources {
	c := &s.mirrors
	if c.anyNewly != 0 {
		c.anyNewly = 0
		for i, named := range &c.named {
			source := raster.FirstMirror + raster.Source(i)
			if named != 0 && !slices.ContainsFunc(c.kept, func(m mirror) bool { return m.source == source }) {
				c.kept = append(c.kept, mirror{source: source})
			}
		}
	}
	for i := range c.kept {
		if m := &c.kept[i]; !m.finished || s.isStale(m) {
			s.renew(m, list)
		}
	}
	return &s.images
}

func (s *Store) isStale(m *mirror) bool {
	slot, _ := m.source.Original()
	return s.versions[slot] != m.version
}

// DropMirrors frees those whose slots have changed, unless the list of all objects shows them.
func (s *Store) DropMirrors(list *raster.List) {
	s.mirrors.kept = slices.DeleteFunc(s.mirrors.kept, func(m mirror) bool {
		if !s.isStale(&m) || areaShown(list, m.source) > 0 {
			return false
		}
		s.images[m.source], s.mirrors.named[m.source-raster.FirstMirror] = nil, 0
		return true
	})
}

// renew copies a picture. Of one that changes in every frame, it copies only what a list shows.
func (s *Store) renew(m *mirror, list *raster.List) {
	slot, flip := m.source.Original()
	from, to := s.images[slot], s.images[m.source]
	restless := m.changed >= s.frame-1
	if s.isStale(m) {
		m.version, m.changed = s.versions[slot], s.frame
	}
	if from == nil {
		s.images[m.source], m.finished = nil, true
		return
	}
	if to == nil || to.Bounds() != from.Bounds() {
		to = raster.NewImage(from.W, from.H)
		s.images[m.source] = to
	}
	to.Forget()
	if restless && areaShown(list, m.source) < from.W*from.H {
		eachPartShown(list, m.source, func(part image.Rectangle) { copyFlipped(to, from, part, flip) })
	} else {
		copyFlipped(to, from, image.Rect(0, 0, from.W, from.H), flip)
	}
	if m.finished = !restless; m.finished {
		to.Study()
	}
}

func eachPartShown(list *raster.List, source raster.Source, visit func(image.Rectangle)) {
	for i := range list.Paints {
		if p := &list.Paints[i]; p.Source == source && !list.Boxes[i].Empty() {
			box := list.Boxes[i]
			visit(image.Rect(0, 0, int(box.X1-box.X0), int(box.Y1-box.Y0)).Add(image.Pt(int(p.U), int(p.V))))
		}
	}
}

func areaShown(list *raster.List, source raster.Source) (area int) {
	eachPartShown(list, source, func(part image.Rectangle) { area += part.Dx() * part.Dy() })
	return area
}

// copyFlipped fills a part of a mirror.
func copyFlipped(to, from *raster.Image, part image.Rectangle, flip components.Flip) {
	part = part.Intersect(image.Rect(0, 0, to.W, to.H))
	for y := part.Min.Y; y < part.Max.Y; y++ {
		fromY := y
		if flip.Y {
			fromY = to.H - 1 - y
		}
		row, original := to.Pix[4*y*to.W:][:4*to.W], from.Pix[4*fromY*to.W:][:4*to.W]
		if !flip.X {
			copy(row[4*part.Min.X:4*part.Max.X], original[4*part.Min.X:])
			continue
		}
		for x := part.Min.X; x < part.Max.X; x++ {
			*(*[4]byte)(row[4*x:]) = [4]byte(original[4*(to.W-1-x):])
		}
	}
}
