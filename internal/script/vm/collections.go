package vm

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// collections is the number of queues, and of stacks.
const collections = 10

var collectionOperations = operations{
	opcode.ResetQueue: numbered("queue", func(m *Machine, id int32) { m.queues[id].reset() }),
	opcode.Enqueue:    numbered("queue", (*Machine).enqueue),
	opcode.Dequeue:    numbered("queue", (*Machine).dequeue),
	opcode.ResetStack: numbered("stack", func(m *Machine, id int32) { m.stacks[id] = m.stacks[id][:0] }),
	opcode.Push:       numbered("stack", func(m *Machine, id int32) { m.push("stack", &m.stacks[id]) }),
	opcode.Pop:        numbered("stack", (*Machine).pop),
}

func numbered(noun string, operation func(m *Machine, id int32)) func(*Machine) {
	return func(m *Machine) {
		if id := m.Int(0); id < 0 || id >= collections {
			m.Warnf("there is no %s %d: expected 0 to %d", noun, id, collections-1)
		} else {
			operation(m, id)
		}
	}
}

// queue holds values[head:].
type queue struct {
	values []int32
	head   int
}

func (q *queue) reset() { q.values, q.head = q.values[:0], 0 }

func (m *Machine) push(noun string, values *[]int32) {
	switch n := len(*values); {
	case n == program.MaxCells:
		m.failf("the %s is at its limit of %d cells", noun, program.MaxCells)
	case grow(m, values, int32(n)+1):
		(*values)[n] = m.Int(1)
	}
}

func (m *Machine) enqueue(id int32) {
	q := &m.queues[id]
	if n := len(q.values); n == cap(q.values) && q.head > 0 && (q.head >= n/2 || n == program.MaxCells) {
		m.Charge(sizeOf[int32](n-q.head) / bytesCopiedPerStep)
		q.values, q.head = append(q.values[:0], q.values[q.head:]...), 0
	}
	m.push("queue", &q.values)
}

func (m *Machine) dequeue(id int32) {
	q := &m.queues[id]
	found := q.head < len(q.values)
	if m.SetInt(1, truth(found)); found {
		m.SetInt(2, q.values[q.head])
		q.head++
	}
}

func (m *Machine) pop(id int32) {
	last := len(m.stacks[id]) - 1
	if m.SetInt(1, truth(last >= 0)); last >= 0 {
		m.SetInt(2, m.stacks[id][last])
		m.stacks[id] = m.stacks[id][:last]
	}
}
