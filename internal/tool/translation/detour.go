package translation

import (
	"cmp"
	"context"
	"slices"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/program"
)

// A line that no path reaches, such as one for a second reading, is shown by a jump from the nearest
// page above it. It has that page's scene and look, as the statements right above it change them.

// detours are by the ids of the entries at whose pages they start.
type detours map[string][]detour

// detour leads to an entry from any of some offsets, the best first.
type detour struct {
	goal   string // its id
	starts []int32
}

// planDetours finds ways to the wanted entries that no scout has met, from those that the last has found.
func (t *tour) planDetours(found []string) detours {
	all := detours{}
	starts := map[string]bool{}
	for _, id := range found {
		starts[id] = t.met[id].isOwnSay
	}
	isStart := func(e *Entry) bool { return starts[e.ID] }
	for _, s := range t.scripts {
		first := slices.IndexFunc(s.entries, isStart)
		if first < 0 {
			continue
		}
		p, from := t.edition.rewrite(s.Entry()), s.entries[first]
		lines := tellers(p)
		for _, statement := range p.Outline.Statements {
			if statement.Kind == program.ProcCall {
				lines[lineOf(p.Place(int(statement.Code.From)))] = int(statement.Code.From)
			}
		}
		for _, e := range s.entries {
			_, isMet := t.met[e.ID]
			if index, mayTell := lines[lineOf(e.Place)]; isStart(e) {
				from = e
			} else if mayTell && t.wanted[e.ID] && !isMet {
				all[from.ID] = append(all[from.ID], detour{e.ID, startsFor(p, index)})
			}
		}
	}
	return all
}

// startsFor returns where a jump may lead so that an instruction runs: to the plain statements above
// its own, or to its own.
func startsFor(p *program.Program, index int) (offsets []int32) {
	all, own := p.Outline.Statements, p.Outline.At(int32(index))
	top := own
	for top > 0 && all[top-1].Kind == program.PlainStatement && all[top-1].Parent == all[own].Parent {
		top--
	}
	starts := []int32{all[top].Code.From, all[own].Code.From}
	for _, start := range slices.Compact(starts) {
		offsets = append(offsets, p.Instructions[start].Offset)
	}
	return offsets
}

// takeDetours leaves a run as it finds it, which is at the end of a say.
func (t *tour) takeDetours(ctx context.Context, r *runner.Runner, all []detour) error {
	if all == nil {
		return nil
	}
	here, err := r.Snapshot()
	if err != nil {
		return err
	}
	for _, d := range all {
		for _, offset := range d.starts {
			if !t.wanted[d.goal] {
				break
			}
			m := r.Script().Machine
			m.Jump(program.Callback{Script: m.Here().Script, Offset: offset})
			if err := cmp.Or(t.wander(ctx, r), r.Restore(here)); err != nil {
				return err
			}
		}
	}
	return nil
}

// wander reads on for as long as the pages have entries that no scout has met.
func (t *tour) wander(ctx context.Context, r *runner.Runner) error {
	passed := map[string]bool{}
	for hasNews := true; hasNews && len(t.wanted) > 0; {
		page, err := t.read(ctx, r, true)
		if page == nil {
			return err
		}
		hasNews = false
		for _, c := range page.credits {
			_, isMet := t.met[c.ID]
			hasNews, passed[c.ID] = hasNews || !isMet && !passed[c.ID], true
		}
	}
	return nil
}
