package progress

import (
	"slices"

	"example.com/maid/internal/script/program"
)

// alignment pairs the lines of a saved book with those of the present one.
type alignment struct {
	old, new *book
	newOf    []line // by old line, or none
	oldOf    []line
}

// run is the lines from one up to another.
type run struct{ from, to line }

func (r run) len() int { return int(r.to - r.from) }

func newAlignment(old, present *book) *alignment {
	unpaired := func(b *book) []line { return slices.Repeat([]line{none}, int(b.end())) }
	return &alignment{old: old, new: present, newOf: unpaired(old), oldOf: unpaired(present)}
}

func (a *alignment) pair(old, present line) { a.newOf[old], a.oldOf[present] = present, old }

// pairEqual is Heckel's algorithm. A line that stands once on either side is the same line,
// wherever it has moved, and so are equal lines next to a pair.
func (a *alignment) pairEqual(old, present run) {
	type sighting struct{ old, new, count line }
	seen := make(map[uint32]sighting, old.len())
	for l := old.from; l < old.to; l++ {
		if words := a.old.Words[l]; a.newOf[l] == none {
			seen[words] = sighting{l, none, seen[words].count + 1}
		}
	}
	for l := present.from; l < present.to; l++ {
		if s, has := seen[a.new.Words[l]]; has && a.oldOf[l] == none {
			if s.new != none {
				s.count++
			}
			seen[a.new.Words[l]] = sighting{s.old, l, s.count}
		}
	}
	for _, s := range seen {
		if s.count == 1 && s.new != none && a.old.Kinds[s.old] == a.new.Kinds[s.new] {
			a.pair(s.old, s.new)
		}
	}
	for l := max(old.from, 1); l < old.to; l++ {
		a.pairNeighbour(l, -1)
	}
	for l := min(old.to, a.old.end()-1) - 1; l >= old.from; l-- {
		a.pairNeighbour(l, +1)
	}
}

func (a *alignment) pairNeighbour(l, side line) {
	to := a.newOf[l+side] - side
	if a.newOf[l] == none && a.newOf[l+side] != none && to >= 0 && to < a.new.end() && a.oldOf[to] == none &&
		a.old.Words[l] == a.new.Words[to] && a.old.Kinds[l] == a.new.Kinds[to] {
		a.pair(l, to)
	}
}

// gapAround returns the unpaired lines around an old one, and those that stand in their place: after
// the pair above them, or else before the pair below.
func (a *alignment) gapAround(l line) (old, present run) {
	old = unpairedAround(a.newOf, l)
	if old.from > 0 && a.newOf[old.from-1]+1 < a.new.end() {
		present = unpairedAround(a.oldOf, a.newOf[old.from-1]+1)
	}
	if present.len() == 0 && old.to < a.old.end() && a.newOf[old.to] > 0 {
		present = unpairedAround(a.oldOf, a.newOf[old.to]-1)
	}
	return old, present
}

func unpairedAround(pairs []line, l line) run {
	r := run{l, l}
	for int(r.to) < len(pairs) && pairs[r.to] == none {
		r.to++
	}
	for r.len() > 0 && r.from > 0 && pairs[r.from-1] == none {
		r.from--
	}
	return r
}

// eachGap visits each run of unpaired old lines.
func (a *alignment) eachGap(visit func(old, present run)) {
	for l := line(0); l < a.old.end(); l++ {
		if a.newOf[l] == none {
			old, present := a.gapAround(l)
			visit(old, present)
			l = old.to
		}
	}
}

// pairRepeated pairs the equal lines of a gap in their order.
func (a *alignment) pairRepeated(old, present run) {
	a.pairEqual(old, present)
	waiting := map[uint32][]line{}
	for l := present.from; l < present.to; l++ {
		if a.oldOf[l] == none {
			waiting[a.new.Words[l]] = append(waiting[a.new.Words[l]], l)
		}
	}
	for l := old.from; l < old.to; l++ {
		words := a.old.Words[l]
		if equal := waiting[words]; a.newOf[l] == none && len(equal) > 0 && a.old.Kinds[l] == a.new.Kinds[equal[0]] {
			a.pair(l, equal[0])
			waiting[words] = equal[1:]
		}
	}
}

// differInStrings reports whether two runs are the same but for what is in their strings.
func (a *alignment) differInStrings(old, present run) bool {
	return slices.Equal(a.old.Shapes[old.from:old.to], a.new.Shapes[present.from:present.to]) &&
		slices.Equal(a.old.Kinds[old.from:old.to], a.new.Kinds[present.from:present.to])
}

func (a *alignment) pairReworded(old, present run) {
	if a.differInStrings(old, present) {
		for i := range line(old.len()) {
			a.pair(old.from+i, present.from+i)
		}
	}
}

// linesLike returns the lines of a run that are of a kind.
func linesLike(b *book, r run, kind program.StatementKind) (like []line) {
	for l := r.from; l < r.to; l++ {
		if b.Kinds[l] == kind {
			like = append(like, l)
		}
	}
	return like
}
