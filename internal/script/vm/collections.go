package vm

import "example.com/maid/internal/script/program"

// collections is the number of queues, and of stacks.
const collections = 10

var collectionHandlers = Join(Do(resetQueue), Do(enqueue), Do(dequeue), Do(resetStack), Do(push), Do(pop))

// queue holds values[head:].
type queue struct {
	values []int32 `stored:"values"`
	head   int     `stored:"head"`
}

// has warns unless there is a queue or stack with this number.
func (m *Machine) has(noun string, id int32) bool {
	exists := id >= 0 && id < collections
	if !exists {
		m.Warnf("there is no %s %d: expected 0 to %d", noun, id, collections-1)
	}
	return exists
}

func (m *Machine) add(noun string, values *[]int32, v int32) {
	n := len(*values)
	if n == program.MaxCells {
		m.failf("the %s is at its limit of %d cells", noun, program.MaxCells)
	} else if grow(m, values, int32(n)+1) {
		(*values)[n] = v
	}
}

func (m *Machine) shorten(values *[]int32, length int) {
	m.memory += bytesIn((*values)[length:])
	*values = (*values)[:length]
}

func (m *Machine) emptyQueue(id int) {
	q := &m.state.queues[id]
	empty(m, &q.values)
	q.head = 0
}

func resetQueue(m *Machine, o opResetQueue) {
	if m.has("queue", o.Queue) {
		m.emptyQueue(int(o.Queue))
	}
}

func enqueue(m *Machine, o opEnqueue) {
	if !m.has("queue", o.Queue) {
		return
	}
	q := &m.state.queues[o.Queue]
	waiting := q.values[q.head:]
	if q.head > len(waiting) || q.head > 0 && len(q.values) == program.MaxCells {
		m.Charge(bytesIn(waiting) / bytesCopiedPerStep)
		m.shorten(&q.values, copy(q.values, waiting))
		q.head = 0
	}
	m.add("queue", &q.values, o.Value)
}

func dequeue(m *Machine, o opDequeue) {
	if !m.has("queue", o.Queue) {
		return
	}
	q := &m.state.queues[o.Queue]
	found := q.head < len(q.values)
	o.Found.SetBool(found)
	if found {
		o.Value.SetInt(q.values[q.head])
		q.head++
	}
}

func resetStack(m *Machine, o opResetStack) {
	if m.has("stack", o.Stack) {
		empty(m, &m.state.stacks[o.Stack])
	}
}

func push(m *Machine, o opPush) {
	if m.has("stack", o.Stack) {
		m.add("stack", &m.state.stacks[o.Stack], o.Value)
	}
}

func pop(m *Machine, o opPop) {
	if !m.has("stack", o.Stack) {
		return
	}
	stack := &m.state.stacks[o.Stack]
	last := len(*stack) - 1
	o.Found.SetBool(last >= 0)
	if last >= 0 {
		o.Value.SetInt((*stack)[last])
		m.shorten(stack, last)
	}
}
