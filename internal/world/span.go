package world

import (
	"math"

	"example.com/maid/components"
)

// Span is the handles from First up to End. Unlike a range, it can hold them all.
type Span struct{ First, End int64 }

// AllHandles is the span of every handle.
var AllHandles = Span{math.MinInt32, math.MaxInt32 + 1}

// SpanOf returns the handles of a range.
func SpanOf(r components.Range) Span {
	return Span{int64(r.First), int64(r.First) + int64(max(r.Count, 0))}
}

// SpanAt returns the span of one handle.
func SpanAt(h components.Handle) Span { return Span{int64(h), int64(h) + 1} }

// Empty reports whether the span has no handle.
func (s Span) Empty() bool { return s.First >= s.End }

// Contains reports whether h is in the span.
func (s Span) Contains(h components.Handle) bool { return int64(h) >= s.First && int64(h) < s.End }
