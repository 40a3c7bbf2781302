package translation

import (
	"context"
	"slices"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/flow"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// offerHidden shows the wanted options that no run of a source has offered, by running it again without
// their conditions. Each run adds only one to a choice, since two may exclude each other.
func (t *tour) offerHidden(ctx context.Context, src *source.Source) error {
	tried := map[line]bool{}
	for {
		again := *t
		again.wanted, again.met = map[string]bool{}, map[string]meeting{}
		edited := map[string]*program.Program{}
		for _, s := range t.scripts {
			if s.first() == src || s.Source == src {
				edited[s.Entry().Name] = t.offerNext(s, tried, again.wanted)
			}
		}
		if len(again.wanted) == 0 {
			return nil
		}
		offering := src.Rewritten(func(p *program.Program) *program.Program {
			if own := edited[p.Name]; own != nil {
				return own
			}
			return t.edition.rewrite(p)
		})
		if err := again.cover(ctx, offering, true); err != nil {
			return err
		}
		for id := range t.seen {
			delete(t.wanted, id)
		}
	}
}

// offerNext returns a script in which each choice offers its first hidden option that is wanted and has
// not been tried. It adds their lines to tried, and the ids of their entries to goals.
func (t *tour) offerNext(s *script, tried map[line]bool, goals map[string]bool) *program.Program {
	p := t.edition.rewrite(s.Entry())
	e, hasOne := newStoryEditor(p), false
	for i, in := range p.Instructions {
		if hasOne = hasOne && in.Code != opcode.BeginChoice; hasOne || in.Code != opcode.AddOption {
			continue
		}
		at := lineOf(p.Place(i))
		isWanted := func(w wording) bool { return t.wanted[w.ID] }
		if tried[at] || !slices.ContainsFunc(t.onLine[at], isWanted) || !dropCondition(e, i) {
			continue
		}
		tried[at], hasOne = true, true
		for _, w := range t.onLine[at] {
			if isWanted(w) {
				goals[w.ID] = true
			}
		}
	}
	return e.finish()
}

// dropCondition makes the branches that pass over an option lead to its text, and reports whether there
// were any.
func dropCondition(e *editor, option int) bool {
	p, past, text := e.old, e.offset(option+1), int32(program.NoTarget)
	for i := option - 1; i >= 0 && p.Instructions[i].Line == p.Instructions[option].Line; i-- {
		if !slices.Contains(flow.TargetsAt(p, i), past) {
			continue
		}
		if text == program.NoTarget {
			text = e.offset(i + 1)
		}
		in := e.instruction(i)
		in.operands = slices.Clone(in.operands)
		for n, o := range opcode.Lookup(in.code).Operands {
			if o.Role == opcode.RoleTarget && in.operands[n].Value == past {
				in.operands[n].Value = text
			}
		}
		e.replace(span{i, i + 1}, []instruction{in})
	}
	return text != program.NoTarget
}
