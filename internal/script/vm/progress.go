package vm

import (
	"encoding/binary"
	"hash"
	"math"
	"slices"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/progress"
)

// statementsAt returns the statements that a running script with an outline is in, the outermost first.
func (m *Machine) statementsAt(depth int) (statements []int32) {
	a := &m.state.stack[depth]
	outline := m.scripts.get(a.script).program.Outline
	for _, back := range m.state.returnsAt(depth) {
		statements = append(statements, outline.At(int32(back.caller())))
	}
	at := int32(a.next.caller())
	if depth == len(m.state.stack)-1 && m.state.running == (instruction{a.script, a.next.index}) {
		at = a.next.index // a move has led there, and nothing has run since
	}
	return append(statements, outline.At(at))
}

func (m *Machine) programAt(depth int) *program.Program {
	return m.scripts.get(m.state.stack[depth].script).program
}

// Progress describes the running scripts by their text. It ends at a statement that waits for a
// callback, or for a script without an outline, since that statement can only start again.
func (m *Machine) Progress() *progress.Saved {
	saved := &progress.Saved{}
	for saved.Outer < len(m.state.stack) && m.programAt(saved.Outer).Outline == nil {
		saved.Outer++
	}
	for depth := saved.Outer; depth < len(m.state.stack) && m.programAt(depth).Outline != nil; depth++ {
		p, statements := m.programAt(depth), m.statementsAt(depth)
		last := slices.IndexFunc(statements, func(at int32) bool {
			kind := p.Outline.Statements[at].Kind
			return kind != program.ProcCall && kind != program.SubroutineCall
		})
		if last < 0 {
			last = len(statements) - 1
		}
		saved.Scripts = append(saved.Scripts, progress.Describe(p, statements[:last+1]))
		if p.Outline.Statements[statements[last]].Kind != program.ScriptCall {
			break
		}
	}
	if len(saved.Scripts) > 0 {
		saved.ID = m.programAt(saved.Outer).Title.ID
	}
	return saved
}

// PageID names the running story statement, by its text and that of the call of its proc.
func (m *Machine) PageID() (id uint32) {
	outline := m.Program().Outline
	words, at := outline.Digest().Words, outline.At(m.state.running.index)
	id = words[at]
	// A proc that only tells what it is given is another page for each call.
	for _, back := range slices.Backward(m.state.returns[m.top.firstReturn:]) {
		if outline.Statements[at].Proc == "" {
			break
		}
		at = outline.At(int32(back.caller()))
		id = id*31 + words[at]
	}
	return id
}

// HashValues adds to a sum all that decides what the scripts do from here on, timers aside. Two
// runs that came to one place with the same values give the same sum.
func (m *Machine) HashValues(sum hash.Hash) {
	s, h := m.state, hasher{sum}
	h.numbers(int32(s.random))
	h.banks(&s.scopes[globalScope])
	h.banks(&s.scopes[lookScope])
	for id := range collections {
		h.numbers(s.queues[id].values[s.queues[id].head:]...)
		h.numbers(s.stacks[id]...)
	}
	for slot, a := range s.preloaded {
		if a.script != 0 {
			h.banks(&s.scopes[preloadedScope(slot)])
		}
	}
	for depth, a := range s.stack {
		p, locals := m.programAt(depth), &s.scopes[a.scope]
		h.text(p.Portable())
		for _, back := range append(slices.Clone(s.returnsAt(depth)), a.next) {
			h.numbers(back.index)
		}
		if p.Outline == nil {
			h.banks(locals)
			continue
		}
		running := map[string]bool{"": true}
		for _, at := range m.statementsAt(depth) {
			running[p.Outline.Statements[at].Proc] = true
		}
		for _, v := range p.Outline.Variables {
			if !v.Global && running[v.Proc] {
				h.cells(locals, v.Kind, v.Cell, v.Count)
			}
		}
	}
}

type hasher struct{ hash.Hash }

func (h hasher) numbers(values ...int32) {
	_ = binary.Write(h, binary.LittleEndian, int32(len(values))) // a hash cannot fail
	_ = binary.Write(h, binary.LittleEndian, values)
}

func (h hasher) text(s string) {
	h.numbers(int32(len(s)))
	_, _ = h.Write([]byte(s))
}

func (h hasher) banks(b *banks) {
	for kind := range program.Kinds {
		h.cells(b, kind, 0, program.MaxCells)
	}
}

// cells passes over those that are zero, since a bank may or may not have grown to hold them.
func (h hasher) cells(b *banks, kind program.Kind, first, count int32) {
	h.numbers(int32(kind), first)
	switch kind {
	case program.Int:
		eachSet(b.ints, first, count, func(i, v int32) { h.numbers(i, v) })
	case program.Float:
		eachSet(b.floats, first, count, func(i int32, v float32) { h.numbers(i, int32(math.Float32bits(v))) })
	case program.String:
		eachSet(b.strings, first, count, func(i int32, v text) {
			if v.raw != "" {
				h.numbers(i)
				h.text(v.raw)
			}
		})
	default:
		eachSet(b.pointers[kind.Value()], first, count, func(i int32, v address) { h.numbers(i, int32(v.scope), v.index) })
	}
}

func eachSet[T comparable](bank []T, first, count int32, visit func(int32, T)) {
	var zero T
	for i := first; i < first+count && int(i) < len(bank); i++ {
		if bank[i] != zero {
			visit(i, bank[i])
		}
	}
}
