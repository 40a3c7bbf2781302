package stage

import (
	"cmp"
	"math"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// span is the handles from first up to end. Unlike a Range, it can hold them all.
type span struct{ first, end int64 }

func spanOf(r components.Range) span {
	return span{int64(r.First), int64(r.First) + int64(max(r.Count, 0))}
}

// RangeLayers returns the objects and polygons of a range. Like FrameLayers, it
// overwrites the last result of either.
func (s *Stage) RangeLayers(r components.Range) []raster.Layer {
	s.layers = s.layers[:0]
	s.addLayers(spanOf(r))
	return s.layers
}

// FrameLayers returns all objects and polygons that are in no transition.
func (s *Stage) FrameLayers() []raster.Layer {
	s.layers, s.leftOut = s.layers[:0], s.leftOut[:0]
	for _, t := range s.Transitions {
		s.leftOut = append(s.leftOut, spanOf(t.Old), spanOf(t.New))
	}
	slices.SortFunc(s.leftOut, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	next := int64(math.MinInt32)
	for _, gap := range s.leftOut {
		s.addLayers(span{next, gap.first})
		next = max(next, gap.end)
	}
	s.addLayers(span{next, math.MaxInt32 + 1})
	return s.layers
}

func (s *Stage) addLayers(handles span) {
	if handles.first >= handles.end {
		return
	}
	from, polygons := s.rankOf(handles.first), s.Polygons.All()
	for i := range polygons {
		p := &polygons[i]
		if h := int64(p.Handle); h >= handles.first && h < handles.end {
			to := s.rankOf(h)
			s.layers = append(s.layers, raster.Layer{From: from, To: to}, raster.Layer{Polygon: p.Shown()})
			from = to
		}
	}
	s.layers = append(s.layers, raster.Layer{From: from, To: s.rankOf(handles.end)})
}

// rankOf counts the list's commands whose handles are below one.
func (s *Stage) rankOf(handle int64) int {
	if handle > math.MaxInt32 {
		return len(s.List.Boxes)
	}
	rank, _ := s.order.Ranks(components.Range{First: components.Handle(handle)})
	return min(int(rank), len(s.List.Boxes))
}
