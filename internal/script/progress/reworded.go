package progress

import (
	"slices"
	"strings"

	"example.com/maid/internal/script/program"
)

// How much of its wording a line must keep to seem the same, and to surely be.
const someLikeness, closeLikeness = 0.5, 0.8

// pairStep looks for a running statement that no line equals, among the new lines in its place.
func (f *finder) pairStep(step level) {
	if f.newOf[step.at] != none {
		return
	}
	oldGap, newGap := f.gapAround(step.at)
	kind, keepsShape := f.old.Kinds[step.at], f.differInStrings(oldGap, newGap)
	isSibling := func(l line) bool { return f.old.parent(l) == f.old.parent(step.at) }
	inItsBlock := func(l line) bool {
		parent, itsParent := f.new.parent(l), f.old.parent(step.at)
		if f.old.Kinds[itsParent] == program.ProcHead && f.new.Kinds[parent] == program.ProcHead {
			return f.newOf[itsParent] == parent || f.edition.statement(l).Proc == step.Proc
		}
		return f.newOf[itsParent] == parent || keepsShape && parent-newGap.from == itsParent-oldGap.from
	}
	rivals := slices.DeleteFunc(linesLike(f.old, oldGap, kind), func(l line) bool { return !isSibling(l) })
	candidates := slices.DeleteFunc(linesLike(f.new, newGap, kind), func(l line) bool { return !inItsBlock(l) })
	likest, likeness := f.likest(step, newGap)
	f.hasLikePage = f.hasLikePage || likeness >= someLikeness

	rank, likestRank := slices.Index(rivals, step.at), slices.Index(candidates, likest)
	sameRank := keepsShape && rank < len(candidates)
	switch {
	case likeness >= closeLikeness && (!sameRank || likestRank <= rank):
		f.pair(step.at, likest)
		f.doubtIf(likestRank > rank && rank < len(rivals)-1) // it may be like a later line too
	case likeness >= someLikeness && likestRank == 0:
		f.pair(step.at, likest)
	case sameRank:
		f.pair(step.at, candidates[rank])
		f.doubtIf(rank > 0 && likest != candidates[rank] && !f.isTranslated) // one line may be gone, and another new
	case rank == 0 && len(candidates) >= len(rivals):
		f.pair(step.at, candidates[0])
	case likeness >= someLikeness && likestRank > 0:
		f.pair(step.at, likest)
		f.doubtIf(true)
	}
}

func (f *finder) doubtIf(isGuess bool) {
	if isGuess {
		f.notice = maybePassed
	}
}

// likest returns the line of a run whose strings are most like those of a step, or none. A say may
// have become the call of a proc.
func (f *finder) likest(step level, among run) (likest line, most float64) {
	kind, wording := f.old.Kinds[step.at], pairsIn(step.Text)
	likest = none
	for l := among.from; l < among.to; l++ {
		if f.new.Kinds[l] != kind && (kind != program.SayStatement || f.new.Kinds[l] != program.ProcCall) {
			continue
		}
		if likeness := wording.likeness(pairsIn(f.edition.statement(l).Text)); likeness > most && likeness >= someLikeness {
			likest, most = l, likeness
		}
	}
	return likest, most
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
	return pairsOf(program.WithoutMarkup(statement))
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
