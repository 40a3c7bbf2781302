package flow

import (
	"cmp"
	"maps"
	"slices"

	"example.com/maid/internal/script/program"
)

// need is a condition, and what it has to come to.
type need struct {
	condition *term
	holds     bool
}

func (n need) fails(globals values) bool {
	v, isKnown := n.condition.evaluate(globals)
	return isKnown && (v.number != 0) != n.holds
}

// Limits on the search for one way's globals.
const (
	maxRounds = 1024 // in each of which one more branch is made to turn
	maxTries  = 4096 // of values, for one condition
)

// Globals returns the changes that make the script's conditions lead to the goal, in order of their
// cells, or reports that it found none. start has the values of [Graph.Cells], and fixed those that
// must stay as they are given.
func (w *Way) Globals(start, fixed []program.Global) (changes []program.Global, ok bool) {
	s := solver{globals: values{}, isFixed: map[program.Cell]bool{}}
	for _, g := range slices.Concat(start, fixed) {
		s.globals[g.Cell] = valueOf(g)
	}
	for _, g := range fixed {
		s.isFixed[g.Cell] = true
	}
	first := maps.Clone(s.globals)
	if !w.solve(&s) {
		return nil, false
	}
	for cell, v := range s.globals {
		if g := v.in(cell); g.String() != first[cell].in(cell).String() { // a NaN differs from itself
			changes = append(changes, g)
		}
	}
	slices.SortFunc(changes, func(a, b program.Global) int { return a.Compare(b.Cell) })
	return changes, true
}

func (w *Way) solve(s *solver) bool {
	for _, n := range w.last {
		if !s.add(n) {
			return false
		}
	}
	// The shortest path settles most ways at once. Where it cannot be taken, another may.
	for _, n := range slices.Backward(w.shortestNeeds()) {
		s.add(n)
	}
	for range maxRounds {
		barred, arrives := w.follow(s.globals)
		if arrives || !slices.ContainsFunc(barred, s.add) {
			return arrives
		}
	}
	return false
}

// shortestNeeds returns what the shortest path needs wherever the other step leaves the way.
func (w *Way) shortestNeeds() (needs []need) {
	g, conditions := w.graph, w.graph.readConditions().at
	for i := int32(0); i != w.goal; {
		side := w.nearerSide(i)
		if t := conditions[i]; t != nil && !w.passes(g.next[i][1-side]) {
			needs = append(needs, need{t, side == 0})
		}
		i = g.next[i][side]
	}
	return needs
}

// follow takes all the steps of the way that some globals allow. If they do not lead to the goal, it
// returns what the barred steps need, those nearest to the goal first.
func (w *Way) follow(globals values) (barred []need, arrives bool) {
	c, ends := w.graph.readConditions(), map[need]int32{}
	reached := c.distances(0, func(i int32) []int32 {
		if !w.passes(i) {
			return nil
		}
		for side, to := range c.next[i] {
			if n := (need{c.at[i], side == 0}); w.passes(to) && n.fails(globals) {
				barred, ends[n] = append(barred, n), to
			}
		}
		return c.allowed(i, globals)
	})
	barred = slices.DeleteFunc(barred, func(n need) bool { return reached[ends[n]] != nowhere })
	slices.SortStableFunc(barred, func(a, b need) int { return cmp.Compare(w.left[ends[a]], w.left[ends[b]]) })
	return barred, reached[w.goal] != nowhere
}

// solver keeps values for the globals under which none of its needs fails.
type solver struct {
	globals values
	isFixed map[program.Cell]bool
	needs   []need
	tries   int // that are left
}

// add takes on a need, unless no values of its own globals were found to meet it beside the others.
func (s *solver) add(n need) bool {
	s.needs = append(s.needs, n)
	if !n.fails(s.globals) {
		return true
	}
	cells := slices.DeleteFunc(n.condition.cells(), func(c program.Cell) bool { return s.isFixed[c] })
	old, options := maps.Clone(s.globals), make([][]value, len(cells))
	for i, cell := range cells {
		options[i] = s.candidates(cell)
	}
	for _, cell := range cells {
		delete(s.globals, cell)
	}
	if s.tries = maxTries; len(cells) > 0 && s.assign(cells, options) {
		return true
	}
	s.globals, s.needs = old, s.needs[:len(s.needs)-1]
	return false
}

// assign gives each cell one of its options.
func (s *solver) assign(cells []program.Cell, options [][]value) bool {
	if len(cells) == 0 {
		return true
	}
	fails := func(n need) bool { return n.fails(s.globals) }
	for _, v := range options[0] {
		if s.tries--; s.tries < 0 {
			break
		}
		s.globals[cells[0]] = v
		if !slices.ContainsFunc(s.needs, fails) && s.assign(cells[1:], options[1:]) {
			return true
		}
	}
	delete(s.globals, cells[0])
	return false
}

// candidates returns the values to try for a cell: its present one, then those at and beside what it is
// compared with, and then those that undo a sum, a division or a test of bits.
func (s *solver) candidates(cell program.Cell) (all []value) {
	now, isListed := s.globals[cell], map[value]bool{}
	offer := func(values ...value) {
		for _, v := range values {
			if v = valueOf(v.in(cell)); !isListed[v] {
				isListed[v], all = true, append(all, v)
			}
		}
	}
	number := func(n float64) value { return value{number: n} }
	var compared [][]value // by each need of the cell, the latest first
	for _, n := range slices.Backward(s.needs) {
		if slices.Contains(n.condition.cells(), cell) {
			var own []value
			for leaf := range n.condition.leaves {
				if v, _ := leaf.evaluate(s.globals); !leaf.isGlobal || leaf.cell() != cell {
					own = append(own, v)
				}
			}
			compared = append(compared, own)
		}
	}
	offer(now)
	for _, own := range compared {
		offer(own...)
		for _, v := range own {
			offer(value{v.number + 1, v.text + "x"}, number(v.number-1))
		}
	}
	offer(value{}, number(1))
	for _, own := range compared {
		for _, a := range own {
			bit := int32(1) << (a.int() & 31)
			for _, bits := range []int32{now.int() | a.int(), now.int() &^ a.int(), now.int() ^ bit} {
				offer(number(float64(bits)))
			}
			for _, b := range own {
				sum, difference := a.number+b.number, a.number-b.number
				offer(number(sum), number(difference), number(a.number*b.number), number(sum/2))
				offer(number(sum+1), number(sum-1), number(difference+1), number(difference-1))
			}
		}
	}
	if cell.Kind == program.Float { // a narrow range has its ends in two conditions
		ends := slices.SortedFunc(slices.Values(slices.Concat(compared...)), func(a, b value) int { return cmp.Compare(a.number, b.number) })
		for i := 1; i < len(ends); i++ {
			offer(number((ends[i-1].number + ends[i].number) / 2))
		}
	}
	return all
}
