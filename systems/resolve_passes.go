package systems

import (
	"cmp"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// builder puts the passes of a job together, in memory that it keeps for the next.
type builder struct {
	list *drawList
	all  []stage.Pass

	parts   []raster.Part
	bands   []image.Rectangle
	mixing  raster.List // the two pictures of each transition
	leftOut []world.Span
	spans   []world.Span // that are left
	stack   []stacked    // the transitions of Go code, from the back
	touched raster.Damage
}

func (b *builder) reset() {
	b.all, b.parts, b.bands = b.all[:0], b.parts[:0], b.bands[:0]
	b.mixing.Resize(0)
}

func (b *builder) draw(target components.Slot, draw raster.Pass) {
	b.all = append(b.all, stage.Pass{Target: target, Draw: draw})
}

func (b *builder) filter(target components.Slot, filter stage.Filter) {
	b.all = append(b.all, stage.Pass{Target: target, Filter: filter})
}

// drawing returns one of some parts of the objects and polygons.
func (b *builder) drawing(parts []raster.Part, wipe bool) raster.Pass {
	return raster.Pass{
		List: &b.list.List, Parts: parts, Clear: wipe,
		Rounding: b.list.core.Rules.Rounding, CopyClear: b.list.core.Stage.CopyClear,
	}
}

// partsOf returns the objects and polygons of some spans, which ascend.
func (b *builder) partsOf(spans ...world.Span) []raster.Part {
	first, rest := len(b.parts), world.AllHandles
	for i := range b.list.depths.layers {
		layer := &b.list.depths.layers[i]
		for _, s := range spans {
			b.addUnsorted(s.Within(world.Span{First: rest.First, End: layer.handles.First}))
		}
		b.addSorted(layer, spans)
		rest.First = layer.handles.End
	}
	for _, s := range spans {
		b.addUnsorted(s.Within(rest))
	}
	return b.parts[first:]
}

// frameParts returns all objects and polygons that are not hidden, and in no transition's picture.
func (b *builder) frameParts() []raster.Part {
	return b.partsOver(b.stackTransitions(), world.AllHandles.End, world.Span{})
}

// shownPartsOf returns the objects and polygons of a span that are not hidden.
func (b *builder) shownPartsOf(span world.Span) []raster.Part {
	b.leftOut = b.list.core.Hidden.AppendSpans(b.leftOut[:0])
	return b.partsLeft(span)
}

// partsLeft returns those of a span that are not left out.
func (b *builder) partsLeft(rest world.Span) []raster.Part {
	slices.SortFunc(b.leftOut, func(x, y world.Span) int { return cmp.Compare(x.First, y.First) })

	b.spans = b.spans[:0]
	for _, gap := range b.leftOut {
		b.spans = append(b.spans, world.Span{First: rest.First, End: min(gap.First, rest.End)})
		rest.First = max(rest.First, gap.End)
	}
	b.spans = append(b.spans, rest)
	return b.partsOf(b.spans...)
}

// addSorted adds what some spans have of a layer.
func (b *builder) addSorted(layer *sortedLayer, spans []world.Span) {
	var wanted func(rank int) bool
	if !slices.ContainsFunc(spans, func(s world.Span) bool { return s.Within(layer.handles) == layer.handles }) {
		var ranks []world.Span
		for _, s := range spans {
			if s = s.Within(layer.handles); !s.Empty() {
				ranks = append(ranks, world.Span{First: int64(b.list.rankOf(s.First)), End: int64(b.list.rankOf(s.End))})
			}
		}
		if ranks == nil {
			return
		}
		wanted = func(rank int) bool {
			return slices.ContainsFunc(ranks, func(s world.Span) bool { return s.Contains(components.Handle(rank)) })
		}
	}
	b.list.eachSortedRun(layer, wanted, b.addSomeRun, b.addPolygon)
}

// addUnsorted puts each polygon just behind its object's picture.
func (b *builder) addUnsorted(handles world.Span) {
	if handles.Empty() {
		return
	}
	from := b.list.rankOf(handles.First)
	for h := range b.list.core.Polygons.In(handles) {
		to := b.list.rankOf(int64(h))
		b.list.eachRun(from, to, b.addRun)
		b.addPolygon(h)
		from = to
	}
	b.list.eachRun(from, b.list.rankOf(handles.End), b.addRun)
}

func (b *builder) addRun(from, to int) { b.parts = append(b.parts, raster.Part{From: from, To: to}) }

func (b *builder) addSomeRun(from, to int) {
	if from < to {
		b.addRun(from, to)
	}
}

func (b *builder) addPolygon(h components.Handle) {
	b.parts = append(b.parts, raster.Part{Polygon: b.list.core.Polygon(h).Shown()})
}

// touchedBy returns the only pixels that a drawing of a few objects can change, and otherwise nil.
func (b *builder) touchedBy(draw raster.Pass) *raster.Damage {
	const few = 16
	if draw.Clear || len(draw.Parts) != 1 || draw.Parts[0].To-draw.Parts[0].From > few {
		return nil
	}
	b.touched.Reset()
	for _, box := range b.list.Boxes[draw.Parts[0].From:draw.Parts[0].To] {
		b.touched.Add(box)
	}
	return &b.touched
}

// pixels estimates what the passes cost, in the pixels of a plain blend.
func (b *builder) pixels() (sum int64) {
	const longestBlur = 256
	const tiling = 2048 // pixels of a target take as long to cut up as one to blend
	w := b.list.core
	for i := range b.all {
		pass, target := &b.all[i], boxOf(w.Config.Size)
		if pass.Target != stage.Canvas {
			target = boxOf(w.Surfaces.Size(pass.Target))
		}
		if kind := pass.Filter.Kind; kind == stage.BlurAlong || kind == stage.BlurAround {
			sum += longestBlur * int64(target.Area())
		}
		if pass.Draw.Clear || pass.Filter.Kind != stage.NoFilter {
			sum += int64(target.Area())
		}
		sum += pass.Draw.Work(target) + int64(target.Area())/tiling
	}
	return sum
}

func boxOf(size image.Point) raster.Box { return raster.Box{X1: int16(size.X), Y1: int16(size.Y)} }
