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

// partsOf returns the objects and polygons of a span.
func (b *builder) partsOf(handles world.Span) []raster.Part {
	first := len(b.parts)
	b.addParts(handles)
	return b.parts[first:]
}

// frameParts returns all objects and polygons that are in no transition.
func (b *builder) frameParts() []raster.Part {
	b.leftOut = b.leftOut[:0]
	for _, t := range b.list.core.Stage.Transitions {
		b.leftOut = append(b.leftOut, world.SpanOf(t.Old), world.SpanOf(t.New))
	}
	slices.SortFunc(b.leftOut, func(x, y world.Span) int { return cmp.Compare(x.First, y.First) })

	first, rest := len(b.parts), world.AllHandles
	for _, gap := range b.leftOut {
		b.addParts(world.Span{First: rest.First, End: gap.First})
		rest.First = max(rest.First, gap.End)
	}
	b.addParts(rest)
	return b.parts[first:]
}

// addParts puts each polygon just behind its object's picture.
func (b *builder) addParts(handles world.Span) {
	if handles.First >= handles.End {
		return
	}
	from := b.list.rankOf(handles.First)
	for h := range b.list.core.Polygons.In(handles) {
		to := b.list.rankOf(int64(h))
		b.list.eachRun(from, to, b.addRun)
		b.parts = append(b.parts, raster.Part{Polygon: b.list.core.Polygon(h).Shown()})
		from = to
	}
	b.list.eachRun(from, b.list.rankOf(handles.End), b.addRun)
}

func (b *builder) addRun(from, to int) { b.parts = append(b.parts, raster.Part{From: from, To: to}) }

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
