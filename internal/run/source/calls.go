package source

import (
	"iter"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Reachable yields the start-up, the entry and all that they call by a constant.
// A script that cannot be read yields its error.
func (s *Source) Reachable(yield func(*program.Program, error) bool) {
	s.reach(append(slices.Clone(s.Boot()), s.entry), func(program.Asset) bool { return true })(yield)
}

// reach yields some scripts, and all that the calls which it follows lead to.
func (s *Source) reach(queue []*program.Program, follows func(program.Asset) bool) iter.Seq2[*program.Program, error] {
	return func(yield func(*program.Program, error) bool) {
		seen := map[string]bool{}
		for _, p := range queue {
			seen[p.Name] = true
		}
		for i := 0; i < len(queue); i++ {
			if !yield(queue[i], nil) {
				return
			}
			for index, r := range constantCalls(queue[i]) {
				key, err := s.Key(r)
				if !follows(r) || err == nil && seen[key] {
					continue
				}
				seen[key] = true
				called, err := s.Script(r)
				if err != nil && !yield(nil, queue[i].ErrorAt(queue[i].Place(index), err)) {
					return
				}
				if err == nil && !seen[called.Name] {
					seen[called.Name] = true
					queue = append(queue, called)
				}
			}
		}
	}
}

// constantCalls yields the scripts that p calls or preloads by a constant, each
// with its instruction's index.
func constantCalls(p *program.Program) iter.Seq2[int, program.Asset] {
	return func(yield func(int, program.Asset) bool) {
		for i, in := range p.Instructions {
			if in.Code != opcode.CallScript && in.Code != opcode.PreloadScript {
				continue
			}
			var r program.Asset
			switch operand := p.Operands(i)[0]; operand.Type {
			case program.Immediate:
				r.ID = operand.Value
			case program.InlineString:
				r = p.Asset(p.Charset.Decode(p.Strings[operand.Value]))
			default:
				continue
			}
			if !yield(i, r) {
				return
			}
		}
	}
}
