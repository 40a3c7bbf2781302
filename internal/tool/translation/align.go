package translation

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/progress"
)

// An id numbers equal lines in their order, so an edit can give one line another's id. A file's units
// are therefore paired with a script's by their text, speaker and neighbours, and never by id alone.

// match is the unit of a file that a script's unit takes its translation from.
type match struct {
	old *Unit
	how certainty
}

type certainty uint8

const (
	sameLine  certainty = iota
	equalLine           // it has the same text, but may be another line
	reworded            // it has another text, and may be the same line
)

// wordsKey is what two units must share to be one line.
type wordsKey struct{ hash, speaker string }

// hash returns the part of the id that stands for the source, which a spreadsheet may have retyped.
func (u *Unit) hash() string {
	_, rest, _ := strings.Cut(u.ID, "/")
	hash, _, _ := strings.Cut(rest, ".")
	return hash
}

// side is the units of one script, in the script's order.
type side struct {
	units   []*Unit
	keys    []wordsKey
	partner []int // on the other side, or unpaired
	counts  map[wordsKey]int
}

const (
	unpaired     = -1
	shortLine    = 15  // bytes, up to which two lines are often equal by chance
	someLikeness = 0.5 // that a line keeps when it is reworded
)

var placeParts = regexp.MustCompile(`^(.*)(?::(\d+)|\+(0x[[:xdigit:]]+))\W*$`)

// inOrder sorts units by their places if all have one, since tools and people sort files as they like.
func inOrder(units []*Unit) []*Unit {
	type place struct {
		file string
		at   int64
	}
	places := make(map[*Unit]place, len(units))
	for _, u := range units {
		parts := placeParts.FindStringSubmatch(u.Place)
		if parts == nil {
			return units
		}
		at, _ := strconv.ParseInt(parts[2]+parts[3], 0, 64)
		file := parts[1]
		if scriptName(file) == scriptOf(u.ID) {
			file = "" // so that it stays first under any name
		}
		places[u] = place{file, at}
	}
	return slices.SortedStableFunc(slices.Values(units), func(a, b *Unit) int {
		return cmp.Or(cmp.Compare(places[a].file, places[b].file), cmp.Compare(places[a].at, places[b].at))
	})
}

func newSide(units []*Unit, speaker func(*Unit) string) *side {
	s := &side{units: units, partner: slices.Repeat([]int{unpaired}, len(units)), counts: map[wordsKey]int{}}
	for _, u := range units {
		key := wordsKey{u.hash(), strings.TrimSpace(program.Printable(speaker(u)))}
		s.keys = append(s.keys, key)
		s.counts[key]++
	}
	return s
}

// keyAt is zero beyond either end.
func (s *side) keyAt(i int) wordsKey {
	if i < 0 || i >= len(s.keys) {
		return wordsKey{}
	}
	return s.keys[i]
}

// aligner pairs the units of one script.
type aligner struct {
	old, new *side
	matches  map[*Unit]match // by the new unit
}

// align adds the matches between a file's units of a script and that script's own.
func align(old, present []*Unit, matches map[*Unit]match) {
	old, present = pairNames(old, present, matches)
	old, present = inOrder(old), inOrder(present)
	oldSpeaker, newSpeaker := speakersOf(old, present)
	a := aligner{newSide(old, oldSpeaker), newSide(present, newSpeaker), matches}
	if !a.pairUnmoved() {
		a.pairUnique()
		a.pairBetween(span{0, len(old)}, span{0, len(present)})
	}
	a.pairEqual()
	a.pairReworded()
}

// pairNames matches the speakers' names that no line equals, and returns the other units. A name stands
// where it is first used, and so says nothing of the lines around it.
func pairNames(old, present []*Unit, matches map[*Unit]match) (_, _ []*Unit) {
	oldOf, equals, names := map[string]*Unit{}, map[string]int{}, map[string]bool{}
	for _, u := range old {
		oldOf[u.hash()] = u
		equals[u.hash()]++
	}
	for _, u := range present {
		equals[u.hash()]++
	}
	for _, u := range present {
		if was := oldOf[u.hash()]; u.isName && was != nil && equals[u.hash()] == 2 {
			matches[u], names[u.hash()] = match{was, sameLine}, true
		}
	}
	isName := func(u *Unit) bool { return names[u.hash()] }
	return slices.DeleteFunc(slices.Clone(old), isName), slices.DeleteFunc(slices.Clone(present), isName)
}

// speakersOf returns the speakers to go by on either side. They are left out unless both sides have
// them from the source, and a name that has been replaced throughout counts as its new one.
func speakersOf(old, present []*Unit) (ofOld, ofNew func(*Unit) string) {
	oldNames, newNames, byHash := map[string]bool{}, map[string]bool{}, map[string][]*Unit{}
	for _, u := range present {
		newNames[u.Speaker] = newNames[u.Speaker] || u.isSpoken
		byHash[u.hash()] = append(byHash[u.hash()], u)
	}
	for _, u := range old {
		oldNames[u.Speaker] = true
	}
	isSpoken := func(u *Unit) bool { return u.isSpoken }
	if !slices.ContainsFunc(present, isSpoken) || len(oldNames) == 1 && oldNames[""] {
		none := func(*Unit) string { return "" }
		return none, none
	}
	votes, renamed := map[[2]string]int{}, map[string]string{}
	for _, u := range old {
		if now := byHash[u.hash()]; len(now) == 1 && u.Speaker != "" && !newNames[u.Speaker] && !oldNames[now[0].Speaker] {
			change := [2]string{u.Speaker, now[0].Speaker}
			if votes[change]++; votes[change] == 2 {
				renamed[u.Speaker] = now[0].Speaker
			}
		}
	}
	return func(u *Unit) string { return cmp.Or(renamed[u.Speaker], u.Speaker) }, func(u *Unit) string { return u.Speaker }
}

func (a *aligner) pair(old, present int, how certainty) {
	a.old.partner[old], a.new.partner[present] = present, old
	a.matches[a.new.units[present]] = match{a.old.units[old], how}
}

// pairUnmoved deals with a script that has each of the file's units in its place, and reports whether
// it is one. The file may lack some, such as those without translations.
func (a *aligner) pairUnmoved() bool {
	byID := make(map[string]int, len(a.new.units))
	for i, u := range a.new.units {
		byID[u.ID] = i
	}
	olds := slices.Repeat([]int{unpaired}, len(a.new.units))
	for i, u := range a.old.units {
		at, found := byID[u.ID]
		inPlace := found && (u.Place == a.new.units[at].Place || len(a.old.units) == len(olds) && !placeParts.MatchString(u.Place))
		if !inPlace || a.old.keys[i] != a.new.keys[at] {
			return false
		}
		olds[at] = i
	}
	// A line may have been pushed down by an equal one, unless some other line below has stayed.
	pushed := map[wordsKey]bool{}
	for at, i := range slices.Backward(olds) {
		switch key := a.new.keys[at]; {
		case i == unpaired:
			pushed[key] = true
		case a.new.counts[key] == 1:
			clear(pushed)
			fallthrough
		case !pushed[key]:
			a.pair(i, at, sameLine)
		}
	}
	return true
}

// pairUnique pairs the lines that stand once on either side, wherever they have moved. One that has kept
// no neighbour is left out if it is short and has moved, if another speaker has its text too, or if it seems
// to have been reworded where it stood: the equal line may then be another.
func (a *aligner) pairUnique() {
	at := map[wordsKey]int{}
	for i, key := range a.new.keys {
		at[key] = i
	}
	texts := map[string]int{}
	for _, key := range slices.Concat(a.old.keys, a.new.keys) {
		texts[key.hash]++
	}
	isUnique := func(key wordsKey) bool { return a.old.counts[key] == 1 && a.new.counts[key] == 1 }
	isReworded := func(i, step int) bool {
		neighbour := a.old.keyAt(i + step)
		heir := a.new.keyAt(at[neighbour] - step)
		return isUnique(neighbour) && heir != wordsKey{} && a.old.counts[heir] == 0 &&
			progress.Likeness(a.old.units[i].Source, a.new.units[at[neighbour]-step].Source) >= someLikeness
	}
	olds, news := a.old.neighboursAmong(isUnique), a.new.neighboursAmong(isUnique)
	for i, key := range a.old.keys {
		hasMoved := !slices.ContainsFunc(olds[key], func(near wordsKey) bool { return slices.Contains(news[key], near) })
		isTelling := texts[key.hash] == 2 && (!hasMoved || len(a.old.units[i].Source) > shortLine)
		if isUnique(key) && (a.sharedNeighbours(i, at[key]) > 0 || isTelling && !isReworded(i, -1) && !isReworded(i, 1)) {
			a.pair(i, at[key], sameLine)
		}
	}
}

// neighboursAmong returns, for each of some lines, those of them that come before and after it.
func (s *side) neighboursAmong(some func(wordsKey) bool) map[wordsKey][]wordsKey {
	among := side{keys: slices.DeleteFunc(slices.Clone(s.keys), func(key wordsKey) bool { return !some(key) })}
	neighbours := make(map[wordsKey][]wordsKey, len(among.keys))
	for i, key := range among.keys {
		neighbours[key] = []wordsKey{among.keyAt(i - 1), among.keyAt(i + 1)}
	}
	return neighbours
}

// eachGap visits the stretches of unpaired lines that lie between the same two pairs on either side.
func (a *aligner) eachGap(old, present span, visit func(old, present span)) {
	for from := old.from; from <= old.to; {
		gap, other := span{from, from}, span{present.from, present.from}
		for gap.to < old.to && a.old.partner[gap.to] == unpaired {
			gap.to++
		}
		if from > old.from {
			other = span{a.old.partner[from-1] + 1, a.old.partner[from-1] + 1}
		}
		for other.to < present.to && a.new.partner[other.to] == unpaired {
			other.to++
		}
		closes := gap.to == old.to && other.to == present.to || gap.to < old.to && a.old.partner[gap.to] == other.to
		if from = gap.to + 1; closes && gap.to > gap.from && other.to > other.from {
			visit(gap, other)
		}
	}
}

// pairBetween pairs the repeated lines of each gap that it has equally often on both sides, if those
// are in the same order. Each must also have kept a neighbour.
func (a *aligner) pairBetween(old, present span) {
	a.eachGap(old, present, func(old, present span) {
		surplus := map[wordsKey]int{}
		for _, key := range a.old.keys[old.from:old.to] {
			surplus[key]++
		}
		for _, key := range a.new.keys[present.from:present.to] {
			surplus[key]--
		}
		even := func(s *side, gap span) (lines []int) {
			for i := gap.from; i < gap.to; i++ {
				if surplus[s.keys[i]] == 0 {
					lines = append(lines, i)
				}
			}
			return lines
		}
		olds, news, paired := even(a.old, old), even(a.new, present), false
		if !slices.EqualFunc(olds, news, func(i, j int) bool { return a.old.keys[i] == a.new.keys[j] }) {
			return
		}
		for n, i := range olds {
			if a.sharedNeighbours(i, news[n]) > 0 {
				a.pair(i, news[n], sameLine)
				paired = true
			}
		}
		if paired {
			a.pairBetween(old, present)
		}
	})
}

func (a *aligner) sharedNeighbours(old, present int) (count int) {
	for _, step := range [...]int{-1, 1} {
		if a.old.keyAt(old+step) == a.new.keyAt(present+step) {
			count++
		}
	}
	return count
}

// pairEqual gives the lines that are left the units of equal text: first those with the same speaker
// and neighbours, and at last any.
func (a *aligner) pairEqual() {
	type context [3]wordsKey
	agreed := a.agreed()
	for _, contextOf := range []func(*side, int) context{
		func(s *side, i int) context { return context{s.keyAt(i - 1), s.keys[i], s.keyAt(i + 1)} },
		func(s *side, i int) context { return context{s.keyAt(i - 1), s.keys[i]} },
		func(s *side, i int) context { return context{1: s.keys[i], 2: s.keyAt(i + 1)} },
		func(s *side, i int) context { return context{1: s.keys[i]} },
		func(s *side, i int) context { return context{1: {hash: s.keys[i].hash}} },
	} {
		waiting := map[context][]int{}
		for i, partner := range a.old.partner {
			if partner == unpaired {
				waiting[contextOf(a.old, i)] = append(waiting[contextOf(a.old, i)], i)
			}
		}
		for at, key := range a.new.keys {
			if equal := waiting[contextOf(a.new, at)]; a.new.partner[at] == unpaired && len(equal) > 0 {
				how := equalLine
				if agreed[key] && a.old.keys[equal[0]] == key {
					how = sameLine
				}
				a.pair(equal[0], at, how)
				waiting[contextOf(a.new, at)] = equal[1:]
			}
		}
	}
}

// agreed returns the repeated lines that all have one translation, so that it does not matter which is which.
func (a *aligner) agreed() map[wordsKey]bool {
	first, agreed := map[wordsKey]*Unit{}, map[wordsKey]bool{}
	for i, u := range a.old.units {
		key := a.old.keys[i]
		if first[key] == nil {
			first[key], agreed[key] = u, a.old.counts[key] > 1
		}
		agreed[key] = agreed[key] && u.Translation == first[key].Translation && u.Status == first[key].Status
	}
	return agreed
}

// pairReworded pairs the lines of each gap that are most alike. If as many are then left on either side, each
// stands in the place of one.
func (a *aligner) pairReworded() {
	const reach = 32 // how far from its own place in a gap a line is looked for
	type candidate struct {
		old, present int
		likeness     float64
	}
	var candidates []candidate
	all := func(s *side) span { return span{0, len(s.units)} }
	a.eachGap(all(a.old), all(a.new), func(old, present span) {
		for i := old.from; i < old.to; i++ {
			middle := present.from + (i-old.from)*(present.to-present.from)/(old.to-old.from)
			for at := max(middle-reach, present.from); a.old.units[i].holdsWork() && at < min(middle+reach, present.to); at++ {
				if likeness := progress.Likeness(a.old.units[i].Source, a.new.units[at].Source); likeness >= someLikeness {
					candidates = append(candidates, candidate{i, at, likeness})
				}
			}
		}
	})
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.likeness, x.likeness) })
	for _, c := range candidates {
		if a.old.partner[c.old] == unpaired && a.new.partner[c.present] == unpaired {
			a.pair(c.old, c.present, reworded)
		}
	}
	a.eachGap(all(a.old), all(a.new), func(old, present span) {
		for n := 0; old.to-old.from == present.to-present.from && old.from+n < old.to; n++ {
			a.pair(old.from+n, present.from+n, reworded)
		}
	})
}
