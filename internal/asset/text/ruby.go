package text

import (
	"image"
	"iter"
	"slices"

	"example.com/maid/internal/asset/markup"
)

// Reading returns the clusters of some ruby, for Spread to place.
func (t *Typesetter) Reading(s string, face Face) []Cluster {
	return t.shape(nil, markup.Text{Words: Compose(s)}, face, directionOf(s))
}

// Spread spaces clusters evenly above a box of text. Those that are too long stick out at both
// ends, and those that may be joined stay together in the middle.
func Spread(clusters []Cluster, base image.Rectangle) {
	x := base.Min.X
	spare := base.Dx() - width(clusters)
	together := spare <= 0 || slices.ContainsFunc(clusters, func(c Cluster) bool {
		return !c.Face.Cells && needsShaping(scriptOf(c.Char()))
	})
	for n, i := range visualOrder(clusters) {
		shift := spare / 2
		if !together {
			shift = spare * (2*n + 1) / (2 * len(clusters))
		}
		clusters[i].At = image.Pt(x+shift, base.Min.Y-clusters[i].Face.Size)
		x += clusters[i].Advance
	}
}

// Share returns the part of a reading that goes above the clusters of its base from one to another.
func Share(reading []Cluster, from, to, ofBase int) []Cluster {
	return reading[len(reading)*from/ofBase : len(reading)*to/ofBase]
}

// rubyFace returns the face of a marked string's ruby, which just fits between a story's lines.
func (f Face) rubyFace() Face {
	f.Size = max(f.Size*2/5, 1)
	return f
}

func shareRuby(a, b *Cluster) bool { return a.Style.Ruby != 0 && a.Style.Ruby == b.Style.Ruby }

// bases yields the runs of clusters that lie under one reading.
func bases(clusters []Cluster) iter.Seq[[]Cluster] {
	return func(yield func([]Cluster) bool) {
		for start, end := 0, 1; start < len(clusters); end++ {
			if end < len(clusters) && shareRuby(&clusters[start], &clusters[end]) {
				continue
			}
			if clusters[start].Style.Ruby != 0 && !yield(clusters[start:end]) {
				return
			}
			start = end
		}
	}
}

func (t *Typesetter) readingOf(base []Cluster, readings []string, face Face) []Cluster {
	style := base[0].Style
	reading := t.Reading(readings[style.Ruby-1], face.rubyFace())
	for i := range reading {
		reading[i].Style.Color = style.Color
	}
	return reading
}

// widenBases makes each base as wide as its reading, so that no two readings meet.
func (t *Typesetter) widenBases(clusters []Cluster, readings []string, face Face) {
	if len(readings) == 0 {
		return
	}
	for base := range bases(clusters) {
		lack := max(width(t.readingOf(base, readings, face))-width(base), 0)
		order := visualOrder(base)
		left, right := &base[order[0]], &base[order[len(order)-1]]
		left.Indent = lack / 2
		left.Advance += lack / 2
		right.Advance += lack - lack/2
	}
}

// annotate returns the ruby of a block, by the y of the line that it lies above. A base that is too
// long for one line shares its reading among them.
func (t *Typesetter) annotate(block []Cluster, readings []string, face Face) map[int][]Cluster {
	if len(readings) == 0 {
		return nil
	}
	ruby := map[int][]Cluster{}
	for base := range bases(block) {
		reading, done := t.readingOf(base, readings, face), 0
		for part := range Lines(base) {
			share, y := Share(reading, done, done+len(part), len(base)), part[0].At.Y
			Spread(share, Cells(part))
			ruby[y], done = append(ruby[y], share...), done+len(part)
		}
	}
	return ruby
}
