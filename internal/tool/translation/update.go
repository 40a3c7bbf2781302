package translation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// scope says which of a file's units are meant for some scripts, beside those that bear their names.
type scope struct {
	// whole says that there are no other scripts.
	whole bool
	// isGone reports whether a script that is not among them has ceased to exist. It may be nil.
	isGone func(*Unit) bool
}

// alignment is a file's units, matched with those of some scripts.
type alignment struct {
	matches map[*Unit]match
	covered map[string]bool // the scripts of the file that those stand for
	renamed map[string]bool // of them, the ones that have another name now
}

func byScript(units []*Unit) map[string][]*Unit {
	groups := map[string][]*Unit{}
	for _, u := range units {
		groups[scriptOf(u.ID)] = append(groups[scriptOf(u.ID)], u)
	}
	return groups
}

// alignWith matches the file's units that are not obsolete. names has the scripts, of which some may have no unit.
func (f *File) alignWith(units []*Unit, names map[string]bool, of scope) alignment {
	a := alignment{matches: map[*Unit]match{}, covered: maps.Clone(names), renamed: map[string]bool{}}
	old := byScript(slices.DeleteFunc(slices.Clone(f.Units), func(u *Unit) bool { return u.Status.isObsolete() }))
	present := byScript(units)
	var orphans []string // the scripts of the file that have gone, or are no longer like themselves
	for _, name := range slices.Sorted(maps.Keys(byScript(f.Units))) {
		a.covered[name] = names[name] || of.whole
		if old[name] != nil && (a.covered[name] || of.isGone != nil && of.isGone(old[name][0])) && kinship(old[name], present[name]) == 0 {
			orphans = append(orphans, name)
		}
	}
	was := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(present)) {
		if kinship(old[name], present[name]) > 0 {
			continue
		}
		if at := slices.IndexFunc(orphans, func(o string) bool {
			return kinship(old[o], present[name]) > max(shared(old[o], present[o]), shared(old[name], present[name]))
		}); at >= 0 {
			was[name], a.covered[orphans[at]], a.renamed[orphans[at]] = orphans[at], true, true
			orphans = slices.Delete(orphans, at, at+1)
		}
	}
	for name, units := range present {
		if was[name] != "" || !a.renamed[name] {
			align(old[cmp.Or(was[name], name)], units, a.matches)
		}
	}
	return a
}

// kinship returns how many texts two scripts share if that is half of the longer one, and else 0.
func kinship(old, present []*Unit) int {
	if longer := max(len(old), len(present)); 2*min(len(old), len(present)) >= longer {
		if count := shared(old, present); 2*count >= longer {
			return count
		}
	}
	return 0
}

func shared(old, present []*Unit) (count int) {
	left := map[string]int{}
	for _, u := range old {
		left[u.hash()]++
	}
	for _, u := range present {
		if left[u.hash()]--; left[u.hash()] >= 0 {
			count++
		}
	}
	return count
}

// update makes the file list the units of some scripts, each with the work that the file had for its line.
// A translation that may be another line's, or is of another text, becomes fuzzy. Work that no unit takes
// stays as obsolete, and the units of other scripts stay as they are.
func (f *File) update(units []*Unit, names map[string]bool, of scope) {
	a, taken := f.alignWith(units, names, of), map[*Unit]bool{}
	wanted := map[string]bool{}
	for _, u := range units {
		wanted[u.hash()] = wanted[u.hash()] || a.matches[u].old == nil
	}
	// A line that has moved to another script takes its work along, whatever stands in its place.
	maps.DeleteFunc(a.matches, func(_ *Unit, m match) bool { return m.how == reworded && wanted[m.old.hash()] })
	for _, m := range a.matches {
		taken[m.old] = true
	}
	var others, spare []*Unit
	for _, old := range f.Units {
		if !a.covered[scriptOf(old.ID)] {
			others = append(others, old)
		} else if !taken[old] && old.holdsWork() {
			spare = append(spare, old)
		}
	}
	spare = a.reuse(spare, units)
	for u, m := range a.matches {
		u.takeOver(m)
	}

	f.Units = slices.Concat(others, units)
	slices.SortStableFunc(f.Units, func(a, b *Unit) int { return strings.Compare(scriptOf(a.ID), scriptOf(b.ID)) })
	clear(f.byID)
	for _, u := range f.Units {
		f.byID[u.ID] = u
	}
	next := map[string]int{}
	for _, old := range spare {
		for first := scriptOf(old.ID) + "/" + old.hash(); f.byID[old.ID] != nil; next[first]++ {
			old.ID = fmt.Sprint(first, ".", 2+next[first])
		}
		old.Status = old.Status.madeObsolete()
		f.byID[old.ID], f.Units = old, append(f.Units, old)
	}
}

// reuse gives spare work to the units of equal text that have none, and returns the rest. It is
// sure only of a script's one line of that text, which has come back.
func (a *alignment) reuse(spare, units []*Unit) []*Unit {
	waiting, equals, taken := map[string][]*Unit{}, map[string]int{}, map[*Unit]bool{}
	for _, old := range spare {
		waiting[old.hash()] = append(waiting[old.hash()], old)
	}
	for _, u := range slices.Concat(spare, units) {
		equals[scriptOf(u.ID)+"/"+u.hash()]++
	}
	for _, u := range units {
		candidates := waiting[u.hash()]
		if m, matched := a.matches[u]; len(candidates) == 0 || matched && (m.old.holdsWork() || m.how == sameLine) {
			continue
		}
		at := max(slices.IndexFunc(candidates, func(old *Unit) bool { return old.ID == u.ID }), 0)
		old, how := candidates[at], equalLine
		if old.ID == u.ID && equals[u.ID] == 2 && old.Status.isObsolete() && (old.Speaker == u.Speaker || old.Speaker == "") {
			how = sameLine
		}
		a.matches[u], taken[old], waiting[u.hash()] = match{old, how}, true, slices.Delete(candidates, at, at+1)
	}
	return slices.DeleteFunc(spare, func(old *Unit) bool { return taken[old] })
}

func (u *Unit) takeOver(m match) {
	u.Translation, u.extras = m.old.Translation, m.old.extras
	if m.old.Status.isFuzzy() || m.how != sameLine && u.Translation != "" {
		u.Status = Fuzzy
	}
	if m.how == reworded && u.Translation != "" && (u.previous == nil || !m.old.Status.isFuzzy()) {
		u.previous = strings.Split("msgid "+quotePO(m.old.Source, ""), "\n")
	}
}
