package vm

// watch is a request to hear of some instructions of a script.
type watch struct {
	marks []bool // by index
	hear  func(index int)
}

// Watch calls hear just before the entry runs an instruction with one of these indices, which may
// include the one past its last. That changes nothing in the run, and outlasts a restore.
func (m *Machine) Watch(indices []int, hear func(index int)) {
	entry := m.roots[len(m.roots)-1]
	entry.watch = &watch{make([]bool, len(entry.quick)), hear}
	for _, index := range indices {
		entry.watch.marks[index], entry.quick[index] = true, quick{}
	}
}
