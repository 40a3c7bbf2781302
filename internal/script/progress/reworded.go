package progress

import (
	"slices"
	"strings"
)

// How much of its wording a line must keep to seem the same, and to surely be.
const someLikeness, closeLikeness = 0.5, 0.8

// pairStep looks for a running statement that no line equals. Where that is a guess, it takes
// the earliest line that could be meant, so that no page is skipped.
func (f *finder) pairStep(step level) {
	if f.newOf[step.at] != none {
		return
	}
	oldGap, newGap := f.gapAround(step.at)
	kind := f.old.Kinds[step.at]
	rivals, candidates := linesLike(f.old, oldGap, kind), linesLike(f.new, newGap, kind)
	rank := slices.Index(rivals, step.at)

	best, most, wording := -1, someLikeness, pairsIn(step.Text)
	for i, l := range candidates {
		if likeness := wording.likeness(pairsIn(f.edition.statement(l).Text)); likeness > most {
			best, most = i, likeness
		}
	}
	isTranslated := !f.hasCommonPage
	f.hasCommonPage = f.hasCommonPage || best >= 0
	switch {
	case most >= closeLikeness && (best <= rank || !f.differInStrings(oldGap, newGap)):
		if best > rank && rank < len(rivals)-1 { // it may be like a later line too
			f.notice = maybePassed
		}
	case best == 0:
	case f.differInStrings(oldGap, newGap):
		if best = rank; rank > 0 && !isTranslated {
			f.notice = maybePassed
		}
	case rank == 0 && len(candidates) >= len(rivals):
		best = 0
	case best > 0:
		f.notice = maybePassed
	}
	if best >= 0 {
		f.pair(step.at, candidates[best])
	}
}

// Likeness says how much two texts have in common, from 0 to 1.
func Likeness(a, b string) float64 { return pairsOf(a).likeness(pairsOf(b)) }

// letterPairs counts the pairs of neighbouring characters in a text.
type letterPairs map[[2]rune]int

// pairsIn takes those of a statement's strings.
func pairsIn(statement string) letterPairs {
	if first, last := strings.Index(statement, `"`), strings.LastIndex(statement, `"`); first < last {
		statement = statement[first+1 : last]
	}
	return pairsOf(statement)
}

func pairsOf(text string) letterPairs {
	pairs, before := letterPairs{}, ' '
	for _, r := range strings.ToLower(text) {
		pairs[[2]rune{before, r}]++
		before = r
	}
	return pairs
}

// likeness is Dice's coefficient: from 0 with nothing shared, to 1.
func (p letterPairs) likeness(other letterPairs) float64 {
	shared, all := 0, 0
	for pair, n := range p {
		shared, all = shared+min(n, other[pair]), all+n
	}
	for _, n := range other {
		all += n
	}
	return 2 * float64(shared) / float64(max(all, 1))
}
