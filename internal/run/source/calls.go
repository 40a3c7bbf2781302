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
	s.newWalk(true, append(slices.Clone(s.Boot()), s.entry)...).Scripts(yield)
}

// Walk goes from script to script along their calls, and meets each once. It is for one goroutine.
type Walk struct {
	src        *Source
	followsIDs bool // which name a game's scripts
	queue      []*program.Program
	seen       map[string]bool // names, and also keys, since names that hold ".." never repeat
}

// Walk returns a walk from the entry along the calls that give a file's name.
func (s *Source) Walk() *Walk { return s.newWalk(false, s.entry) }

func (s *Source) newWalk(followsIDs bool, first ...*program.Program) *Walk {
	w := &Walk{src: s, followsIDs: followsIDs, queue: first, seen: map[string]bool{}}
	for _, p := range first {
		w.seen[p.Name] = true
		if p.Path == "" {
			continue
		}
		if key, err := s.Key(program.Asset{Name: p.Path}); err == nil {
			w.seen[key] = true
		}
	}
	return w
}

// Add queues a script, unless the walk has met it. It may be called during [Walk.Scripts].
func (w *Walk) Add(file program.Asset) error {
	key, err := w.src.Key(file)
	if err != nil || w.seen[key] {
		return err
	}
	w.seen[key] = true
	p, err := w.src.Script(file)
	if err == nil && !w.seen[p.Name] {
		w.seen[p.Name] = true
		w.queue = append(w.queue, p)
	}
	return err
}

// Scripts yields the queued scripts and all that they call by a constant, which empties the queue.
// A call whose script cannot be read yields its error.
func (w *Walk) Scripts(yield func(*program.Program, error) bool) {
	for len(w.queue) > 0 {
		p := w.queue[0]
		w.queue = w.queue[1:]
		if !yield(p, nil) {
			return
		}
		for index, file := range constantCalls(p) {
			if file.Name == "" && !w.followsIDs {
				continue
			}
			if err := w.Add(file); err != nil && !yield(nil, p.ErrorAt(p.Place(index), err)) {
				return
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

// IsOfGame reports whether the entry is one of a game's own scripts, and no file beside it.
func (s *Source) IsOfGame() bool {
	_, _, hasFolder := s.folderOf(program.Asset{})
	return s.game != nil && !hasFolder
}

// GameScripts yields those scripts of the source's game that can be read, and keeps none.
func (s *Source) GameScripts(yield func(program.Asset, *program.Program) bool) {
	for member := range s.scriptMembers {
		if p, err := s.decodeQuietly(member); err == nil && !yield(program.Asset{ID: int32(member.ID)}, p) {
			return
		}
	}
}
